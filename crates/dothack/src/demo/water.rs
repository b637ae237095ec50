//! The harbour: one grid, four shapes of swell, and an animation that rolls through them.

use std::f32::consts::TAU;

use levelwright_scene::glam::vec3;

use super::paint::Paint;
use super::shape::{id, looping, model, piece, stored};
use crate::ccs::{
    Body, Id, Instance, Layout, Model, MorphWeights, Morpher, ObjectSettings, ObjectTracks, Rigid,
};

pub(super) const LEVEL: f32 = -110.0;
const CELL: f32 = 250.0;
/// How many cells there are on each side of the middle, along X and Y.
const REACH: [i32; 2] = [9, 11];
const TARGETS: u32 = 4;
const FRAMES_A_TARGET: u32 = 30;

/// The surface, flat or with its swell at this angle.
fn surface(phase: Option<f32>) -> Rigid {
    let mut part = Rigid {
        material: Paint::Water.material(),
        ..Rigid::default()
    };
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
    part
}

fn target_name(target: u32) -> String {
    format!("wat{:02}", target % TARGETS + 1)
}

pub(super) fn scene() -> Vec<Body> {
    let (morpher, instance) = (id("MPH", "wat00"), id("OBJ", "wat00#2"));
    let mut bodies = Vec::from(Paint::Water.chunks(0.9));
    bodies.extend(piece(model("wat00", vec![surface(None)])));
    bodies.extend((0..TARGETS).map(|target| {
        let swell = surface(Some(target as f32 * TAU / TARGETS as f32));
        Body::Model(Box::new(Model {
            model_type: Layout::MORPH_TARGET,
            ..model(&target_name(target), vec![swell])
        }))
    }));
    let animation = looping("sr99wat1a", TARGETS * FRAMES_A_TARGET, |frame| {
        if frame == 0 {
            return vec![Body::ObjectTracks(Box::new(ObjectTracks {
                object: instance.clone(),
                ..ObjectTracks::default()
            }))];
        }
        let (from, part) = (
            frame / FRAMES_A_TARGET,
            (frame % FRAMES_A_TARGET) as f32 / FRAMES_A_TARGET as f32,
        );
        let targets = [(from, 1.0 - part), (from + 1, part)]
            .map(|(target, weight)| (id("MDL", &target_name(target)), weight));
        vec![Body::MorphWeights(MorphWeights {
            morpher: morpher.clone(),
            padding: 0,
            targets: targets.into(),
        })]
    });
    bodies.extend([
        Body::Morpher(Morpher {
            name: morpher.clone(),
            base: id("MDL", "wat00"),
        }),
        Body::Instance(Instance {
            name: instance.clone(),
            parent: Id::NONE,
            target: id("OBJ", "wat00"),
        }),
        Body::ObjectSettings(ObjectSettings {
            object: instance,
            flags: 1,
            morpher,
            ..ObjectSettings::default()
        }),
        animation,
    ]);
    bodies
}
