//! Sources, dumps and scenes in a line each.

use std::path::{Path, PathBuf};

use levelwright_core::{AnyFormat, Edit, File, Game, LevelOptions, OptionFile, Result, Value};
use levelwright_discs::DISCS;
use levelwright_dothack::DotHack;
use levelwright_scene::glam::{Mat4, Vec3};
use levelwright_scene::{Keys, Node, Scene};
use levelwright_vfs::{Changes, Source};

pub const ARCHIVE: &str = "DATA/DATA.BIN";
pub const TOWN: &str = "DATA/DATA.BIN/town99.cmp";
pub const WATER: &str = "DATA/DATA.BIN/wat99.cmp";
pub const EXECUTABLE: &str = "DEMO_000.01";

pub fn data(path: &str) -> PathBuf {
    levelwright_testkit::test_data("dothack").join(path)
}

pub fn in_memory<P: AsRef<str>>(files: impl IntoIterator<Item = (P, Vec<u8>)>) -> Source {
    Source::from_memory(files).with_formats(DotHack.containers())
}

pub fn demo() -> Source {
    in_memory(levelwright_testkit::demo("dothack"))
}

pub fn open(path: &Path) -> Source {
    Source::open_with(path, [DISCS])
        .unwrap()
        .0
        .with_formats(DotHack.containers())
}

pub fn format(id: &str) -> AnyFormat {
    DotHack
        .formats()
        .into_iter()
        .find(|format| format.id() == id)
        .unwrap()
}

pub fn dump(source: &Source, path: &str) -> Value {
    let id = if path.ends_with(".PRG") {
        "dothack.tables"
    } else {
        "dothack.ccsf"
    };
    format(id)
        .dump(File::new(source, path), Some(&source.read(path).unwrap()))
        .unwrap()
}

pub fn build(dump: Value) -> Result<Vec<u8>> {
    let nowhere = in_memory::<&str>([]);
    nowhere.commit(
        &format("dothack.ccsf")
            .build(File::new(&nowhere, "new.ccs"), None, dump)?
            .changes,
    )?;
    Ok(nowhere.read("new.ccs")?)
}

/// The first chunk of this name in a dump.
pub fn chunk<'a>(dump: &'a mut Value, name: &str) -> &'a mut Value {
    dump["chunks"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .find(|chunk| chunk["name"] == name)
        .unwrap()
}

/// A dump with a name replaced wherever it occurs.
pub fn renamed(dump: &Value, old: &str, new: &str) -> Value {
    serde_json::from_str(&dump.to_string().replace(old, new)).unwrap()
}

pub fn write(source: &Source, path: &str, bytes: Vec<u8>) -> Result<()> {
    let mut changes = Changes::new();
    changes.write(path, bytes);
    let mut consent = levelwright_vfs::Consent::default();
    consent.force = true;
    source.clone().with_consent(consent).commit(&changes)?;
    Ok(())
}

pub fn set(source: &Source, path: &str, field: &str, value: Value) -> Result<()> {
    let (file, old) = (File::new(source, path), source.read(path)?);
    let revision = format("dothack.ccsf").rewrite(file, Some(&old), &[Edit::set(field, value)])?;
    // The write gate would refuse it.
    let mut found = revision.warnings.into_iter();
    if let Some(error) = found.find(|it| it.severity == levelwright_base::Severity::Error) {
        return Err(error.into());
    }
    source.commit(&revision.changes)?;
    Ok(())
}

pub fn scene(source: &Source, name: &str) -> Result<Scene> {
    scene_with(source, name, &LevelOptions::default())
}

pub fn scene_with(source: &Source, name: &str, options: &LevelOptions) -> Result<Scene> {
    let listed = DotHack
        .levels(source, "", &Default::default())?
        .into_iter()
        .find(|level| level.title == name);
    let level = listed
        .or_else(|| {
            DotHack
                .find_level(source, "", name, &Default::default())
                .unwrap()
        })
        .expect("no such level");
    DotHack.scene(source, &level, options)
}

pub fn scene_with_tables(source: &Source, name: &str, tables: &Value) -> Result<Scene> {
    let options = LevelOptions::default().with_file("tables", given(tables.to_string()));
    scene_with(source, name, &options)
}

pub fn in_crisis(crisis: bool) -> LevelOptions {
    match crisis {
        true => LevelOptions::default().with_switch("crisis"),
        false => LevelOptions::default(),
    }
}

/// A file for an option.
pub fn given(bytes: impl Into<Vec<u8>>) -> OptionFile {
    OptionFile {
        name: "given".to_owned(),
        bytes: bytes.into(),
    }
}

/// The first node of this name, and its transform to the level's space.
pub fn node<'a>(scene: &'a Scene, name: &str) -> (&'a Node, Mat4) {
    let index = scene
        .nodes
        .iter()
        .position(|node| node.name == name)
        .unwrap_or_else(|| panic!("no node {name}"));
    (&scene.nodes[index], scene.world_transforms()[index])
}

pub fn place(scene: &Scene, name: &str) -> Vec3 {
    node(scene, name).1.transform_point3(Vec3::ZERO)
}

/// The names of the meshes that are drawn, once for each instance.
pub fn drawn(scene: &Scene) -> Vec<&str> {
    scene
        .instances()
        .map(|(_, mesh, _)| mesh.name.as_str())
        .collect()
}

/// The vertices of one part of a node's mesh, in the node's space, at a frame that has a key.
pub fn morphed(scene: &Scene, name: &str, part: usize, frame: f32) -> Vec<Vec3> {
    let mut channels = scene
        .animations
        .iter()
        .flat_map(|animation| &animation.channels);
    let weights = channels.find_map(|channel| match &channel.keys {
        Keys::Weights(weights) if scene[channel.node].name == name => Some(
            &weights[channel
                .times
                .iter()
                .position(|&time| time == frame / 30.0)?],
        ),
        _ => None,
    });
    let part = &scene[node(scene, name).0.content.mesh().unwrap()].primitives[part];
    let moved = |vertex: usize| {
        part.morphs
            .iter()
            .zip(weights.unwrap())
            .map(|(by, weight)| by[vertex] * weight)
            .sum::<Vec3>()
    };
    part.positions
        .iter()
        .enumerate()
        .map(|(vertex, rest)| rest + moved(vertex))
        .collect()
}

pub fn vector(json: &Value) -> Vec3 {
    serde_json::from_value(json.clone()).unwrap()
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: Vec3) {
    assert!(
        found.abs_diff_eq(expected, 0.01),
        "{found} is not {expected}"
    );
}

pub fn codes(source: &Source) -> Vec<&'static str> {
    DotHack
        .check(source, "")
        .iter()
        .map(|finding| finding.code)
        .collect()
}

/// Bytes that deflate cannot shrink.
pub fn noise(len: usize) -> Vec<u8> {
    let states = std::iter::successors(Some(1u64), |state| {
        Some(
            state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1),
        )
    });
    states.map(|state| (state >> 56) as u8).take(len).collect()
}
