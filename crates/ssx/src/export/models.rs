//! Models as meshes and materials, each made once.

use std::collections::HashMap;

use glam::{I16Vec2, I16Vec3, Mat4, Vec3};
use levelwright_base::order::Order;
use levelwright_scene::{Blend, Material, MaterialId, Mesh, MeshId, Primitive, Scene};
use serde_json::json;

use super::{Subject, Textures};
use crate::bytes::pick;
use crate::names;
use crate::pbd::{self, Batch, Pbd};

const UV_UNIT: f32 = 4096.0;
/// A model's vertices are stored again for each material block that it is drawn with.
const MAX_VERTICES: usize = 16_000_000;

pub(super) struct Meshes<'a> {
    course: &'a str,
    pbd: &'a Pbd,
    names: Vec<String>,
    textures: &'a mut Textures,
    is_sky: bool,
    vertices: usize,
    meshes: HashMap<(i32, Option<usize>, i32), Option<MeshId>>,
    materials: HashMap<(Option<i32>, bool), MaterialId>,
}

impl<'a> Meshes<'a> {
    pub fn new(subject: &Subject<'a>, textures: &'a mut Textures, is_sky: bool) -> Self {
        let names = subject.names(
            names::MODELS,
            if is_sky { "sky" } else { "model" },
            subject.pbd.models.len(),
        );
        Self {
            course: subject.file.path,
            pbd: subject.pbd,
            names,
            textures,
            is_sky,
            vertices: 0,
            meshes: HashMap::new(),
            materials: HashMap::new(),
        }
    }

    /// One node of a model in its own space, or with no node the whole model at rest.
    pub fn get(
        &mut self,
        scene: &mut Scene,
        model: i32,
        node: Option<usize>,
        block: i32,
    ) -> Option<MeshId> {
        if let Some(&known) = self.meshes.get(&(model, node, block)) {
            return known;
        }
        if self.vertices > MAX_VERTICES {
            scene.warn(
                self.course,
                format_args!("left out the models after the first {MAX_VERTICES} vertices"),
            );
            return None;
        }
        let primitives = self.primitives(scene, pick(&self.pbd.models, model)?, node, block);
        self.vertices += primitives
            .iter()
            .map(|primitive| primitive.positions.len())
            .sum::<usize>();
        let name = pick(&self.names, model)?;
        let name = node.map_or_else(|| name.clone(), |node| format!("{name} node{node}"));
        let mesh = (!primitives.is_empty()).then(|| scene.add_mesh(Mesh::new(name, primitives)));
        self.meshes.insert((model, node, block), mesh);
        mesh
    }

    fn primitives(
        &mut self,
        scene: &mut Scene,
        model: &pbd::Model,
        node: Option<usize>,
        block: i32,
    ) -> Vec<Primitive> {
        let placed: Vec<(&pbd::Node, Mat4)> = match node {
            Some(node) => vec![(&model.nodes[node], Mat4::IDENTITY)],
            None => model.nodes.iter().zip(model.pose(None)).collect(),
        };
        let block = pick(&self.pbd.material_blocks, block);
        let mut primitives = HashMap::new();
        for (mesh, pose) in placed
            .into_iter()
            .filter_map(|(node, pose)| Some((model.mesh_of(node)?, pose)))
        {
            for part in &mesh.parts {
                let index = block.and_then(|block| pick(block, part.slot)).copied();
                let material = self.material(scene, index, mesh.flags & pbd::Mesh::TWO_SIDED != 0);
                let primitive = primitives
                    .entry(material)
                    .or_insert_with(|| Primitive::new(material, Vec::new(), Vec::new()));
                self.pbd
                    .mesh_data
                    .batches(part)
                    .iter()
                    .for_each(|batch| append(batch, model.position_unit(), pose, primitive));
            }
        }
        let mut primitives = Vec::from_iter(primitives.into_values());
        primitives.retain(|primitive| !primitive.triangles.is_empty());
        primitives.order_by_key(|primitive| primitive.material.index());
        primitives
    }

    fn material(&mut self, scene: &mut Scene, index: Option<i32>, two_sided: bool) -> MaterialId {
        *self.materials.entry((index, two_sided)).or_insert_with(|| {
            let prefix = if self.is_sky { "sky" } else { "material" };
            let mut material = Material::new(index.map_or(format!("{prefix}_missing"), |index| {
                format!("{prefix}_{index}")
            }));
            (material.double_sided, material.unlit) = (two_sided, self.is_sky);
            if let Some(stored) = index.and_then(|index| pick(&self.pbd.materials, index)) {
                let frames = pick(&self.pbd.flipbooks, stored.flipbook);
                let first_frame = frames
                    .and_then(|frames| frames.first())
                    .filter(|_| stored.texture < 0);
                material.texture = self
                    .textures
                    .get(scene, first_frame.copied().unwrap_or(stored.texture.into()));
                material.blend = match stored.flags {
                    flags if flags & pbd::Material::ALPHA != 0 => Blend::Alpha,
                    flags if flags & pbd::Material::DRAWN_LATE != 0 => Blend::Cutout(0.5),
                    _ => Blend::Opaque,
                };
                material.extras.insert("flags".into(), json!(stored.flags));
                material
                    .extras
                    .extend(frames.map(|frames| ("flipbook".into(), json!(frames))));
            }
            scene.add_material(material)
        })
    }
}

fn append(batch: &Batch, unit: Vec3, pose: Mat4, out: &mut Primitive) {
    let first = out.positions.len();
    let positions: Vec<Vec3> = batch
        .positions
        .iter()
        .map(|&position| I16Vec3::from(position).as_vec3() * unit)
        .collect();
    let mut normals: Vec<Vec3> = batch
        .normals
        .iter()
        .map(|&normal| I16Vec3::from(normal).as_vec3() / 32768.0)
        .collect();
    let is_mirrored = pose.determinant() < 0.0;
    for mut corners in batch.triangles() {
        let [a, b, c] = corners.map(|corner| positions[corner]);
        let face = (b - a).cross(c - a);
        // Strips repeat a vertex to change their winding.
        if face == Vec3::ZERO {
            continue;
        }
        // SSX-Library stores a normal's +1 as -1; only the face can tell the two apart.
        for corner in corners {
            let is_wrapped = normals[corner].cmpeq(Vec3::NEG_ONE) & face.cmpgt(Vec3::ZERO);
            normals[corner] = Vec3::select(is_wrapped, Vec3::ONE, normals[corner]);
        }
        let faces_away = corners
            .iter()
            .all(|&corner| normals[corner].dot(face) < 0.0);
        if faces_away != is_mirrored {
            corners.swap(0, 1);
        }
        out.triangles
            .push(corners.map(|corner| (first + corner) as u32));
    }
    let turn = glam::Mat3::from_mat4(pose)
        .try_inverse()
        .unwrap_or_default()
        .transpose();
    out.positions.extend(
        positions
            .into_iter()
            .map(|position| pose.transform_point3(position)),
    );
    out.normals
        .extend(normals.into_iter().map(|normal| turn * normal));
    out.uvs.extend(
        batch
            .uvs
            .iter()
            .map(|&uv| I16Vec2::from(uv).as_vec2() / UV_UNIT),
    );
}
