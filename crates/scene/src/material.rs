//! Materials and their textures.

use glam::{Vec2, Vec4};
use serde::Serialize;

use crate::{Extras, Image, TextureId};

/// How a surface looks: colour × texture × vertex colour × lightmap.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Material {
    /// The game's own name for it, where there is one.
    pub name: String,
    /// RGBA as shown on a screen (sRGB), from 0 to 1. All of a scene's colours are so.
    #[cfg_attr(feature = "ts", ts(type = "number[]"))]
    pub color: Vec4,
    /// The picture at [`Primitive::uvs`](crate::Primitive::uvs).
    pub texture: Option<TextureId>,
    /// The light at [`Primitive::lightmap_uvs`](crate::Primitive::lightmap_uvs).
    pub lightmap: Option<TextureId>,
    /// How it covers what is behind it.
    pub blend: Blend,
    /// Whether back faces are drawn too.
    pub double_sided: bool,
    /// Whether its light is all baked, so that a viewer should add none.
    pub unlit: bool,
    /// How fast the texture slides, in repeats a second.
    #[cfg_attr(feature = "ts", ts(type = "number[]"))]
    pub scroll: Vec2,
    /// What else the game says about it.
    #[cfg_attr(feature = "ts", ts(type = "Record<string, any>"))]
    pub extras: Extras,
}

impl Material {
    /// Plain white, opaque, one-sided and lit.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            color: Vec4::ONE,
            texture: None,
            lightmap: None,
            blend: Blend::Opaque,
            double_sided: false,
            unlit: false,
            scroll: Vec2::ZERO,
            extras: Extras::new(),
        }
    }

    /// One lit colour on both sides, see-through if its alpha is under 1.
    pub fn flat(name: impl Into<String>, color: Vec4) -> Self {
        Self {
            color,
            blend: if color.w < 1.0 {
                Blend::Alpha
            } else {
                Blend::Opaque
            },
            double_sided: true,
            ..Self::new(name)
        }
    }
}

/// How a surface covers what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Blend {
    /// Wholly; alpha is ignored.
    Opaque,
    /// Wholly where alpha reaches this value, and not at all elsewhere.
    Cutout(f32),
    /// In proportion to alpha.
    Alpha,
    /// It brightens what is behind it.
    Add,
    /// It darkens what is behind it.
    Subtract,
}

/// A picture, and how it goes on beyond its edges.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Texture {
    /// The game's own name for it, where there is one.
    pub name: String,
    /// The picture.
    pub image: Image,
    /// Across, then down.
    pub wrap: [Wrap; 2],
}

impl Texture {
    /// A texture that repeats both ways.
    pub fn new(name: impl Into<String>, image: Image) -> Self {
        Self {
            name: name.into(),
            image,
            wrap: [Wrap::Repeat; 2],
        }
    }
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Wrap {
    /// The edge's own pixels.
    Clamp,
    /// The picture again.
    Repeat,
    /// The picture's mirror image.
    Mirror,
}
