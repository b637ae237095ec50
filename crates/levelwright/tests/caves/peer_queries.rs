//! The expected matches are Caveripper's. Its routes are another approximation than ours.

use std::collections::BTreeSet;

use levelwright::caves::{LoadOptions, Queries, Seed};
use serde::Deserialize;

use crate::{data, game};

#[derive(Deserialize)]
struct Case {
    query: String,
    first: u32,
    count: u32,
    matches: BTreeSet<u32>,
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn saved_queries_find_the_seeds_that_caveripper_finds() {
    let caves = game("vanilla");
    let text = std::fs::read_to_string(data("expected/queries.jsonl")).unwrap();
    assert_eq!(text.lines().count(), 17);
    for case in text
        .lines()
        .map(|line| serde_json::from_str::<Case>(line).unwrap())
    {
        let query = Queries::new(&caves, LoadOptions::default())
            .query(&case.query)
            .unwrap();
        let mut matcher = query.matcher();
        let seeds = case.first..case.first + case.count;
        let found: BTreeSet<u32> = seeds
            .filter(|&seed| matcher.matches(Seed::new(seed)))
            .collect();
        let shared = found.intersection(&case.matches).count() as f64
            / found.union(&case.matches).count() as f64;
        println!("{:6.2}%  {}", 100.0 * shared, case.query);
        let least = match &case.query {
            query if query.contains("gated") => 0.85,
            query if query.contains("carry") => 0.98,
            _ => 1.0,
        };
        assert!(shared >= least, "{}: {shared}", case.query);
    }
}
