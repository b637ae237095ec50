//! The JSON that users edit: dumps of every format, a town's tables, and glTF from Blender.

use std::sync::LazyLock;

use levelwright::{Level, LevelOptions, Value};
use levelwright_core::json;
use levelwright_dothack::Tables;

use crate::case::pick;
use crate::edits::FILES;
use crate::game::{self, GAME};
use crate::{dothack, ssx, told};

const TABLES: u8 = 254;
const GLTF: u8 = 255;

static COURSE: LazyLock<Level> = LazyLock::new(|| GAME.at(ssx::COURSE).level(None).unwrap());

/// The first byte picks the file to build over, or else `TABLES` or `GLTF`.
pub fn run(input: &[u8]) {
    match input {
        [GLTF, text @ ..] => drop(told(GAME.build_from_gltf(&COURSE, text))),
        [TABLES, text @ ..] => drop(told(json::parse(text)).map(|it| told(Tables::from_json(&it)))),
        [file, text @ ..] => {
            if let Some(dump) = told(json::parse(text)) {
                told(GAME.build(pick(FILES, *file).0, dump));
            }
        }
        [] => {}
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let seed = |first: u8, dump: Value| [&[first], dump.to_string().as_bytes()].concat();
    let mut seeds = vec![
        seed(TABLES, game::dump(dothack::OVERLAY)),
        seed(GLTF, gltf()),
    ];
    for (file, (path, _)) in (0..).zip(FILES) {
        let mut dump = game::dump(path);
        if dump.to_string().len() > 16_000 {
            let lists = dump.as_object_mut().unwrap().values_mut();
            lists
                .filter_map(Value::as_array_mut)
                .for_each(|list| list.truncate(2));
        }
        seeds.push(seed(file, dump));
    }
    seeds
}

/// The course's export, with only what says where things are.
fn gltf() -> Value {
    let scene = GAME.scene(&COURSE, &LevelOptions::default()).unwrap();
    let glb = scene.to_glb().unwrap();
    let mut values = serde_json::Deserializer::from_slice(&glb[20..]).into_iter::<Value>();
    let mut document = values.next().unwrap().unwrap();
    let parts = document.as_object_mut().unwrap();
    parts.retain(|name, _| ["asset", "nodes", "meshes", "accessors"].contains(&name.as_str()));
    document
}
