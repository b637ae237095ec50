//! The demo's models, all turned on a lathe.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use levelwright_scene::Bounds;
use levelwright_scene::glam::{Mat4, Quat, Vec2, Vec3};
use serde::Serialize;
use serde_json::{Value, json};

use super::paint::{self, BARK, NEEDLES, ROCK, SNOW, STRIPES};

pub(super) const LARCH: i32 = 0;
pub(super) const BOULDER: i32 = 1;
pub(super) const FLAG: i32 = 2;
pub(super) const ARCH: i32 = 3;
pub(super) const TRIGGER: i32 = 4;
pub(super) const TURBINE: i32 = 5;
pub(super) const NAMES: [&str; 6] = [
    "Mdl_Larch",
    "Mdl_Boulder",
    "Mdl_Flag",
    "Mdl_Arch",
    "Mdl_Trigger",
    "Mdl_Turbine",
];

/// Every coordinate of every model is within this.
const RANGE: f32 = 2048.0;
/// Mesh data comes in rows of this many bytes.
const ROW: usize = 16;

/// One triangle strip, in the units that a course stores.
#[derive(Default, Serialize)]
struct Batch {
    strips: [u8; 1],
    positions: Vec<[i16; 3]>,
    normals: Vec<[i16; 3]>,
    uvs: Vec<[i16; 2]>,
}

impl Batch {
    /// Its size in a course: 15 rows of drawing code, and its lists in whole rows.
    fn stored_len(&self) -> usize {
        let list = |size: usize| (size * self.positions.len()).next_multiple_of(ROW);
        15 * ROW + list(4) + 2 * list(6)
    }
}

/// A profile of radii and heights, turned about Z and then put in its place.
struct Turned {
    texture: i16,
    sides: u8,
    profile: Vec<Vec2>,
    place: Mat4,
}

fn turned(texture: i16, sides: u8, profile: &[(i16, i16)]) -> Turned {
    let profile = profile
        .iter()
        .map(|&(radius, height)| Vec2::new(radius.into(), height.into()))
        .collect();
    Turned {
        texture,
        sides,
        profile,
        place: Mat4::IDENTITY,
    }
}

impl Turned {
    fn at(self, x: f32, z: f32, lean: f32) -> Self {
        Self {
            place: Mat4::from_rotation_translation(
                Quat::from_rotation_y(lean),
                Vec3::new(x, 0.0, z),
            ),
            ..self
        }
    }

    /// One strip around each step of the profile.
    fn batches(&self) -> Vec<Batch> {
        let short = |value: f32| value.round() as i16;
        // A mirrored shape is inside out.
        let facing = self.place.determinant().signum();
        let steps = (self.profile.len() - 1) as f32;
        let band = |(step, &[low, high]): (usize, &[Vec2; 2])| {
            let mut batch = Batch {
                strips: [2 * self.sides + 2],
                ..Batch::default()
            };
            for side in 0..=self.sides {
                let around = f32::from(side) / f32::from(self.sides);
                let spin = |flat: Vec2| (Vec2::from_angle(around * TAU) * flat.x).extend(flat.y);
                for (end, point) in [(1.0, high), (0.0, low)] {
                    let normal = self
                        .place
                        .transform_vector3(spin((low - high).perp().normalize()));
                    batch.positions.push(
                        (self.place.transform_point3(spin(point)) / RANGE * 32768.0)
                            .to_array()
                            .map(short),
                    );
                    batch
                        .normals
                        .push((normal * facing * 32767.0).to_array().map(short));
                    batch.uvs.push(
                        [around, (step as f32 + end) / steps]
                            .map(|fraction| short(fraction * 4096.0)),
                    );
                }
            }
            batch
        };
        self.profile.array_windows().enumerate().map(band).collect()
    }
}

/// A course's models and their mesh data, as its dump has them.
#[derive(Default)]
struct Models {
    models: Vec<Value>,
    chains: Vec<Value>,
    data_len: usize,
}

impl Models {
    /// Adds a model with a node for each list of pieces, each the child of the one before, and
    /// perhaps animated. Slot n of its block is texture n.
    fn add(&mut self, nodes: Vec<(Vec<Turned>, Option<Spin>)>) {
        let frames = if nodes.iter().any(|node| node.1.is_some()) {
            120
        } else {
            0
        };
        let (mut records, mut meshes) = (Vec::new(), Vec::new());
        for (index, (pieces, spin)) in (0..).zip(nodes) {
            meshes.push(self.mesh(&pieces));
            records.push(json!({
                "parent": index - 1, "meshes": [index, index, index],
                "matrix": spin.map(|Spin(hub)| Mat4::from_translation(hub).to_cols_array_2d()),
                "animation": spin.map(Spin::animation),
            }));
        }
        self.models.push(json!({
            "material_block": self.models.len(), "flags": 0, "animation_frames": frames,
            "position_range": [RANGE, RANGE, RANGE], "totals": [0, 0, 0, 0, 0],
            "nodes": records, "meshes": meshes,
        }));
    }

    fn mesh(&mut self, pieces: &[Turned]) -> Value {
        let (mut parts, mut points) = (Vec::new(), Vec::new());
        for piece in pieces {
            let batches = piece.batches();
            let stored = batches.iter().flat_map(|batch| &batch.positions);
            points.extend(stored.map(|point| Vec3::from(point.map(f32::from)) * (RANGE / 32768.0)));
            // A chain ends in five rows of code, the last three of which its batches refer to.
            let len = batches.iter().map(Batch::stored_len).sum::<usize>() + 5 * ROW;
            parts.push(json!({
                "record_size": 28, "slot": piece.texture,
                "data_offset": self.data_len, "data_length": len,
                "closing_rows": ([3, 2, 1].map(|rows| len - rows * ROW)),
            }));
            self.chains
                .push(json!({"offset": self.data_len, "batches": batches}));
            self.data_len += len;
        }
        let bounds = Bounds::around(points).expect("a mesh has vertices");
        json!({"bounds": {"min": bounds.min, "max": bounds.max}, "flags": 0, "faces": 0, "parts": parts})
    }

    /// The dump of a course with these models and this many textures, and nothing placed.
    fn into_course(self, textures: i16) -> Value {
        let material = |texture: i16| {
            json!({
                "texture": texture, "unused_texture": -1, "unknown_04": -1,
                "unused_colour_08": [1, 1, 1, 1], "unknown_18": 0, "unknown_1c": 0,
                "unused_colour_20": [1, 1, 1], "unknown_2c": [0, 0, 0, 0, 0],
                "flags": 0x1_5008, "flipbook": -1, "unknown_46": -1,
            })
        };
        json!({
            "platform": "ps2", "texture_count": textures,
            "materials": Vec::from_iter((0..textures).map(material)),
            "material_blocks": vec![Vec::from_iter(0..textures); self.models.len()],
            "models": self.models, "mesh_data": {"chains": self.chains},
            "patches": [], "instances": [], "splines": [], "segments": [], "lights": [],
            "particle_models": [], "particle_instances": [], "flipbooks": [], "cameras": [],
        })
    }
}

/// One turn about Y in four seconds, around this point.
#[derive(Clone, Copy)]
struct Spin(Vec3);

impl Spin {
    fn animation(self) -> Value {
        let turn = json!({"cubic": [0, 0, 90, 0], "start": 0, "end": 4});
        json!({"position": self.0, "rotation": [0, 0, 0], "mask": 1 << 4, "channels": [[turn]]})
    }
}

/// A course with the models in the order of [`NAMES`], and nothing placed.
pub(super) fn models() -> Value {
    let mut models = Models::default();
    let post =
        |texture, radius, top| turned(texture, 6, &[(radius, -100), (radius, top), (0, top)]);
    let boughs = turned(
        NEEDLES,
        7,
        &[
            (0, 170),
            (300, 150),
            (130, 450),
            (230, 430),
            (80, 720),
            (150, 700),
            (0, 1050),
        ],
    );
    let still = [
        vec![post(BARK, 35, 200), boughs],
        vec![
            turned(ROCK, 5, &[(230, -120), (260, 60), (150, 190)]),
            turned(SNOW, 5, &[(150, 190), (0, 230)]),
        ],
        vec![
            post(BARK, 8, 320),
            turned(STRIPES, 4, &[(0, 0), (50, 0), (0, 170)]).at(0.0, 270.0, FRAC_PI_2),
        ],
        vec![
            post(BARK, 45, 720).at(-900.0, 0.0, 0.0),
            post(BARK, 45, 720).at(900.0, 0.0, 0.0),
            turned(STRIPES, 8, &[(80, -900), (80, 900)]).at(0.0, 620.0, FRAC_PI_2),
        ],
        vec![turned(
            STRIPES,
            4,
            &[(0, 0), (800, 0), (800, 600), (0, 600)],
        )],
    ];
    for pieces in still {
        models.add(vec![(pieces, None)]);
    }
    let blade = |blade: u8| {
        turned(STRIPES, 4, &[(0, 0), (55, 160), (0, 620)]).at(
            0.0,
            0.0,
            f32::from(blade) * TAU / 3.0,
        )
    };
    let tower = turned(SNOW, 8, &[(90, -100), (45, 1350), (0, 1380)]);
    let spin = Spin(Vec3::new(0.0, 90.0, 1300.0));
    models.add(vec![
        (vec![tower], None),
        ((0..3).map(blade).collect(), Some(spin)),
    ]);

    let puffs =
        [-300, 0, 300].map(|x| json!({"position": [x, 0, 100], "scale": [1, 1, 1], "radius": 200}));
    let mist = json!({
        "bounds": {"min": [-500, -200, -100], "max": [500, 200, 300]}, "flags": 0, "puffs": puffs,
    });
    let mut course = models.into_course(paint::COUNT);
    course["particle_models"] = json!([{
        "unknown_0c": 0, "animation_frames": 0, "unknown_14": [0, 0, 0],
        "nodes": [{"parent": -1, "cloud": mist}],
    }]);
    course
}

/// A ball that faces inwards.
pub(super) fn sky() -> Value {
    let profile = (0..=8u8)
        .map(|step| Vec2::from_angle((f32::from(step) / 8.0 - 0.5) * PI) * 2000.0)
        .collect();
    let ball = Turned {
        texture: 0,
        sides: 12,
        profile,
        place: Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0)),
    };
    let mut models = Models::default();
    models.add(vec![(vec![ball], None)]);
    models.into_course(1)
}
