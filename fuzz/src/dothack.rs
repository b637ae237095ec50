//! A .hack town: its scene files, and the overlay and executable that place its pieces.

use std::collections::HashSet;

use levelwright::Project;

use crate::case::{Cases, Step};
use crate::exercise::{check, export, inspect, print, rebuild};
use crate::game;

pub(crate) const TOWN: &str = "DATA/DATA.BIN/town99.cmp";
pub(crate) const WATER: &str = "DATA/DATA.BIN/wat99.cmp";
pub(crate) const OVERLAY: &str = "DATA/GCMN.PRG";

const STEPS: &[Step] = &[rebuild, check, inspect, export];
const CASES: Cases = Cases(&[
    (TOWN, STEPS),
    (WATER, &[rebuild, check, export_town]),
    (OVERLAY, &[print, check, export_town]),
    ("DEMO_000.01", &[read_tables]),
]);

pub fn run(input: &[u8]) {
    CASES.run(input);
}

pub fn seeds() -> Vec<Vec<u8>> {
    [CASES.seeds(), CASES.seeds_of(TOWN, &sampler())].concat()
}

/// The town with only its smallest chunk of each kind, so that mutations seldom land on vertices.
fn sampler() -> Vec<u8> {
    let mut dump = game::dump(TOWN);
    let chunks = dump["chunks"].as_array_mut().unwrap();
    let mut by_size = chunks.clone();
    by_size.sort_by_cached_key(|chunk| chunk.to_string().len());
    let mut kinds = HashSet::new();
    by_size.retain(|chunk| kinds.insert(chunk["kind"].to_string()));
    chunks.retain(|chunk| by_size.contains(chunk));
    let changes = game::GAME.build(TOWN, dump).unwrap().changes;
    changes.iter().next().unwrap().1.to_vec().unwrap()
}

pub(crate) fn export_town(project: &Project, _: &str) {
    export(project, TOWN);
}

fn read_tables(project: &Project, _: &str) {
    print(project, OVERLAY);
}
