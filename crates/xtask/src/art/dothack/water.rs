//! The harbour: one grid, four shapes of swell, and an animation that rolls through them.

use std::f32::consts::TAU;

use levelwright_scene::glam::vec3;
use serde_json::{Value, json};

use super::paint::Paint;
use super::shape::{Strips, looping, model, piece, stored};

pub(super) const LEVEL: f32 = -110.0;
const CELL: f32 = 250.0;
/// How many cells there are on each side of the middle, along X and Y.
const REACH: [i32; 2] = [9, 11];
const TARGETS: i32 = 4;
const FRAMES_A_TARGET: i32 = 30;
/// The type of a model that is a shape for another to take.
const MORPH_TARGET: u16 = 0x600;

/// The surface, flat or with its swell at this angle.
fn surface(phase: Option<f32>) -> (Paint, Strips) {
    let mut part = Strips::default();
    for (row, column) in (-REACH[1]..REACH[1])
        .flat_map(|row| (-REACH[0]..=REACH[0]).map(move |column| (row, column)))
    {
        for [x, y] in [[column, row], [column, row + 1]] {
            let swell = phase.map_or(0.0, |phase| (phase + 1.2 * y as f32 + 0.5 * x as f32).sin());
            part.positions.push(stored(vec3(
                x as f32 * CELL,
                y as f32 * CELL,
                LEVEL + 24.0 * swell,
            )));
            part.normals.push([0, 0, 64, (column == -REACH[0]).into()]);
            if phase.is_none() {
                let shallow = (12 - x.abs().max(y.abs())) as u8;
                part.colors
                    .push([22 + 2 * shallow, 74 + 3 * shallow, 112 + shallow, 128]);
                part.uvs
                    .push([x + REACH[0], y + REACH[1]].map(|cell| cell as u16 * 128));
            }
        }
    }
    (Paint::Water, part)
}

fn target_name(target: i32) -> String {
    format!("wat{:02}", target % TARGETS + 1)
}

pub(super) fn scene() -> Vec<Value> {
    let (morpher, instance) = ("MPH_wat00", "OBJ_wat00#2");
    let mut chunks = Vec::from(Paint::Water.chunks(0.9));
    chunks.extend(piece(model("wat00", [surface(None)])));
    chunks.extend((0..TARGETS).map(|target| {
        let swell = surface(Some(target as f32 * TAU / TARGETS as f32));
        let mut model = model(&target_name(target), [swell]);
        model["model_type"] = MORPH_TARGET.into();
        model
    }));
    let animation = looping("sr99wat1a", TARGETS * FRAMES_A_TARGET, |frame| {
        if frame == 0 {
            return vec![json!({"kind": "object_tracks", "object": instance})];
        }
        let (from, part) = (
            frame / FRAMES_A_TARGET,
            (frame % FRAMES_A_TARGET) as f32 / FRAMES_A_TARGET as f32,
        );
        let targets = [(from, 1.0 - part), (from + 1, part)]
            .map(|(target, weight)| (format!("MDL_{}", target_name(target)), weight));
        vec![json!({"kind": "morph_weights", "morpher": morpher, "targets": targets})]
    });
    chunks.extend([
        json!({"kind": "morpher", "name": morpher, "base": "MDL_wat00"}),
        json!({"kind": "instance", "name": instance, "parent": null, "target": "OBJ_wat00"}),
        json!({
            "kind": "object_settings", "object": instance, "flags": 1, "morpher": morpher,
            "layer": null, "shadow_layer": null,
        }),
        animation,
    ]);
    chunks
}
