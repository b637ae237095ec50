//! Exports one .hack town from a `DATA.BIN` of the retail size, which it makes itself.
//!
//! Run it with `cargo bench -p levelwright-cli --bench town`.

#![allow(clippy::print_stdout)]

mod measure;

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::{Compression, GzBuilder};
use levelwright::Project;
use serde_json::Value;

use crate::measure::{cost, levelwright};

const TOWN: &str = "DATA/DATA.BIN/town99.cmp";
/// With the demo's three, as many members as Infection has, and 140 MB in all.
const FILLERS: usize = 1020;
const FILLER_BYTES: usize = 137_000;
const OVERLAY_BYTES: usize = 3_121_280;

fn main() -> Result<()> {
    // The second is ten times the first, to show that time and memory grow in proportion.
    for copies in [20, 200] {
        let folder = tempfile::tempdir()?;
        let vertices = make_disc(folder.path(), copies)?;
        let megabytes = fs::metadata(folder.path().join("DATA/DATA.BIN"))?.len() / 1_000_000;
        let export = cost(
            folder.path(),
            &["export", ".", "Lantern Quay", "-o", "town.glb"],
        )?;
        println!("a town of {vertices} vertices from a {megabytes} MB DATA.BIN: {export}");
    }
    Ok(())
}

/// The demo's disc, with each model of its town `copies` times as large. Gives the town's vertices.
fn make_disc(folder: &Path, copies: usize) -> Result<usize> {
    let demo = Project::demo()?;
    fs::create_dir(folder.join("DATA"))?;
    for path in [
        "SYSTEM.CNF",
        "DEMO_000.01",
        "DATA/DATA.BIN",
        "DATA/GCMN.PRG",
    ] {
        fs::write(folder.join(path), demo.source().read(path)?)?;
    }
    let mut town: Value = serde_json::from_slice(&levelwright(folder, &["dump", TOWN])?)?;
    let mut vertices = 0;
    for chunk in town["chunks"].as_array_mut().context("a dump has chunks")? {
        if let Some(Value::Array(parts)) = chunk.get_mut("parts") {
            *parts = parts
                .iter()
                .cycle()
                .take(copies * parts.len())
                .cloned()
                .collect();
            vertices += parts
                .iter()
                .filter_map(|part| part["positions"].as_array())
                .map(Vec::len)
                .sum::<usize>();
        }
    }
    fs::write(folder.join("town.json"), town.to_string())?;
    levelwright(folder, &["build", "town.json", "-o", TOWN])?;

    let append = |path| fs::OpenOptions::new().append(true).open(folder.join(path));
    append("DATA/GCMN.PRG")?.write_all(&noise(OVERLAY_BYTES))?;
    let (mut archive, filler) = (append("DATA/DATA.BIN")?, noise(FILLER_BYTES));
    for number in 0..FILLERS {
        let mut encoder = GzBuilder::new()
            .filename(format!("fill{number}.cmp"))
            .write(Vec::new(), Compression::none());
        encoder.write_all(&filler)?;
        let mut member = encoder.finish()?;
        member.resize(member.len().next_multiple_of(2048), 0);
        archive.write_all(&member)?;
    }
    Ok(vertices)
}

fn noise(len: usize) -> Vec<u8> {
    let next = |state: &u64| {
        Some(
            state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1),
        )
    };
    std::iter::successors(Some(1), next)
        .map(|state| (state >> 56) as u8)
        .take(len)
        .collect()
}
