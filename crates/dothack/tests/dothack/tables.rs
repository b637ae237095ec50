//! Tables given by hand.

use levelwright_base::Remedy;
use levelwright_dothack::{DrawPass, Position, Tables};
use serde_json::{Value, json};

use crate::support::*;

fn raw(rows: Value) -> Value {
    json!({"scene_set": {"class": "ROOTTOWN01", "files": ["town01"]}, "model_table": rows})
}

fn row(pass: i32, postype: i32) -> Value {
    json!({"type": pass, "model": "MDL_a", "postype": postype, "posname": "DMY_a", "clip": 1})
}

#[test]
fn raw_numbers_become_named_passes_and_positions() {
    let nameless = json!({"type": 9, "model": null, "postype": 9, "posname": null, "clip": 0});
    let tables = Tables::from_json(&raw(json!([
        row(0, 0),
        nameless,
        row(1, 1),
        row(2, 2),
        row(3, 0)
    ])))
    .unwrap();
    let rows: Vec<_> = tables.model_tables[0]
        .rows
        .iter()
        .map(|row| (row.pass, row.position.clone()))
        .collect();
    let name = || "DMY_a".to_owned();
    let expected = [
        (DrawPass::Other, Position::None),
        (DrawPass::Floor, Position::Dummy(name())),
        (DrawPass::Obj, Position::DummyRot(name())),
        (DrawPass::Obj2, Position::None),
    ];
    assert_eq!(rows, expected);
}

#[test]
fn an_unknown_value_is_refused_with_its_table_and_row() {
    let mut named = dump(&demo(), "DATA/GCMN.PRG");
    named["object_tables"][0]["name"] = "RT_OBJTABLE00".into();
    named["object_tables"][0]["rows"][2]["pass"] = "Sky".into();
    for (tables, place, cause) in [
        (
            raw(json!([row(1, 1), row(4, 1)])),
            "table model_table, row 1",
            "unknown draw pass 4",
        ),
        (
            raw(json!([row(1, -1)])),
            "table model_table, row 0",
            "unknown position type -1",
        ),
        (named, "table RT_OBJTABLE00, row 2", "Sky"),
    ] {
        let error = Tables::from_json(&tables).unwrap_err().to_string();
        assert!(error.starts_with(place) && error.contains(cause), "{error}");
    }
}

#[test]
fn the_overlays_dump_stands_in_for_the_overlay() {
    let disc = demo();
    let bare = in_memory([("DATA.BIN", disc.read(ARCHIVE).unwrap())]);
    let unplaced = scene(&bare, "Lantern Quay").unwrap_err();
    assert_eq!(
        unplaced.remedy(),
        Some(&Remedy::GiveOption { name: "tables" })
    );
    let given = scene_with_tables(&bare, "Lantern Quay", &dump(&disc, "DATA/GCMN.PRG")).unwrap();
    let found = scene(&disc, "Lantern Quay").unwrap();
    assert_eq!(
        (drawn(&given), given.world_transforms()),
        (drawn(&found), found.world_transforms())
    );
}
