//! Edits that would break the game are errors of `check`.

use levelwright_base::Severity;
use levelwright_core::{File, Game, Value};
use levelwright_dothack::DotHack;
use serde_json::json;

use crate::support::*;

/// The errors of the demo's disc after a change to one file's dump.
fn errors(path: &str, change: impl FnOnce(&mut Value)) -> Vec<String> {
    let source = demo();
    let mut changed = dump(&source, path);
    change(&mut changed);
    let bytes = build(changed).unwrap();
    write(&source, path, bytes.clone()).unwrap();
    let mut found = format("dothack.ccsf").findings(File::new(&source, path), &bytes);
    found.extend(DotHack.check(&source, path));
    assert!(found.iter().all(|it| it.severity == Severity::Error));
    let mut codes: Vec<_> = found.iter().map(|it| it.code.to_owned()).collect();
    codes.dedup();
    codes
}

fn remove(dump: &mut Value, name: &str) {
    let chunks = dump["chunks"].as_array_mut().unwrap();
    chunks.retain(|chunk| chunk["name"] != name);
}

#[test]
fn a_chunk_that_another_needs_cannot_go() {
    assert_eq!(errors(WATER, |_| {}), [""; 0]);
    for name in [
        "TEX_water",
        "CLT_water",
        "MAT_water",
        "MDL_wat00",
        "MDL_wat02",
        "OBJ_wat00",
    ] {
        let found = errors(WATER, |dump| remove(dump, name));
        assert_eq!(found, ["ccsf-broken-reference"], "{name}");
    }
}

#[test]
fn a_reference_must_lead_to_its_own_kind() {
    for (name, field, value) in [
        ("OBJ_wat00", "model", "TEX_water"),
        ("OBJ_wat00", "parent", "#row999"),
        ("TEX_water", "palette", "MAT_water"),
    ] {
        let found = errors(WATER, |dump| chunk(dump, name)[field] = value.into());
        assert_eq!(found, ["ccsf-broken-reference"], "{field}");
    }
}

#[test]
fn a_row_of_another_file_needs_no_chunk() {
    let found = errors(WATER, |dump| {
        remove(dump, "TEX_water");
        dump["files"].as_array_mut().unwrap().push("#other".into());
        let mut rows = dump["objects"].as_array_mut().unwrap().iter_mut();
        rows.find(|row| row["name"] == "TEX_water").unwrap()["file"] = 2.into();
    });
    assert_eq!(found, [""; 0]);
}

#[test]
fn what_the_tables_name_cannot_go() {
    let found = errors(TOWN, |dump| remove(dump, "DMY_tower"));
    assert_eq!(found, ["town-missing-dummy"]);
    let found = errors(TOWN, |dump| *dump = renamed(dump, "MDL_tower", "MDL_other"));
    assert_eq!(found, ["town-missing-piece"]);
}

#[test]
fn what_halts_the_loader_is_an_error() {
    let unknown = json!({"kind": "other", "code": 0x2400, "data": ""});
    let add = |dump: &mut Value| dump["chunks"].as_array_mut().unwrap().insert(1, unknown);
    assert_eq!(errors(WATER, add), ["ccsf-malformed-chunk"]);
    let longer = |dump: &mut Value| chunk(dump, "MAT_water")["rest"] = "00000000".into();
    assert_eq!(errors(WATER, longer), ["ccsf-malformed-chunk"]);
    let clear = |dump: &mut Value| chunk(dump, "MAT_water")["alpha"] = 7.into();
    assert_eq!(errors(WATER, clear), ["ccsf-bad-alpha"]);
}

#[test]
fn a_chunk_added_at_the_end_goes_where_the_game_reads_it() {
    let source = demo();
    let dummy =
        json!({"kind": "dummy", "name": null, "position": [1.0, 2.0, 3.0], "rotation": null});
    set(&source, WATER, "chunks.+", dummy.clone()).unwrap();
    let after = dump(&source, WATER);
    let chunks = after["chunks"].as_array().unwrap();
    assert_eq!(
        (&chunks[chunks.len() - 3], after.get("trailing")),
        (&dummy, None)
    );
}

#[test]
fn a_chunks_fields_may_come_in_any_order_and_a_fault_names_its_own() {
    let mut sorted = dump(&demo(), WATER);
    sorted.sort_all_objects();
    assert!(build(sorted.clone()).unwrap() == demo().read(WATER).unwrap());
    chunk(&mut sorted, "MDL_wat00")["parts"][0]["positions"][1][2] = 70_000.into();
    let error = build(sorted).unwrap_err().to_string();
    let expected = ".parts.0.positions.1.2`: expected a whole number from -32768 to 32767";
    assert!(error.contains(expected), "{error}");
}
