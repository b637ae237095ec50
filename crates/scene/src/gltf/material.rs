//! Materials and textures.

use glam::Vec4;
use gltf_json as json;
use json::Index;
use json::material::{
    AlphaCutoff, AlphaMode, OcclusionTexture, PbrBaseColorFactor, PbrMetallicRoughness,
    StrengthFactor,
};
use json::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};
use json::validation::Checked::Valid;

use super::{Writer, extras, finite, linear};
use crate::record::Record;
use crate::{Blend, Extras, Image, Material, MaterialId, Texture, Wrap};

impl Writer<'_> {
    pub(super) fn material(&mut self, id: MaterialId) -> Index<json::Material> {
        if let Some(&index) = self.materials.get(&id) {
            return index;
        }
        let (scene, material) = (self.scene, &self.scene[id]);
        // Blender drops `extras` unless it is told not to, but copies a PNG as it is. So the first
        // texture holds the record too, and is a white pixel if the material has none.
        let white = Texture::new("white", Image::from_fn(1, 1, |_, _| [255; 4]));
        let texture = material.texture.map(|id| &scene[id]);
        let index = self.write_material(material, texture.or(self.record.as_ref().map(|_| &white)));
        self.materials.insert(id, index);
        index
    }

    pub(super) fn line_material(&mut self, color: Vec4) -> Index<json::Material> {
        let key = color.to_array().map(f32::to_bits);
        if let Some(&index) = self.line_materials.get(&key) {
            return index;
        }
        let mut material = Material::flat("line", color);
        material.unlit = true;
        let index = self.write_material(&material, None);
        self.line_materials.insert(key, index);
        index
    }

    fn write_material(
        &mut self,
        material: &Material,
        texture: Option<&Texture>,
    ) -> Index<json::Material> {
        let (alpha_mode, cutoff) = match material.blend {
            Blend::Opaque => (AlphaMode::Opaque, None),
            Blend::Cutout(cutoff) => (AlphaMode::Mask, Some(finite(cutoff).max(0.0))),
            Blend::Alpha | Blend::Add | Blend::Subtract => (AlphaMode::Blend, None),
        };
        let base_color_texture = texture.map(|texture| Info {
            index: self.texture(texture, material.blend),
            tex_coord: 0,
            extensions: None,
            extras: None,
        });
        // Of glTF's textures, occlusion is the one that engines take a lightmap from.
        let occlusion_texture = material.lightmap.map(|id| OcclusionTexture {
            index: self.texture(&self.scene[id], Blend::Opaque),
            strength: StrengthFactor(1.0),
            tex_coord: 1,
            extensions: None,
            extras: None,
        });
        let extensions = material.unlit.then(|| {
            self.uses_extension("KHR_materials_unlit");
            json::extensions::material::Material {
                unlit: Some(json::extensions::material::Unlit {}),
                ..Default::default()
            }
        });
        self.root.push(json::Material {
            name: Some(material.name.clone()),
            alpha_mode: Valid(alpha_mode),
            alpha_cutoff: cutoff.map(AlphaCutoff),
            double_sided: material.double_sided,
            pbr_metallic_roughness: PbrMetallicRoughness {
                base_color_factor: PbrBaseColorFactor(linear(material.color)),
                base_color_texture,
                metallic_factor: StrengthFactor(0.0),
                ..Default::default()
            },
            occlusion_texture,
            extensions,
            extras: extras(&facts(material)),
            ..Default::default()
        })
    }

    fn texture(&mut self, texture: &Texture, blend: Blend) -> Index<json::Texture> {
        let key = (for_alpha_blending(&texture.image, blend), texture.wrap);
        if let Some(&index) = self.textures.get(&key) {
            return index;
        }
        let record = self.record.take().map(|text| (Record::KEY, text));
        let view = self.view(&key.0.to_png_with(record), None);
        let source = self.root.push(json::Image {
            buffer_view: Some(view),
            mime_type: Some(json::image::MimeType("image/png".into())),
            name: Some(texture.name.clone()),
            uri: None,
            extensions: None,
            extras: None,
        });
        let [wrap_s, wrap_t] = texture.wrap.map(|wrap| match wrap {
            Wrap::Clamp => Valid(WrappingMode::ClampToEdge),
            Wrap::Repeat => Valid(WrappingMode::Repeat),
            Wrap::Mirror => Valid(WrappingMode::MirroredRepeat),
        });
        let sampler = self.root.push(Sampler {
            mag_filter: Some(Valid(MagFilter::Linear)),
            min_filter: Some(Valid(MinFilter::LinearMipmapLinear)),
            wrap_s,
            wrap_t,
            ..Default::default()
        });
        let index = self.root.push(json::Texture {
            name: None,
            sampler: Some(sampler),
            source,
            extensions: None,
            extras: None,
        });
        self.textures.insert(key, index);
        index
    }
}

/// The material's extras, with those of its fields that glTF lacks.
fn facts(material: &Material) -> Extras {
    let mut facts = material.extras.clone();
    if matches!(material.blend, Blend::Add | Blend::Subtract) {
        facts.insert("blend".into(), serde_json::json!(material.blend));
    }
    if material.scroll != glam::Vec2::ZERO {
        facts.insert("scroll".into(), serde_json::json!(material.scroll));
    }
    facts
}

/// glTF blends only by alpha. Black adds and subtracts nothing, so it has to become clear.
pub(crate) fn for_alpha_blending(image: &Image, blend: Blend) -> Image {
    if !matches!(blend, Blend::Add | Blend::Subtract) {
        return image.clone();
    }
    Image::from_fn(image.width(), image.height(), |x, y| {
        let [r, g, b, alpha] = image.pixels()[(y * image.width() + x) as usize].map(u32::from);
        let strength = r.max(g).max(b);
        let [r, g, b] = match blend {
            Blend::Add => [r, g, b].map(|c| c * 255 / strength.max(1)),
            _ => [0; 3],
        };
        [r, g, b, alpha * strength / 255].map(|c| c as u8)
    })
}
