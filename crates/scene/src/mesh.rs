//! Meshes: triangles and what their corners carry.

use glam::{Vec2, Vec3, Vec4};

use crate::{Extras, MaterialId};

/// A shape that any number of nodes can show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mesh {
    /// The game's own name for it, where there is one.
    pub name: String,
    /// Its parts, each with one material.
    pub primitives: Vec<Primitive>,
    /// The names of its morph targets, whose weights are 0 at rest.
    pub morph_targets: Vec<String>,
    /// What else the game says about it.
    pub extras: Extras,
}

impl Mesh {
    /// A mesh with no morph targets.
    pub fn new(name: impl Into<String>, primitives: Vec<Primitive>) -> Self {
        Self {
            name: name.into(),
            primitives,
            morph_targets: Vec::new(),
            extras: Extras::new(),
        }
    }

    /// How many triangles its parts have.
    pub fn triangle_count(&self) -> usize {
        let parts = self.primitives.iter();
        parts.map(|part| part.triangles.len()).sum()
    }
}

/// Triangles of one material. Each list of attributes is empty or as long as `positions`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Primitive {
    /// How it looks.
    pub material: MaterialId,
    /// Indices of corners, anticlockwise as seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// Where each vertex is.
    pub positions: Vec<Vec3>,
    /// Which way each faces. They need not be of unit length.
    pub normals: Vec<Vec3>,
    /// RGBA that multiplies the texture as the consoles do, without gamma. It may exceed 1.
    pub colors: Vec<Vec4>,
    /// Places in the material's texture; (0, 0) is the top left corner.
    pub uvs: Vec<Vec2>,
    /// Places in the material's lightmap.
    pub lightmap_uvs: Vec<Vec2>,
    /// For each of the mesh's morph targets, how far each vertex moves at weight 1.
    pub morphs: Vec<Vec<Vec3>>,
    /// What else the game says about it.
    pub extras: Extras,
}

impl Primitive {
    /// A triangle for each three corners.
    pub fn unshared(material: MaterialId, corners: Vec<Vec3>) -> Self {
        let firsts = (0..corners.len() as u32 / 3).map(|triangle| 3 * triangle);
        Self::new(
            material,
            corners,
            firsts.map(|a| [a, a + 1, a + 2]).collect(),
        )
    }

    /// Triangles whose corners carry only a position.
    pub fn new(material: MaterialId, positions: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        Self {
            material,
            triangles,
            positions,
            normals: Vec::new(),
            colors: Vec::new(),
            uvs: Vec::new(),
            lightmap_uvs: Vec::new(),
            morphs: Vec::new(),
            extras: Extras::new(),
        }
    }
}
