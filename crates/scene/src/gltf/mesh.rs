//! Meshes, and the lines that stand for curves and boxes.

use std::collections::BTreeMap;

use glam::{BVec3, Vec3, Vec4};
use gltf_json as json;
use json::buffer::Target;
use json::mesh::{Mode, MorphTarget, Semantic};
use json::validation::Checked::Valid;
use json::{Accessor, Index};

use super::{Writer, extras, linear};
use crate::{Bounds, Curve, MeshId, Primitive, Scene};

const VERTICES: Option<Target> = Some(Target::ArrayBuffer);
const BOX_COLOR: Vec4 = Vec4::new(1.0, 0.8, 0.2, 1.0);

impl Writer<'_> {
    /// `None` if it has nothing to draw: glTF has no empty meshes.
    pub(super) fn mesh(&mut self, id: MeshId) -> Option<Index<json::Mesh>> {
        if let Some(&index) = self.meshes.get(&id) {
            return index;
        }
        let mesh = &self.scene[id];
        let targets = mesh.morph_targets.len();
        let parts = mesh.primitives.iter();
        let primitives: Vec<_> = parts.filter_map(|p| self.primitive(p, targets)).collect();
        let mut facts = mesh.extras.clone();
        if targets > 0 {
            // Blender and three.js both look here for the names.
            facts.insert("targetNames".into(), mesh.morph_targets.clone().into());
        }
        let index = (!primitives.is_empty()).then(|| {
            self.root.push(json::Mesh {
                name: Some(mesh.name.clone()),
                primitives,
                weights: (targets > 0).then(|| vec![0.0; targets]),
                extensions: None,
                extras: extras(&facts),
            })
        });
        self.meshes.insert(id, index);
        index
    }

    fn primitive(&mut self, part: &Primitive, targets: usize) -> Option<json::mesh::Primitive> {
        let count = part.positions.len();
        let whole = |corners: &&[u32; 3]| corners.iter().all(|&index| (index as usize) < count);
        let triangles: Vec<_> = part.triangles.iter().filter(whole).copied().collect();
        if triangles.is_empty() {
            return None;
        }
        let morphs = (0..targets).map(|target| {
            let moves = part.morphs.get(target).map_or(&[][..], Vec::as_slice);
            MorphTarget {
                positions: Some(self.positions(padded(moves, count))),
                normals: None,
                tangents: None,
            }
        });
        let morphs = (targets > 0).then(|| morphs.collect());
        let attributes = self.attributes(part).into_iter();
        Some(json::mesh::Primitive {
            attributes: attributes.map(|(name, data)| (Valid(name), data)).collect(),
            indices: Some(self.indices(triangles.as_flattened())),
            material: Some(self.material(part.material)),
            mode: Valid(Mode::Triangles),
            targets: morphs,
            extensions: None,
            extras: extras(&part.extras),
        })
    }

    fn attributes(&mut self, part: &Primitive) -> Vec<(Semantic, Index<Accessor>)> {
        let count = part.positions.len();
        let positions = self.positions(part.positions.iter().copied());
        let mut attributes = vec![(Semantic::Positions, positions)];
        if part.normals.len() == count {
            let normals = part.normals.iter().map(|n| n.normalize_or(Vec3::Y).into());
            attributes.push((Semantic::Normals, self.floats::<3>(normals, VERTICES)));
        }
        let material = &self.scene[part.material];
        if let Some(colors) = vertex_colors(self.scene, part) {
            attributes.push((Semantic::Colors(0), self.colors(colors.into_iter())));
        }
        // A texture needs its set, and the second set needs the first.
        let second = material.lightmap.is_some() || !part.lightmap_uvs.is_empty();
        let is_textured = material.texture.is_some() || self.scene.is_editable;
        let first = second || is_textured || !part.uvs.is_empty();
        for (set, uvs, needed) in [(0, &part.uvs, first), (1, &part.lightmap_uvs, second)] {
            if needed {
                let uvs = self.floats(padded(uvs, count).map(|uv| uv.to_array()), VERTICES);
                attributes.push((Semantic::TexCoords(set), uvs));
            }
        }
        attributes
    }

    fn positions(&mut self, points: impl Iterator<Item = Vec3>) -> Index<Accessor> {
        self.bounded_floats(points.map(|point| point.to_array()), VERTICES)
    }

    pub(super) fn curve(&mut self, name: &str, curve: &Curve) -> Option<Index<json::Mesh>> {
        (curve.points.len() > 1)
            .then(|| self.lines(name, Mode::LineStrip, &curve.points, curve.color))
    }

    pub(super) fn box_edges(&mut self, name: &str, bounds: Bounds) -> Index<json::Mesh> {
        let corner = |bits: u8| {
            let high = BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
            Vec3::select(high, bounds.max, bounds.min)
        };
        let ends: Vec<_> = (0..8)
            .flat_map(|from| [1, 2, 4].map(|axis| [from, from | axis]))
            .filter(|[from, to]| from != to)
            .flat_map(|edge| edge.map(corner))
            .collect();
        self.lines(name, Mode::Lines, &ends, BOX_COLOR)
    }

    fn lines(&mut self, name: &str, mode: Mode, points: &[Vec3], color: Vec4) -> Index<json::Mesh> {
        let positions = self.positions(points.iter().copied());
        let primitive = json::mesh::Primitive {
            attributes: BTreeMap::from([(Valid(Semantic::Positions), positions)]),
            indices: None,
            material: Some(self.line_material(color)),
            mode: Valid(mode),
            targets: None,
            extensions: None,
            extras: None,
        };
        // By default Blender saves no lines. Slivers between the same points bring back any change.
        let slivers = (self.scene.is_editable && points.len() > 2).then(|| {
            let corners = (2..points.len() as u32).flat_map(|last| [last - 2, last - 1, last]);
            json::mesh::Primitive {
                indices: Some(self.indices(&Vec::from_iter(corners))),
                mode: Valid(Mode::Triangles),
                ..primitive.clone()
            }
        });
        self.root.push(json::Mesh {
            name: Some(name.to_owned()),
            primitives: [primitive].into_iter().chain(slivers).collect(),
            weights: None,
            extensions: None,
            extras: None,
        })
    }
}

/// A primitive's colours as glTF has them, if it needs any.
pub(crate) fn vertex_colors(scene: &Scene, part: &Primitive) -> Option<Vec<[f32; 4]>> {
    let (material, count) = (&scene[part.material], part.positions.len());
    // An unlit material ignores occlusion, so there the lightmap also goes into the colours.
    let lightmap = material.lightmap.filter(|_| material.unlit);
    let lightmap = lightmap.map(|id| &scene[id].image);
    let colors = padded(&part.lightmap_uvs, count)
        .enumerate()
        .map(|(vertex, uv)| {
            let light = lightmap.map_or(Vec4::ONE, |image| image.sample(uv).with_w(1.0));
            linear(*part.colors.get(vertex).unwrap_or(&Vec4::ONE) * light)
        });
    (part.colors.len() == count || lightmap.is_some()).then(|| colors.collect())
}

/// Exactly `count` values, ending in zeros if there are too few.
pub(super) fn padded<T: Copy + Default>(values: &[T], count: usize) -> impl Iterator<Item = T> {
    (0..count).map(|index| values.get(index).copied().unwrap_or_default())
}
