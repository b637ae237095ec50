//! Faults that another tool might leave, and the remedies that `check` gives for them.

use levelwright_core::Action;
use serde_json::json;

use crate::harness::{Files, PBD, Table};

fn with_word(table: Table, index: usize, offset: usize, word: [u8; 4]) -> Files {
    let files = Files::demo();
    files.poke(PBD, table.offset(&files.read(PBD), index) + offset, &word);
    files
}

#[test]
fn indices_out_of_range_are_found_and_can_still_be_dumped_and_built() {
    for (table, offset, field) in [
        (Table::INSTANCES, 0xC0, "instances.1.model"),
        (Table::INSTANCES, 0xC8, "instances.1.next"),
        (Table::INSTANCES, 0xF0, "instances.1.material_block"),
        (Table::PATCHES, 0x1A8, "patches.1.surface"),
        (Table::PATCHES, 0x1B0, "patches.1.texture"),
    ] {
        let files = with_word(table, 1, offset, 999u32.to_le_bytes());
        assert_eq!(
            files.findings(PBD),
            [format!("ssx-index-out-of-range {field}")]
        );
        files.build("copy.pbd", files.dump(PBD)).unwrap();
        assert!(files.read("copy.pbd") == files.read(PBD));
    }
}

#[test]
fn stale_and_broken_records_are_found_and_mended_by_a_reset() {
    let far = 9000f32.to_le_bytes();
    for (table, offset, word, code, record) in [
        (Table::INSTANCES, 0x30, far, "ssx-stale-box", "instances.1"),
        (Table::PATCHES, 0x168, far, "ssx-stale-box", "patches.1"),
        (Table::SEGMENTS, 0x30, far, "ssx-stale-box", "splines.0"),
        (
            Table::SEGMENTS,
            0x50,
            [5, 0, 0, 0],
            "ssx-broken-chain",
            "splines.0",
        ),
        (
            Table::SEGMENTS,
            0x54,
            [1, 0, 0, 0],
            "ssx-broken-chain",
            "splines.0",
        ),
        (Table::SEGMENTS, 0x74, far, "ssx-stale-length", "splines.0"),
    ] {
        let files = with_word(table, 1, offset, word);
        assert_eq!(files.findings(PBD), [format!("{code} {record}")]);
        files.assert_round_trips(PBD);
        files
            .act(&format!("{record}.derived"), Action::Reset)
            .unwrap();
        assert_eq!(files.findings(PBD), [""; 0]);
    }
}

#[test]
fn a_reset_mends_the_box_of_a_moved_patch_but_not_its_tear() {
    let files = with_word(Table::PATCHES, 1, 0x148, 1000f32.to_le_bytes());
    let torn = "ssx-torn-patch patches.1";
    assert_eq!(files.findings(PBD), ["ssx-stale-box patches.1", torn]);
    files.act("patches.1.derived", Action::Reset).unwrap();
    assert_eq!(files.findings(PBD), [torn]);
}

#[test]
fn neighbours_that_were_left_behind_are_found() {
    let files = Files::demo();
    let old = ["larch.ltg", "larch.ssf"].map(|path| (path, files.read(path)));
    files.act("instances.4", Action::Copy).unwrap();
    files.act("patches.4", Action::Copy).unwrap();
    files.set("instances.5.position.2", json!(-9000)).unwrap();
    old.into_iter()
        .for_each(|(path, bytes)| files.write(path, bytes));
    assert_eq!(
        files.findings(PBD),
        [
            "ssx-ssf-count instances",
            "ssx-not-in-grid patches.98",
            "ssx-not-in-grid instances.66",
            "ssx-stale-grid instances.5"
        ]
    );
}

#[test]
fn a_course_past_the_games_limits_is_an_error() {
    let files = Files::demo();
    let dump = files.dump(PBD);
    for (list, count, reason) in [
        ("/models", 4001, "more than 4000 models"),
        ("/models/5/nodes", 28, "hangs the game"),
        ("/patches", 2200, "overrun a buffer"),
    ] {
        let mut dump = dump.clone();
        let records = dump
            .pointer_mut(list)
            .and_then(|list| list.as_array_mut())
            .unwrap();
        let filler = match list {
            "/models" => {
                json!({"material_block": 0, "flags": 0, "animation_frames": 0, "position_range": [1, 1, 1], "totals": [0, 0, 0, 0, 0], "nodes": [], "meshes": []})
            }
            _ => records[0].clone(),
        };
        records.resize(count, filler);
        let found = files.build("alone.pbd", dump).unwrap();
        let mut errors = found
            .iter()
            .filter(|it| it.severity == levelwright_base::Severity::Error);
        assert!(errors.any(|it| it.message.contains(reason)), "{found:?}");
    }
}
