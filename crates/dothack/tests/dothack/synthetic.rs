//! The synthetic town against what two other readers, StudioCCS and piney_apples, found in it.

use levelwright_core::{File, Value};
use levelwright_scene::glam::vec3;
use levelwright_scene::{Blend, Bounds, Scene};
use levelwright_testkit::sha256;
use levelwright_testkit::validate_glb;

use crate::support::*;

fn expected() -> Value {
    serde_json::from_slice(&std::fs::read(data("synthetic/expected.json")).unwrap()).unwrap()
}

fn town(crisis: bool) -> Scene {
    let source = open(&data("synthetic"));
    let tables = given(std::fs::read(data("synthetic/tables.json")).unwrap());
    scene_with(
        &source,
        "Mac Anu",
        &in_crisis(crisis).with_file("tables", tables),
    )
    .unwrap()
}

/// Asserts all that is expected of the assembled town.
pub fn assert_assembled(scene: &Scene, crisis: bool) {
    let all = expected();
    let expected = &all["assembled"][if crisis { "town01d" } else { "town01" }];
    assert_eq!(scene.warnings, []);
    for model in expected["static_models"].as_array().unwrap() {
        let (node, world) = node(scene, model["model"].as_str().unwrap());
        let mesh = &scene[node.content.mesh().unwrap()];
        let points = mesh.primitives.iter().flat_map(|part| &part.positions);
        let bounds = Bounds::around(points.map(|&point| world.transform_point3(point))).unwrap();
        assert_eq!(mesh.triangle_count(), model["triangles"]);
        assert_eq!(
            [bounds.min, bounds.max],
            [0, 1].map(|end| vector(&model["bounds"][end]))
        );
    }
    let statics = scene
        .instances()
        .filter(|(node, ..)| node.name.starts_with("MDL_"));
    assert_eq!(
        statics
            .map(|(_, mesh, _)| mesh.triangle_count())
            .sum::<usize>(),
        expected["static_model_triangles_without_lod"]
    );
    for object in expected["static_objects"].as_array().unwrap() {
        let root = node(scene, object["dummy"].as_str().unwrap()).1;
        assert_near(
            root.transform_point3(vec3(100.0, 200.0, 300.0)),
            vector(&object["root_maps_100_200_300_to"]),
        );
    }
    for sample in all["files"]["wat1"]["animations"]["ANM_sr1wat1_a"]["morph_samples"]
        .as_array()
        .unwrap()
    {
        let water = morphed(
            scene,
            "OBJ_wat00",
            0,
            sample["frame"].as_f64().unwrap() as f32,
        );
        assert_eq!(water[0], vector(&sample["vertex0"]));
        assert_eq!(
            Value::from_iter(water[..8].iter().map(|vertex| vertex.z)),
            sample["z_of_first_8"]
        );
    }
    let mut rest: Vec<_> = drawn(scene)
        .into_iter()
        .filter(|name| !name.contains("floor") && !name.contains("obj"))
        .collect();
    assert_eq!(
        rest.pop_if(|last| *last == "MDL_sr1dat1_1").is_some(),
        crisis
    );
    assert_eq!(
        rest,
        [
            "MDL_wat00",
            "MDL_fla_pole",
            "MDL_fla_cloth",
            "MDL_fla_pole",
            "MDL_fla_cloth",
            "MDL_sr1bac1"
        ]
    );
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_town_is_assembled_as_expected_in_both_states() {
    for crisis in [false, true] {
        assert_assembled(&town(crisis), crisis);
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA and gltf-validator"]
fn both_states_are_valid_gltf_with_every_layer_shown() {
    for mut scene in [town(false), town(true)] {
        validate_glb(&scene.to_glb().unwrap());
        scene
            .layers
            .iter_mut()
            .for_each(|layer| layer.visible = true);
        validate_glb(&scene.to_glb().unwrap());
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_archive_lists_its_members_with_their_inflated_sizes() {
    let expected = expected();
    let members = expected["archive"]["members"].as_array().unwrap().iter();
    let mut members: Vec<_> = members
        .map(|it| {
            (
                it["name"].as_str().unwrap().to_owned(),
                it["usize"].as_u64().unwrap(),
            )
        })
        .collect();
    members.sort();
    let listed = open(&data("synthetic")).list("DATA.BIN").unwrap();
    assert_eq!(
        listed
            .iter()
            .map(|entry| (entry.name().to_owned(), entry.size))
            .collect::<Vec<_>>(),
        members
    );
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn every_file_reads_as_expected_and_builds_to_the_same_bytes() {
    let source = open(&data("synthetic"));
    for (stem, expected) in expected()["files"].as_object().unwrap() {
        let path = format!("DATA.BIN/{stem}.cmp");
        let mut dump = dump(&source, &path);
        assert_eq!(sha256(&build(dump.clone()).unwrap()), expected["sha256"]);
        assert_eq!(
            Value::from_iter(
                dump["objects"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|row| row["name"].clone())
            ),
            expected["object_names"]
        );
        for (name, excess) in expected["size_field_excess_words"].as_object().unwrap() {
            assert_eq!(&chunk(&mut dump, name)["size_excess"], excess);
        }
        for (name, dummy) in expected["dummies"].as_object().unwrap() {
            let found = chunk(&mut dump, name);
            assert_eq!(
                [&found["position"], &found["rotation"]],
                [&dummy["pos"], &dummy["rot"]]
            );
        }
        let pictures = format("dothack.ccsf")
            .pictures(File::new(&source, &path), &source.read(&path).unwrap())
            .unwrap()
            .into_iter()
            .map(Result::unwrap)
            .collect::<Vec<_>>();
        assert_eq!(
            pictures.len(),
            expected["textures"].as_object().unwrap().len()
        );
        for (name, picture) in pictures {
            assert_eq!(
                sha256(picture.rgba()),
                expected["textures"][&name]["rgba_sha256"]
            );
        }
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn a_skin_follows_its_bones() {
    let scene = town(false);
    let [rest, swung] = [0.0, 4.0].map(|frame| morphed(&scene, "OBJ_fla_cloth", 1, frame));
    // The cloth's own node turns 45 degrees by frame 4. In its space the pole turns back, and takes
    // with it only the vertices that it has a share in.
    let mut dump = dump(&open(&data("synthetic")), "town01.ccs");
    let influences = chunk(&mut dump, "MDL_fla_cloth")["parts"][1]["influences"]
        .as_array()
        .unwrap();
    let back = levelwright_scene::glam::Quat::from_rotation_z(-45f32.to_radians());
    for (vertex, pulls) in influences
        .split_inclusive(|it| it["ends_vertex"] == true)
        .enumerate()
    {
        let pull = |it: &Value| {
            let point = vector(&it["position"]) / 16.0;
            let point = if it["slot"] == 2 {
                point
            } else {
                back * (point - vec3(0.0, 0.0, 400.0))
            };
            point * it["weight"].as_f64().unwrap() as f32 / 256.0
        };
        assert_near(swung[vertex], pulls.iter().map(pull).sum());
    }
    assert_ne!(rest, swung);
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn blending_follows_the_model_and_the_texture() {
    let scene = town(true);
    let blend = |name| {
        scene[scene[node(&scene, name).0.content.mesh().unwrap()].primitives[0].material].blend
    };
    assert_eq!(
        ["MDL_floor_01", "OBJ_wat00", "OBJ_sr1dat1_1"].map(blend),
        [Blend::Opaque, Blend::Alpha, Blend::Add]
    );
}
