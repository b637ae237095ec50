//! The files in `tests/stored` stand for those that users keep, and every release must read them.
//! They were made from the demo and from invented data. Add to them; never change them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::Scratch;
use crate::sweeps::cave;

/// The one dump that builds no file. It is given to `export` instead.
const TABLES: &str = "dothack.tables";

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/stored")
        .join(name)
}

/// Copies a stored file into `scratch`, under its own name.
#[track_caller]
fn copy(scratch: &Scratch, folder: &str, name: &str) {
    let bytes = fs::read(stored(folder).join(name));
    scratch.write(
        name,
        bytes.unwrap_or_else(|_| panic!("tests/stored/{folder} lacks {name}")),
    );
}

#[test]
fn every_format_has_a_stored_dump_that_still_builds_the_same_bytes() {
    for format in levelwright::format_names().filter(|&name| name != TABLES) {
        let (scratch, dump, file) = (
            Scratch::new(),
            format!("{format}.json"),
            format!("{format}.bin"),
        );
        copy(&scratch, "dumps", &dump);
        copy(&scratch, "dumps", &file);
        let stamp: serde_json::Value = serde_json::from_slice(&scratch.read(&dump)).unwrap();
        assert_eq!(stamp["format"], format);
        scratch.run(&["build", &dump, "-o", "built"]).succeeds();
        assert!(scratch.read("built") == scratch.read(&file), "{format}");
    }
}

#[test]
fn no_format_that_has_a_stored_dump_is_gone() {
    for entry in stored("dumps").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let is_known =
            levelwright::format_names().any(|name| path.file_stem() == Some(name.as_ref()));
        assert!(
            is_known || path.extension() != Some("json".as_ref()),
            "{}",
            path.display()
        );
    }
}

#[test]
fn the_stored_tables_still_place_a_town_as_its_overlay_does() {
    let (scratch, tables) = (Scratch::new(), format!("{TABLES}.json"));
    copy(&scratch, "dumps", &tables);
    scratch
        .run(&["extract", "demo:DATA/DATA.BIN", "--whole", "-o", "DATA.BIN"])
        .succeeds();
    let triangles = |source: &[&str]| {
        let export = [
            &["export"],
            source,
            &["Lantern Quay", "--json", "-o", "town.glb"],
        ]
        .concat();
        scratch.run(&export).succeeds().json()[0]["triangles"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(
        triangles(&["DATA.BIN", "--tables", &tables]),
        triangles(&["demo:"])
    );
}

#[test]
fn stored_shards_of_each_kind_still_merge() {
    for name in ["search", "best", "stats", "audit"] {
        let scratch = Scratch::new();
        for shard in 1..=2 {
            copy(&scratch, "sweeps", &format!("{name}-{shard}.jsonl"));
        }
        let expected = fs::read_to_string(stored(&format!("sweeps/{name}.out"))).unwrap();
        assert_eq!(
            cave(&scratch, "merge", ".", "--json").succeeds().stdout,
            expected
        );
    }
}

#[test]
fn a_stored_checkpoint_of_a_heat_map_still_resumes() {
    let (scratch, name) = (Scratch::new(), "heat-unfinished.jsonl");
    copy(&scratch, "sweeps", name);
    let first_half = scratch.read(name);
    for flags in [
        &format!("-o resumed.svg --checkpoint {name}"),
        "-o fresh.svg",
    ] {
        cave(
            &scratch,
            "stats",
            "LB2",
            &format!("--count 80 --map treasure {flags}"),
        )
        .succeeds();
    }
    assert!(scratch.read(name).starts_with(&first_half));
    assert!(scratch.read("resumed.svg") == scratch.read("fresh.svg"));
}
