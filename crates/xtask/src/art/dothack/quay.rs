//! The town itself: two quays of gabled houses, a bridge, a lighthouse, lanterns and boats.
//!
//! In the crisis the light turns violet, the bridge falls in, roofs drift off and static fills the air.

use std::f32::consts::TAU;

use levelwright_scene::glam::vec3;
use serde_json::{Value, json};

use super::code::Row;
use super::paint::Paint;
use super::props::{
    QUAY, beacon, boat, bridge, interference, lantern, lighthouse, post, quay, sky, street,
};
use super::shape::{Shape, looping, piece};
use super::water;

const LOOP_FRAMES: i32 = 120;

/// Each static model, with its draw pass, its dummy and where that is.
const MODELS: [(u32, &str, &str, [f32; 3]); 7] = [
    (1, "MDL_floor_01", "DMY_floor_01pos", [-1000.0, 300.0, 0.0]),
    (1, "MDL_floor_02", "DMY_floor_02pos", [1000.0, 300.0, 0.0]),
    (2, "MDL_obj_01", "DMY_floor_01pos", [-1000.0, 300.0, 0.0]),
    (2, "MDL_obj_02", "DMY_floor_02pos", [1000.0, 300.0, 0.0]),
    (3, "MDL_bridge", "DMY_bridge", [0.0, 0.0, 0.0]),
    (0, "MDL_tower", "DMY_tower", [-1150.0, -1950.0, 0.0]),
    (0, "MDL_towerlod", "DMY_tower", [-1150.0, -1950.0, 0.0]),
];

/// Each animated object, with its dummy's name, position and heading.
fn objects() -> impl Iterator<Item = (&'static str, String, [f32; 3], f32)> {
    let lanterns = (0..8u8).map(|n| {
        let (side, along) = (if n % 2 == 0 { -1.0 } else { 1.0 }, f32::from(n / 2));
        (
            "ANM_lantern",
            format!("DMY_lantern{}", n + 1),
            [side * 510.0, 830.0 * along - 1250.0, 0.0],
            90.0 + side * 90.0,
        )
    });
    let moorings = [
        (-230.0, -800.0, 4.0),
        (240.0, 1000.0, 176.0),
        (750.0, -2050.0, 60.0),
    ];
    let boats = (1..).zip(moorings).map(|(n, (x, y, heading))| {
        (
            "ANM_boat",
            format!("DMY_boat{n}"),
            [x, y, water::LEVEL],
            heading,
        )
    });
    lanterns.chain(boats).chain([(
        "ANM_beacon",
        "DMY_beacon".into(),
        [-1150.0, -1950.0, 1075.0],
        0.0,
    )])
}

pub(super) fn rows() -> Vec<Row> {
    let models = MODELS.map(|(pass, piece, dummy, _)| Row {
        pass,
        piece,
        dummy: dummy.into(),
    });
    models
        .into_iter()
        .chain(objects().map(|(piece, dummy, ..)| Row {
            pass: 3,
            piece,
            dummy,
        }))
        .collect()
}

pub(super) fn scene(crisis: bool) -> Vec<Value> {
    let light = if crisis {
        vec3(0.66, 0.5, 0.86)
    } else {
        vec3(1.04, 0.98, 0.92)
    };
    let built = |name: &str, build: &dyn Fn(&mut Shape)| {
        let mut shape = Shape::new(light);
        build(&mut shape);
        shape.model(name)
    };
    let additive = |mut model: Value| {
        model["flags"] = 1.into();
        model
    };
    let mut models = vec![
        built("floor_01", &quay),
        built("floor_02", &quay),
        built("obj_01", &|shape| street(shape, 0, crisis)),
        built("obj_02", &|shape| street(shape, 1, crisis)),
        built("bridge", &|shape| bridge(shape, crisis)),
        built("tower", &|shape| lighthouse(shape, 12)),
        built("towerlod", &|shape| lighthouse(shape, 5)),
        built("post", &post),
        built("lantern", &|shape| {
            lantern(shape, if crisis { 0x50ffc8 } else { 0xff9848 })
        }),
        built("boat", &boat),
        additive(built("beacon", &|shape| {
            beacon(shape, if crisis { 0xff4090 } else { 0xffe8a0 })
        })),
        built("sr99bac1", &|shape| {
            sky(shape, if crisis { 0xf04060 } else { 0xfff4c8 })
        }),
    ];
    models.extend(crisis.then(|| additive(built("sr99dat1_1", &interference))));
    let paints = [Paint::Plain, Paint::Stone, Paint::Tiles, Paint::Planks]
        .into_iter()
        .flat_map(|paint| paint.chunks(1.0));
    paints
        .chain(models.into_iter().flat_map(piece))
        .chain(animations())
        .chain(dummies())
        .chain([ground()])
        .collect()
}

fn animations() -> Vec<Value> {
    let cycle = |value: fn(f32) -> [f32; 3]| {
        let keys = (0..=LOOP_FRAMES)
            .step_by(10)
            .map(|frame| (frame, value(frame as f32 / LOOP_FRAMES as f32)));
        Some(json!({"keys": Vec::from_iter(keys)}))
    };
    let still = Some(json!({"constant": [0, 0, 0]}));
    let limbs = [
        ("lantern", "post", None, still.clone(), None),
        (
            "lantern",
            "lantern",
            Some("post"),
            Some(json!({"constant": [105, 0, 330]})),
            cycle(|t| [12.0 * (t * 2.0 * TAU).sin(), 0.0, 0.0]),
        ),
        (
            "boat",
            "boat",
            None,
            cycle(|t| [0.0, 0.0, 14.0 * (t * TAU).sin()]),
            cycle(|t| [3.0 * (t * TAU).cos(), 5.0 * (t * TAU).sin(), 0.0]),
        ),
        (
            "beacon",
            "beacon",
            None,
            still,
            cycle(|t| [0.0, 0.0, 360.0 * t]),
        ),
    ];
    let instance = |object: &str| format!("OBJ_{object}#2");
    let mut chunks = Vec::new();
    for limbs in limbs.chunk_by(|a, b| a.0 == b.0) {
        let mut tracks = Vec::new();
        for (_, object, parent, position, rotation) in limbs.iter().cloned() {
            chunks.push(json!({
                "kind": "instance", "name": instance(object), "parent": parent.map(instance),
                "target": format!("OBJ_{object}"),
            }));
            tracks.push(json!({
                "kind": "object_tracks", "object": instance(object),
                "position": position, "rotation": rotation,
                "alpha": (object == "beacon").then(|| json!({"constant": 0.45})),
            }));
        }
        chunks.push(looping(limbs[0].0, LOOP_FRAMES, |_| {
            std::mem::take(&mut tracks)
        }));
    }
    chunks
}

fn dummies() -> Vec<Value> {
    let fixed = MODELS.map(|(_, _, name, position)| (name.to_owned(), position, None));
    let turned =
        objects().map(|(_, name, position, heading)| (name, position, Some([0.0, 0.0, heading])));
    let mut seen = std::collections::HashSet::new();
    let all = fixed.into_iter().chain(turned);
    all.filter(|(name, ..)| seen.insert(name.clone()))
        .map(|(name, position, rotation)| {
            json!({"kind": "dummy", "name": name, "position": position, "rotation": rotation})
        })
        .collect()
}

/// The tops of the two quays.
fn ground() -> Value {
    let corners = [
        (-0.5, -0.5),
        (0.5, -0.5),
        (0.5, 0.5),
        (-0.5, -0.5),
        (0.5, 0.5),
        (-0.5, 0.5),
    ];
    let top = |&(.., [x, y, z]): &(u32, &str, &str, [f32; 3])| {
        json!({
            "attribute": 0,
            "positions": corners.map(|(u, v)| [x + u * QUAY[0], y + v * QUAY[1], z]),
            "normals": corners.map(|_| [0, 0, 1]),
        })
    };
    let groups = Vec::from_iter(MODELS[..2].iter().map(top));
    json!({"kind": "collision", "name": "HIT_quays", "model": "MDL_floor_01", "groups": groups})
}
