//! Dumping, building, editing and checking one scene file.

use levelwright_core::{File, Value};
use serde_json::json;

use crate::support::*;

fn rebuilt(bytes: Vec<u8>) -> (Value, Vec<u8>) {
    let dump = dump(&in_memory([("a.ccs", bytes)]), "a.ccs");
    (dump.clone(), build(dump).unwrap())
}

fn findings(dump: Value) -> Vec<&'static str> {
    let found = format("dothack.ccsf").findings(File::new(&demo(), "a.ccs"), &build(dump).unwrap());
    found.iter().map(|finding| finding.code).collect()
}

#[test]
fn unknown_chunks_odd_numbers_and_spare_bytes_survive_a_dump() {
    let mut bytes = demo().read(WATER).unwrap();
    let unknown = [0x1234_2400, 2, 0xdead_beef, 7];
    // A dummy of no known row, at a signalling NaN, minus zero and a denormal, with a spare word.
    let dummy = [
        0xcccc_1300,
        5,
        999,
        0x7f80_0001,
        0x8000_0000,
        1,
        0xcdcd_cdcd,
    ];
    let end = bytes.len() - 24;
    bytes.splice(
        end..end,
        unknown.into_iter().chain(dummy).flat_map(u32::to_le_bytes),
    );
    bytes.extend([1, 2, 3]);
    bytes[30..34].copy_from_slice(b"\xcd\x90\x85\xff");
    let (mut dump, again) = rebuilt(bytes.clone());
    assert_eq!(chunk(&mut dump, "#row999")["kind"], "dummy");
    assert!(again == bytes);
}

#[test]
fn older_versions_store_no_upload_groups_or_shadows() {
    let mut old = dump(&demo(), WATER);
    old["chunks"]
        .as_array_mut()
        .unwrap()
        .retain(|chunk| chunk["kind"] != "model");
    let mut len = |version: u16| {
        old["version"] = version.into();
        let bytes = build(old.clone()).unwrap();
        assert_eq!(rebuilt(bytes.clone()).0, old);
        bytes.len()
    };
    let newest = len(0x100);
    // The file has one object, one texture and one palette.
    assert_eq!(
        [0x96, 0x95, 0x92, 0x90].map(|version| newest - len(version)),
        [0, 4, 4, 12]
    );
}

#[test]
fn the_late_version_has_wider_model_headers_and_longer_objects() {
    let mut late = dump(&demo(), WATER);
    late["version"] = 0x123.into();
    assert!(build(late.clone()).is_err());
    for chunk in late["chunks"].as_array_mut().unwrap() {
        match chunk["kind"].as_str().unwrap() {
            "model" => chunk["unknown_0e"] = "01".repeat(14).into(),
            "object" | "material" => chunk["rest"] = "02".repeat(4).into(),
            _ => {}
        }
    }
    assert_eq!(rebuilt(build(late.clone()).unwrap()).0, late);
}

#[test]
fn an_edit_changes_only_its_own_bytes() {
    let source = demo();
    let before = source.read(WATER).unwrap();
    set(&source, WATER, "chunks.MAT_water.alpha", json!(0.1)).unwrap();
    let after = source.read(WATER).unwrap();
    let changed: Vec<_> = before
        .chunks(4)
        .zip(after.chunks(4))
        .filter(|(old, new)| old != new)
        .collect();
    assert_eq!(
        changed,
        [(&0.9f32.to_le_bytes()[..], &0.1f32.to_le_bytes()[..])]
    );
}

#[test]
fn an_edit_that_cannot_be_stored_is_refused_with_the_reason() {
    for (field, value, reason) in [
        ("MAT_watr.alpha", json!(1), "MAT_water"),
        ("MAT_water.alpa", json!(1), "alpha"),
        (
            "MAT_water.texture",
            json!("TEX_none"),
            "no row named TEX_none",
        ),
        ("MDL_wat00.parts.0.uvs", json!([]), "`uvs` has 0 entries"),
        (
            "objects.1.name",
            json!("x".repeat(31)),
            "longer than 30 bytes",
        ),
    ] {
        let error = set(&demo(), WATER, field, value).unwrap_err().to_string();
        assert!(error.contains(reason), "{field}: {error}");
    }
}

#[test]
fn a_dummy_cannot_be_moved_to_infinity() {
    assert!(set(&demo(), TOWN, "DMY_bridge.position.2", json!(1e50)).is_err());
}

#[test]
fn check_finds_what_the_game_cannot_draw() {
    let clean = dump(&demo(), WATER);
    assert_eq!(findings(clean.clone()), [""; 0]);
    for (name, field, value, code) in [
        ("TEX_water", "log2_size", json!([8, 8]), "ccsf-bad-texture"),
        (
            "MAT_water",
            "texture",
            json!("MDL_wat00"),
            "ccsf-not-a-texture",
        ),
        ("MDL_wat02", "parts", json!([]), "ccsf-morph-mismatch"),
    ] {
        let mut dump = clean.clone();
        chunk(&mut dump, name)[field] = value;
        assert_eq!(findings(dump), [code]);
    }
    for (extra, code) in [
        (
            json!({"kind": "other", "code": 0x1300, "data": "00000000"}),
            "ccsf-malformed-chunk",
        ),
        (
            json!({"kind": "dummy", "name": null, "position": [0, 0, {"f32_bits": "7fc00000"}]}),
            "ccsf-bad-dummy",
        ),
    ] {
        let mut dump = clean.clone();
        dump["chunks"].as_array_mut().unwrap().insert(1, extra);
        assert_eq!(findings(dump), [code]);
    }
}
