//! The JSON of a glTF file: its nodes, and where its data is.

use std::collections::HashMap;

use glam::{DMat3, DMat4, DQuat, DVec3};
use levelwright_core::json::Tree;
use levelwright_core::{Error, Result};
use serde::Deserialize;

use super::tolerance::NOISE;

/// What an export's root node does to game units.
const METRES_PER_UNIT: f64 = 0.01;
const GLB_HEADER: usize = 12;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    scene: usize,
    scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub textures: Vec<Texture>,
    pub images: Vec<Resource>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<View>,
    pub buffers: Vec<Resource>,
    animations: Vec<Animation>,
    extensions_required: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scene {
    nodes: Vec<usize>,
    extras: serde_json::Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub name: String,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub camera: Option<usize>,
    matrix: Option<[f64; 16]>,
    translation: [f64; 3],
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
    pub extensions: serde_json::Value,
    pub extras: serde_json::Value,
}

#[derive(Deserialize)]
pub(super) struct Mesh {
    pub primitives: Vec<Primitive>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Primitive {
    pub attributes: HashMap<String, usize>,
    pub indices: Option<usize>,
    pub material: Option<usize>,
    pub mode: Option<u32>,
    pub targets: Vec<serde::de::IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Material {
    pub name: String,
    pub pbr_metallic_roughness: Paint,
    pub occlusion_texture: Option<TextureUse>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Paint {
    pub base_color_factor: Option<[f32; 4]>,
    pub base_color_texture: Option<TextureUse>,
}

#[derive(Deserialize)]
pub(super) struct TextureUse {
    pub index: usize,
}

#[derive(Deserialize)]
pub(super) struct Texture {
    pub source: Option<usize>,
}

/// A buffer or an image.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Resource {
    pub uri: Option<String>,
    pub buffer_view: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Accessor {
    pub buffer_view: Option<usize>,
    pub byte_offset: usize,
    pub component_type: u32,
    pub count: usize,
    pub r#type: String,
    pub sparse: Option<serde::de::IgnoredAny>,
    pub min: Vec<f32>,
    pub max: Vec<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct View {
    pub buffer: usize,
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: Option<usize>,
}

#[derive(Deserialize)]
struct Animation {
    channels: Vec<Channel>,
}

#[derive(Deserialize)]
struct Channel {
    target: Target,
}

#[derive(Deserialize)]
struct Target {
    node: Option<usize>,
}

/// A name without the `.001` that Blender gives to a copy, and to all that it imports a second time.
pub(super) fn unnumbered(name: &str) -> &str {
    let numbered = name.rsplit_once('.');
    let numbered = numbered.filter(|(_, number)| number.len() > 2 && number.parse::<u32>().is_ok());
    numbered.map_or(name, |(name, _)| name)
}

/// Whether Blender, which keeps 63 bytes of a name before version 5, made `name` of `whole`.
pub(super) fn is_cut_from(name: &str, whole: &str) -> bool {
    (60..=63).contains(&name.len()) && whole.starts_with(unnumbered(name))
}

/// A `.glb`'s first chunk, and what follows it.
fn chunk(bytes: &[u8]) -> Result<(&[u8], &[u8])> {
    let split = || {
        let ([length @ .., _, _, _, _], rest) = bytes.split_first_chunk::<8>()?;
        rest.split_at_checked(u32::from_le_bytes(*length) as usize)
    };
    split().ok_or_else(|| Error::refused("the .glb file is cut off"))
}

/// A dotted path as glTF's own tools write it: `nodes[1].mesh`.
fn bracketed(field: &str) -> String {
    let steps = field.split('.').map(|step| match step.parse::<usize>() {
        Ok(_) => format!("[{step}]"),
        Err(_) => format!(".{step}"),
    });
    String::from_iter(steps).trim_start_matches('.').to_owned()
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
    /// With a `.glb`'s own buffer.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Option<&[u8]>)> {
        let (text, binary) = match bytes.split_at_checked(GLB_HEADER) {
            Some((head, chunks)) if head.starts_with(b"glTF") => match chunk(chunks)? {
                (text, []) => (text, None),
                (text, rest) => (text, Some(chunk(rest)?.0)),
            },
            _ => (bytes, None),
        };
        let not_gltf = |cause: &dyn std::fmt::Display| {
            Error::refused(format!("this is not a .glb or .gltf file: {cause}"))
        };
        let json = Tree::read(text).map_err(|cause| not_gltf(&cause))?;
        let document: Self = json.to_excerpt().map_err(|error| match error {
            Error::AtField { field, cause } => {
                not_gltf(&format_args!("{}: {cause}", bracketed(&field)))
            }
            other => not_gltf(&other),
        })?;
        let mut required = document.extensions_required.iter();
        match required
            .find(|name| name.ends_with("_compression") || name.ends_with("_quantization"))
        {
            Some(name) => Err(Error::refused(format!(
                "its meshes are compressed ({name}), so there is no telling whether they changed; export it again without compression"
            ))),
            None => Ok((document, binary)),
        }
    }

    /// The scene's `extras`.
    pub fn extras(&self) -> Option<&serde_json::Value> {
        Some(&self.scenes.get(self.scene)?.extras)
    }

    /// For each node, the node that it is a child of.
    pub fn parents(&self) -> Vec<Option<usize>> {
        let mut parents = vec![None; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            for &child in node
                .children
                .iter()
                .filter(|&&child| child < self.nodes.len())
            {
                parents[child] = Some(index);
            }
        }
        parents
    }

    /// The nodes that an animation plays on.
    pub fn animated(&self) -> impl Iterator<Item = usize> {
        let channels = self.animations.iter().flat_map(|own| &own.channels);
        channels.filter_map(|channel| channel.target.node)
    }

    /// Each node's transform into the game's space; `None` for one that is not in the scene.
    pub fn places(&self, root_name: &str) -> Vec<Option<DMat4>> {
        let (parents, scene) = (self.parents(), self.scenes.get(self.scene));
        let mut is_listed = vec![scene.is_none(); self.nodes.len()];
        for &root in scene.iter().flat_map(|scene| &scene.nodes) {
            is_listed
                .get_mut(root)
                .into_iter()
                .for_each(|is| *is = true);
        }
        let roots =
            (0..self.nodes.len()).filter(|&node| is_listed[node] && parents[node].is_none());
        // Moving the root moves the terrain too, which is no move at all.
        let is_ours = |frame: &DMat4| {
            (DMat3::from_mat4(*frame).determinant().cbrt() / METRES_PER_UNIT - 1.0).abs() < NOISE
        };
        let ours = roots
            .clone()
            .map(|root| &self.nodes[root])
            .filter(|root| [&root.name, unnumbered(&root.name)].contains(&root_name))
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
        // Blender may have cut the end off a long name.
        let own = unnumbered(&self.nodes[node].name);
        let is_inner = |child: &usize| {
            self.nodes.get(*child).is_some_and(|child| {
                child.name.contains(" (shear)")
                    || is_cut_from(&child.name, &format!("{own} (shear)"))
            })
        };
        self.nodes[node]
            .children
            .iter()
            .copied()
            .find(is_inner)
            .unwrap_or(node)
    }
}
