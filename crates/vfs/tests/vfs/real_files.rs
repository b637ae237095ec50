//! Archives from Pikmin 2 and its romhacks, against what other tools read from them.

use levelwright_testkit::sha256;
use levelwright_testkit::sources::*;
use levelwright_vfs::{Changes, ExtractOptions, Source};
use serde_json::Value;

/// The folder of samples, and each archive's path in it with what it should hold.
fn samples() -> (Source, Vec<(String, Value)>) {
    let data = std::env::var("LEVELWRIGHT_TEST_DATA").expect("LEVELWRIGHT_TEST_DATA is not set");
    let (source, _) = Source::open(format!("{data}/gamecube")).unwrap();
    let expected: serde_json::Map<_, _> =
        serde_json::from_slice(&source.read("expected.json").unwrap()).unwrap();
    (
        source,
        expected
            .into_iter()
            .filter(|(_, facts)| facts["members"].is_object())
            .collect(),
    )
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn every_member_is_what_gclib_read() {
    let (source, archives) = samples();
    assert!(archives.len() > 70);
    for (path, facts) in archives {
        let members = facts["members"].as_object().unwrap();
        assert_eq!(source.files(&path).count(), members.len(), "{path}");
        for (name, member) in members {
            let digest = sha256(&source.read(&format!("{path}/{name}")).unwrap());
            assert_eq!(digest, member["sha256"], "{path}/{name}");
        }
        assert_eq!(source.round_trip(&path).unwrap(), None, "{path}");
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn extracting_and_packing_gives_the_exact_bytes_of_the_retail_units() {
    let (source, mut archives) = samples();
    archives.retain(|(path, _)| path.starts_with("units/retail/"));
    assert_eq!(archives.len(), 40);
    for (path, _) in archives {
        let scratch = Scratch::new();
        source
            .extract(&path, scratch.path("unpacked"), ExtractOptions::default())
            .unwrap();
        scratch
            .pack(&scratch.open("unpacked"), "again.szs")
            .unwrap();
        assert!(
            scratch.bytes("again.szs") == source.read(&path).unwrap(),
            "{path}"
        );
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn undoing_an_edit_gives_the_exact_bytes_of_a_retail_archive_with_folders() {
    let (samples, _) = samples();
    for path in ["icons/enemytex.szs", "icons/resulttex_us.szs"] {
        let original = samples.read(path).unwrap();
        let source = Source::from_memory([("a.szs", original.clone())]);
        let member = source.files("a.szs").nth(7).unwrap().unwrap().path;
        let before = source.read(&member).unwrap();
        source.commit(&change(&member, "something else")).unwrap();
        source
            .commit(Changes::new().write(&member, before))
            .unwrap();
        assert!(source.read("a.szs").unwrap() == original, "{path}");
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_known_oddities_are_found_and_retail_has_none() {
    let (source, archives) = samples();
    for (path, _) in archives
        .iter()
        .filter(|(path, _)| path.contains("retail/") || path.starts_with("icons/"))
    {
        assert!(codes(&source, path).is_empty(), "{path}");
    }
    // Its model and texture are aligned; only files that the game never loads are not.
    assert!(codes(&source, "units/colossal-2026/0_cap_rafter/arc.szs").is_empty());
    for (path, code) in [
        ("pikmin-251/room_cent_4_snow/arc.szs", "archive-size"),
        ("colossal-2021/room_big_sand/arc.szs", "archive-unpadded"),
    ] {
        assert!(
            codes(&source, &format!("units/{path}")).contains(&code),
            "{path}"
        );
    }
}
