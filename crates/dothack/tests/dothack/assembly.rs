//! The rules by which a level is put together, on the demo's files.

use levelwright_core::{Game, Value};
use levelwright_dothack::DotHack;
use levelwright_scene::glam::{Vec3, vec3};
use levelwright_testkit::validate_glb;
use serde_json::json;

use crate::support::*;

fn model(name: &str) -> Value {
    json!({"pass": "Obj", "model": name, "position": "None", "clip": 1})
}

#[test]
fn a_town_is_listed_by_name_with_its_versions_and_companions() {
    let levels = DotHack.levels(&demo(), "", &Default::default()).unwrap();
    let listed: Vec<_> = levels
        .iter()
        .map(|it| {
            (
                &*it.id,
                &*it.title,
                it.versions.join(" "),
                it.companions.join(" "),
            )
        })
        .collect();
    assert_eq!(
        listed,
        [("town99", "Lantern Quay", "town99d".into(), "wat99".into())]
    );
}

#[test]
fn far_versions_and_morph_targets_are_not_drawn() {
    let town = scene(&demo(), "Lantern Quay").unwrap();
    let alike = |prefix| {
        drawn(&town)
            .into_iter()
            .filter(|name| name.starts_with(prefix))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [alike("MDL_tower"), alike("MDL_wat"), alike("MDL_sr99")],
        [["MDL_tower"], ["MDL_wat00"], ["MDL_sr99bac1"]]
    );
}

#[test]
fn the_water_moves_and_says_how_its_copies_scroll() {
    let town = scene(&demo(), "Lantern Quay").unwrap();
    let at = |frame| morphed(&town, "OBJ_wat00", 0, frame);
    assert!(at(0.0) != at(45.0) && at(0.0) == at(120.0));
    assert_eq!(
        node(&town, "OBJ_wat00").0.extras["water_copies"][1]["scroll_per_frame"],
        json!([0.005, 0.0])
    );
}

#[test]
fn the_crisis_byte_of_a_save_picks_the_version() {
    let source = demo();
    let shows_crisis = |len: usize, byte: u8| {
        let mut save = vec![u8::from(byte == 0); 0x8d84];
        save[0x6772] = byte;
        save.resize(len, 0);
        let options = in_crisis(false).with_file("save", given(save));
        let town = scene_with(&source, "Lantern Quay", &options);
        town.ok()
            .map(|town| drawn(&town).contains(&"MDL_sr99dat1_1"))
    };
    assert_eq!(
        [
            shows_crisis(0x8530, 0),
            shows_crisis(0x8530, 1),
            shows_crisis(0x8d84, 0x80)
        ],
        [Some(false), Some(true), Some(true)]
    );
    assert_eq!(
        [shows_crisis(336, 1), shows_crisis(8 << 20, 1)],
        [None, None]
    );
}

#[test]
fn an_object_turns_about_z_first_and_a_model_not_at_all() {
    let source = demo();
    for dummy in ["DMY_boat1", "DMY_bridge"] {
        set(
            &source,
            TOWN,
            &format!("{dummy}.rotation"),
            json!([90, 0, 90]),
        )
        .unwrap();
    }
    let town = scene(&source, "Lantern Quay").unwrap();
    assert_near(
        node(&town, "DMY_boat1").1.transform_vector3(Vec3::X),
        Vec3::Z,
    );
    assert_near(
        node(&town, "MDL_bridge").1.transform_vector3(Vec3::X),
        Vec3::X,
    );
}

#[test]
fn a_piece_whose_dummy_is_missing_stays_at_the_origin() {
    let source = demo();
    write(
        &source,
        TOWN,
        build(renamed(&dump(&source, TOWN), "DMY_tower", "DMY_other")).unwrap(),
    )
    .unwrap();
    let town = scene(&source, "Lantern Quay").unwrap();
    assert_eq!(
        (place(&town, "MDL_tower"), town.warnings.len()),
        (Vec3::ZERO, 1)
    );
    assert_eq!(codes(&source), ["town-missing-dummy"]);
}

#[test]
fn the_second_and_third_towns_take_their_water_from_their_own_files() {
    let water = dump(&demo(), WATER);
    for (number, name, at) in [
        (2, "Dun Loireag", vec3(0.0, 4200.0, 0.0)),
        (3, "Carmina Gadelica", Vec3::ZERO),
    ] {
        let file = build(renamed(
            &water,
            "ANM_sr99wat1a",
            &format!("ANM_sr{number}wat1a"),
        ))
        .unwrap();
        let tables = json!({"scene_sets": [], "model_tables": [{"name": "t", "rows": [model("MDL_wat01")]}]});
        let town = scene_with_tables(
            &in_memory([(format!("town0{number}.ccs"), file)]),
            name,
            &tables,
        )
        .unwrap();
        assert_eq!(
            (drawn(&town), place(&town, "OBJ_wat00")),
            (vec!["MDL_wat00"], at)
        );
    }
}

#[test]
fn an_event_area_shows_one_room_of_one_file() {
    let disc = demo();
    let source = in_memory([
        ("se1_2.ccs", disc.read(TOWN).unwrap()),
        ("se1_3.ccs", disc.read(WATER).unwrap()),
    ]);
    let boat = json!({"pass": "Obj2", "clump": "CMP_boat", "animation": null, "position": "None", "clip": 1});
    let tables = json!({
        "scene_sets": [{"class": "EVENTAREA02", "files": ["se1_2", "se1_3"]}],
        "model_tables": [{"name": "EA_MODELTABLE02", "rows": [model("MDL_bridge")]}, {"name": "EA_MODELTABLE0202", "rows": [model("MDL_tower")]}],
        "object_tables": [{"name": "EA_OBJTABLE0202", "rows": [boat]}],
    });
    let shown = |name| {
        let room = scene_with_tables(&source, name, &tables).unwrap();
        drawn(&room).join(" ").replace(" MDL_sr99bac1", "")
    };
    assert_eq!(
        [shown("se1_2"), shown("se1_2:2")],
        ["MDL_bridge", "MDL_tower MDL_boat"]
    );
    assert!(scene_with_tables(&source, "se1_2:3", &tables).is_err());
}

#[test]
fn a_file_that_fits_the_model_table_is_an_alternative_whatever_its_name() {
    let disc = demo();
    let files = [
        ("town99.ccs", TOWN),
        ("gloomy_quay.ccs", "DATA/DATA.BIN/town99d.cmp"),
        ("sea.ccs", WATER),
    ];
    let source = in_memory(files.map(|(name, path)| (name, disc.read(path).unwrap())));
    let mut tables = dump(&disc, "DATA/GCMN.PRG");
    tables["scene_sets"][0]["files"] = json!(["gloomy_quay", "town99", "sea"]);
    assert_eq!(
        drawn(&scene_with_tables(&source, "town99", &tables).unwrap()),
        drawn(&scene(&disc, "town99").unwrap())
    );
}

#[test]
#[ignore = "needs gltf-validator"]
fn the_demo_is_valid_gltf_in_both_states() {
    for crisis in [false, true] {
        validate_glb(
            &scene_with(&demo(), "Lantern Quay", &in_crisis(crisis))
                .unwrap()
                .to_glb()
                .unwrap(),
        );
    }
}

#[test]
fn lights_are_marked_where_their_animation_starts_them() {
    let source = demo();
    let mut town = dump(&source, TOWN);
    let rows = town["objects"].as_array_mut().unwrap();
    let first = rows.len() as u32;
    rows.extend(["LGT_lamp", "LGT_sun", "LGT_cut"].map(|name| json!({"name": name, "file": 1})));
    let record = |code: u16, words: &[u32]| {
        let bytes = words.iter().flat_map(|word| word.to_le_bytes());
        let data = levelwright_core::Bytes::from(&Vec::from_iter(bytes)[..]);
        json!({"kind": "other", "code": code, "data": data})
    };
    let [x, y, z, near, far] = [100.0, -200.0, 300.0, 600.0, 900.0].map(f32::to_bits);
    let lights = [
        // The flags of Mac Anu's: a position, a colour and two distances.
        record(0x0609, &[first, 0x9041, x, y, z, 0x0033_66ff, near, far]),
        record(0x0603, &[first + 1, 0x48, 0, 0, 0, 0x00ff_ffff]),
        record(0x0609, &[first + 2, 0x9041, x]),
    ];
    let mut chunks = town["chunks"].as_array_mut().unwrap().iter_mut();
    let animation = chunks.find(|it| it["kind"] == "animation").unwrap();
    let records = animation["records"].as_array_mut().unwrap();
    records.splice(1..1, lights);
    write(&source, TOWN, build(town).unwrap()).unwrap();

    let town = scene(&source, "Lantern Quay").unwrap();
    let lights = town
        .nodes
        .iter()
        .filter(|it| town[it.layer].name == "lights");
    let names = Vec::from_iter(lights.map(|it| &*it.name));
    assert_eq!(names, ["LGT_lamp", "LGT_sun"]);
    assert_near(place(&town, "LGT_lamp"), vec3(100.0, -200.0, 300.0));
    let lamp = node(&town, "LGT_lamp").0;
    assert_eq!(lamp.extras["colour"], json!([0xff, 0x66, 0x33]));
}
