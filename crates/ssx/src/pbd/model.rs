//! Models: a tree of nodes whose meshes point into the mesh data.

use std::collections::HashMap;

use binrw::binrw;
use glam::{Mat4, Vec3};
use serde::{Deserialize, Serialize};

use super::{Animation, Matrix};
use crate::bounds::Bounds;
use crate::bytes::{Packed, Tables, Writer, exact_field, from, pick, word};
use crate::error::{Result, each};

const NODE_SIZE: usize = 24;
const FRAMES_PER_SECOND: f32 = 30.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Model {
    pub material_block: i32,
    /// Bit 0 marks a crowd.
    pub flags: u32,
    pub animation_frames: f32,
    /// What a stored coordinate of 32768 stands for; 0 counts as 1.
    pub position_range: [f32; 3],
    /// Of parts, vertices and strips.
    pub totals: [u32; 5],
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    #[serde(
        with = "levelwright_core::raw",
        default,
        skip_serializing_if = "Vec::is_empty"
    )]
    pub exact: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Node {
    pub parent: i32,
    /// Indices into the model's meshes, for high, medium and low detail.
    pub meshes: [Option<usize>; 3],
    #[serde(default)]
    pub matrix: Option<Matrix>,
    pub animation: Option<Animation>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mesh {
    pub bounds: Bounds,
    pub flags: u32,
    pub faces: u32,
    pub parts: Vec<Part>,
}

/// The triangles of a mesh that share a material.
#[binrw]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Part {
    pub record_size: u32,
    /// A place in the instance's material block.
    pub slot: u32,
    pub data_length: u32,
    /// From the start of the mesh data.
    pub data_offset: u32,
    /// From the start of this part's data.
    pub closing_rows: [u32; 3],
}

#[binrw]
struct Header {
    length: u32,
    node_count: u32,
    nodes: u32,
    material_block: i32,
    flags: u32,
    animation_frames: f32,
    position_range: [f32; 3],
    totals: [u32; 5],
}

#[binrw]
struct MeshHeader {
    length: u32,
    bounds: Bounds,
    flags: u32,
    part_count: u32,
    faces: u32,
    table: u32,
}

impl Packed for Model {
    exact_field!();

    fn decode(bytes: &[u8]) -> Result<Self> {
        let tables = Tables::new(bytes);
        let Header {
            node_count,
            nodes,
            material_block,
            flags,
            animation_frames,
            position_range,
            totals,
            ..
        } = tables.one("the header", 0)?;
        let stored: Vec<[u32; 6]> = tables.list("the nodes", nodes as usize, node_count)?;
        let (mut meshes, mut known) = (Vec::new(), HashMap::new());
        let nodes = each("nodes", stored.into_iter().enumerate(), |(index, words)| {
            let [parent, high, medium, low, animation, matrix] = words;
            let at = from(index * NODE_SIZE, nodes);
            let mut details = [None; 3];
            for (detail, offset) in details
                .iter_mut()
                .zip([high, medium, low])
                .filter(|(_, offset)| *offset != 0)
            {
                let index = *known.entry(from(at, offset)).or_insert(meshes.len());
                if index == meshes.len() {
                    meshes.push(Mesh::read(&tables, from(at, offset))?);
                }
                *detail = Some(index);
            }
            Ok(Node {
                parent: parent.cast_signed(),
                meshes: details,
                matrix: read_matrix(&tables, at, matrix)?,
                animation: Animation::read(&tables, at, animation)?,
            })
        })?;
        Ok(Self {
            material_block,
            flags,
            animation_frames,
            position_range,
            totals,
            nodes,
            meshes,
            exact: Vec::new(),
        })
    }

    fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        let Self {
            material_block,
            flags,
            animation_frames,
            position_range,
            totals,
            ..
        } = *self;
        let (node_count, nodes) = (word(self.nodes.len()), word(size_of::<Header>()));
        out.put(&Header {
            length: 0,
            node_count,
            nodes,
            material_block,
            flags,
            animation_frames,
            position_range,
            totals,
        });
        self.nodes
            .iter()
            .for_each(|node| out.put(&[node.parent, 0, 0, 0, 0, -1]));
        let placed = || (size_of::<Header>()..).step_by(NODE_SIZE).zip(&self.nodes);
        for (at, matrix) in placed().filter_map(|(at, node)| Some((at, node.matrix?))) {
            out.align(16);
            out.set_word(at + 20, out.len() - at);
            out.put(&matrix);
        }
        let starts: Vec<usize> = self
            .meshes
            .iter()
            .map(|mesh| mesh.write(&mut out))
            .collect();
        for (at, node) in placed() {
            for (detail, mesh) in node.meshes.iter().enumerate() {
                let start = mesh.and_then(|mesh| starts.get(mesh));
                out.set_word(at + 4 + 4 * detail, start.map_or(0, |start| start - at));
            }
            if let Some(animation) = &node.animation {
                out.set_word(at + 16, out.len() - at);
                animation.write(&mut out);
            }
        }
        out.align(16);
        out.set_word(0, out.len());
        out
    }
}

/// Reads the matrix that a node's offset names; -1 names none.
pub(super) fn read_matrix(tables: &Tables, node: usize, offset: u32) -> Result<Option<Matrix>> {
    (offset != u32::MAX && offset != 0)
        .then(|| tables.one("a matrix", from(node, offset)))
        .transpose()
}

impl Mesh {
    pub const TWO_SIDED: u32 = 1;

    fn read(tables: &Tables, at: usize) -> Result<Self> {
        let MeshHeader {
            bounds,
            flags,
            part_count,
            faces,
            table,
            ..
        } = tables.one("a mesh", at)?;
        let table = from(at, table);
        let offsets: Vec<u32> = tables.list("a part table", table, part_count)?;
        // Each entry counts from its own position.
        let parts = offsets
            .into_iter()
            .enumerate()
            .map(|(index, offset)| tables.one("a part", from(table + 4 * index, offset)));
        Ok(Self {
            bounds,
            flags,
            faces,
            parts: parts.collect::<Result<_>>()?,
        })
    }

    /// Returns where the mesh starts.
    fn write(&self, out: &mut Vec<u8>) -> usize {
        let (start, count) = (out.len(), self.parts.len());
        let Self {
            bounds,
            flags,
            faces,
            ..
        } = *self;
        out.put(&MeshHeader {
            length: 0,
            bounds,
            flags,
            part_count: word(count),
            faces,
            table: word(size_of::<MeshHeader>()),
        });
        (0..count)
            .for_each(|index| out.put(&word(4 * (count - index) + size_of::<Part>() * index)));
        out.put(&self.parts);
        out.set_word(start, out.len() - start);
        start
    }
}

impl Model {
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.meshes.iter().flat_map(|mesh| &mesh.parts)
    }

    /// The mesh that a node shows from close by.
    pub fn mesh_of(&self, node: &Node) -> Option<&Mesh> {
        self.meshes.get(node.meshes.iter().find_map(|mesh| *mesh)?)
    }

    /// What one step of a stored coordinate measures.
    pub fn position_unit(&self) -> Vec3 {
        Vec3::from(
            self.position_range
                .map(|range| if range == 0.0 { 1.0 } else { range }),
        ) / 32768.0
    }

    pub fn is_animated(&self) -> bool {
        self.nodes.iter().any(|node| node.animation.is_some())
    }

    pub fn animation_seconds(&self) -> f32 {
        seconds(self.animation_frames)
    }

    /// Each node's transform to the model's space: at a time in seconds, or at rest.
    pub fn pose(&self, time: Option<f32>) -> Vec<Mat4> {
        let mut pose: Vec<Mat4> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let local = match node.animation.as_ref().zip(time) {
                Some((animation, time)) => {
                    let (position, rotation) = animation.node_pose(time);
                    Mat4::from_rotation_translation(rotation, position)
                }
                None => node.rest_matrix(),
            };
            pose.push(pick(&pose, node.parent).map_or(local, |parent| *parent * local));
        }
        pose
    }
}

impl Node {
    pub fn rest_matrix(&self) -> Mat4 {
        self.matrix
            .as_ref()
            .map_or(Mat4::IDENTITY, Mat4::from_cols_array_2d)
    }
}

pub(crate) fn seconds(frames: f32) -> f32 {
    frames / FRAMES_PER_SECOND
}
