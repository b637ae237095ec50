//! Exports one .hack town from a `DATA.BIN` of the retail size, which it makes itself. Then dumps,
//! builds, verifies and edits scene files, each filled with one kind of chunk, and gives the peak
//! memory as a multiple of the file's size. It fails if `dump`, `build` or `verify` takes 15 times.
//!
//! Run it with `cargo bench -p levelwright-cli --bench town`. Add `-- dummies` for only the scene
//! files with that word in their names.

#![allow(clippy::print_stdout)]

mod measure;
mod scenes;

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::{Compression, GzBuilder};
use levelwright::Project;
use serde_json::Value;

use crate::measure::{cost, levelwright, peak_kibibytes};

const TOWN: &str = "DATA/DATA.BIN/town99.cmp";
/// With the demo's three, as many members as Infection has, and 140 MB in all.
const FILLERS: usize = 1020;
const FILLER_BYTES: usize = 137_000;
const OVERLAY_BYTES: usize = 3_121_280;
const SCENE_BYTES: usize = 27_000_000;
const TARGET: f64 = 15.0;
/// The first three are held to the target.
const COMMANDS: [&str; 5] = [
    "dump scene.ccs -o dump.json",
    "build dump.json -o scene.ccs",
    "verify scene.ccs",
    "get scene.ccs chunks.1",
    "set scene.ccs header.padding=1",
];

fn main() -> Result<()> {
    let wanted = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    if wanted.is_none() {
        towns()?;
    }
    println!(
        "peak memory over the size of a scene file of {} MB:",
        SCENE_BYTES / 1_000_000
    );
    println!("{:24}   dump  build verify    get    set", "filled with");
    let mut worst = 0.0;
    for (name, fill) in scenes::KINDS {
        if name.contains(wanted.as_deref().unwrap_or_default()) {
            let multiples = multiples(&fill(SCENE_BYTES))?;
            let cells: Vec<_> = multiples.iter().map(|it| format!("{it:7.1}")).collect();
            println!("{name:24}{}", cells.concat());
            worst = multiples.into_iter().take(3).fold(worst, f64::max);
        }
    }
    ensure!(
        worst < TARGET,
        "{worst:.1} times is past the target of {TARGET}"
    );
    Ok(())
}

fn towns() -> Result<()> {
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

/// The peak memory of each command on this scene file, over its size.
fn multiples(scene: &[u8]) -> Result<Vec<f64>> {
    let folder = tempfile::tempdir()?;
    // `build` replaces a file that differs from what it writes, as it does after an edit.
    let mut other = scene.to_vec();
    other[scenes::HEADER_PADDING] = 2;
    let multiple = |command: &str| {
        let content = if command.starts_with("build") {
            &other
        } else {
            scene
        };
        fs::write(folder.path().join("scene.ccs"), content)?;
        let arguments: Vec<_> = command.split(' ').collect();
        let peak = peak_kibibytes(folder.path(), &arguments)
            .with_context(|| format!("`{command}` failed, or GNU time is missing"))?;
        Ok(peak as f64 * 1024.0 / scene.len() as f64)
    };
    COMMANDS.into_iter().map(multiple).collect()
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
