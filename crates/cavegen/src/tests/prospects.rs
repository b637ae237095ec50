//! What a stepper says could come of a floor, against what does.

use std::collections::HashSet;

use super::invented::{self, Dice};
use crate::steps::{Effort, Memory, Phase, Placement, Read, Stepper, Subjects, Unread};
use crate::{Category, Floor, FloorSpec, Place, Seed, UnitKind};

fn small_floor(number: u64) -> Floor {
    let (mut spec, dice) = (invented::floor(number), &mut Dice(!number));
    spec.gates.truncate(1);
    // An entry that can be filler has no prospects.
    for treasure in &mut spec.treasures {
        treasure.amount = dice.choose(&[10, 10, 10, 20, 1]);
    }
    Floor::new(FloorSpec {
        rooms: dice.choose(&[1, 1, 2, 2, 3]),
        presets: None,
        ..spec
    })
    .unwrap()
}

/// The objects that are read. A gate is given by the lower door of its seam.
fn summary(stepper: &Stepper, reads: &[Read], placements: &[Placement]) -> Vec<String> {
    let is_read = |it: &&Placement| {
        it.category > Category::Geyser && reads.contains(&(it.category, Some(it.entry())))
    };
    let (mut gates, mut others) = (Vec::new(), Vec::new());
    for it in placements.iter().filter(is_read) {
        if let Place::Door(number) = it.place {
            let door = stepper.units()[it.unit()].doors().start + number;
            gates.push(door.min(stepper.door_partners()[usize::from(door)]));
        } else {
            others.push(format!("{it:?}"));
        }
    }
    gates.sort_unstable();
    others.push(format!("{gates:?}"));
    others
}

#[test]
fn what_is_placed_is_always_among_the_prospects() {
    let mut checked = std::collections::HashMap::<Category, usize>::new();
    for number in 0..600 {
        let (floor, dice) = (small_floor(number), &mut Dice(number));
        let entries = floor.entries().into_iter();
        let mut reads = Vec::from_iter(entries.map(|it| (it.category, Some(it.index))));
        reads.retain(|&it| Subjects::new(&[it], &floor).is_some() && !dice.one_in(3));
        let Some(subjects) = Subjects::new(&reads, &floor) else {
            continue;
        };
        let mut stepper = Stepper::new(&floor, Unread::default());
        for seed in (0..12).map(|_| Seed::new(dice.below(1 << 31) as u32)) {
            stepper.reset(seed);
            // Less effort also cuts the threats into wider ranges.
            let Some(ways) = stepper.prospects(&subjects, &mut Effort(256 << (seed.get() % 6)))
            else {
                continue;
            };
            stepper.reset(seed);
            stepper.advance(Phase::Gates);
            let real = summary(&stepper, &reads, stepper.placements());
            assert!(
                ways.iter().any(|it| summary(&stepper, &reads, it) == real),
                "floor {number}, seed {seed}: {real:?}"
            );
            for it in ways.iter().take(1).flatten() {
                *checked.entry(it.category).or_default() += 1;
            }
        }
    }
    let counts = Vec::from_iter(checked.values());
    assert!(
        counts.len() == 4 && counts.iter().all(|&&it| it > 100),
        "{checked:?}"
    );
}

#[test]
fn no_seed_has_a_situation_beyond_those_that_are_said_to_be_all() {
    let mut complete = 0;
    let has_few_units = |&number: &u64| {
        let units = invented::floor(number).units;
        units.len() <= 10
            && units
                .iter()
                .all(|it| it.kind != UnitKind::Room || it.doors.len() <= 3)
    };
    for number in (0..).filter(has_few_units).take(100) {
        let floor = Floor::new(FloorSpec {
            rooms: 1,
            dead_end_percent: 100,
            ..small_floor(number).spec
        })
        .unwrap();
        let unread = Unread::besides(&[(Category::Hole, None)], &floor);
        let mut stepper = Stepper::remembering(Memory::new(&floor, 1), unread);
        let mut all: Option<HashSet<_>> = None;
        for count in 0..1500u32 {
            stepper.reset(Seed::new(count.wrapping_mul(0x9E37_79B9)));
            if let Some(all) = &all {
                let situation = stepper.foresee(Phase::Exits);
                let is_known = situation.is_some_and(|it| all.contains(&it));
                assert!(is_known, "floor {number}, seed {}", stepper.seed());
            } else {
                stepper.advance(Phase::Exits);
                all = stepper.every_situation().map(HashSet::from_iter);
            }
        }
        complete += usize::from(all.is_some());
    }
    assert!(complete > 10, "{complete}");
}
