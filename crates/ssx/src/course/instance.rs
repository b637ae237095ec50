//! Instances of models and of particle models, as position, rotation and scale.

use glam::{DMat3, Mat4, Vec3};
use serde::{Deserialize, Serialize};

use super::pose::{Factors, Pose, shift};
use crate::bounds::{Bounds, same};
use crate::bytes::pick;
use crate::error::{Error, Result};
use crate::ltg::Listed;
use crate::pbd::{Instance, Matrix, NONE, ParticleInstance, Pbd};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct InstanceForm {
    pub index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub model: i32,
    pub position: [f32; 3],
    #[serde(default)]
    pub rotation: [f32; 3],
    #[serde(default = "unscaled")]
    pub scale: [f32; 3],
    /// Stored in the `.ssf`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visible: Option<bool>,
    /// Stored in the `.ltg`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listed: Option<Listed>,
    /// The model's own, if none is given.
    pub material_block: Option<i32>,
    pub lighting: Option<Lighting>,
    #[serde(default = "super::no_index")]
    pub previous: i32,
    #[serde(default = "super::no_index")]
    pub next: i32,
    #[serde(default)]
    pub unknown_e4: [u32; 3],
    #[serde(default)]
    pub unknown_f4: [u32; 3],
    pub derived: Option<Placed>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lighting {
    /// Towards three lights, in the model's space, and a filler.
    pub directions: Matrix,
    /// Of the three lights, and then the ambient colour. 128 is full strength.
    pub colours: [[f32; 4]; 4],
}

/// A record's matrix and box as they were read, and the model that they were for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Placed {
    pub model: i32,
    pub matrix: Matrix,
    pub bounds: Bounds,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ParticleForm {
    pub index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub model: i32,
    pub position: [f32; 3],
    #[serde(default)]
    pub rotation: [f32; 3],
    #[serde(default = "unscaled")]
    pub scale: [f32; 3],
    #[serde(default)]
    pub unknown_5c: [u32; 5],
    pub derived: Option<Placed>,
}

fn unscaled() -> [f32; 3] {
    [1.0; 3]
}

fn transposed(matrix: Matrix) -> Matrix {
    [0, 1, 2, 3].map(|column| matrix.map(|row| row[column]))
}

impl Lighting {
    /// A white sun from above and to one side, in the world's space.
    pub const DAYLIGHT: Self = Self {
        directions: [
            [0.36, -0.48, 0.8, 0.0],
            [0.0, 0.0, 1.0, 0.0],
            [0.0, 0.0, 1.0, 0.0],
            [0.0, 0.0, 0.0, 1.0],
        ],
        colours: [
            [84.0, 80.0, 70.0, 0.0],
            [0.0; 4],
            [0.0; 4],
            [62.0, 66.0, 78.0, 128.0],
        ],
    };

    /// The same light in the world, for a model that has turned from one placement to another.
    pub fn turned(mut self, from: Option<&Matrix>, to: &Matrix) -> Self {
        let from = from.map_or(DMat3::IDENTITY, |from| Factors::of(from).frame());
        let turn = Factors::of(to).frame().transpose() * from;
        for direction in &mut self.directions[..3] {
            (turn * Vec3::from_slice(direction).as_dvec3())
                .as_vec3()
                .write_to_slice(direction);
        }
        self
    }
}

impl Placed {
    /// Keeps the box of what has not moved, shifts a fitting one, and otherwise measures afresh.
    fn update(
        old: Option<Self>,
        model: i32,
        pose: Pose,
        measure: impl FnOnce(Mat4) -> Result<Bounds>,
        fits: impl FnOnce(Mat4, Bounds) -> bool,
    ) -> Result<Self> {
        let matrix = pose.matrix(old.as_ref().map(|old| &old.matrix))?;
        let kept = old.filter(|old| old.model == model).and_then(|old| {
            let is_unmoved = same(old.matrix.as_flattened(), matrix.as_flattened());
            if is_unmoved {
                Some(old.bounds)
            } else {
                let shifted = shift(&old.matrix, &matrix).map(|by| old.bounds.shifted(by));
                shifted.filter(|&bounds| fits(Mat4::from_cols_array_2d(&matrix), bounds))
            }
        });
        let bounds = kept.map_or_else(|| measure(Mat4::from_cols_array_2d(&matrix)), Ok)?;
        Ok(Self {
            model,
            matrix,
            bounds,
        })
    }
}

fn no_model(model: i32, count: usize) -> Error {
    Error::refused(format!(
        "there is no model {model}; the course has {count}, numbered from 0"
    ))
}

impl InstanceForm {
    pub fn of(index: usize, instance: &Instance) -> Self {
        let Instance {
            matrix,
            model,
            previous,
            next,
            bounds,
            unknown_e4,
            unknown_f4,
            ..
        } = *instance;
        let Pose {
            position,
            rotation,
            scale,
        } = Pose::of(&matrix);
        Self {
            index: Some(index),
            name: None,
            model,
            position,
            rotation,
            scale,
            visible: None,
            listed: None,
            material_block: Some(instance.material_block),
            lighting: Some(Lighting {
                directions: transposed(instance.light_matrix),
                colours: instance.light_colours,
            }),
            previous,
            next,
            unknown_e4,
            unknown_f4,
            derived: Some(Placed {
                model,
                matrix,
                bounds,
            }),
        }
    }

    pub fn pose(&self) -> Pose {
        Pose {
            position: self.position,
            rotation: self.rotation,
            scale: self.scale,
        }
    }

    /// `pbd` supplies the models.
    pub fn record(&self, pbd: &Pbd) -> Result<Instance> {
        let measure = |matrix| {
            let model = pick(&pbd.models, self.model)
                .ok_or_else(|| no_model(self.model, pbd.models.len()))?;
            Ok(pbd.placed_bounds(model, matrix))
        };
        let fits = |matrix: Mat4, bounds: Bounds| {
            let vertices = pick(&pbd.models, self.model).map(|model| pbd.vertices(model, None));
            let placed = vertices
                .into_iter()
                .flatten()
                .map(|vertex| matrix.transform_point3(vertex));
            Bounds::around(placed).is_none_or(|placed| bounds.holds(placed))
        };
        let Placed {
            model,
            matrix,
            bounds,
        } = Placed::update(self.derived, self.model, self.pose(), measure, fits)?;
        let lighting = match (self.lighting, &self.derived) {
            (None, _) => Lighting::DAYLIGHT.turned(None, &matrix),
            (Some(lighting), Some(old)) if shift(&old.matrix, &matrix).is_none() => {
                lighting.turned(Some(&old.matrix), &matrix)
            }
            (Some(lighting), _) => lighting,
        };
        // An instance that used its model's materials goes on doing so with another model.
        let own_block = |model| pick(&pbd.models, model).map(|model| model.material_block);
        let follows = self
            .derived
            .is_some_and(|old| old.model != model && own_block(old.model) == self.material_block);
        Ok(Instance {
            matrix,
            light_matrix: transposed(lighting.directions),
            light_colours: lighting.colours,
            model,
            previous: self.previous,
            next: self.next,
            bounds,
            unknown_e4: self.unknown_e4,
            material_block: self
                .material_block
                .filter(|_| !follows)
                .or(own_block(model))
                .unwrap_or(NONE),
            unknown_f4: self.unknown_f4,
        })
    }
}

impl ParticleForm {
    pub fn of(index: usize, instance: &ParticleInstance) -> Self {
        let ParticleInstance {
            matrix,
            model,
            bounds,
            unknown_5c,
        } = *instance;
        let Pose {
            position,
            rotation,
            scale,
        } = Pose::of(&matrix);
        Self {
            index: Some(index),
            name: None,
            model,
            position,
            rotation,
            scale,
            unknown_5c,
            derived: Some(Placed {
                model,
                matrix,
                bounds,
            }),
        }
    }

    pub fn record(&self, pbd: &Pbd) -> Result<ParticleInstance> {
        let measure = |matrix: Mat4| {
            let model = pick(&pbd.particle_models, self.model)
                .ok_or_else(|| no_model(self.model, pbd.particle_models.len()))?;
            let corners = model
                .extent()
                .corners()
                .map(|corner| matrix.transform_point3(corner));
            Ok(Bounds::around(corners).unwrap_or_default())
        };
        let pose = Pose {
            position: self.position,
            rotation: self.rotation,
            scale: self.scale,
        };
        let Placed {
            model,
            matrix,
            bounds,
        } = Placed::update(self.derived, self.model, pose, measure, |_, _| true)?;
        Ok(ParticleInstance {
            matrix,
            model,
            bounds,
            unknown_5c: self.unknown_5c,
        })
    }
}
