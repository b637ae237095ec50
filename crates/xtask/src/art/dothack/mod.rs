//! Lantern Quay, an original town, as the files of a small disc.
//!
//! It has an overlay and an executable of its own, so it opens and is edited as a real town is.

mod code;
mod paint;
mod props;
mod quay;
mod shape;
mod water;

use std::collections::HashSet;
use std::io::Write;

use anyhow::Result;
use flate2::{Compression, GzBuilder};
use levelwright_dothack::DotHack;
use serde_json::{Value, json};

use super::Folder;

const EXECUTABLE: &str = "DEMO_000.01";
const SECTOR: usize = 2048;

pub(super) fn disc() -> Result<Folder> {
    let scenes = [
        ("town99d", quay::scene(true)),
        ("town99", quay::scene(false)),
        ("wat99", water::scene()),
    ];
    let overlay = code::overlay(scenes.iter().map(|&(name, _)| name), &quay::rows());
    let (mut data, mut records) = (Vec::new(), Vec::new());
    for (name, chunks) in scenes {
        let (mut loose, member) = (Folder::new(&DotHack), format!("{name}.cmp"));
        loose.build(&member, "dothack.ccsf", scene_file(name, chunks))?;
        let bytes = loose.read(&member)?;
        let mut gzip = GzBuilder::new()
            .filename(member)
            .write(Vec::new(), Compression::best());
        gzip.write_all(&bytes)?;
        let stream = gzip.finish()?;
        records.push((
            name,
            [data.len(), stream.len(), bytes.len()].map(|number| number as u32),
        ));
        data.extend(stream);
        data.resize(data.len().next_multiple_of(SECTOR), 0);
    }
    let mut disc = Folder::new(&DotHack);
    disc.put("SYSTEM.CNF", format!("BOOT2 = cdrom0:\\{EXECUTABLE};1\r\n"));
    disc.put(EXECUTABLE, code::executable(&records));
    disc.put("DATA/GCMN.PRG", overlay);
    disc.put("DATA/DATA.BIN", data);
    Ok(disc)
}

/// The dump of a version 0x100 file, whose object table names each of `chunks` in turn.
fn scene_file(name: &str, chunks: Vec<Value>) -> Value {
    let mut seen = HashSet::new();
    let labels = chunks.iter().filter_map(|chunk| chunk["name"].as_str());
    // A label such as `OBJ_boat#2` stands for the second row of that name.
    let rows = labels
        .filter(|label| seen.insert(*label))
        .map(|label| json!({"name": label.split('#').next(), "file": 1}));
    let objects = Vec::from_iter([json!({"name": "", "file": 0})].into_iter().chain(rows));
    let setup = json!({"kind": "other", "code": 3, "data": "", "tag": 0});
    let one_frame = json!({"kind": "other", "code": 5, "data": "01000000"});
    let end = json!({"kind": "top", "frame": -1});
    json!({
        "name": name,
        "version": 0x100,
        "header": {"tags": [0xcccc, 0xcccc], "padding": 0, "rest": "010000000100000000000000"},
        "files": ["", format!(" {name}")],
        "objects": objects,
        "chunks": Vec::from_iter([setup].into_iter().chain(chunks).chain([one_frame, end])),
    })
}
