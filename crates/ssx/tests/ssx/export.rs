//! Courses as scenes, and glTF files taken back.

use levelwright_core::Value;
use levelwright_scene::{Content, Scene};
use levelwright_ssx::moves_from_gltf;
use levelwright_testkit::{glb_json, validate_glb};
use serde_json::json;

use crate::harness::{Files, PBD, assert_close, numbers, word};

fn count(scene: &Scene, layer: &str) -> usize {
    scene
        .nodes
        .iter()
        .filter(|node| scene[node.layer].name == layer && node.parent.is_none())
        .count()
}

fn node<'a>(gltf: &'a mut Value, name: &str) -> &'a mut Value {
    gltf["nodes"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .find(|node| node["name"] == name)
        .unwrap()
}

fn exported(files: &Files) -> Value {
    glb_json(&files.scene(PBD, Some(1)).unwrap().to_glb().unwrap())
}

#[test]
fn the_demo_has_every_layer_and_hides_its_trigger() {
    let scene = Files::demo().scene(PBD, None).unwrap();
    assert_eq!(
        ["props", "triggers", "rails", "lights", "particles", "sky"]
            .map(|layer| count(&scene, layer)),
        [65, 1, 2, 2, 1, 1]
    );
    assert!(
        scene
            .instances()
            .all(|(node, ..)| !node.name.contains("Trigger"))
    );
    assert_eq!(
        (
            scene.warnings.len(),
            scene.animations[0].channels[0].times.last()
        ),
        (0, Some(&4.0))
    );
}

#[test]
fn each_terrain_triangle_faces_up_and_names_its_patch() {
    let files = Files::demo();
    let (scene, dump) = (files.scene(PBD, Some(2)).unwrap(), files.dump(PBD));
    let terrain = scene
        .instances()
        .filter(|(node, ..)| scene[node.layer].name == "terrain");
    let mut triangles = 0;
    for primitive in terrain.flat_map(|(_, mesh, _)| &mesh.primitives) {
        assert_eq!(primitive.extras["triangles_per_patch"], 8);
        for (at, corners) in primitive.triangles.iter().enumerate() {
            let patch =
                &dump["patches"][primitive.extras["patches"][at / 8].as_u64().unwrap() as usize];
            let [a, b, c] = corners.map(|corner| primitive.positions[corner as usize]);
            let bounds = numbers(&patch["derived"]["bounds"]);
            assert!(
                (bounds[0]..bounds[3]).contains(&((a + b + c).x / 3.0).into())
                    && (b - a).cross(c - a).z > 0.0
            );
            assert_eq!(patch["surface"], primitive.extras["surface"]);
            triangles += 1;
        }
    }
    assert_eq!(triangles, 98 * 8);
}

#[test]
fn a_lightmap_is_found_under_a_shortened_name() {
    let demo = Files::demo();
    let files = Files(levelwright_vfs::Source::from_memory([
        ("ELYSIUM.PBD", demo.read(PBD)),
        ("elysiu_L.ssh", demo.read("larch_L.ssh")),
    ]));
    assert!(
        files.scene("ELYSIUM.PBD", Some(1)).unwrap().materials[0]
            .lightmap
            .is_some()
    );
}

#[test]
fn a_damaged_lightmap_page_is_named_and_the_rest_is_exported() {
    let files = Files::demo();
    let first_page = word(&files.read("larch_L.ssh"), 20);
    files.poke("larch_L.ssh", first_page, &[0x77]);
    let scene = files.scene(PBD, Some(1)).unwrap();
    assert_eq!((scene.warnings.len(), count(&scene, "props")), (1, 65));
    assert!(scene.warnings[0].message.contains("lightmap page 0"));
}

#[test]
fn a_whole_glb_is_taken_back_and_a_cut_off_one_is_refused() {
    let files = Files::demo();
    let glb = files.scene(PBD, Some(1)).unwrap().to_glb().unwrap();
    assert_eq!(moves_from_gltf(files.file(PBD), &glb).unwrap().moved, 0);
    let error = moves_from_gltf(files.file(PBD), &glb[..100]).unwrap_err();
    assert!(error.to_string().contains("cut off"), "{error}");
}

#[test]
fn only_the_props_that_moved_are_taken_back_even_without_extras() {
    let files = Files::demo();
    let mut gltf = exported(&files);
    gltf["nodes"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|node| node["extras"] = Value::Null);
    node(&mut gltf, "Mdl_Larch_0")["translation"] = json!([10, 20, 30]);
    node(&mut gltf, "Mdl_Flag_0")["rotation"] = json!([0, 0, 0.5, 0.75f64.sqrt()]);
    node(&mut gltf, "larch")["translation"] = json!([5, 5, 5]);
    let moves = moves_from_gltf(files.file(PBD), gltf.to_string().as_bytes()).unwrap();
    assert_eq!((moves.moved, moves.edits.len()), (2, 2));
    files.edit(PBD, &moves.edits).unwrap();
    assert_close(
        &numbers(&files.get(PBD, "instances.4.position")),
        &[10.0, 20.0, 30.0],
        0.0,
    );
    assert_close(
        &numbers(&files.get(PBD, "instances.56.rotation")),
        &[0.0, 0.0, 60.0],
        1e-3,
    );
}

#[test]
fn a_changed_mesh_or_a_foreign_file_is_refused() {
    let files = Files::demo();
    let mut gltf = exported(&files);
    node(&mut gltf, "Mdl_Larch_0")["mesh"] = json!(0);
    for (text, reason) in [
        (gltf.to_string().as_str(), "do not apply"),
        ("{}", "no node"),
        ("glTF", "not a .glb"),
        (r#"{"nodes": [{}, {"mesh": "oak"}]}"#, "nodes[1].mesh"),
    ] {
        let error = moves_from_gltf(files.file(PBD), text.as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
#[ignore = "needs gltf-validator"]
fn the_demos_export_is_valid() {
    validate_glb(&Files::demo().scene(PBD, None).unwrap().to_glb().unwrap());
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA and gltf-validator"]
fn the_samples_exports_are_valid_and_come_back_unmoved() {
    let files = Files::samples();
    for (path, detail) in [
        ("knoll/knoll.big/data/models/knoll.pbd", 7),
        ("knoll/knoll-filled.pbd", 3),
        ("large/large.big/data/models/large.pbd", 1),
    ] {
        let mut scene = files.scene(path, Some(detail)).unwrap();
        scene.set_visible("triggers", true).unwrap();
        let glb = scene.to_glb().unwrap();
        validate_glb(&glb);
        assert_eq!(moves_from_gltf(files.file(path), &glb).unwrap().edits, []);
    }
}

#[test]
#[ignore = "needs LEVELWRIGHT_TEST_DATA"]
fn the_peers_wrapped_normals_point_outwards_again() {
    let scene = Files::samples().scene("knoll/knoll.pbd", Some(1)).unwrap();
    let crate_node = scene
        .nodes
        .iter()
        .find(|node| node.name == "Mdl_Crate_knoll_2_inst2")
        .unwrap();
    let Content::Mesh(mesh) = crate_node.content else {
        panic!("a still prop is one mesh")
    };
    let primitive = &scene[mesh].primitives[0];
    let outwards = |&corner: &u32| {
        primitive.positions[corner as usize].dot(primitive.normals[corner as usize]) > 0.0
    };
    assert_eq!(primitive.triangles.len(), 12);
    assert!(primitive.triangles.as_flattened().iter().all(outwards));
}
