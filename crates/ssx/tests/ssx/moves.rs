//! Edited exports, taken back.

use base64::prelude::{BASE64_STANDARD, Engine};
use levelwright_base::Remedy;
use levelwright_core::{Error, Result, Value};
use levelwright_scene::{Image, Scene};
use levelwright_ssx::{Moves, compare_with_gltf, moves_from_gltf};
use levelwright_testkit::glb_json;
use levelwright_vfs::Source;
use serde_json::json;

use crate::harness::{Files, PBD, assert_close, numbers, word};

const TREE: &str = "Mdl_Larch_0";

/// An export, open for editing.
#[derive(Clone)]
struct Export {
    json: Value,
    binary: Vec<u8>,
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

impl Export {
    fn of(files: &Files) -> Self {
        Self::of_scene(&files.scene(PBD, Some(2)).unwrap())
    }

    fn of_scene(scene: &Scene) -> Self {
        let glb = scene.to_glb().unwrap();
        Self {
            json: glb_json(&glb),
            binary: glb[28 + word(&glb, 12)..].to_vec(),
        }
    }

    fn list(&mut self, name: &str) -> &mut Vec<Value> {
        self.json[name].as_array_mut().unwrap()
    }

    fn find(&mut self, name: &str) -> usize {
        let is_it =
            |node: &Value| node["name"] == name || node["extras"]["origin"]["field"] == name;
        self.list("nodes").iter().position(is_it).unwrap()
    }

    /// By its name or its field.
    fn node(&mut self, name: &str) -> &mut Value {
        let at = self.find(name);
        &mut self.json["nodes"][at]
    }

    fn add(&mut self, parent: &str, node: Value) {
        let at = self.list("nodes").len();
        self.list("nodes").push(node);
        self.node(parent)["children"]
            .as_array_mut()
            .unwrap()
            .push(at.into());
    }

    fn delete(&mut self, name: &str) {
        let at = self.find(name);
        for children in self
            .list("nodes")
            .iter_mut()
            .filter_map(|node| node.get_mut("children"))
        {
            children.as_array_mut().unwrap().retain(|child| child != at);
        }
    }

    fn primitive(&mut self, name: &str) -> &mut Value {
        let mesh = index(&self.node(name)["mesh"]);
        &mut self.json["meshes"][mesh]["primitives"][0]
    }

    fn data(&mut self, accessor: usize) -> &mut [u8] {
        let view =
            &self.json["bufferViews"][index(&self.json["accessors"][accessor]["bufferView"])];
        &mut self.binary[index(&view["byteOffset"])..][..index(&view["byteLength"])]
    }

    fn change_floats(&mut self, accessor: usize, change: impl Fn(usize, f32) -> f32) {
        for (at, float) in self.data(accessor).as_chunks_mut().0.iter_mut().enumerate() {
            *float = change(at, f32::from_le_bytes(*float)).to_le_bytes();
        }
    }

    fn change(&mut self, name: &str, attribute: &str, change: impl Fn(usize, f32) -> f32) {
        let accessor = index(&self.primitive(name)["attributes"][attribute]);
        self.change_floats(accessor, change);
    }

    fn repaint(&mut self, image: usize, png: &[u8]) {
        let uri = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
        self.json["images"][image] = json!({ "uri": uri });
    }

    /// As Blender's default settings leave a file, and with every vertex rounded besides.
    fn through_blender(mut self) -> Self {
        self.json["scenes"][0]["extras"] = Value::Null;
        for mesh in self.list("meshes").clone() {
            for part in mesh["primitives"].as_array().unwrap() {
                let positions = index(&part["attributes"]["POSITION"]);
                self.change_floats(positions, |_, value| (value * 0.01) * 100.0);
                if let Some(indices) = part.get("indices").map(index) {
                    let size = if self.json["accessors"][indices]["componentType"] == 5123 {
                        2
                    } else {
                        4
                    };
                    self.data(indices).rotate_left(3 * size);
                }
            }
        }
        for mesh in self.list("meshes") {
            let parts = mesh["primitives"].as_array_mut().unwrap();
            parts.retain(|part| part.get("mode").is_none());
        }
        for node in self.list("nodes") {
            node["extras"] = Value::Null;
        }
        self
    }

    /// As the first release wrote it.
    fn without_record(mut self) -> Self {
        self.json["scenes"][0]["extras"] = Value::Null;
        let view = &self.json["bufferViews"][index(&self.json["images"][0]["bufferView"])];
        let png = Image::from_png(&self.binary[index(&view["byteOffset"])..])
            .unwrap()
            .to_png();
        self.repaint(0, &png);
        for rail in ["splines.0", "splines.1"] {
            self.node(rail)["mesh"] = Value::Null;
        }
        self
    }

    fn bytes(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        let data = BASE64_STANDARD.encode(&self.binary);
        json["buffers"][0]["uri"] = format!("data:application/octet-stream;base64,{data}").into();
        json.to_string().into()
    }

    fn moves(&self, files: &Files) -> Result<Moves> {
        moves_from_gltf(files.file(PBD), &self.bytes())
    }

    fn take(&self, files: &Files, allowed: &str) -> usize {
        let moves = compare_with_gltf(files.file(PBD), &self.bytes(), None).unwrap();
        let moves = moves.allowing(|code| code == allowed).unwrap();
        files.edit(PBD, &moves.edits).unwrap();
        moves.moved
    }

    #[track_caller]
    fn assert_refused(&self, files: &Files, reason: &str) {
        let error = self.moves(files).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

fn get(files: &Files, field: &str) -> Vec<f64> {
    numbers(&files.get(PBD, field))
}

#[test]
fn whatever_was_set_after_the_export_stands() {
    for is_through_blender in [false, true] {
        let files = Files::demo();
        let mut export = Export::of(&files);
        let (flag, rail) = (
            get(&files, "instances.56.position"),
            get(&files, "splines.0.points.0.2"),
        );
        export.node("instances.56")["translation"][0] = json!(123);
        if is_through_blender {
            export = export.through_blender();
        }
        let inner = get(&files, "patches.3.control_points.5.2")[0];
        for (field, value) in [
            ("instances.4.position", json!([0, 9000, 3300])),
            ("instances.4.rotation.2", json!(45)),
            ("instances.5.model", json!(0)),
            ("instances.6.listed", json!("never")),
            ("instances.56.position.2", json!(777)),
            ("instances.+", json!({"model": 0, "position": [0, 0, 0]})),
            ("lights.1.position", json!([1, 2, 3])),
            ("splines.0.points.0.2", json!(rail[0] + 50.0)),
            ("patches.3.control_points.5.2", json!(inner + 200.0)),
            ("patches.9.surface", json!("sand")),
        ] {
            files.set(field, value).unwrap();
        }
        assert_eq!(export.moves(&files).unwrap().edits.len(), 1);
        assert_eq!(export.take(&files, ""), 1);
        assert_eq!(get(&files, "instances.4.position"), [0.0, 9000.0, 3300.0]);
        assert_eq!(
            get(&files, "instances.56.position"),
            [123.0, flag[1], 777.0]
        );
        assert_eq!(export.take(&files, ""), 0);

        export.change("terrain_snow", "POSITION", |at, value| {
            value + if at == 14 { 30.0 } else { 0.0 }
        });
        export.assert_refused(&files, "`terrain_snow` was reshaped");
    }
}

#[test]
fn a_move_that_would_overwrite_a_set_is_refused_unless_allowed() {
    let files = Files::demo();
    let mut export = Export::of(&files);
    export.node(TREE)["translation"] = json!([10, 20, 30]);
    files.set("instances.4.position.0", json!(500)).unwrap();
    export.assert_refused(&files, "`instances.4.position` has also changed");
    export.take(&files, "ssx-gltf-conflict");
    assert_eq!(get(&files, "instances.4.position"), [10.0, 20.0, 30.0]);
}

#[test]
fn a_rail_is_moved_once_however_the_file_says_so() {
    let edits: [fn(Export) -> Export; 3] = [
        |mut export| {
            export.node("splines.0")["translation"] = json!([0, 0, 250]);
            export.through_blender()
        },
        |mut export| {
            export.change("splines.0", "POSITION", |at, value| {
                value + [0.0, 0.0, 250.0][at % 3]
            });
            export
        },
        |mut export| {
            export.change("splines.0", "POSITION", |at, value| {
                value - [0.0, 4000.0, 0.0][at % 3]
            });
            export.node("splines.0")["translation"] = json!([0, 4000, 250]);
            export
        },
    ];
    for edit in edits {
        let files = Files::demo();
        let (export, mut points) = (edit(Export::of(&files)), get(&files, "splines.0.points"));
        points
            .iter_mut()
            .skip(2)
            .step_by(3)
            .for_each(|z| *z += 250.0);
        assert_eq!([export.take(&files, ""), export.take(&files, "")], [1, 0]);
        assert_close(&get(&files, "splines.0.points"), &points, 0.02);
        assert_eq!(files.findings(PBD), [""; 0]);
    }
}

#[test]
fn a_rail_turns_from_where_it_was_exported_and_a_light_is_aimed() {
    let files = Files::demo();
    let (mut export, points) = (Export::of(&files), get(&files, "splines.1.points"));
    export.node("splines.1")["translation"] = json!([0, 0, 250]);
    export.take(&files, "");
    export.node("splines.1")["rotation"] = json!([0, 0, 1, 0]);
    export.node("lights.0")["rotation"] = json!([0.5f64.sqrt(), 0, 0, 0.5f64.sqrt()]);
    export.assert_refused(&files, "`splines.1.points` has also changed");
    assert_eq!(export.take(&files, "ssx-gltf-conflict"), 2);
    let turned = points
        .chunks(3)
        .flat_map(|at| [-at[0], -at[1], at[2] + 250.0]);
    assert_close(
        &get(&files, "splines.1.points"),
        &Vec::from_iter(turned),
        0.05,
    );
    assert_eq!(get(&files, "lights.0.direction"), [0.0, 1.0, 0.0]);
}

#[test]
fn each_change_that_cannot_be_taken_is_refused_by_name() {
    type Change = fn(&mut Export);
    fn one(at: usize, value: f32) -> f32 {
        value + if at == 14 { 1.0 } else { 0.0 }
    }
    let files = Files::demo();
    let clean = Export::of(&files);
    let changes: [(Change, &str); 21] = [
        (
            |it| {
                let colors = index(&it.primitive("terrain_ice")["attributes"]["COLOR_0"]);
                it.data(colors)[..48].fill(0);
            },
            "or vertex colours",
        ),
        (
            |it| {
                let indices = index(&it.primitive("terrain_ice")["indices"]);
                it.data(indices)[..4].rotate_left(2);
            },
            "`terrain_ice` was reshaped",
        ),
        (
            |it| it.node("terrain_ice")["extras"]["surface"] = json!("sand"),
            "`terrain_ice` was given another `surface`",
        ),
        (
            |it| it.repaint(2, &Image::from_fn(16, 16, |_, _| [9; 4]).to_png()),
            "was given another texture",
        ),
        (
            |it| it.change("terrain_ice", "POSITION", one),
            "`terrain_ice` was reshaped",
        ),
        (
            |it| it.change(TREE, "POSITION", one),
            "`Mdl_Larch_0` was reshaped",
        ),
        (
            |it| it.change("splines.0", "POSITION", one),
            "was reshaped; a rail",
        ),
        (
            |it| it.change("terrain_ice", "TEXCOORD_0", one),
            "`terrain_ice` was given other",
        ),
        (
            |it| it.primitive(TREE)["material"] = json!(0),
            "`Mdl_Larch_0` was given other",
        ),
        (
            |it| it.node("terrain_ice")["translation"] = json!([0, 0, 9]),
            "`terrain_ice` was moved",
        ),
        (
            |it| it.node(TREE)["mesh"] = Value::Null,
            "`Mdl_Larch_0` has lost its mesh",
        ),
        (
            |it| it.node("lights.0")["scale"] = json!([2, 2, 2]),
            "a light's size",
        ),
        (
            |it| it.node("props")["scale"] = json!([2, 1, 1]),
            "was sheared",
        ),
        (
            |it| it.add("props", json!({"name": "Cube", "mesh": 0})),
            "`Cube` is new",
        ),
        (
            |it| it.add("props", json!({"name": "Mdl_Larch_0.001"})),
            "is a copy of `Mdl_Larch_0`",
        ),
        (|it| it.delete(TREE), "`Mdl_Larch_0` was deleted"),
        (|it| it.delete("terrain"), "`terrain_snow` was deleted"),
        (|it| it.delete("rails"), "was deleted"),
        (
            |it| it.repaint(1, &Image::from_fn(16, 16, |_, _| [9; 4]).to_png()),
            "was given another texture",
        ),
        (
            |it| it.json["animations"][0]["channels"][0]["target"]["node"] = it.find(TREE).into(),
            "`Mdl_Larch_0` was animated",
        ),
        (
            |it| it.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]),
            "without compression",
        ),
    ];
    for (change, reason) in changes {
        let mut export = clean.clone();
        change(&mut export);
        export.assert_refused(&files, reason);
    }
}

#[test]
fn a_refusal_carries_the_edit_that_does_the_same_and_the_code_that_lets_it_pass() {
    let files = Files::demo();
    let mut export = Export::of(&files);
    export.delete(TREE);
    let Err(Error::Several(lines)) = export.moves(&files) else {
        panic!("a deleted prop is refused");
    };
    let (field, value) = ("instances.4.listed".to_owned(), r#""never""#.to_owned());
    let code = "ssx-gltf-change";
    assert_eq!(
        Vec::from_iter(lines.iter().filter_map(Error::remedy)),
        [&Remedy::Set { field, value }, &Remedy::Allow { code }]
    );
}

#[test]
fn a_rail_without_its_line_is_not_moved_by_having_its_origin_set() {
    let files = Files::demo();
    let mut export = Export::of(&files);
    export.node("splines.0")["translation"] = files.get(PBD, "splines.0.points.3");
    export
        .without_record()
        .through_blender()
        .assert_refused(&files, "Loose Edges");
}

#[test]
fn a_reshaped_rail_is_seen_although_blender_drops_lines() {
    let files = Files::demo();
    let mut export = Export::of(&files);
    export.change("splines.0", "POSITION", |at, value| {
        value + 50.0 * f32::from(at == 14)
    });
    export
        .through_blender()
        .assert_refused(&files, "was reshaped; a rail");
}

#[test]
fn allowing_a_change_takes_the_moves_beside_it() {
    let files = Files::demo();
    let mut export = Export::of(&files);
    export.add("props", json!({"name": "Cube", "mesh": 0}));
    export.node(TREE)["translation"] = json!([10, 20, 30]);
    assert_eq!(export.take(&files, "ssx-gltf-change"), 1);
    assert_eq!(get(&files, "instances.4.position"), [10.0, 20.0, 30.0]);
}

#[test]
fn layers_that_were_left_out_are_not_deleted_and_no_texture_is_needed() {
    let files = Files(Source::from_memory([(PBD, Files::demo().read(PBD))]));
    let mut scene = files.scene(PBD, Some(3)).unwrap();
    scene.set_visible("terrain", false).unwrap();
    let mut export = Export::of_scene(&scene);
    export.node("instances.4")["translation"] = json!([10, 20, 30]);
    assert_eq!(export.through_blender().take(&files, ""), 1);
}

#[test]
fn a_file_with_no_record_moves_nothing_unless_allowed() {
    let files = Files::demo();
    let mut export = Export::of(&files).without_record().through_blender();
    assert_eq!(export.take(&files, ""), 0);
    export.node(TREE)["translation"] = json!([10, 20, 30]);
    export.assert_refused(&files, "`Mdl_Larch_0` differs");
    assert_eq!(export.take(&files, "ssx-gltf-no-record"), 1);
    assert_eq!(get(&files, "instances.4.position"), [10.0, 20.0, 30.0]);
}

#[test]
fn a_gltf_finds_its_vertices_in_the_file_beside_it() {
    let files = Files::demo();
    let mut export = Export::of(&files);
    export.change("terrain_ice", "POSITION", |at, value| {
        value + f32::from(at == 14)
    });
    export.json["buffers"][0]["uri"] = "my%20course.bin".into();
    let outcome = |name: &str| {
        let folder = Source::from_memory([(name, export.binary.clone())]);
        let moves = compare_with_gltf(
            files.file(PBD),
            export.json.to_string().as_bytes(),
            Some(&folder),
        );
        moves
            .and_then(|moves| moves.allowing(|_| false))
            .unwrap_err()
            .to_string()
    };
    assert!(outcome("my course.bin").contains("`terrain_ice` was reshaped"));
    assert!(outcome("another.bin").contains("my course.bin"));
}

#[test]
fn the_export_of_another_course_is_refused() {
    let files = Files::demo();
    let export = Export::of(&files);
    let map = String::from_utf8(files.read("larch.map")).unwrap();
    files.write("larch.map", map.replace("Mdl_Larch", "Mdl_Birch"));
    export.assert_refused(&files, "give the course that it was exported from");
}
