//! The expected matches are Caveripper's. Its routes are its own approximation, so they are no guide.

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
    let cases = text
        .lines()
        .map(|it| serde_json::from_str::<Case>(it).unwrap());
    for case in cases.filter(|it| !(it.query.contains("gated") || it.query.contains("carry"))) {
        let query = Queries::new(&caves, LoadOptions::default())
            .query(&case.query)
            .unwrap();
        let mut matcher = query.matcher();
        let seeds = case.first..case.first + case.count;
        let found: BTreeSet<u32> = seeds
            .filter(|&seed| matcher.matches(Seed::new(seed)))
            .collect();
        assert_eq!(found, case.matches, "{}", case.query);
    }
}
