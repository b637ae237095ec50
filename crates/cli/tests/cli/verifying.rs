//! `verify` tells what it understood from what it merely kept.

use serde_json::{Value, json};

use crate::harness::{Scratch, sample};

fn verified(format: &str, bytes: &[u8]) -> Value {
    let scratch = Scratch::new();
    scratch.write("file", bytes);
    let run = scratch.run(&["verify", "file", "--format", format, "--json"]);
    run.succeeds().json().remove(0)
}

#[track_caller]
fn assert_keeps(format: &str, bytes: &[u8], what: &str, size: usize) {
    let file = verified(format, bytes);
    let kept = json!([{"what": what, "count": 1, "bytes": size}]);
    assert_eq!((&file["result"], &file["kept"]), (&json!("kept"), &kept));
}

#[test]
fn a_file_that_is_rebuilt_from_its_fields_is_the_same() {
    for format in [
        "dothack.ccsf",
        "ssx.pbd",
        "ssx.ltg",
        "ssx.ssh",
        "pikmin2.bti",
        "pikmin2.grid",
        "pikmin2.caveinfo",
    ] {
        let file = verified(format, &sample(format));
        assert_eq!(
            (&file["result"], file.get("kept")),
            (&json!("same"), None),
            "{format}"
        );
    }
}

#[test]
fn a_model_and_the_overlay_are_merely_kept() {
    let model = sample("pikmin2.bmd");
    assert_keeps(
        "pikmin2.bmd",
        &model,
        "the whole model, which is only drawn",
        model.len(),
    );
    let run = Scratch::new()
        .run(&["verify", "demo:DATA/GCMN.PRG"])
        .succeeds();
    run.prints("merely kept: dothack.tables: the whole file")
        .prints("0 understood, 1 merely kept");
}

#[test]
fn bytes_that_no_field_explains_are_merely_kept() {
    let with_tail = |format| [sample(format), b"what".to_vec()].concat();
    for (format, what) in [
        ("dothack.ccsf", "bytes outside any chunk"),
        ("pikmin2.grid", "rest"),
        ("pikmin2.route", "text after the last counted value"),
        ("pikmin1.pellets", "trailing"),
    ] {
        assert_keeps(format, &with_tail(format), what, 4);
    }
    let mut scene = sample("dothack.ccsf");
    let end = scene.len() - 24;
    scene.splice(
        end..end,
        [0xcccc_0500_u32, 1, 0].map(u32::to_le_bytes).concat(),
    );
    assert_keeps("dothack.ccsf", &scene, "chunks of kind 0x0500", 12);
}

#[test]
fn an_ssx_record_that_its_fields_do_not_rebuild_is_merely_kept() {
    let grid = [sample("ssx.ltg"), b"what".to_vec()].concat();
    let file = verified("ssx.ltg", &grid);
    assert_eq!(file["result"], "kept");
    assert!(
        file["kept"][0]["what"]
            .as_str()
            .unwrap()
            .contains("laid out in an unknown way")
    );
}
