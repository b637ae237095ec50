//! Each shortcut against the plain way, on invented floors.

mod invented;
mod plain_map;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::rng::Rng;
use crate::{Floor, FloorError, Generator, Layout, Limit, Mode, Phase, Seed};
use plain_map::PlainMap;

fn seeds(first: u32, count: u32) -> impl Iterator<Item = Seed> {
    (0..count).map(move |step| Seed::new(first.wrapping_add(step)))
}

/// The game's scoring, one cheapest link at a time, from a layout alone. Returns the units' scores.
fn plain_scores(floor: &Floor, layout: &Layout) -> Vec<i32> {
    use crate::{Category, Place};
    let mut threats = vec![0; layout.units.len()];
    let mut seams: Vec<Vec<Option<i32>>> = layout
        .units
        .iter()
        .map(|unit| vec![None; unit.doors.len()])
        .collect();
    let (mut tolled, mut scores) = (Vec::new(), vec![-1; layout.units.len()]);
    for object in &layout.objects {
        match (object.category, object.place) {
            (Category::EasyEnemy, _) => threats[object.unit] += 2,
            (Category::HardEnemy, _) => threats[object.unit] += 10,
            (Category::SeamEnemy, Place::Door(door)) => {
                tolled.push((object.unit, usize::from(door)))
            }
            _ => {}
        }
    }
    let across =
        |(unit, door): (usize, usize)| layout.units[unit].doors[door].across.expect("a closed map");
    let toll = |door| {
        if tolled.contains(&door) || tolled.contains(&across(door)) {
            5
        } else {
            0
        }
    };
    let mut settle = |seams: &mut Vec<Vec<Option<i32>>>, door: (usize, usize), score: i32| {
        let (far, far_door) = across(door);
        (seams[door.0][door.1], seams[far][far_door]) = (Some(score), Some(score));
        if scores[far] < 0 || score + threats[far] < scores[far] {
            scores[far] = score + threats[far];
        }
    };
    for door in 0..seams[0].len() {
        settle(&mut seams, (0, door), threats[0] + 1 + toll((0, door)));
    }
    for _ in 0..floor.bounds.scoring_steps {
        let mut offers = Vec::new();
        for (index, unit) in layout.units.iter().enumerate() {
            for (door, score) in floor.spec.units[unit.index].doors.iter().zip(&seams[index]) {
                for link in door
                    .links
                    .iter()
                    .filter(|link| seams[index][link.door].is_none())
                {
                    let cost = (link.distance / 10.0) as i32
                        + if link.passes_enemies {
                            threats[index]
                        } else {
                            0
                        };
                    offers.extend(score.map(|score| {
                        (score + cost + toll((index, link.door)), (index, link.door))
                    }));
                }
            }
        }
        let Some(&(score, door)) = offers.iter().min_by_key(|offer| offer.0) else {
            break;
        };
        settle(&mut seams, door, score);
    }
    scores[0] = threats[0];
    scores
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_map_is_the_one_that_the_plain_builder_makes(number: u64, first: u32) {
        let mut spec = invented::floor(number);
        // A preset that names a unit listed twice lays both on the same cells.
        spec.presets = spec.presets.filter(|_| spec.units.iter().filter(|unit| unit.name == "room0").count() == 1);
        let floor = Floor::new(spec).unwrap();
        let mut generator = Generator::new(&floor);
        for seed in seeds(first, 3) {
            generator.reset(seed);
            generator.advance(Phase::Map);
            let plain = PlainMap::build(floor.spec(), floor.filler_slots(), Rng(seed.get()));
            let expected: Vec<_> = plain.units.iter().map(|unit| (unit.index, unit.turn as u8, unit.origin.into())).collect();
            let actual: Vec<(_, _, [i32; 2])> = generator.units().iter().map(|unit| (unit.index(), unit.turn(), unit.corners()[0])).collect();
            prop_assert_eq!(actual, expected, "{}", seed);
            prop_assert_eq!(generator.builder.rng, plain.rng);
        }
    }

    #[test]
    fn scores_are_those_of_settling_one_link_at_a_time(number: u64, first: u32, steps in prop::sample::select(&[9, 500][..])) {
        let mut floor = Floor::new(crate::FloorSpec { mode: Mode::Challenge, ..invented::floor(number) }).unwrap();
        floor.bounds.scoring_steps = steps;
        for layout in seeds(first, 3).map(|seed| floor.generate(seed)) {
            if !layout.warnings.iter().any(|warning| matches!(warning.limit, Limit::OpenDoors | Limit::NoStart)) {
                let scores: Vec<i32> = layout.units.iter().map(|unit| unit.score).collect();
                prop_assert_eq!(scores, plain_scores(&floor, &layout));
            }
        }
    }

    #[test]
    fn a_used_generator_with_portable_vectors_gives_what_a_fresh_one_does(number: u64, first: u32) {
        let floor = Floor::new(invented::floor(number)).unwrap();
        let mut generator = Generator::new(&floor);
        generator.builder.level = Level::baseline();
        for (seed, phase) in seeds(first, 4).zip([Phase::Rooms, Phase::Map, Phase::Exits, Phase::Treasures]) {
            generator.reset(seed.next());
            generator.advance(phase);
            prop_assert_eq!(generator.generate(seed), floor.generate(seed));
        }
    }

    #[test]
    fn every_forecast_holds_the_final_count(number: u64, first: u32) {
        let floor = Floor::new(invented::floor(number)).unwrap();
        let mut generator = Generator::new(&floor);
        for seed in seeds(first, 12) {
            let layout = generator.generate(seed);
            let entries = floor.entries();
            let is_of = |object: &crate::Object, entry: &crate::Entry| (object.category, object.entry) == (entry.category, entry.index);
            prop_assert!(layout.objects.iter().all(|object| entries.iter().any(|entry| is_of(object, entry))));
            generator.reset(seed);
            for phase in [Phase::Rooms, Phase::Map, Phase::Exits, Phase::HardEnemies, Phase::Treasures, Phase::Gates] {
                generator.advance(phase);
                for entry in &entries {
                    let count = layout.objects.iter().filter(|object| is_of(object, entry)).count();
                    let forecast = generator.forecast(entry.category, &[entry.index]);
                    prop_assert!(forecast.contains(&count), "{seed} {phase:?} {entry:?}: {count} is not in {forecast:?}");
                }
            }
        }
    }
}

#[test]
fn a_floor_with_no_units_gives_an_empty_layout_and_says_that_the_game_crashes() {
    let spec = crate::FloorSpec {
        units: Vec::new(),
        presets: None,
        ..invented::floor(1)
    };
    let layout = Floor::new(spec).unwrap().generate(Seed::new(1));
    assert!(layout.units.is_empty() && layout.objects.is_empty());
    assert!(
        layout
            .warnings
            .iter()
            .any(|warning| warning.limit == Limit::NoStart && warning.is_crash())
    );
}

#[test]
fn a_door_outside_its_side_and_an_absurd_count_are_refused() {
    let mut spec = invented::floor(1);
    spec.max_enemies = i32::MAX;
    assert!(matches!(
        Floor::new(spec.clone()),
        Err(FloorError::PastLimit { .. })
    ));
    spec.max_enemies = 1;
    spec.units[0].doors[0].offset = 1;
    assert!(matches!(Floor::new(spec), Err(FloorError::BadUnit { .. })));
}
