//! A [`Scene`] as the page receives it; the studio's `web/view3d/wire.js` is the other end.
//!
//! The message is the length of a JSON outline (little-endian `u32`), the outline, and then the
//! bulk: every long list of numbers, which the page hands to the GPU without parsing. The outline
//! is padded and every list is made of 4-byte words, so each can be viewed where it lies.

use std::collections::BTreeMap;

use levelwright_base::Diagnostic;
use levelwright_core::Identities;
use levelwright_scene::glam::{Mat4, Quat, Vec3};
use levelwright_scene::{
    Animation, Bounds, Camera, Channel, Content, Curve, Extras, Interpolation, Keys, Layer,
    LayerId, Light, Lighting, Marker, Material, MaterialId, Mesh, MeshId, Node, NodeId, Origin,
    Primitive, Scene, Texture, Transform, UpAxis, Wrap,
};
use serde::Serialize;
use serde::ser::Error as _;

pub(super) fn encode(
    scene: &Scene,
    identities: BTreeMap<&str, Identities>,
) -> serde_json::Result<Vec<u8>> {
    let mut bulk = Bulk::default();
    let outline = Outline {
        name: &scene.name,
        up: scene.up,
        extras: &scene.extras,
        layers: &scene.layers,
        materials: &scene.materials,
        warnings: &scene.warnings,
        identities,
        nodes: scene.nodes.iter().map(WireNode::of).collect(),
        meshes: scene.meshes.iter().map(|it| bulk.mesh(it)).collect(),
        textures: scene.textures.iter().map(|it| bulk.texture(it)).collect(),
        animations: scene.animations.iter().map(|it| bulk.clip(it)).collect(),
    };
    let mut json = serde_json::to_vec(&outline)?;
    json.resize(json.len().next_multiple_of(4), b' ');
    let length = u32::try_from(json.len()).map_err(serde_json::Error::custom)?;
    Ok([&length.to_le_bytes()[..], &json, &bulk.0].concat())
}

/// A list in the bulk: its first word, and how many words it has.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct Span(usize, usize);

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(super) struct Outline<'a> {
    name: &'a str,
    up: UpAxis,
    #[cfg_attr(feature = "ts", ts(type = "Record<string, any>"))]
    extras: &'a Extras,
    layers: &'a [Layer],
    materials: &'a [Material],
    warnings: &'a [Diagnostic],
    /// Which record is which, in each file that its nodes come from.
    identities: BTreeMap<&'a str, Identities>,
    nodes: Vec<WireNode<'a>>,
    meshes: Vec<Vec<WirePrimitive<'a>>>,
    textures: Vec<WireTexture>,
    animations: Vec<WireAnimation>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct WireNode<'a> {
    name: &'a str,
    layer: LayerId,
    parent: Option<NodeId>,
    transform: WireTransform,
    content: WireContent<'a>,
    origin: Option<&'a Origin>,
    lighting: Option<&'a Lighting>,
    #[cfg_attr(feature = "ts", ts(type = "Record<string, any>"))]
    extras: &'a Extras,
}

impl<'a> WireNode<'a> {
    fn of(node: &'a Node) -> Self {
        Self {
            name: &node.name,
            layer: node.layer,
            parent: node.parent,
            transform: match node.transform {
                Transform::Parts {
                    translation,
                    rotation,
                    scale,
                } => WireTransform::Parts {
                    translation,
                    rotation,
                    scale,
                },
                Transform::Matrix(matrix) => WireTransform::Matrix { matrix },
            },
            content: match &node.content {
                Content::Mesh(mesh) => WireContent::Mesh { mesh: *mesh },
                Content::Curve(curve) => WireContent::Curve(curve),
                Content::Box(bounds) => WireContent::Box(bounds),
                Content::Light(light) => WireContent::Light(light),
                Content::Camera(camera) => WireContent::Camera(camera),
                Content::Marker(marker) => WireContent::Marker(marker),
                Content::Group => WireContent::Group,
            },
            origin: node.origin.as_ref(),
            lighting: node.lighting.as_deref(),
            extras: &node.extras,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(untagged)]
enum WireTransform {
    Parts {
        #[cfg_attr(feature = "ts", ts(type = "number[]"))]
        translation: Vec3,
        #[cfg_attr(feature = "ts", ts(type = "number[]"))]
        rotation: Quat,
        #[cfg_attr(feature = "ts", ts(type = "number[]"))]
        scale: Vec3,
    },
    Matrix {
        #[cfg_attr(feature = "ts", ts(type = "number[]"))]
        matrix: Mat4,
    },
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
enum WireContent<'a> {
    Group,
    Mesh { mesh: MeshId },
    Curve(&'a Curve),
    Box(&'a Bounds),
    Light(&'a Light),
    Camera(&'a Camera),
    Marker(&'a Marker),
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct WirePrimitive<'a> {
    material: MaterialId,
    indices: Span,
    positions: Span,
    normals: Span,
    colors: Span,
    uvs: Span,
    lightmap_uvs: Span,
    morphs: Vec<Span>,
    #[cfg_attr(feature = "ts", ts(type = "Record<string, any>"))]
    extras: &'a Extras,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct WireTexture {
    width: u32,
    height: u32,
    wrap: [Wrap; 2],
    pixels: Span,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct WireAnimation {
    looping: bool,
    channels: Vec<WireChannel>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct WireChannel {
    node: NodeId,
    property: Property,
    interpolation: Interpolation,
    times: Span,
    values: Span,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

#[derive(Default)]
struct Bulk(Vec<u8>);

impl Bulk {
    fn words(&mut self, words: impl Iterator<Item = [u8; 4]>) -> Span {
        let first = self.0.len() / 4;
        words.for_each(|word| self.0.extend_from_slice(&word));
        Span(first, self.0.len() / 4 - first)
    }

    fn floats(&mut self, floats: &[f32]) -> Span {
        self.words(floats.iter().map(|float| float.to_le_bytes()))
    }

    fn vectors<const N: usize>(&mut self, vectors: &[impl Copy + Into<[f32; N]>]) -> Span {
        let vectors: Vec<[f32; N]> = vectors.iter().map(|&vector| vector.into()).collect();
        self.floats(vectors.as_flattened())
    }

    fn mesh<'a>(&mut self, mesh: &'a Mesh) -> Vec<WirePrimitive<'a>> {
        let parts = mesh.primitives.iter();
        parts.map(|part| self.primitive(part)).collect()
    }

    fn primitive<'a>(&mut self, part: &'a Primitive) -> WirePrimitive<'a> {
        let indices = part.triangles.as_flattened().iter();
        WirePrimitive {
            material: part.material,
            indices: self.words(indices.map(|index| index.to_le_bytes())),
            positions: self.vectors::<3>(&part.positions),
            normals: self.vectors::<3>(&part.normals),
            colors: self.vectors::<4>(&part.colors),
            uvs: self.vectors::<2>(&part.uvs),
            lightmap_uvs: self.vectors::<2>(&part.lightmap_uvs),
            morphs: part.morphs.iter().map(|it| self.vectors::<3>(it)).collect(),
            extras: &part.extras,
        }
    }

    fn texture(&mut self, Texture { image, wrap, .. }: &Texture) -> WireTexture {
        WireTexture {
            width: image.width(),
            height: image.height(),
            wrap: *wrap,
            pixels: self.words(image.pixels().iter().copied()),
        }
    }

    fn clip(&mut self, animation: &Animation) -> WireAnimation {
        let channels = animation.channels.iter();
        WireAnimation {
            looping: animation.looping,
            channels: channels.map(|it| self.channel(it)).collect(),
        }
    }

    fn channel(&mut self, channel: &Channel) -> WireChannel {
        let (property, values) = match &channel.keys {
            Keys::Translation(keys) => (Property::Translation, self.vectors::<3>(keys)),
            Keys::Rotation(keys) => (Property::Rotation, self.vectors::<4>(keys)),
            Keys::Scale(keys) => (Property::Scale, self.vectors::<3>(keys)),
            Keys::Weights(keys) => (Property::Weights, self.floats(&keys.concat())),
        };
        WireChannel {
            node: channel.node,
            property,
            interpolation: channel.interpolation,
            times: self.floats(&channel.times),
            values,
        }
    }
}
