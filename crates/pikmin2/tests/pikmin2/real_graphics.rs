//! Real models, textures and collision, against what other tools read from them.

use std::collections::BTreeMap;

use levelwright_core::{AnyFormat, File, Game, LevelOptions, Value};
use levelwright_pikmin2::{Caves, Pikmin2};
use levelwright_scene::Image;
use levelwright_testkit::sha256;
use levelwright_testkit::validate_glb;
use serde_json::json;

use crate::{data, open};

/// The path of each archive's member that has a fact of this name, and that fact.
fn expected(fact: &str) -> Vec<(String, Value)> {
    let text = std::fs::read(data("gamecube/expected.json")).unwrap();
    let files: BTreeMap<String, Value> = serde_json::from_slice(&text).unwrap();
    let mut found = Vec::new();
    for (archive, facts) in &files {
        for (member, facts) in facts["members"].as_object().into_iter().flatten() {
            found.extend(
                facts
                    .get(fact)
                    .map(|fact| (format!("{archive}/{member}"), fact.clone())),
            );
        }
    }
    assert!(found.len() > 25, "only {} of {fact}", found.len());
    found
}

fn format(id: &str) -> AnyFormat {
    Pikmin2
        .formats()
        .into_iter()
        .find(|format| format.id() == id)
        .unwrap()
}

fn assert_is(image: &Image, expected: &Value, path: &str) {
    let hash = sha256(image.rgba());
    assert_eq!(
        json!([image.width(), image.height(), hash]),
        json!([
            expected["width"],
            expected["height"],
            expected["rgba_sha256"]
        ]),
        "{path}: {expected}"
    );
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn every_texture_has_the_pixels_that_gclib_gives() {
    let source = open("gamecube");
    let pictures = |id, path: &str| {
        let all = format(id).pictures(File::new(&source, path), &source.read(path).unwrap());
        Vec::from_iter(all.unwrap().into_iter().map(Result::unwrap))
    };
    for (path, image) in expected("image") {
        assert_is(&pictures("pikmin2.bti", &path)[0].1, &image, &path);
    }
    for (path, model) in expected("model") {
        let (ours, theirs) = (
            pictures("pikmin2.bmd", &path),
            model["textures"].as_array().unwrap(),
        );
        assert_eq!(ours.len(), theirs.len(), "{path}");
        for ((name, image), expected) in ours.iter().zip(theirs) {
            assert_eq!(*name, expected["name"], "{path}");
            assert_is(image, expected, &path);
        }
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA and gltf-validator"]
fn every_unit_has_its_triangles_and_exports_validly() {
    let source = open("gamecube");
    let counts: BTreeMap<_, _> = expected("model")
        .into_iter()
        .chain(expected("collision"))
        .collect();
    let levels = Pikmin2
        .levels(&source, "units", &Default::default())
        .unwrap();
    let mut compared = 0;
    for level in &levels {
        let mut scene = Pikmin2
            .scene(&source, level, &LevelOptions::default())
            .unwrap();
        for (suffix, member) in [
            ("", "arc.szs/view.bmd"),
            (" collision", "texts.szs/grid.bin"),
        ] {
            let mesh = scene
                .meshes
                .iter()
                .find(|mesh| mesh.name == format!("{}{suffix}", level.id));
            let count = counts
                .get(&format!("{}/{member}", level.path))
                .map(|facts| facts["triangles"].clone());
            assert_eq!(
                mesh.map(|mesh| json!(mesh.triangle_count())),
                count,
                "{} {member}",
                level.path
            );
            compared += usize::from(count.is_some());
        }
        if counts.contains_key(&format!("{}/arc.szs/view.bmd", level.path)) {
            assert!(
                !scene
                    .warnings
                    .iter()
                    .any(|warning| warning.path.contains("view.bmd")),
                "{}",
                level.path
            );
            scene
                .layers
                .iter_mut()
                .for_each(|layer| layer.visible = true);
            validate_glb(&scene.to_glb().unwrap());
        }
    }
    assert_eq!(compared, counts.len());
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn planes_and_cells_worked_out_again_give_the_retail_floor() {
    let source = open("pikmin2/vanilla");
    for unit in [
        "room_4x4f_4_conc",
        "room_cent2_4_tsuchi",
        "room_north_tutorial_1_snow",
    ] {
        let path = format!("user/Mukki/mapunits/arc/{unit}/texts.szs/grid.bin");
        let (file, bytes) = (File::new(&source, &path), source.read(&path).unwrap());
        let reset = levelwright_core::Edit::new("computed", levelwright_core::Action::Reset);
        let changes = format("pikmin2.grid")
            .rewrite(file, Some(&bytes), &[reset])
            .unwrap()
            .changes;
        let edited = source.with_changes(&changes).unwrap();
        assert_ne!(edited.read(&path).unwrap(), bytes);
        let [retail, ours] =
            [&source, &edited].map(|s| Caves::open(s).unwrap().unit_collision(unit).unwrap());
        let mut floors = 0;
        for step in 0..2500 {
            let [x, z] =
                [step % 50, step / 50].map(|n| n as f32 * 13.37 - 331.0 + step as f32 * 0.001);
            let [theirs, ours] = [&retail, &ours].map(|mesh| mesh.floor_at(x, z).unwrap_or(-999.0));
            assert!(
                (theirs - ours).abs() < 0.5,
                "{unit} {x} {z}: {theirs} {ours}"
            );
            floors += usize::from(theirs > -999.0);
        }
        assert!(floors > 500);
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn icons_and_radar_pictures_are_found_by_the_names_in_caveinfo() {
    let caves = Caves::open(&open("pikmin2/vanilla")).unwrap();
    let width = |image: Option<Image>| image.map(|image| image.width());
    assert_eq!(width(caves.enemy_icon("Chappy")), Some(40));
    assert_eq!(width(caves.treasure_icon("ahiru")), Some(32));
    assert_eq!(width(caves.unit_radar("room_4x4f_4_conc")), Some(32));
    assert_eq!(caves.enemy_icon("Egg"), None);
}
