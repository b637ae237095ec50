//! The demo's models, all turned on a lathe.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat4, Quat, Vec2, Vec3};

use super::paint::{self, BARK, NEEDLES, ROCK, SNOW, STRIPES};
use crate::bounds::Bounds;
use crate::course::Platform;
use crate::error::Result;
use crate::pbd::{
    Animation, Batch, Cloud, Material, Mesh, Model, NONE, Node, ParticleModel, ParticleNode, Pbd,
    Piece, Puff,
};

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
        let steps = (self.profile.len() - 1) as f32;
        let band = |(step, &[low, high]): (usize, &[Vec2; 2])| {
            let mut batch = Batch {
                strips: vec![2 * self.sides + 2],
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
                    batch.normals.push((normal * 32767.0).to_array().map(short));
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

/// Adds a model with one node for each list of pieces. Slot n of its block is texture n.
fn add_model(pbd: &mut Pbd, nodes: Vec<(Vec<Turned>, Option<Animation>)>) -> Result<()> {
    let mut model = Model {
        material_block: pbd.models.len() as i32,
        position_range: [RANGE; 3],
        ..Model::default()
    };
    pbd.material_blocks
        .push((0..pbd.materials.len() as i32).collect());
    for (pieces, animation) in nodes {
        let batches: Vec<Vec<Batch>> = pieces.iter().map(Turned::batches).collect();
        let positions = batches.iter().flatten().flat_map(|batch| &batch.positions);
        let bounds = Bounds::around(
            positions.map(|position| Vec3::from(position.map(f32::from)) * model.position_unit()),
        )
        .unwrap_or_default();
        let parts = pieces
            .iter()
            .zip(batches)
            .map(|(piece, batches)| pbd.mesh_data.push(piece.texture as u32, batches));
        let matrix = animation
            .as_ref()
            .map(|animation| Mat4::from_translation(animation.position.into()).to_cols_array_2d());
        model.animation_frames = if animation.is_some() { 120.0 } else { 0.0 };
        model.nodes.push(Node {
            parent: model.nodes.len() as i32 - 1,
            meshes: [Some(model.meshes.len()); 3],
            matrix,
            animation,
        });
        model.meshes.push(Mesh {
            bounds,
            flags: 0,
            faces: 0,
            parts: parts.collect::<Result<_>>()?,
        });
    }
    pbd.models.push(model);
    Ok(())
}

fn with_textures(count: i16) -> Pbd {
    let materials = (0..count)
        .map(|texture| Material {
            texture,
            ..Material::default()
        })
        .collect();
    Pbd {
        platform: Platform::Ps2 as u8,
        texture_count: count as u32,
        materials,
        ..Pbd::default()
    }
}

/// A course with the models in the order of [`NAMES`], and nothing placed.
pub(super) fn models() -> Result<Pbd> {
    let mut pbd = with_textures(paint::COUNT);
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
        add_model(&mut pbd, vec![(pieces, None)])?;
    }
    let blade = |blade: u8| {
        turned(STRIPES, 4, &[(0, 0), (55, 160), (0, 620)]).at(
            0.0,
            0.0,
            f32::from(blade) * TAU / 3.0,
        )
    };
    let one_turn = Piece {
        cubic: [0.0, 0.0, 90.0, 0.0],
        start: 0.0,
        end: 4.0,
    };
    let spin = Animation {
        position: [0.0, 90.0, 1300.0],
        rotation: [0.0; 3],
        mask: 1 << 4,
        channels: vec![vec![one_turn]],
    };
    let tower = turned(SNOW, 8, &[(90, -100), (45, 1350), (0, 1380)]);
    add_model(
        &mut pbd,
        vec![
            (vec![tower], None),
            ((0..3).map(blade).collect(), Some(spin)),
        ],
    )?;

    let puffs = [-300.0, 0.0, 300.0].map(|x| Puff {
        position: [x, 0.0, 100.0],
        scale: [1.0; 3],
        radius: 200.0,
    });
    let cloud = Cloud {
        bounds: Bounds {
            min: [-500.0, -200.0, -100.0],
            max: [500.0, 200.0, 300.0],
        },
        flags: 0,
        puffs: puffs.into(),
    };
    let nodes = vec![ParticleNode {
        parent: NONE,
        cloud: Some(cloud),
        matrix: None,
        animation: None,
    }];
    pbd.particle_models.push(ParticleModel {
        nodes,
        ..ParticleModel::default()
    });
    Ok(pbd)
}

/// A ball that faces inwards.
pub(super) fn sky() -> Result<Pbd> {
    let mut pbd = with_textures(1);
    let profile = (0..=8u8)
        .map(|step| Vec2::from_angle((f32::from(step) / 8.0 - 0.5) * PI) * 2000.0)
        .collect();
    let ball = Turned {
        texture: 0,
        sides: 12,
        profile,
        place: Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0)),
    };
    add_model(&mut pbd, vec![(vec![ball], None)])?;
    let normals = pbd
        .mesh_data
        .chains
        .iter_mut()
        .flat_map(|chain| &mut chain.batches)
        .flat_map(|batch| &mut batch.normals);
    normals.for_each(|normal| *normal = normal.map(i16::saturating_neg));
    Ok(pbd)
}
