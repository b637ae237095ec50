//! A course in the terms that people edit it in: what `dump` prints.
//!
//! Floats do not survive the way from stored coefficients to control points and back, so each
//! record also carries what was read, as `derived`. That is written back for as long as the
//! editable fields agree with it, and is worked out afresh when they do not, or when it is left out.

mod instance;
mod light;
mod patch;
mod pose;
mod spline;

use levelwright_base::order::distinct;
use serde::{Deserialize, Serialize};

pub(crate) use self::instance::{InstanceForm, ParticleForm};
pub(crate) use self::light::{LightForm, LightKind};
pub(crate) use self::patch::{PatchForm, Tile};
pub(crate) use self::pose::{Factors, Pose};
pub(crate) use self::spline::{SplineForm, points_of};
use crate::error::{Result, each};
use crate::ltg::Kind;
use crate::names;
use crate::neighbours::{Neighbours, readable};
use crate::pbd::{
    Camera, Hashes, Layout, Material, MeshData, Model, NONE, ParticleModel, Pbd, Segment,
};
use crate::ssf::Properties;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Course {
    pub platform: Platform,
    #[serde(default)]
    pub texture_count: u32,
    #[serde(default)]
    pub player_starts: u32,
    #[serde(default)]
    pub lightmap_size: u32,
    #[serde(default)]
    pub as_read: AsRead,
    pub patches: Vec<PatchForm>,
    pub instances: Vec<InstanceForm>,
    pub splines: Vec<SplineForm>,
    pub lights: Vec<LightForm>,
    pub particle_instances: Vec<ParticleForm>,
    pub materials: Vec<Material>,
    pub material_blocks: Vec<Vec<i32>>,
    pub flipbooks: Vec<Vec<i32>>,
    pub cameras: Vec<Camera>,
    pub models: Vec<Model>,
    pub particle_models: Vec<ParticleModel>,
    /// Derived from the splines' points.
    pub segments: Vec<Segment>,
    pub hashes: Option<Hashes>,
    pub mesh_data: MeshData,
    #[serde(default)]
    pub layout: Layout,
}

/// The platforms whose files have the PlayStation 2's layout.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Platform {
    Generic,
    Ps2,
}

/// Enough about the file that was dumped for a build to tell what an edit added, removed or broke.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AsRead {
    pub patches: usize,
    pub instances: usize,
    pub splines: usize,
    pub lights: usize,
    pub particle_instances: usize,
    /// The errors that the file had already.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<String>,
}

/// A list whose records other files refer to by place or by name.
pub(crate) struct Roster<'a> {
    pub list: &'static str,
    /// Its block in the `.map`.
    pub block: &'static str,
    pub count_as_read: usize,
    /// Each record's `index` and `name`.
    pub labels: Vec<(Option<usize>, &'a mut Option<String>)>,
}

fn no_index() -> i32 {
    NONE
}

fn numbered<T, F>(records: &[T], form: fn(usize, &T) -> F) -> Vec<F> {
    records
        .iter()
        .enumerate()
        .map(|(index, record)| form(index, record))
        .collect()
}

impl Course {
    pub fn of(pbd: Pbd) -> Self {
        Self {
            platform: if pbd.platform == Platform::Ps2 as u8 {
                Platform::Ps2
            } else {
                Platform::Generic
            },
            texture_count: pbd.texture_count,
            player_starts: pbd.player_starts,
            lightmap_size: pbd.lightmap_size,
            as_read: AsRead {
                patches: pbd.patches.len(),
                instances: pbd.instances.len(),
                splines: pbd.splines.len(),
                lights: pbd.lights.len(),
                particle_instances: pbd.particle_instances.len(),
                errors: distinct(
                    crate::check::errors(&crate::check::without_tears(&pbd)).map(|(key, _)| key),
                ),
            },
            patches: numbered(&pbd.patches, PatchForm::of),
            instances: numbered(&pbd.instances, InstanceForm::of),
            splines: spline::forms(&pbd.splines, &pbd.segments),
            lights: numbered(&pbd.lights, LightForm::of),
            particle_instances: numbered(&pbd.particle_instances, ParticleForm::of),
            materials: pbd.materials,
            material_blocks: pbd.material_blocks,
            flipbooks: pbd.flipbooks,
            cameras: pbd.cameras,
            models: pbd.models,
            particle_models: pbd.particle_models,
            segments: pbd.segments,
            hashes: pbd.hashes,
            mesh_data: pbd.mesh_data,
            layout: pbd.layout,
        }
    }

    /// Fills in the fields that other files store.
    pub fn annotate(&mut self, neighbours: &Neighbours) {
        if let Some(names) = readable(neighbours.names()) {
            for roster in self.rosters() {
                let found = names.list(roster.block, roster.labels.len());
                roster
                    .labels
                    .into_iter()
                    .zip(found)
                    .for_each(|((_, name), found)| *name = found);
            }
        }
        if let Some(behaviour) = readable(neighbours.behaviour()) {
            for (index, instance) in self.instances.iter_mut().enumerate() {
                instance.visible = behaviour
                    .of(index)
                    .map(|properties| properties.has(Properties::VISIBLE));
            }
            self.splines
                .iter_mut()
                .zip(&behaviour.splines)
                .for_each(|(spline, rail)| spline.style = Some(rail.style));
        }
        if let Some(grid) = readable(neighbours.grid()) {
            let listings = grid.listings(Kind::Instance, self.instances.len());
            self.instances
                .iter_mut()
                .zip(listings)
                .for_each(|(instance, listed)| instance.listed = Some(listed));
        }
    }

    pub fn rosters(&mut self) -> [Roster<'_>; 5] {
        macro_rules! roster {
            ($list:ident, $block:expr) => {
                Roster {
                    list: stringify!($list),
                    block: $block,
                    count_as_read: self.as_read.$list,
                    labels: self
                        .$list
                        .iter_mut()
                        .map(|form| (form.index, &mut form.name))
                        .collect(),
                }
            };
        }
        [
            roster!(patches, names::PATCHES),
            roster!(instances, names::INSTANCES),
            roster!(splines, names::SPLINES),
            roster!(lights, names::LIGHTS),
            roster!(particle_instances, names::PARTICLE_INSTANCES),
        ]
    }

    /// The records, with whatever follows from a changed field worked out again.
    pub fn compile(&self) -> Result<Pbd> {
        let (splines, segments) = spline::records(&self.splines, &self.segments)?;
        let mut pbd = Pbd {
            platform: self.platform as u8,
            player_starts: self.player_starts,
            texture_count: self.texture_count,
            lightmap_size: self.lightmap_size,
            patches: each("patches", &self.patches, PatchForm::record)?,
            instances: Vec::new(),
            particle_instances: Vec::new(),
            materials: self.materials.clone(),
            material_blocks: self.material_blocks.clone(),
            lights: each("lights", &self.lights, LightForm::record)?,
            splines,
            segments,
            flipbooks: self.flipbooks.clone(),
            models: self.models.clone(),
            particle_models: self.particle_models.clone(),
            cameras: self.cameras.clone(),
            hashes: self.hashes.clone(),
            mesh_data: self.mesh_data.clone(),
            layout: self.layout.clone(),
        };
        pbd.limit_repetition(self.instances.iter().map(|instance| instance.model))?;
        pbd.instances = each("instances", &self.instances, |form| form.record(&pbd))?;
        pbd.particle_instances = each("particle_instances", &self.particle_instances, |form| {
            form.record(&pbd)
        })?;
        Ok(pbd)
    }
}
