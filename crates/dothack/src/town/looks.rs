//! Materials and textures, each added to the scene once.

use std::collections::HashMap;

use levelwright_scene::glam::{Vec2, Vec4};
use levelwright_scene::{Blend, Image, Material, MaterialId, Scene, Texture, TextureId, Wrap};

use super::files::{Files, Key};
use crate::ccs::{self, Body};

/// What a model, not its material, decides about how a part looks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub material: Option<Key>,
    pub blend_mode: u16,
    pub lit: bool,
    pub has_clear_vertices: bool,
    /// The alpha of the object that draws it, in 128ths.
    pub alpha: u8,
}

#[derive(Default)]
pub(super) struct Looks {
    materials: HashMap<Look, MaterialId>,
    /// Each texture, and how it covers what is behind it when nothing else makes it see-through.
    textures: HashMap<Key, Option<(TextureId, Blend)>>,
    /// The materials that animations slide, in repeats a second.
    pub scrolls: HashMap<Key, Vec2>,
}

impl Looks {
    pub fn material(&mut self, scene: &mut Scene, files: &Files<'_>, look: Look) -> MaterialId {
        if let Some(&known) = self.materials.get(&look) {
            return known;
        }
        let mut material = Material::new(look.material.map_or("untextured", |key| files.name(key)));
        let mut alpha = f32::from(look.alpha) / 128.0;
        if let Some((key, Body::Material(stored))) = look.material.map(|key| (key, files.body(key)))
        {
            alpha *= stored.alpha;
            let texture = files
                .resolve(key.file, &stored.texture)
                .and_then(|key| self.texture(scene, files, key));
            if let Some((texture, blend)) = texture {
                (material.texture, material.blend) = (Some(texture), blend);
            }
        }
        material.blend = match look.blend_mode {
            1 => Blend::Add,
            2 => Blend::Subtract,
            mode if mode == 3 || alpha < 1.0 || look.has_clear_vertices => Blend::Alpha,
            _ => material.blend,
        };
        material.color = Vec4::ONE.with_w(alpha.clamp(0.0, 1.0));
        material.unlit = !look.lit;
        // The game culls nothing, and its art winds either way.
        material.double_sided = true;
        *self
            .materials
            .entry(look)
            .or_insert(scene.add_material(material))
    }

    fn texture(
        &mut self,
        scene: &mut Scene,
        files: &Files<'_>,
        key: Key,
    ) -> Option<(TextureId, Blend)> {
        *self.textures.entry(key).or_insert_with(|| {
            let Body::Texture(stored) = files.body(key) else {
                return None;
            };
            let unusable = |cause| format!("{} is left out: {cause}", stored.name);
            let image = picture(files, key, stored)
                .map_err(|cause| scene.warn(files.0[key.file].path, unusable(cause)))
                .ok()?;
            let blend = if stored.flags & ccs::Texture::TRANSLUCENT != 0 {
                Blend::Alpha
            } else if image.pixels().iter().any(|pixel| pixel[3] < 255) {
                Blend::Cutout(f32::from(stored.alpha_reference.clamp(1, 127)) / 128.0)
            } else {
                Blend::Opaque
            };
            let mut texture = Texture::new(stored.name.name(), image);
            if stored.flags & ccs::Texture::CLAMPED != 0 {
                texture.wrap = [Wrap::Clamp; 2];
            }
            Some((scene.add_texture(texture), blend))
        })
    }

    pub fn apply_scrolls(&self, scene: &mut Scene) {
        for (look, &id) in &self.materials {
            if let Some(&scroll) = look.material.and_then(|key| self.scrolls.get(&key)) {
                scene[id].scroll = scroll;
            }
        }
    }
}

/// A texture with its palette applied.
pub(crate) fn picture(
    files: &Files<'_>,
    key: Key,
    texture: &ccs::Texture,
) -> Result<Image, String> {
    let Some(Body::Palette(palette)) = files
        .resolve(key.file, &texture.palette)
        .map(|key| files.body(key))
    else {
        return Err(format!("its palette, {}, is missing", texture.palette));
    };
    let decoded = texture
        .size()
        .and_then(|size| Ok((size, texture.decode(palette)?)));
    let ([width, height], rgba) = decoded.map_err(|cause| cause.to_string())?;
    Image::new(width, height, rgba).map_err(|cause| cause.to_string())
}
