//! Lists and checks a Pikmin 2 game with about as many floors as the retail one, and with ten times that.
//!
//! Run it with `cargo bench -p levelwright-cli --bench cave_list`.

#![allow(clippy::print_stdout)]

mod measure;

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::measure::{cost, levelwright};

const CAVES: &str = "user/Mukki/mapunits/caveinfo";

fn main() -> Result<()> {
    for caves in [40, 400] {
        let folder = tempfile::tempdir()?;
        make_game(folder.path(), caves)?;
        println!("{caves} caves of five floors:");
        let commands: [&[&str]; 4] = [
            &["cave", "list", "--game", "."],
            &["cave", "generate", "CH7-2", "1", "--game", "."],
            &["levels", "."],
            &["check", CAVES],
        ];
        for command in commands {
            println!("  {}: {}", command.join(" "), cost(folder.path(), command)?);
        }
    }
    Ok(())
}

/// The demo, with copies of its story cave as the challenge stages.
fn make_game(folder: &Path, caves: usize) -> Result<()> {
    levelwright(folder, &["extract", "demo:user", "-o", "user"])?;
    let cave = fs::read(folder.join(CAVES).join("lantern_burrow.txt"))?;
    let mut stages = format!("{caves}\n");
    for number in 0..caves {
        let name = format!("cave_{number}.txt");
        fs::write(folder.join(CAVES).join(&name), &cave)?;
        // A stage of version 0 has only its file and its 21 counts of Pikmin.
        stages += &format!("0 {name}{}\n", " 0".repeat(21));
    }
    let list = folder.join("user/Matoba/challenge/stages.txt");
    Ok(fs::write(list, stages)?)
}
