//! Boxes, roofs and towers with the evening light baked in, as rigid models.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use levelwright_scene::glam::{Affine3A, Vec3, vec3};
use serde_json::{Value, json};

use super::paint::Paint;

/// A coordinate is stored in eighths of a unit.
const SCALE: f32 = 512.0;
/// How many units one repeat of a picture covers.
const REPEAT: f32 = 200.0;

/// A material and its tint.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    paint: Paint,
    tint: Vec3,
    glows: bool,
}

impl Finish {
    pub const fn new(paint: Paint, rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self {
            paint,
            tint: vec3(red as f32, green as f32, blue as f32),
            glows: false,
        }
    }

    /// A surface that gives its own light.
    pub const fn glow(rgb: u32) -> Self {
        Self {
            glows: true,
            ..Self::new(Paint::Plain, rgb)
        }
    }
}

/// The strips of one material. A normal's last number is 1 where a strip starts.
#[derive(Default)]
pub(super) struct Strips {
    pub positions: Vec<[i16; 3]>,
    pub normals: Vec<[i8; 4]>,
    pub colors: Vec<[u8; 4]>,
    pub uvs: Vec<[u16; 2]>,
}

pub(super) struct Shape {
    parts: BTreeMap<Paint, Strips>,
    /// The colour of the light on everything that does not glow.
    light: Vec3,
    /// Moves whatever is added next.
    pub place: Affine3A,
}

pub(super) fn stored(point: Vec3) -> [i16; 3] {
    (point * 4096.0 / SCALE)
        .round()
        .to_array()
        .map(|value| value as i16)
}

impl Shape {
    pub fn new(light: Vec3) -> Self {
        Self {
            parts: BTreeMap::new(),
            light,
            place: Affine3A::IDENTITY,
        }
    }

    /// One flat strip: a triangle, or a quadrilateral whose corners go in a Z.
    pub fn face(&mut self, finish: Finish, corners: &[Vec3]) {
        let corners: Vec<_> = corners
            .iter()
            .map(|&corner| self.place.transform_point3(corner))
            .collect();
        let across = (corners[1] - corners[0]).normalize_or_zero();
        let normal = across.cross(corners[2] - corners[0]).normalize_or_zero();
        let sun = 0.62 + 0.42 * normal.dot(vec3(0.25, -0.55, 0.8)).abs();
        let tint = finish.tint
            * if finish.glows {
                Vec3::ONE
            } else {
                self.light * sun
            };
        let part = self.parts.entry(finish.paint).or_default();
        for (index, &corner) in corners.iter().enumerate() {
            let [x, y, z] = (normal * 64.0).to_array().map(|value| value as i8);
            let [red, green, blue] = (tint / 2.0).to_array().map(|value| value as u8);
            let uv = [across, normal.cross(across)]
                .map(|axis| (((corner - corners[0]).dot(axis) / REPEAT + 8.0) * 256.0) as u16);
            part.positions.push(stored(corner));
            part.normals.push([x, y, z, (index < 2).into()]);
            part.colors.push([red, green, blue, 128]);
            part.uvs.push(uv);
        }
    }

    /// The sides and top of a box that stands on the middle of its base.
    pub fn block(&mut self, finish: Finish, base: Vec3, size: Vec3) {
        let corner = |(x, y): (f32, f32), z: f32| base + size * vec3(x, y, z);
        let ring = [
            (-0.5, -0.5),
            (0.5, -0.5),
            (0.5, 0.5),
            (-0.5, 0.5),
            (-0.5, -0.5),
        ];
        for side in ring.windows(2) {
            self.face(
                finish,
                &[
                    corner(side[0], 0.0),
                    corner(side[1], 0.0),
                    corner(side[0], 1.0),
                    corner(side[1], 1.0),
                ],
            );
        }
        self.face(finish, &[0, 1, 3, 2].map(|at| corner(ring[at], 1.0)));
    }

    /// A roof whose ridge runs along X, with a gable at each end.
    pub fn roof(&mut self, tiles: Finish, gable: Finish, base: Vec3, size: Vec3) {
        let at = |x, y, z| base + size * vec3(x, y, z);
        for side in [-1.0, 1.0] {
            self.face(
                gable,
                &[
                    at(side * 0.5, -0.5, 0.0),
                    at(side * 0.5, 0.5, 0.0),
                    at(side * 0.5, 0.0, 1.0),
                ],
            );
            self.face(
                tiles,
                &[
                    at(-0.55, side * 0.56, -0.11),
                    at(0.55, side * 0.56, -0.11),
                    at(-0.55, 0.0, 1.01),
                    at(0.55, 0.0, 1.01),
                ],
            );
        }
    }

    /// A round thing, from its radius at each height above `base`.
    pub fn turned(&mut self, finish: Finish, base: Vec3, sides: u8, outline: &[(f32, f32)]) {
        let at = |side: u8, (radius, height): (f32, f32)| {
            let (sin, cos) = (f32::from(side) * TAU / f32::from(sides)).sin_cos();
            base + vec3(radius * cos, radius * sin, height)
        };
        for band in outline.windows(2) {
            let (wide, narrow) = if band[0].0 >= band[1].0 {
                (band[0], band[1])
            } else {
                (band[1], band[0])
            };
            for side in 0..sides {
                let corners = [
                    at(side, wide),
                    at(side + 1, wide),
                    at(side, narrow),
                    at(side + 1, narrow),
                ];
                self.face(finish, &corners[..if narrow.0 == 0.0 { 3 } else { 4 }]);
            }
        }
    }

    pub fn model(self, name: &str) -> Value {
        model(name, self.parts)
    }
}

pub(super) fn model(name: &str, parts: impl IntoIterator<Item = (Paint, Strips)>) -> Value {
    let parts = parts.into_iter().map(|(paint, strips)| {
        json!({
            "kind": "rigid", "name": null, "material": paint.material(),
            "positions": strips.positions, "normals": strips.normals,
            "colors": strips.colors, "uvs": strips.uvs,
        })
    });
    json!({
        "kind": "model", "name": format!("MDL_{name}"), "scale": SCALE, "model_type": 0,
        "flags": 0, "unknown_0e": "000070000000", "parts": Vec::from_iter(parts),
    })
}

/// A model with an object and a clump of its own.
pub(super) fn piece(model: Value) -> [Value; 3] {
    let name = model["name"].as_str().expect("a model has a name");
    let [clump, object] = ["CMP", "OBJ"].map(|prefix| name.replacen("MDL", prefix, 1));
    [
        json!({"kind": "clump", "name": clump, "nodes": [object]}),
        json!({"kind": "object", "name": object, "parent": null, "model": name}),
        model,
    ]
}

/// An animation that comes round after `length` frames, from the records of each frame.
pub(super) fn looping(
    name: &str,
    length: i32,
    mut records: impl FnMut(i32) -> Vec<Value>,
) -> Value {
    const LOOP: i32 = -2;
    let top = |frame| json!({"kind": "top", "frame": frame});
    let frames = (0..=length).flat_map(|frame| [top(frame)].into_iter().chain(records(frame)));
    json!({
        "kind": "animation", "name": format!("ANM_{name}"), "frames": length + 1,
        "records": Vec::from_iter(frames.chain([top(LOOP)])),
    })
}
