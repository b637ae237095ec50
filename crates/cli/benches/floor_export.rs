//! Exports Pikmin 2 floors with the real binary, from its start to the file on disk.
//!
//! Run it with `cargo bench -p levelwright-cli --bench floor_export`. Retail floors are included
//! when `LEVELWRIGHT_TEST_DATA` is set.

#![allow(clippy::print_stdout)]

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

const RUNS: usize = 11;

fn main() -> Result<()> {
    let mut floors = vec![(PathBuf::from("demo:"), "LB-3")];
    match std::env::var_os("LEVELWRIGHT_TEST_DATA") {
        Some(data) => {
            let game = PathBuf::from(data).join("pikmin2/vanilla");
            floors.extend(["EC-1", "SH-6"].map(|floor| (game.clone(), floor)));
        }
        None => println!("LEVELWRIGHT_TEST_DATA is not set, so only the demo is timed"),
    }
    let folder = tempfile::tempdir()?;
    for (game, floor) in floors {
        let mut export = Command::new(env!("CARGO_BIN_EXE_levelwright"));
        export
            .arg("export")
            .arg(game)
            .args([floor, "--seed", "2AE715C1", "-o"]);
        export.arg(folder.path().join("floor.glb"));
        let times = (0..RUNS).map(|_| time(&mut export));
        let mut times = times.collect::<Result<Vec<_>>>()?;
        times.sort();
        println!("{floor}: {:.0?} (median of {RUNS})", times[RUNS / 2]);
    }
    Ok(())
}

fn time(command: &mut Command) -> Result<Duration> {
    let start = Instant::now();
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(start.elapsed())
}
