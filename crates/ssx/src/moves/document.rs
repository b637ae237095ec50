//! As much of a glTF file as says where things are.

use std::collections::HashMap;

use glam::{DMat3, DMat4, DQuat, DVec3};
use levelwright_core::{Error, Result, json};
use serde::Deserialize;

use super::NOISE;
use crate::bounds::Bounds;

/// What an export's root node does to game units.
const METRES_PER_UNIT: f64 = 0.01;
/// The file's header, then the length and type of its first chunk, which is the JSON.
const GLB_HEADERS: usize = 20;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Document {
    pub nodes: Vec<Node>,
    meshes: Vec<Mesh>,
    accessors: Vec<Accessor>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub name: String,
    children: Vec<usize>,
    pub mesh: Option<usize>,
    matrix: Option<[f64; 16]>,
    translation: [f64; 3],
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
    pub extras: serde_json::Value,
}

#[derive(Deserialize)]
struct Mesh {
    primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
struct Primitive {
    attributes: HashMap<String, usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Accessor {
    min: Vec<f32>,
    max: Vec<f32>,
}

impl Node {
    fn matrix(&self) -> DMat4 {
        let rotation = self.rotation.map_or(DQuat::IDENTITY, |rotation| {
            DQuat::from_array(rotation).normalize()
        });
        let parts = || {
            DMat4::from_scale_rotation_translation(
                self.scale.map_or(DVec3::ONE, DVec3::from),
                rotation,
                self.translation.into(),
            )
        };
        self.matrix
            .as_ref()
            .map_or_else(parts, DMat4::from_cols_array)
    }
}

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = match bytes.split_first_chunk::<GLB_HEADERS>() {
            Some((head @ [.., a, b, c, d, _, _, _, _], rest)) if head.starts_with(b"glTF") => {
                let length = u32::from_le_bytes([*a, *b, *c, *d]) as usize;
                rest.get(..length)
                    .ok_or_else(|| Error::refused("the .glb file is cut off"))?
            }
            _ => bytes,
        };
        let not_gltf = |cause: &dyn std::fmt::Display| {
            Error::refused(format!("this is not a .glb or .gltf file: {cause}"))
        };
        Self::deserialize(json::parse(text).map_err(|cause| not_gltf(&cause))?)
            .map_err(|cause| not_gltf(&cause))
    }

    /// Each node's transform into the game's space; `None` for one that no root leads to.
    pub fn places(&self, root_name: &str) -> Vec<Option<DMat4>> {
        let mut is_root = vec![true; self.nodes.len()];
        for &child in self.nodes.iter().flat_map(|node| &node.children) {
            is_root
                .get_mut(child)
                .into_iter()
                .for_each(|is_root| *is_root = false);
        }
        let roots = (0..self.nodes.len()).filter(|&node| is_root[node]);
        // Moving the root moves the terrain too, which is no move at all.
        let is_ours = |frame: &DMat4| {
            (DMat3::from_mat4(*frame).determinant().cbrt() / METRES_PER_UNIT - 1.0).abs() < NOISE
        };
        let ours = roots
            .clone()
            .map(|root| &self.nodes[root])
            .filter(|root| root.name == root_name)
            .map(Node::matrix)
            .find(is_ours);
        let frame = ours.unwrap_or(
            DMat4::from_rotation_x(-std::f64::consts::FRAC_PI_2)
                * DMat4::from_scale(DVec3::splat(METRES_PER_UNIT)),
        );
        let mut places = vec![None; self.nodes.len()];
        let mut pending: Vec<(usize, DMat4)> = roots.map(|root| (root, frame.inverse())).collect();
        while let Some((index, above)) = pending.pop() {
            if let Some(place @ None) = places.get_mut(index) {
                let own = *place.insert(above * self.nodes[index].matrix());
                pending.extend(self.nodes[index].children.iter().map(|&child| (child, own)));
            }
        }
        places
    }

    /// A sheared prop is exported as two nodes, and the inner one has the whole of its transform.
    pub fn holder(&self, node: usize) -> usize {
        let is_inner = |child: &usize| {
            self.nodes
                .get(*child)
                .is_some_and(|child| child.name.contains(" (shear)"))
        };
        self.nodes[node]
            .children
            .iter()
            .copied()
            .find(is_inner)
            .unwrap_or(node)
    }

    pub fn extent(&self, mesh: usize) -> Option<Bounds> {
        let accessors = self
            .meshes
            .get(mesh)?
            .primitives
            .iter()
            .filter_map(|primitive| self.accessors.get(*primitive.attributes.get("POSITION")?));
        let boxes = accessors.filter_map(|accessor| {
            Some(Bounds {
                min: *accessor.min.first_chunk()?,
                max: *accessor.max.first_chunk()?,
            })
        });
        boxes.reduce(Bounds::union)
    }
}
