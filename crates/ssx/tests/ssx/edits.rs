//! What follows from an edit, and which edits are refused.

use levelwright_core::{Action, Edit};
use levelwright_vfs::Source;
use serde_json::json;

use crate::harness::{Files, PBD, Table, assert_close, floats, numbers, word};

#[test]
fn every_file_of_the_demo_round_trips_and_is_sound() {
    let files = Files::demo();
    for entry in files.0.files("").map(Result::unwrap) {
        files.assert_round_trips(&entry.path);
        assert_eq!(files.findings(&entry.path), [""; 0]);
    }
}

#[test]
fn a_new_surface_changes_one_byte_of_one_file() {
    let files = Files::demo();
    let mut expected = files.read(PBD);
    let at = Table::PATCHES.offset(&expected, 3) + 0x1A8;
    expected[at] = 5;
    assert_eq!(files.set("patches.3.surface", json!("ice")).unwrap(), [PBD]);
    assert!(files.read(PBD) == expected);
}

#[test]
fn turning_a_prop_leaves_its_light_where_it_was_in_the_world() {
    let files = Files::demo();
    files
        .edit(
            PBD,
            &[
                Edit::set("instances.0.rotation", json!([0, 0, 90])),
                Edit::set("instances.0.scale.0", 2),
            ],
        )
        .unwrap();
    let bytes = files.read(PBD);
    let arch = Table::INSTANCES.records(&bytes)[0];
    assert_close(
        &floats(arch, 0, 8),
        &[0.0, 2.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0],
        1e-6,
    );
    // The sun is at (0.36, -0.48, 0.8), and the model's X now lies along the world's Y.
    assert_close(
        &[0x40, 0x50, 0x60].map(|row| floats(arch, row, 1)[0]),
        &[-0.48, -0.36, 0.8],
        1e-6,
    );
    let bounds = floats(arch, 0xCC, 6);
    assert_close(&[bounds[4] - bounds[1]], &[2.0 * 2.0 * 945.0], 1.0);
}

#[test]
fn a_moved_prop_keeps_the_bits_of_its_sheared_axes() {
    let files = Files::demo();
    let at = Table::INSTANCES.offset(&files.read(PBD), 4);
    files.poke(PBD, at + 0x20, &0.3f32.to_le_bytes());
    files.assert_round_trips(PBD);
    let old = files.read(PBD);
    files.set("instances.4.position.2", json!(100)).unwrap();
    assert_eq!(files.read(PBD)[at..at + 0x38], old[at..at + 0x38]);
    assert_eq!(files.findings(PBD), [""; 0]);
}

#[test]
fn a_quarter_circle_gets_its_length_and_a_cubic_from_metres() {
    let files = Files::demo();
    let (radius, handle) = (1000.0, 552.285);
    let points = json!([
        [radius, 0, 0],
        [radius, handle, 0],
        [handle, radius, 0],
        [0, radius, 0],
        [-100, radius, 0],
        [-200, radius, 0],
        [-300, radius, 0]
    ]);
    let written = files
        .set("splines.+", json!({"points": points, "style": 5}))
        .unwrap();
    assert_eq!(written, [PBD, "larch.map", "larch.ssf", "larch.ltg"]);
    let bytes = files.read(PBD);
    let [.., arc, line] = Table::SEGMENTS.records(&bytes)[..] else {
        panic!()
    };
    assert_close(
        &floats(arc, 0x74, 2),
        &[std::f64::consts::FRAC_PI_2 * radius, 0.0],
        0.5,
    );
    assert_close(
        &floats(line, 0x74, 2),
        &[300.0, floats(arc, 0x74, 1)[0]],
        1e-3,
    );
    assert_close(&floats(line, 0x40, 4), &[0.0, 0.0, 1.0 / 3.0, 0.0], 1e-5);
    assert_eq!(
        [0x50, 0x54, 0x58].map(|link| word(line, link) as i32),
        [7, -1, 2]
    );
    assert_eq!(files.get("larch.ssf", "splines.2.style"), 5);
}

#[test]
fn a_copied_prop_gets_a_name_a_hash_and_its_originals_properties() {
    let files = Files::demo();
    files
        .edit(
            PBD,
            &[
                Edit::new("instances.3", Action::Copy),
                Edit::set(
                    "instances.+",
                    json!({"model": 0, "name": "Patch_knoll_0_0", "position": [0, 0, 0]}),
                ),
            ],
        )
        .unwrap();
    let dump = files.dump(PBD);
    let [.., copy, new] = &dump["instances"].as_array().unwrap()[..] else {
        panic!()
    };
    assert_eq!(
        (&copy["name"], &copy["visible"], &new["visible"]),
        (&json!("Mdl_Trigger_Jump_0_66"), &json!(false), &json!(true))
    );
    // The hash that SSX-Library gives this name.
    assert!(
        dump["hashes"]["instances"]
            .as_array()
            .unwrap()
            .contains(&json!({"hash": 0x0310_3CA0, "index": 67}))
    );
    assert_eq!(files.findings(PBD), [""; 0]);
}

#[test]
fn a_copied_patch_gets_a_tile_of_its_own_with_the_same_light() {
    let files = Files::demo();
    files.act("patches.0", Action::Copy).unwrap();
    assert_eq!(
        numbers(&files.get(PBD, "patches.98.lightmap.tile")),
        [2.0 / 16.0, 6.0 / 16.0, 0.0625, 0.0625]
    );
    let pages = Files::format("x.ssh")
        .pictures(files.file("larch_L.ssh"), &files.read("larch_L.ssh"))
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect::<Vec<_>>();
    let tile = |x: usize, y: usize| {
        (0..64)
            .map(|at| pages[0].1.pixels()[(y * 8 + at / 8) * 128 + x * 8 + at % 8])
            .collect::<Vec<_>>()
    };
    assert_eq!(tile(2, 6), tile(0, 0));
}

#[test]
fn patches_that_outnumber_the_tiles_get_another_page() {
    let files = Files::demo();
    let mut dump = files.dump(PBD);
    let patch = json!({"control_points": dump["patches"][0]["control_points"]});
    dump["patches"].as_array_mut().unwrap().resize(257, patch);
    files.build(PBD, dump).unwrap();
    assert_eq!(files.get(PBD, "patches.256.lightmap.page"), 1);
    assert_eq!(files.findings(PBD), [""; 0]);
}

#[test]
fn hiding_a_prop_leaves_the_others_that_shared_its_properties() {
    let files = Files::demo();
    files.set("instances.4.visible", json!(false)).unwrap();
    assert_eq!(
        [4, 5].map(|at| files.get(PBD, &format!("instances.{at}.visible"))),
        [false, true]
    );
}

#[test]
fn an_ssf_with_data_after_its_tables_keeps_that_data_in_place() {
    let files = Files::demo();
    let old = [files.read("larch.ssf"), b"scripts".to_vec()].concat();
    files.write("larch.ssf", old.clone());
    files.assert_round_trips("larch.ssf");
    files.act("instances.4", Action::Copy).unwrap();
    assert_eq!(files.read("larch.ssf")[76..old.len()], old[76..]);
    assert_eq!(files.findings(PBD), [""; 0]);
}

#[test]
fn a_prop_keeps_its_modes_when_the_grid_has_to_grow() {
    let files = Files::demo();
    files
        .edit(
            PBD,
            &[
                Edit::set("instances.4.listed", "show_off"),
                Edit::set("instances.5.listed", "never"),
            ],
        )
        .unwrap();
    files
        .edit(
            PBD,
            &[
                Edit::set("instances.6.position.0", -90_000),
                Edit::set("instances.5.position.2", 0),
            ],
        )
        .unwrap();
    assert_eq!(files.get(PBD, "instances.4.listed"), "show_off");
    assert_eq!(files.findings(PBD), ["ssx-not-in-grid instances.5"]);
}

#[test]
fn building_the_same_dump_twice_changes_nothing_the_second_time() {
    let files = Files::demo();
    let mut dump = files.dump(PBD);
    for list in ["patches", "instances", "splines", "lights"] {
        let copy = dump[list][0].clone();
        dump[list].as_array_mut().unwrap().push(copy);
    }
    let build = || {
        files.build(PBD, dump.clone()).unwrap();
        [PBD, "larch.ssf", "larch.map", "larch_L.ssh"].map(|path| files.read(path))
    };
    assert!(build() == build());
    assert_eq!(files.findings(PBD), [""; 0]);
}

#[test]
fn a_build_away_from_the_course_says_that_the_grid_was_left_behind() {
    let mut dump = Files::demo().dump(PBD);
    let elsewhere = Files(Source::from_memory([("readme.txt", "")]));
    assert_eq!(elsewhere.build("same.pbd", dump.clone()).unwrap(), []);
    dump["instances"][4]["position"][0] = json!(0);
    assert_eq!(
        elsewhere.build("moved.pbd", dump.clone()).unwrap()[0].code,
        "ssx-missing-neighbour"
    );
    dump["instances"].as_array_mut().unwrap().pop();
    assert!(
        elsewhere
            .build("short.pbd", dump)
            .unwrap_err()
            .to_string()
            .contains("none can be removed")
    );
}

#[test]
fn unsafe_edits_are_refused_with_the_reason() {
    let files = Files::demo();
    let here = json!([1, 2, 3]);
    let together = [
        ("4.listed", json!("race")),
        ("5.listed", json!("show_off")),
        ("4.position", json!([900, 900, 0])),
        ("5.position", json!([900, 900, 0])),
    ];
    for (edits, reason) in [
        (
            vec![Edit::new("instances.2", Action::Remove)],
            "none can be removed",
        ),
        (
            vec![Edit::new(
                "instances.0",
                Action::Insert(json!({"model": 0, "position": here})),
            )],
            "new ones go at the end",
        ),
        (
            vec![Edit::set("instances.0.name", "Start")],
            "names cannot change",
        ),
        (
            vec![Edit::set("instances.0.model", 99)],
            "there is no model 99",
        ),
        (
            vec![Edit::set("instances.0.scale.1", 0)],
            "invert the matrix",
        ),
        (
            vec![Edit::set("instances.0.position.0", 1e12)],
            "centimetres",
        ),
        (
            vec![Edit::set("instances.0.position", json!([9e6, 9e6, 0]))],
            "over the limit",
        ),
        (vec![Edit::set("instances.0.next", 5)], "links back to -1"),
        (
            vec![Edit::set("patches.0.texture", 7)],
            "there is no texture 7",
        ),
        (
            vec![Edit::set("patches.0.lightmap.page", 1)],
            "there is no lightmap page 1",
        ),
        (
            vec![Edit::set("patches.0.surface", 19)],
            "no surface type 19",
        ),
        (
            vec![Edit::set("patches.0.derived.bounds.min.0", 0)],
            "follows from other fields",
        ),
        (
            vec![Edit::set("splines.0.points", json!([here, here, here]))],
            "not 3",
        ),
        (
            vec![Edit::set(
                "splines.0.points",
                json!([here, here, here, here]),
            )],
            "no length",
        ),
        (
            vec![Edit::new("mesh_data.chains.0.batches.0", Action::Remove)],
            "not added, removed",
        ),
        (
            together
                .map(|(field, value)| Edit::set(format!("instances.{field}"), value))
                .into(),
            "cannot hold both",
        ),
    ] {
        let error = files.edit(PBD, &edits).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn padding_and_odd_alignment_survive_an_edit_that_moves_every_section() {
    let files = Files::demo();
    let mut bytes = files.read(PBD);
    let lights = word(&bytes, 0x58);
    bytes.splice(lights..lights, *b"left by an exporter.");
    bytes[136..144].copy_from_slice(b"Buy ERTS");
    for at in (0x58..0x88)
        .step_by(4)
        .filter(|&at| word(&bytes, at) != 0)
        .collect::<Vec<_>>()
    {
        let moved = word(&bytes, at) as u32 + 20;
        bytes[at..at + 4].copy_from_slice(&moved.to_le_bytes());
    }
    files.write(PBD, bytes.clone());
    files.assert_round_trips(PBD);
    files.act("materials.0", Action::Copy).unwrap();
    let new = files.read(PBD);
    assert!(
        new[..word(&new, 0x58)].ends_with(b"left by an exporter.")
            && new[136..].starts_with(b"Buy ERTS")
    );
    assert_eq!(word(&new, 0x84) % 16, word(&bytes, 0x84) % 16);
}
