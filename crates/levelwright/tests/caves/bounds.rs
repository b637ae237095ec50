//! The shortcuts of a ranking, held to measuring each seed from scratch.

use std::ops::Range;

use levelwright::caves::{Caves, LoadOptions, Measure, Queries, Seed};
use levelwright_caves::BuiltInRun;
use proptest::prelude::*;

use crate::routes::CARRIERS;
use crate::shortcuts::{Pair, invented_floor};
use crate::{played_floors, retail_caves};

const MEASURES: [&str; 6] = [
    "time",
    "total carry dist",
    "max carry dist",
    "exit carry dist",
    "gate + 2 * time + 0.1 * total carry dist",
    "total carry dist - 300 * gate",
];

/// Returns how many seeds were dropped for being over a ceiling.
fn assert_bounds_hold(measure: &Measure, numbers: Range<u32>) -> usize {
    let (mut meter, mut dropped) = (measure.meter(), 0);
    for number in numbers.clone() {
        let seed = Seed::new(number.wrapping_mul(0x9E37_79B9));
        let value = meter.read(seed);
        // By the end it knows many maps. A new meter knows none, but is slow to make.
        if numbers.end - number <= 2 {
            assert_eq!(measure.meter().read(seed), value, "{measure} {seed}");
        }
        if let Some(ceiling) = value {
            assert_eq!(meter.read_up_to(seed, ceiling), value, "{measure} {seed}");
            dropped += usize::from(meter.read_up_to(seed, ceiling / 2.0).is_none());
        }
    }
    dropped
}

/// Each floor takes its turn among the runs, the carriers and the measures.
fn assert_bounds_hold_in(caves: &Caves, turns: usize, seeds: u32) {
    let mut dropped = [0; MEASURES.len()];
    for (index, name) in played_floors(caves).iter().enumerate() {
        for turn in index..index + turns {
            let run = &BuiltInRun::ALL[turn % BuiltInRun::ALL.len()];
            let queries = Queries::new(caves, LoadOptions::default())
                .with_carriers(CARRIERS[turn % CARRIERS.len()])
                .with_run(Some(run.run()));
            let floor = queries.floor(name).unwrap();
            for (text, dropped) in MEASURES.iter().zip(&mut dropped) {
                match queries.measure(text, Some(&floor)) {
                    Ok(measure) => *dropped += assert_bounds_hold(&measure, 0..seeds),
                    Err(error) => assert!(error.message.contains("no time"), "{error}"),
                }
            }
        }
    }
    // The last takes something away after its distance, so no bound can tell.
    assert_eq!(
        dropped.map(|it| it > 0),
        [true, true, true, true, true, false]
    );
}

#[test]
fn no_seed_of_the_demo_is_dropped_at_its_own_value() {
    assert_bounds_hold_in(
        &levelwright::Project::demo().unwrap().caves().unwrap(),
        6,
        60,
    );
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn no_seed_of_the_real_game_is_dropped_at_its_own_value() {
    assert_bounds_hold_in(&retail_caves(), 2, 60);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_seed_of_an_invented_floor_is_dropped_at_its_own_value(number: u64, first: u16) {
        let floors = Pair::new([("a1", number), ("b2", !number)].map(|it| invented_floor(it.0, it.1)));
        for text in MEASURES {
            let measure = Measure::parse(&format!("a1 {text}"), None, &floors).unwrap();
            assert_bounds_hold(&measure, u32::from(first)..u32::from(first) + 30);
        }
    }
}
