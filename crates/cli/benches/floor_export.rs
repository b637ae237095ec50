//! Exports Pikmin 2 floors with the real binary, from its start to the file on disk.
//!
//! Run it with `cargo bench -p levelwright-cli --bench floor_export`. Retail floors are included
//! when `LEVELWRIGHT_TEST_DATA` is set.

#![allow(clippy::print_stdout)]

#[expect(dead_code, reason = "each benchmark uses a part of it")]
mod measure;

use anyhow::Result;

use crate::measure::{levelwright, median};

const RUNS: usize = 11;

fn main() -> Result<()> {
    let mut floors = vec![("demo:".to_owned(), "LB-3")];
    match std::env::var("LEVELWRIGHT_TEST_DATA") {
        Ok(data) => {
            let game = std::path::absolute(data)?.join("pikmin2/vanilla");
            floors.extend(["EC-1", "SH-6"].map(|floor| (game.display().to_string(), floor)));
        }
        Err(_) => println!("LEVELWRIGHT_TEST_DATA is not set, so only the demo is timed"),
    }
    let folder = tempfile::tempdir()?;
    for (game, floor) in floors {
        let export = [
            "export",
            &game,
            floor,
            "--seed",
            "2AE715C1",
            "-o",
            "floor.glb",
        ];
        let time = median(RUNS, || levelwright(folder.path(), &export))?;
        println!("{floor}: {time:.0?} (median of {RUNS})");
    }
    Ok(())
}
