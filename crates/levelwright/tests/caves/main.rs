//! The generator and the queries, held to the game's own output and to Caveripper's.

mod bounds;
mod digests;
mod game_output;
#[path = "../../../cavegen/src/tests/invented.rs"]
mod invented;
mod language;
mod maps;
mod missing;
mod peer_queries;
mod questions;
mod requests;
mod routes;
mod shortcuts;

use std::io::Read;
use std::path::PathBuf;

use levelwright::caves::Caves;
use levelwright::vfs::Source;
// `invented` takes its types from the crate root, as it does in the generator's own tests.
use levelwright_cavegen::*;

fn data(path: &str) -> PathBuf {
    levelwright_testkit::test_data("pikmin2").join(path)
}

fn game(folder: &str) -> Caves {
    let (source, _) = Source::open(data(folder)).unwrap();
    Caves::open(&source).unwrap()
}

/// The USA game, with every unit's collision.
fn retail_caves() -> Caves {
    game("../pikmin2-retail")
}

fn gunzip(path: &str) -> String {
    let mut text = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(data(path)).unwrap())
        .read_to_string(&mut text)
        .unwrap();
    text
}
