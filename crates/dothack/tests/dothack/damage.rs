//! Damaged input gives an error or a result, and a scene file that reads at all loses nothing.

use levelwright_core::{File, Game};
use levelwright_dothack::DotHack;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use crate::support::*;

/// Runs `test` on copies of `clean` with a few words overwritten.
fn damaged(clean: &[u8], cases: u32, test: impl Fn(Vec<u8>)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    };
    let word = prop_oneof![0..40u32, Just(u32::MAX), Just(0x7fc0_0000), any::<u32>()];
    let outcome = TestRunner::new(config).run(
        &prop::collection::vec((any::<Index>(), word), 1..4),
        |edits| {
            let mut bytes = clean.to_vec();
            for (at, word) in edits {
                *at.get_mut(bytes.as_chunks_mut().0) = word.to_le_bytes();
            }
            test(bytes);
            Ok(())
        },
    );
    outcome.unwrap();
}

/// The demo's water with three vertices and three frames, so that most words matter.
fn small_file() -> Vec<u8> {
    let mut dump = dump(&demo(), WATER);
    for chunk in dump["chunks"].as_array_mut().unwrap() {
        for list in [
            "/parts/0/positions",
            "/parts/0/normals",
            "/parts/0/colors",
            "/parts/0/uvs",
            "/records",
        ] {
            if let Some(entries) = chunk.pointer_mut(list).and_then(|list| list.as_array_mut()) {
                entries.truncate(if list == "/records" { 6 } else { 3 });
            }
        }
    }
    chunk(&mut dump, "TEX_water")["log2_size"] = json!([2, 1]);
    chunk(&mut dump, "TEX_water")["levels"][0]["pixels"] = json!("01234567");
    build(dump).unwrap()
}

#[test]
fn a_damaged_scene_file_is_refused_or_kept_whole() {
    let ccsf = format("dothack.ccsf");
    damaged(&small_file(), 300, |bytes| {
        let source = in_memory([("a.ccs", bytes.clone())]);
        let file = File::new(&source, "a.ccs");
        let readable = ccsf.dump(file, Some(&bytes)).is_ok();
        assert!(!readable || ccsf.round_trip(file, &bytes).unwrap() == bytes);
        assert!(readable || ccsf.findings(file, &bytes)[0].code == "unreadable");
        assert_eq!(
            scene(&source, "a").is_ok_and(|scene| scene.to_glb().is_ok()),
            readable
        );
    });
}

#[test]
fn a_cut_off_scene_file_is_an_error_at_every_length() {
    let (bytes, source, ccsf) = (small_file(), demo(), format("dothack.ccsf"));
    assert!((0..bytes.len()).all(|len| {
        ccsf.dump(File::new(&source, "a.ccs"), Some(&bytes[..len]))
            .is_err()
    }));
}

#[test]
fn a_damaged_companion_is_named_and_the_town_is_exported_without_it() {
    let source = demo();
    let water = source.read(WATER).unwrap();
    write(&source, WATER, water[..water.len() / 8 * 4].to_vec()).unwrap();
    let town = scene(&source, "Lantern Quay").unwrap();
    let drawn = drawn(&town);
    assert!(drawn.contains(&"MDL_tower") && !drawn.contains(&"MDL_wat00"));
    assert_eq!(town.warnings.len(), 1);
    let message = &town.warnings[0].message;
    assert!(
        message.contains("wat99") && message.contains("cut off"),
        "{message}"
    );
}

#[test]
fn damaged_code_never_panics() {
    let files = levelwright_testkit::demo("dothack");
    for (path, clean) in files
        .iter()
        .filter(|(path, _)| path == EXECUTABLE || path.ends_with(".PRG"))
    {
        damaged(clean, 25, |bytes| {
            let source = in_memory(files.iter().map(|(own, clean)| {
                (
                    own,
                    if own == path {
                        bytes.clone()
                    } else {
                        clean.clone()
                    },
                )
            }));
            assert!(
                !DotHack
                    .levels(&source, "", &Default::default())
                    .unwrap()
                    .is_empty()
            );
            DotHack.check(&source, "");
        });
    }
}
