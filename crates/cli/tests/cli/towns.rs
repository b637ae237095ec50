//! .hack towns, from the command line.

use serde_json::json;

use crate::harness::Scratch;

#[test]
fn the_demo_town_exports_in_both_states_with_no_tables_given() {
    let scratch = Scratch::new();
    let holds_static = |flags: &[&str]| {
        scratch
            .run(
                &[
                    &["export", "demo:", "Lantern Quay", "-o", "quay.glb"],
                    flags,
                ]
                .concat(),
            )
            .succeeds();
        String::from_utf8_lossy(&scratch.read("quay.glb")).contains("MDL_sr99dat1_1")
    };
    assert_eq!(
        [holds_static(&[]), holds_static(&["--crisis"])],
        [false, true]
    );
}

#[test]
fn an_edit_kept_in_a_mod_folder_leaves_the_disc_sound() {
    let scratch = Scratch::new();
    let demo = levelwright::Project::demo().unwrap();
    for path in ["SYSTEM.CNF", "DEMO_000.01", "DATA/DATA.BIN"] {
        scratch.write(&format!("disc/{path}"), demo.source().read(path).unwrap());
    }
    let town = "disc/DATA/DATA.BIN/town99.cmp";
    scratch
        .run(&["set", town, "DMY_bridge.rotation=[0,0,45]", "--mod", "mine"])
        .succeeds();
    let rotation = |flags: &[&str]| {
        scratch
            .run(&[&["get", town, "DMY_bridge.rotation"], flags].concat())
            .json()
    };
    assert_eq!(
        [rotation(&[]), rotation(&["--mod", "mine"])],
        [[json!(null)], [json!([0.0, 0.0, 45.0])]]
    );
    scratch
        .run(&["check", "disc", "--mod", "mine"])
        .succeeds()
        .says("nothing to report");
}

#[test]
fn given_tables_tell_the_listing_what_a_lone_archive_cannot() {
    let scratch = Scratch::new();
    let demo = levelwright::Project::demo().unwrap();
    scratch.write("DATA.BIN", demo.source().read("DATA/DATA.BIN").unwrap());
    let dump = ["dump", "demo:DATA/GCMN.PRG", "-o", "tables.json"];
    scratch.run(&dump).succeeds();
    let town = |arguments: &[&str]| {
        let listed = scratch
            .run(&[&["levels", "--json"], arguments].concat())
            .json();
        listed
            .into_iter()
            .find(|level| level["id"] == "town99")
            .unwrap()
    };
    let companions = &town(&[])["companions"];
    assert!(companions.is_array());
    assert_eq!(town(&["DATA.BIN"])["companions"], json!(null));
    assert_eq!(
        &town(&["DATA.BIN", "--tables", "tables.json"])["companions"],
        companions
    );
    for command in [&["levels"][..], &["view", "--no-open"]] {
        let arguments = [command, &["DATA.BIN", "--tables", "absent.json"]].concat();
        scratch.run(&arguments).exits(2).says("absent.json");
    }
}
