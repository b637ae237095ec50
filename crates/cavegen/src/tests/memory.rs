//! A stepper that remembers maps, against one that builds each anew.

use std::collections::HashMap;

use fearless_simd::Level;

use super::invented::{self, Dice};
use crate::steps::{Memory, Phase, Read, Situation, Stepper, Unread};
use crate::{Category, Floor, FloorSpec, Seed};

const SEEDS: usize = 700;

/// A floor with so few rooms that its maps come up again, as a rule.
fn small_floor(number: u64) -> Floor {
    let rooms = Dice(!number).choose(&[1, 1, 2, 2, 3]);
    Floor::new(FloorSpec {
        rooms,
        presets: None,
        lift_limits: false,
        ..invented::floor(number)
    })
    .unwrap()
}

fn seeds(number: u64) -> Vec<Seed> {
    let mut dice = Dice(number);
    let few = Vec::from_iter((0..SEEDS / 2).map(|_| Seed::new(dice.below(1 << 31) as u32)));
    // Each comes twice, so that even a floor with endless maps has some found.
    few.chunks(50).flat_map(|it| it.repeat(2)).collect()
}

/// Some have so little room that the tree or the notebook fills up.
fn remembering(number: u64, floor: &Floor, unread: Unread) -> Stepper<'_> {
    let floors = [1, 1, 512, 4096][number as usize % 4];
    Stepper::remembering(Memory::new(floor, floors), unread)
}

#[test]
fn a_map_from_the_tree_gives_the_layout_that_building_it_does() {
    let mut found = 0;
    for number in 0..60 {
        let floor = small_floor(number);
        let mut plain = Stepper::new(&floor, Unread::default());
        let mut stepper = remembering(number, &floor, Unread::default());
        stepper.builder.level = Dice(number).choose(&[Level::new(), Level::baseline()]);
        for (index, seeds) in seeds(number).chunks(21).enumerate() {
            // Some walk abreast, some alone, and some were announced but never come.
            stepper.look_ahead(&seeds[index % 3..]);
            for &seed in seeds {
                stepper.reset(seed);
                found += usize::from(stepper.is_in_tree());
                assert!(
                    stepper.layout() == plain.generate(seed),
                    "floor {number}, seed {seed}"
                );
            }
        }
    }
    assert!(found > 30 * SEEDS / 2, "{found}");
}

/// The placements of the objects that are read, and the generator after them.
fn outcome(stepper: &mut Stepper, seed: Seed, (category, entry): Read) -> String {
    stepper.reset(seed);
    stepper.advance(category.into());
    let rng = (category != Category::Treasure).then_some(stepper.board.rng);
    stepper.place_plants();
    let placements = stepper.placements().iter();
    let read = placements.filter(|it| it.category == category && entry == Some(it.entry()));
    format!("{:?} {rng:?}", Vec::from_iter(read))
}

#[test]
fn lists_from_the_notebook_leave_what_is_read_where_it_was() {
    let mut on_pages = 0;
    for number in 0..120 {
        let floor = small_floor(number);
        let entry = Dice(number).choose(&floor.entries());
        let read = (entry.category, Some(entry.index));
        let mut plain = Stepper::new(&floor, Unread::default());
        let mut stepper = remembering(number, &floor, Unread::besides(&[read], &floor));
        for seed in seeds(number) {
            let expected = outcome(&mut plain, seed, read);
            assert_eq!(
                outcome(&mut stepper, seed, read),
                expected,
                "floor {number}, seed {seed}"
            );
            on_pages += usize::from(stepper.landing().is_some());
            assert_eq!(
                stepper.warnings(),
                plain.warnings(),
                "floor {number}, seed {seed}"
            );
        }
    }
    assert!(on_pages > 30 * SEEDS, "{on_pages}");
}

#[test]
fn a_situation_that_is_foreseen_always_stands_for_the_same() {
    let mut repeats = 0;
    for number in 0..60 {
        let floor = small_floor(number);
        let exits = [(Category::Hole, None), (Category::Geyser, None)];
        let mut stepper = remembering(number, &floor, Unread::besides(&exits, &floor));
        let mut seen: HashMap<Situation, String> = HashMap::new();
        for seed in seeds(number) {
            stepper.reset(seed);
            for phase in [Phase::Map, Phase::Start, Phase::Exits] {
                let foreseen = stepper.foresee(phase);
                stepper.advance(phase);
                let Some(situation) = foreseen else { continue };
                let units = Vec::from_iter(
                    stepper
                        .units()
                        .iter()
                        .map(|it| (it.index(), it.turn(), it.corners())),
                );
                let all = format!("{units:?} {:?}", stepper.placements());
                repeats += usize::from(seen.contains_key(&situation));
                assert_eq!(
                    *seen.entry(situation).or_insert(all.clone()),
                    all,
                    "floor {number}"
                );
            }
        }
    }
    assert!(repeats > 15 * SEEDS, "{repeats}");
}

#[test]
fn the_tree_is_given_up_where_maps_do_not_come_again() {
    let spec = FloorSpec {
        rooms: 8,
        presets: None,
        ..invented::floor(4)
    };
    let floor = Floor::new(spec).unwrap();
    let mut stepper = remembering(0, &floor, Unread::default());
    let mut is_walked = |seeds: std::ops::Range<u32>| {
        for seed in seeds.map(Seed::new) {
            stepper.reset(seed);
            stepper.advance(Phase::Map);
        }
        stepper.tree_is_of_use()
    };
    assert_eq!([is_walked(0..100), is_walked(100..700)], [true, false]);
}
