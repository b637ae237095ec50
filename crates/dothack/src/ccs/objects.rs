//! The small chunks: objects and their groups, materials, dummies and collision.

use binrw::binrw;
use bytemuck::{Pod, Zeroable};
use levelwright_base::binary::{Numbers, list, numbers, write_numbers};
use levelwright_core::Bytes;
use serde::{Deserialize, Serialize};

use super::wire::{Context, count, exactly, is_default};
use super::{Id, LATE_VERSION};

/// The first version whose objects name a shadow model.
const SHADOW_VERSION: u16 = 0x96;

/// A node that draws a model. Only an animation, or a late version's clump, gives it a transform.
#[binrw]
#[brw(import_raw(cx: &Context))]
#[bw(assert(
    cx.version >= SHADOW_VERSION || shadow.is_none(),
    "`shadow` must be null before version {:#x}", SHADOW_VERSION
))]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Object {
    #[brw(args_raw = cx)]
    pub name: Id,
    #[brw(args_raw = cx)]
    pub parent: Id,
    #[brw(args_raw = cx)]
    pub model: Id,
    #[brw(if(cx.version >= SHADOW_VERSION), args_raw = cx)]
    #[serde(default)]
    pub shadow: Id,
}

/// An animation's own copy of an object (the game's ExtObj).
#[binrw]
#[brw(import_raw(cx: &Context))]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Instance {
    #[brw(args_raw = cx)]
    pub name: Id,
    #[brw(args_raw = cx)]
    pub parent: Id,
    #[brw(args_raw = cx)]
    pub target: Id,
}

/// More about an object or an instance (the game's Obj2).
#[binrw]
#[brw(import_raw(cx: &Context))]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ObjectSettings {
    #[brw(args_raw = cx)]
    pub object: Id,
    pub flags: u32,
    #[brw(args_raw = cx)]
    pub morpher: Id,
    #[brw(args_raw = cx)]
    pub layer: Id,
    #[brw(args_raw = cx)]
    pub shadow_layer: Id,
}

/// Objects that are drawn together. Bones refer to them by their place in `nodes`.
#[binrw]
#[brw(import_raw(cx: &Context))]
#[bw(assert(
    cx.version >= LATE_VERSION || poses.is_empty(),
    "`poses` must be empty before version {:#x}", LATE_VERSION
))]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Clump {
    #[brw(args_raw = cx)]
    pub name: Id,
    #[bw(try_calc = count(nodes.len()))]
    node_count: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    #[br(parse_with = list(node_count.into()))]
    #[brw(args_raw = cx)]
    pub nodes: Vec<Id>,
    /// One for each node, in the late version.
    #[br(if(cx.version >= LATE_VERSION), try, parse_with = numbers(node_count.into()))]
    #[bw(if(!poses.is_empty()), write_with = exactly(nodes.len(), "poses"))]
    #[serde(default, skip_serializing_if = "is_default")]
    pub poses: Vec<Pose>,
}

/// Where a node rests, relative to its parent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[repr(C)]
pub(crate) struct Pose {
    pub position: [f32; 3],
    /// Degrees.
    pub rotation: [f32; 3],
    pub scale: [f32; 3],
}

impl Numbers for Pose {
    const WIDTH: usize = f32::WIDTH;
}

#[binrw]
#[brw(import_raw(cx: &Context))]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Material {
    #[brw(args_raw = cx)]
    pub name: Id,
    #[brw(args_raw = cx)]
    pub texture: Id,
    pub alpha: f32,
    /// The zero point of UV animation, in 4096ths of a repeat. It shifts nothing at rest.
    pub crop: [u16; 2],
}

/// A named point.
#[binrw]
#[br(import(cx: &Context, is_turned: bool))]
#[bw(import_raw(cx: &Context))]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dummy {
    #[brw(args_raw = cx)]
    pub name: Id,
    pub position: [f32; 3],
    /// Degrees. A dummy without one is a chunk of another kind, 12 bytes shorter.
    #[br(if(is_turned))]
    pub rotation: Option<[f32; 3]>,
}

impl Dummy {
    pub fn is_finite(&self) -> bool {
        self.position
            .iter()
            .chain(self.rotation.iter().flatten())
            .all(|value| value.is_finite())
    }
}

/// Marks a model as morphing. Only animations name its targets.
#[binrw]
#[brw(import_raw(cx: &Context))]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Morpher {
    #[brw(args_raw = cx)]
    pub name: Id,
    #[brw(args_raw = cx)]
    pub base: Id,
}

#[binrw]
#[brw(import_raw(cx: &Context))]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bounds {
    #[brw(args_raw = cx)]
    pub name: Id,
    #[brw(args_raw = cx)]
    pub target: Id,
    pub min: [f32; 3],
    pub max: [f32; 3],
}

/// Collision triangles (the game's Hit).
#[binrw]
#[brw(import_raw(cx: &Context))]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Collision {
    #[brw(args_raw = cx)]
    pub name: Id,
    #[brw(args_raw = cx)]
    pub model: Id,
    #[bw(try_calc = count(groups.len()))]
    group_count: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    #[bw(calc = (vertices(groups) as u32).wrapping_add_signed(*total_excess))]
    total: u32,
    #[br(temp, parse_with = list(group_count.into()))]
    #[bw(ignore)]
    stored_groups: Vec<CollisionGroup>,
    /// How many vertices more than its groups hold the stored total claims.
    #[br(calc = total.wrapping_sub(vertices(&stored_groups) as u32).cast_signed())]
    #[bw(ignore)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub total_excess: i32,
    #[br(calc = stored_groups)]
    pub groups: Vec<CollisionGroup>,
}

#[binrw]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CollisionGroup {
    #[bw(try_calc = count(positions.len()))]
    vertex_count: u32,
    pub attribute: u32,
    /// Three to a triangle.
    #[br(parse_with = numbers(vertex_count))]
    #[bw(write_with = write_numbers)]
    pub positions: Vec<[f32; 3]>,
    #[br(parse_with = numbers(vertex_count))]
    #[bw(write_with = exactly(positions.len(), "normals"))]
    pub normals: Vec<[f32; 3]>,
}

impl Collision {
    pub fn vertices(&self) -> usize {
        vertices(&self.groups)
    }
}

fn vertices(groups: &[CollisionGroup]) -> usize {
    groups.iter().map(|group| group.positions.len()).sum()
}

/// A chunk of a kind that towns do not need: cameras, lights, particles and so on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Other {
    pub code: u16,
    pub data: Bytes,
}
