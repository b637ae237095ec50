//! The shortcuts of a ranking, held to measuring each seed from scratch.

use std::ops::Range;
use std::sync::Arc;

use levelwright::caves::{Caves, Floor, LoadOptions, Measure, Queries, Query, Seed};
use levelwright_cavegen::{FloorSpec, Mode, TreasureEntry};
use levelwright_caves::BuiltInRun;
use levelwright_cavesearch::{Best, Order, Question, Routes};
use proptest::prelude::*;

use crate::routes::{CARRIERS, invented_land};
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

/// The ten best of so many seeds, against measuring each. Says whether the ranking could have stopped
/// early, as no seed at all beats those.
fn assert_ranking_is_plain(query: &Query, measure: &Measure, count: u32) -> bool {
    let seeds = Vec::from_iter((0..count).map(|it| Seed::new(it.wrapping_mul(0x9E37_79B9))));
    let mut meter = measure.meter();
    let values = Vec::from_iter(seeds.iter().filter_map(|&it| Some((it, meter.read(it)?))));
    // By now its maps have come up often enough for their least values to be worked out.
    for &(seed, value) in &values {
        assert_eq!(
            meter.read_up_to(seed, value),
            Some(value),
            "{measure} {seed}"
        );
    }
    let mut expected = values;
    expected.sort_by(|a, b| a.1.total_cmp(&b.1));
    expected.truncate(10);

    let best = Best::new(query, measure, Order::Lowest, 10).including_crashes();
    let (mut rank, mut ranking) = (best.worker(), best.blank());
    seeds.chunks(100).for_each(|it| rank(it, &mut ranking));
    let ranked = Vec::from_iter(ranking.best.iter().map(|it| (it.seed, it.value)));
    assert_eq!(
        (&ranked, ranking.tested),
        (&expected, count.into()),
        "{measure}"
    );
    expected.first().is_some_and(|&(_, least)| {
        assert!(!meter.is_always_above(least), "{measure}");
        meter.is_always_above(least.next_down())
    })
}

/// Invented floors of one small room, cut down to what a sweep can foresee.
pub fn tiny_floors() -> impl Iterator<Item = Pair> {
    let has_one_small_room = |&number: &u64| {
        let units = crate::invented::floor(number).units;
        matches!(&units[8.min(units.len())..], [room] if room.doors.len() <= 2)
    };
    (0..).filter(has_one_small_room).map(tiny_floor)
}

fn tiny_floor(number: u64) -> Pair {
    let (floor, terrain) = invented_land("a1", number);
    let treasure = |name: &str| TreasureEntry {
        name: name.to_owned(),
        amount: 10,
    };
    let mut spec = FloorSpec {
        mode: [Mode::Story, Mode::Story, Mode::Challenge][number as usize % 3],
        rooms: 1,
        presets: None,
        has_geyser: false,
        dead_end_percent: 100,
        max_treasures: 2,
        treasures: vec![treasure("acorn"), treasure("coin")],
        ..floor.spec().clone()
    };
    spec.gates.truncate(1);
    // With alcoves for all its dead ends, every map has a place for the exit.
    for unit in &mut spec.units {
        unit.name.insert_str(0, "item_");
    }
    for enemy in spec.enemies.iter_mut().chain(&mut spec.dead_end_objects) {
        let has_own_spot = enemy.amount % 10 == 0 && [1, 8].contains(&enemy.spawn_type);
        enemy.carrying.take_if(|_| !has_own_spot);
    }
    let carriers = CARRIERS[number as usize % CARRIERS.len()];
    Pair::new(["a1", "b2"].map(|name| {
        let floor = Floor::new(spec.clone()).unwrap().named(name);
        let routes = Routes::new(&floor, terrain.clone(), carriers, |_| 20.0);
        (Arc::new(floor), Arc::new(routes))
    }))
}

#[test]
fn rankings_of_small_invented_floors_are_those_of_measuring_each_seed() {
    let mut stopped = [0; 3];
    for floors in tiny_floors().take(30) {
        let query = Query::parse("a1", &floors).unwrap();
        let texts = ["time", "0.1 * total carry dist", "exit carry dist + gate"];
        for (text, stopped) in texts.iter().zip(&mut stopped) {
            let measure = Measure::parse_for(text, &query, &floors).unwrap();
            *stopped += usize::from(assert_ranking_is_plain(&query, &measure, 6000));
        }
    }
    assert!(stopped.iter().all(|&it| it > 0), "{stopped:?}");
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn rankings_of_small_real_floors_are_those_of_measuring_each_seed() {
    let (caves, mut stopped) = (retail_caves(), 0);
    for (index, name) in played_floors(&caves).iter().enumerate() {
        let run = &BuiltInRun::ALL[index % BuiltInRun::ALL.len()];
        let queries = Queries::new(&caves, LoadOptions::default()).with_run(Some(run.run()));
        let query = queries.query(name).unwrap();
        for text in &MEASURES[..2] {
            if query.floors()[0].spec().rooms <= 2
                && let Ok(measure) = queries.measure_for(text, &query)
            {
                stopped += usize::from(assert_ranking_is_plain(&query, &measure, 2000));
            }
        }
    }
    assert!(stopped > 30, "{stopped}");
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
