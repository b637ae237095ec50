//! Times loading one floor of a Pikmin 2 game, and checking all of it.
//!
//! `LEVELWRIGHT_GAME=pikmin2.iso cargo bench -p levelwright-cli --bench cave_files`

#![expect(
    clippy::print_stdout,
    reason = "a benchmark reports on standard output"
)]

#[expect(dead_code, reason = "each benchmark uses a part of it")]
mod measure;

use std::path::Path;

use anyhow::{Context, Result};

use crate::measure::{levelwright, median};

const RUNS: usize = 7;

fn main() -> Result<()> {
    let game = std::env::var("LEVELWRIGHT_GAME")
        .context("LEVELWRIGHT_GAME names a retail disc or folder")?;
    for args in [&["cave", "generate", "SCx7", "0"][..], &["check", &game]] {
        let time = median(RUNS, || levelwright(Path::new("."), args))?;
        println!("{time:>8.1?}  {}", args.join(" "));
    }
    Ok(())
}
