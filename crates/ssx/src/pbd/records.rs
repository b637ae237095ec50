//! The PBD's records of fixed size, field for field as stored. One unit is a centimetre, Z is up.

use binrw::binrw;
use levelwright_base::binary::array;
use serde::{Deserialize, Serialize};

use crate::bounds::Bounds;

/// Row vectors with the translation last: the memory order of a glTF matrix.
pub(crate) type Matrix = [[f32; 4]; 4];

/// The index that names nothing.
pub(crate) const NONE: i32 = -1;

/// A bicubic piece of terrain, both drawn and ridden on.
#[binrw]
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    /// x, y, width and height, as fractions of the lightmap page.
    pub lightmap_tile: [f32; 4],
    /// In the order of [`PatchShape::corners`]; only x and y count.
    #[br(parse_with = array)]
    pub uvs: [[f32; 4]; 4],
    pub shape: PatchShape,
    pub surface: u32,
    /// Four 3-bit tags that say what the next four ids are.
    pub id_kinds: u16,
    pub flags: u16,
    pub texture: i16,
    pub lightmap: i16,
    pub unused_ids: [i16; 2],
    pub leftovers: [u32; 2],
}

impl Patch {
    pub const SHOW_OFF_ONLY: u16 = 0x8000;
    /// A texture, then a lightmap.
    pub const USUAL_ID_KINDS: u16 = 0x29;
}

#[binrw]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PatchShape {
    /// Entry `15 - 4i - j` multiplies `u^i v^j`.
    #[br(parse_with = array)]
    pub coefficients: [[f32; 4]; 16],
    pub bounds: Bounds,
    /// P(0,0), P(1,0), P(0,1), P(1,1).
    #[br(parse_with = array)]
    pub corners: [[f32; 4]; 4],
}

/// A model placed in the world.
#[binrw]
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    #[br(parse_with = array)]
    pub matrix: Matrix,
    /// Column k is the direction to light k, in the model's space.
    #[br(parse_with = array)]
    pub light_matrix: Matrix,
    /// Three lights, then the ambient colour. 128 is full strength.
    #[br(parse_with = array)]
    pub light_colours: [[f32; 4]; 4],
    pub model: i32,
    pub previous: i32,
    pub next: i32,
    pub bounds: Bounds,
    pub unknown_e4: [u32; 3],
    pub material_block: i32,
    pub unknown_f4: [u32; 3],
}

#[binrw]
#[derive(Clone, Debug)]
pub(crate) struct ParticleInstance {
    #[br(parse_with = array)]
    pub matrix: Matrix,
    pub model: i32,
    pub bounds: Bounds,
    pub unknown_5c: [u32; 5],
}

#[binrw]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Material {
    pub texture: i16,
    pub unused_texture: i16,
    pub unknown_04: i32,
    pub unused_colour_08: [f32; 4],
    pub unknown_18: u32,
    pub unknown_1c: f32,
    pub unused_colour_20: [f32; 3],
    pub unknown_2c: [u32; 5],
    pub flags: u32,
    pub flipbook: i16,
    pub unknown_46: i16,
}

impl Material {
    pub const DRAWN_LATE: u32 = 0x2_0000;
    pub const ALPHA: u32 = 0x4_0000;
}

impl Default for Material {
    fn default() -> Self {
        Self {
            texture: -1,
            unused_texture: -1,
            unknown_04: NONE,
            unused_colour_08: [1.0; 4],
            unknown_18: 0,
            unknown_1c: 0.0,
            unused_colour_20: [1.0; 3],
            unknown_2c: [0; 5],
            flags: 0x1_5008,
            flipbook: -1,
            unknown_46: -1,
        }
    }
}

/// Lights the riders and draws a glow. The light on terrain and props is baked.
#[binrw]
#[derive(Clone, Debug, Default)]
pub(crate) struct Light {
    pub kind: u32,
    pub glow_size: u32,
    pub glow_brightness: f32,
    pub unknown_0c: u32,
    pub colour: [f32; 3],
    pub direction: [f32; 3],
    pub position: [f32; 3],
    /// How far the light reaches.
    pub bounds: Bounds,
    pub unknown_4c: f32,
    pub unknown_50: u32,
    pub unknown_54: f32,
    pub unknown_58: u32,
}

/// A rail: a chain of segments.
#[binrw]
#[derive(Clone, Debug)]
pub(crate) struct Spline {
    pub bounds: Bounds,
    pub unknown_18: u32,
    pub segment_count: u32,
    pub first_segment: i32,
    pub unknown_24: i32,
}

#[binrw]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Segment {
    /// A cubic in t, highest power first.
    pub coefficients: [[f32; 4]; 4],
    /// A cubic, highest power first, from metres along the segment to t.
    pub distance_to_t: [f32; 4],
    pub previous: i32,
    pub next: i32,
    pub spline: i32,
    pub bounds: Bounds,
    pub length: f32,
    /// The summed length of the spline's earlier segments.
    pub start_distance: f32,
    pub leftover: u32,
}

impl Segment {
    /// What retail files hold in [`Segment::leftover`].
    pub const USUAL_LEFTOVER: u32 = 0x0041_CA8F;
}

const _: () = {
    assert!(size_of::<Patch>() == 448 && size_of::<Instance>() == 256);
    assert!(size_of::<ParticleInstance>() == 112 && size_of::<Material>() == 72);
    assert!(size_of::<Light>() == 92 && size_of::<Spline>() == 40 && size_of::<Segment>() == 128);
};
