//! The files in `tests/stored` stand for those that users keep, and every release must read them.
//! They were made from the demo and from invented data. Add to them; never change them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::Scratch;
use crate::meanings::{BIG, POSY};
use crate::sweeps::{arguments, cave};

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
        // The statistics are of a bare floor, which has since lost its interval.
        let expected = expected.replace("[0.6755924351161198,1.0]", "null");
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

/// Sweeps whose meaning has been corrected since their shards were stored: the files' name, the
/// command, the query, its flags and its measure.
const CORRECTED: [[&str; 5]; 5] = [
    [
        "total",
        "search",
        "LB4",
        "--count 40 --limit 3",
        "total carry dist",
    ],
    [
        "carried",
        "stats",
        "LB2 fishing_float = 0",
        "--count 40",
        "",
    ],
    ["ungated", "stats", "LB3 hole not gated", "--sample 40", ""],
    ["posy", "stats", "posy.txt:1 missing", "--sample 40", ""],
    [
        "crashing",
        "search",
        "big.txt:1",
        "--seeds B0..D0 --limit 3",
        "hall",
    ],
];

fn with_loose_caves() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("big.txt", BIG);
    scratch.write("posy.txt", POSY);
    scratch
}

#[test]
fn stored_shards_of_a_corrected_meaning_merge_only_among_themselves() {
    for [name, command, query, flags, measure] in CORRECTED {
        let scratch = with_loose_caves();
        let [first, second] = [1, 2].map(|shard| format!("{name}-{shard}.jsonl"));
        copy(&scratch, "sweeps", &first);
        copy(&scratch, "sweeps", &second);
        let merge = |other: &str| cave(&scratch, "merge", &first, &format!("{other} --json"));
        let expected = fs::read(stored(&format!("sweeps/{name}.out"))).unwrap();
        let expected = serde_json::Deserializer::from_slice(&expected).into_iter();
        let expected: Vec<serde_json::Value> = expected.map(Result::unwrap).collect();
        let merged = merge(&second).succeeds();
        for key in ["seed", "value", "tested", "matched"] {
            let column = |lines: &[serde_json::Value]| {
                lines.iter().map(|it| it[key].clone()).collect::<Vec<_>>()
            };
            assert_eq!(column(&merged.json()), column(&expected), "{name}");
        }
        merged.says("earlier meaning");

        let run = |file: &str| {
            let mut arguments = arguments(command, query, flags);
            arguments.extend(["--shard", "2/2", "--checkpoint", file]);
            arguments.extend(["--best", measure].iter().filter(|_| !measure.is_empty()));
            scratch.run(&arguments)
        };
        let before = scratch.read(&second);
        assert_eq!(run(&second).exits(2).says("another rule").stdout, "");
        assert_eq!(scratch.read(&second), before, "{name}");
        run("new").succeeds();
        assert_eq!(merge("new").exits(2).says("another rule").stdout, "");
    }
}

#[test]
fn a_stored_checkpoint_that_no_correction_touches_still_resumes() {
    for (name, query, flags) in [
        ("lost", "LB4 missing & jigsaw_piece = 0", "--limit 0"),
        ("halls", "LB2", "--best hall"),
        ("marks", "big.txt:1", "--limit 0"),
    ] {
        let (scratch, file) = (with_loose_caves(), format!("{name}-unfinished.jsonl"));
        copy(&scratch, "sweeps", &file);
        let first_half = scratch.read(&file);
        let run = |more: &str| {
            let flags = format!("--count 80 {flags} {more}");
            cave(&scratch, "search", query, &flags).succeeds().stdout
        };
        assert_eq!(run(&format!("--checkpoint {file}")), run(""), "{name}");
        assert!(scratch.read(&file).starts_with(&first_half));
        cave(&scratch, "merge", &file, "").succeeds();
    }
}

#[test]
fn a_stored_checkpoint_of_other_routes_is_refused_untouched() {
    let gated = "LB4 missing & not hole gated & jigsaw_piece = 0";
    for (name, query, flags) in [
        ("search", gated, ["--limit", "0"]),
        ("best", "LB2", ["--best", "hole carry dist"]),
    ] {
        let (scratch, file) = (Scratch::new(), format!("{name}-unfinished.jsonl"));
        copy(&scratch, "sweeps", &file);
        let first_half = scratch.read(&file);
        let search = arguments("search", query, "--count 80 --checkpoint");
        let run = scratch.run(&[&search[..], &[&file], &flags].concat());
        run.exits(2).says("another rule for carry routes");
        assert_eq!(scratch.read(&file), first_half);
    }
}
