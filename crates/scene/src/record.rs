//! What an export held, kept in the file so that later changes to the file can be told apart from
//! later changes to the level.

use std::collections::{BTreeMap, HashMap, HashSet};

use glam::{Affine3A, DVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::gltf::{finite, for_alpha_blending, linear, vertex_colors};
use crate::{Content, Extras, Image, Keys, Material, MeshId, Scene, TextureId};

/// The shown part of a scene, in brief.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    /// The scene's name, which the root node has.
    pub name: String,
    /// The scene's facts.
    pub extras: Extras,
    /// One for each node. A parent comes before its children.
    pub objects: Vec<Object>,
    /// One for each mesh.
    pub shapes: Vec<Shape>,
    /// By the material's name.
    pub looks: BTreeMap<String, Look>,
}

/// A node as it was exported.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Object {
    /// The node's name.
    pub name: String,
    /// Its layer's name.
    pub layer: String,
    /// The field of its origin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// Those of its facts that an editor shows as simple properties.
    #[serde(skip_serializing_if = "Extras::is_empty")]
    pub facts: Extras,
    /// Its parent's place among the objects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    /// Its transform in its parent's space, unless that is not finite.
    pub place: Option<Affine3A>,
    /// Its mesh's place among the shapes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<usize>,
    /// A curve's points.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<Vec3>,
    /// Whether an animation moves it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub moves: bool,
    /// Whether an animation turns or scales it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub turns: bool,
}

/// A triangle, free of the order and the sharing of vertices, which editors do not keep.
#[derive(Clone, Copy, Debug)]
pub struct Face<'a> {
    /// Where its corners are.
    pub corners: [Vec3; 3],
    /// Their places in the texture, if it has them.
    pub uvs: Option<[Vec2; 3]>,
    /// Their linear red, green and blue, if it has colours.
    pub colors: Option<[Vec3; 3]>,
    /// Its material's name, if it has one.
    pub material: Option<&'a str>,
}

/// A mesh in a few numbers.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Shape {
    /// The same only for the same faces in the same order, bit for bit.
    pub digest: u64,
    /// How many faces have three distinct corners. The sums are over these.
    pub faces: usize,
    /// The sum of their corners.
    pub corners: DVec3,
    /// The sum of their edges' lengths.
    pub edges: f64,
    /// The largest coordinate.
    pub reach: f32,
}

/// A material as it was exported.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Look {
    /// Its base colour, as glTF has it.
    pub color: [f32; 4],
    /// Its texture, by [`Look::digest`].
    pub picture: Option<u64>,
    /// Likewise its lightmap.
    pub lightmap: Option<u64>,
}

impl Record {
    /// What it is kept under, in the `extras` of the file's scene and as a text in a PNG.
    pub const KEY: &str = "levelwright_export";
}

impl Shape {
    /// Sums up these faces.
    pub fn of<'a>(faces: impl IntoIterator<Item = Face<'a>>) -> Self {
        let mut shape = Self::default();
        for face in faces {
            let uvs = face.uvs.unwrap_or_default().map(|uv| uv.to_array());
            let corners = face.corners.map(|corner| corner.to_array());
            let colors = face.colors.unwrap_or_default().map(|rgb| rgb.to_array());
            let numbers = [
                corners.as_flattened(),
                uvs.as_flattened(),
                colors.as_flattened(),
            ];
            for numbers in numbers {
                shape.digest = numbers.iter().map(|n| n.to_bits()).fold(shape.digest, mix);
            }
            let name = face.material.unwrap_or_default().bytes();
            shape.digest = name.map(u32::from).fold(shape.digest, mix);
            let [a, b, c] = face.corners.map(|corner| corner.as_dvec3());
            if a != b && b != c && c != a {
                shape.faces += 1;
                shape.corners += a + b + c;
                shape.edges += a.distance(b) + b.distance(c) + c.distance(a);
                let reach = a.abs().max(b.abs()).max(c.abs()).max_element();
                shape.reach = shape.reach.max(reach as f32);
            }
        }
        shape
    }
}

impl Look {
    /// Tells pictures apart by what shows of them. Plain white is as good as none.
    pub fn digest(image: &Image) -> Option<u64> {
        let pixels = image.pixels().iter();
        let shown = pixels.map(|&pixel| u32::from_le_bytes(pixel) * u32::from(pixel[3] > 0));
        (image.pixels() != [[255; 4]]).then(|| shown.fold(image.width().into(), mix))
    }

    fn of(material: &Material, lightmap: Option<u64>, scene: &Scene) -> Self {
        let picture = |id: TextureId| for_alpha_blending(&scene[id].image, material.blend);
        Self {
            color: linear(material.color),
            lightmap,
            picture: material.texture.and_then(|id| Self::digest(&picture(id))),
        }
    }
}

/// Files keep these digests, so unlike the standard library's hashers this may never change.
fn mix(digest: u64, word: u32) -> u64 {
    (digest.rotate_left(29) ^ u64::from(word) ^ 1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl Scene {
    /// A mesh's triangles, as an export has them.
    pub fn faces(&self, mesh: MeshId) -> impl Iterator<Item = Face<'_>> {
        self[mesh].primitives.iter().flat_map(move |part| {
            let colors = vertex_colors(self, part);
            part.triangles.iter().filter_map(move |triangle| {
                let [a, b, c] = triangle.map(|index| part.positions.get(index as usize));
                let uvs = triangle.map(|index| part.uvs.get(index as usize).copied());
                Some(Face {
                    corners: [a?, b?, c?].map(|corner| corner.map(finite)),
                    uvs: Some(uvs.map(|uv| uv.unwrap_or_default().map(finite))),
                    colors: (colors.as_ref())
                        .map(|all| triangle.map(|index| Vec3::from_slice(&all[index as usize]))),
                    material: Some(&self[part.material].name),
                })
            })
        })
    }

    /// What an export of the visible layers holds, and the mesh of each of the record's shapes.
    pub fn record(&self) -> (Record, Vec<MeshId>) {
        let (mut objects, mut meshes) = (Vec::new(), Vec::new());
        let mut shapes = HashMap::new();
        let mut places: Vec<Option<usize>> = Vec::with_capacity(self.nodes.len());
        for (node, shown) in self.nodes.iter().zip(self.visibility()) {
            places.push(shown.then_some(objects.len()));
            if !shown {
                continue;
            }
            let shape = node.content.mesh().map(|mesh| {
                *shapes.entry(mesh).or_insert_with(|| {
                    meshes.push(mesh);
                    meshes.len() - 1
                })
            });
            let line = match &node.content {
                Content::Curve(curve) => curve.points.iter().map(|at| at.map(finite)).collect(),
                _ => Vec::new(),
            };
            objects.push(Object {
                name: node.name.clone(),
                layer: self[node.layer].name.clone(),
                field: node.origin.as_ref().map(|origin| origin.field.clone()),
                facts: (node.extras.clone().into_iter())
                    .filter(|(_, fact)| !fact.is_object())
                    .collect(),
                parent: node.parent.and_then(|id| *places.get(id.index())?),
                place: Some(Affine3A::from_mat4(node.transform.matrix()))
                    .filter(|at| at.is_finite()),
                shape,
                line,
                ..Object::default()
            });
        }
        for channel in self.animations.iter().flat_map(|own| &own.channels) {
            match (places[channel.node.index()], &channel.keys) {
                (Some(at), Keys::Translation(_)) => objects[at].moves = true,
                (Some(at), _) => objects[at].turns = true,
                (None, _) => {}
            }
        }
        // Many materials share a large lightmap.
        let lightmaps = self.materials.iter().filter_map(|own| own.lightmap);
        let lightmaps: HashMap<_, _> = (lightmaps.collect::<HashSet<_>>().into_iter())
            .map(|id| (id, Look::digest(&self[id].image)))
            .collect();
        let looks = self.materials.iter().map(|own| {
            let lightmap = own.lightmap.and_then(|id| lightmaps[&id]);
            (own.name.clone(), Look::of(own, lightmap, self))
        });
        let record = Record {
            name: self.name.clone(),
            extras: self.extras.clone(),
            objects,
            shapes: Vec::from_iter(meshes.iter().map(|&mesh| Shape::of(self.faces(mesh)))),
            looks: looks.collect(),
        };
        (record, meshes)
    }
}
