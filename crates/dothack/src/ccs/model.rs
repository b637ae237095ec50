//! Models: triangle strips in fixed point.

use std::io::{Read, Seek, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian, binrw};
use levelwright_base::binary::{list, numbers, write_numbers};
use levelwright_core::Bytes;
use serde::{Deserialize, Serialize};

use super::kinds::kinds;
use super::wire::{Context, count, exactly, is_default, refused};
use super::{Id, LATE_VERSION};

/// A normal of length 64, then the strip flag.
pub(crate) type NormalWord = [i8; 4];

#[binrw]
#[brw(import_raw(cx: &Context))]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Model {
    #[brw(args_raw = cx)]
    pub name: Id,
    /// A coordinate is its stored value times this, over 4096.
    pub scale: f32,
    /// Says which kind the parts are and which arrays they store.
    pub model_type: u16,
    #[bw(try_calc = count(parts.len()))]
    part_count: u16,
    /// The low two bits are the blend mode.
    pub flags: u16,
    #[br(parse_with = numbers(unknown_len(cx.version)), map = Bytes)]
    #[bw(write_with = exactly(unknown_len(cx.version) as usize, "unknown_0e"))]
    pub unknown_0e: Bytes,
    #[br(parse_with = list(part_count.into()), args(cx, Layout::new(model_type, cx.version)))]
    #[bw(args(cx, Layout::new(*model_type, cx.version)))]
    pub parts: Vec<Part>,
}

kinds! {
    Part {
        Rigid(Rigid),
        Bone(Bone),
        Skin(Skin),
        Shadow(Shadow),
    }
}

#[binrw]
#[brw(import(cx: &Context, layout: Layout))]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rigid {
    #[brw(args_raw = cx)]
    pub name: Id,
    #[brw(args_raw = cx)]
    pub material: Id,
    #[bw(try_calc = count(positions.len()))]
    vertices: u32,
    #[br(parse_with = numbers(vertices))]
    #[bw(write_with = write_numbers)]
    pub positions: Vec<[i16; 3]>,
    #[brw(if(positions.len() % 2 == 1))]
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    #[br(parse_with = numbers(layout.stored(Layout::NO_NORMALS, vertices)))]
    #[bw(write_with = exactly(layout.stored(Layout::NO_NORMALS, vertices) as usize, "normals"))]
    pub normals: Vec<NormalWord>,
    /// RGBA, where 128 is full strength.
    #[br(parse_with = numbers(layout.stored(Layout::NO_COLORS, vertices)))]
    #[bw(write_with = exactly(layout.stored(Layout::NO_COLORS, vertices) as usize, "colors"))]
    pub colors: Vec<[u8; 4]>,
    /// In 256ths of a repeat, from the first stored row.
    #[br(parse_with = numbers(layout.stored(Layout::NO_UVS, vertices)))]
    #[bw(write_with = exactly(layout.stored(Layout::NO_UVS, vertices) as usize, "uvs"))]
    pub uvs: Vec<[u16; 2]>,
}

/// A part that one node of the clump carries.
#[binrw]
#[brw(import_raw(cx: &Context))]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bone {
    #[brw(args_raw = cx)]
    pub material: Id,
    #[bw(try_calc = count(positions.len()))]
    vertices: u32,
    #[bw(calc = 0)]
    _influences: u32,
    pub slot: u32,
    #[br(parse_with = numbers(vertices))]
    #[bw(write_with = write_numbers)]
    pub positions: Vec<[i16; 3]>,
    #[brw(if(positions.len() % 2 == 1))]
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    #[br(parse_with = numbers(vertices))]
    #[bw(write_with = exactly(positions.len(), "normals"))]
    pub normals: Vec<NormalWord>,
    #[br(parse_with = numbers(vertices))]
    #[bw(write_with = exactly(positions.len(), "uvs"))]
    pub uvs: Vec<[u16; 2]>,
}

/// A part whose vertices are blends of points that several nodes carry.
#[binrw]
#[brw(import_raw(cx: &Context))]
#[bw(assert(!influences.is_empty(), "a skin has no `influences`"))]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Skin {
    #[brw(args_raw = cx)]
    pub material: Id,
    #[bw(try_calc = count(uvs.len()))]
    vertices: u32,
    #[bw(try_calc = count(influences.len()))]
    influence_count: u32,
    #[br(parse_with = list(influence_count))]
    pub influences: Vec<Influence>,
    /// One for each influence.
    #[br(parse_with = numbers(influence_count))]
    #[bw(write_with = exactly(influences.len(), "normals"))]
    pub normals: Vec<NormalWord>,
    /// One for each vertex.
    #[br(parse_with = numbers(vertices))]
    #[bw(write_with = write_numbers)]
    pub uvs: Vec<[u16; 2]>,
}

#[binrw]
#[bw(assert(
    *slot < 64 && *weight < 512,
    "an influence's `slot` is at most 63, and its `weight` at most 511"
))]
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Influence {
    pub position: [i16; 3],
    #[bw(calc = u16::from(*slot) << 10 | u16::from(*ends_vertex) << 9 | *weight)]
    packed: u16,
    #[br(calc = (packed >> 10) as u8)]
    #[bw(ignore)]
    pub slot: u8,
    /// In 256ths.
    #[br(calc = packed & 0x1ff)]
    #[bw(ignore)]
    pub weight: u16,
    #[br(calc = packed & 0x200 != 0)]
    #[bw(ignore)]
    pub ends_vertex: bool,
}

/// The volume that casts a shadow. It is never seen itself.
#[binrw]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shadow {
    #[bw(try_calc = count(positions.len()))]
    vertices: u32,
    #[bw(try_calc = if vertices == 0 { Ok(*unused_count) } else { count(indices.len()) })]
    index_count: u32,
    #[br(parse_with = numbers(vertices))]
    #[bw(write_with = write_numbers)]
    pub positions: Vec<[i16; 3]>,
    #[brw(if(positions.len() % 2 == 1))]
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    #[br(parse_with = numbers(if vertices == 0 { 0 } else { index_count }))]
    #[bw(write_with = exactly(if vertices == 0 { 0 } else { indices.len() }, "indices"))]
    pub indices: Vec<i32>,
    /// The index count of a part with no positions, which stores no indices whatever it says.
    #[br(calc = if vertices == 0 { index_count } else { 0 })]
    #[bw(ignore)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub unused_count: u32,
}

/// A model's type, as its file's version has the game read it.
#[derive(Clone, Copy)]
pub(crate) struct Layout(u16);

impl Layout {
    pub const MORPH_TARGET: u16 = 0x600;
    const NO_NORMALS: u16 = 0x40;
    const NO_COLORS: u16 = 0x200;
    const NO_UVS: u16 = 0x400;

    fn new(model_type: u16, version: u16) -> Self {
        Self(if version < 0x100 {
            model_type & 0xff
        } else {
            model_type
        })
    }

    pub fn is_lit(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn is_skinned(self) -> bool {
        self.0 & 4 != 0
    }

    pub fn is_shadow(self) -> bool {
        self.0 & 0xc == 8
    }

    pub fn is_morph_target(self) -> bool {
        self.0 & Self::MORPH_TARGET == Self::MORPH_TARGET
    }

    /// How many entries a rigid part stores in the array that the flag `absent` leaves out.
    fn stored(self, absent: u16, vertices: u32) -> u32 {
        if self.0 & absent == 0 { vertices } else { 0 }
    }
}

fn unknown_len(version: u16) -> u32 {
    if version >= LATE_VERSION { 14 } else { 6 }
}

impl Model {
    pub fn layout(&self, version: u16) -> Layout {
        Layout::new(self.model_type, version)
    }

    /// A stored position in game units.
    pub fn point(&self, stored: [i16; 3]) -> [f32; 3] {
        stored.map(|value| f32::from(value) * self.scale / 4096.0)
    }
}

impl BinRead for Part {
    type Args<'a> = (&'a Context, Layout);

    fn read_options<R: Read + Seek>(
        input: &mut R,
        _: Endian,
        (cx, layout): Self::Args<'_>,
    ) -> BinResult<Self> {
        if layout.is_shadow() {
            return Shadow::read_le(input).map(Self::Shadow);
        }
        if !layout.is_skinned() {
            return Rigid::read_le_args(input, (cx, layout)).map(Self::Rigid);
        }
        let [_material, _vertices, influences] = <[u32; 3]>::read_le(input)?;
        input.seek_relative(-12)?;
        match influences {
            0 => Bone::read_le_args(input, cx).map(Self::Bone),
            _ => Skin::read_le_args(input, cx).map(Self::Skin),
        }
    }
}

impl BinWrite for Part {
    type Args<'a> = (&'a Context, Layout);

    fn write_options<W: Write + Seek>(
        &self,
        out: &mut W,
        _: Endian,
        (cx, layout): Self::Args<'_>,
    ) -> BinResult<()> {
        match self {
            Self::Shadow(part) if layout.is_shadow() => part.write_le(out),
            Self::Rigid(part) if !layout.is_shadow() && !layout.is_skinned() => {
                part.write_le_args(out, (cx, layout))
            }
            Self::Bone(part) if layout.is_skinned() => part.write_le_args(out, cx),
            Self::Skin(part) if layout.is_skinned() => part.write_le_args(out, cx),
            _ => Err(refused("a part is not of the kind that `model_type` says")),
        }
    }
}

impl Part {
    pub fn material(&self) -> Option<&Id> {
        match self {
            Self::Rigid(Rigid { material, .. })
            | Self::Bone(Bone { material, .. })
            | Self::Skin(Skin { material, .. }) => Some(material),
            Self::Shadow(_) => None,
        }
    }

    pub fn vertex_count(&self) -> usize {
        match self {
            Self::Rigid(Rigid { positions, .. })
            | Self::Bone(Bone { positions, .. })
            | Self::Shadow(Shadow { positions, .. }) => positions.len(),
            Self::Skin(skin) => skin.uvs.len(),
        }
    }

    pub fn triangles(&self, version: u16) -> Vec<[u32; 3]> {
        match self {
            Self::Rigid(Rigid { normals, .. }) | Self::Bone(Bone { normals, .. }) => {
                strip_triangles(normals.iter().map(|normal| normal[3]), version)
            }
            Self::Skin(skin) => {
                strip_triangles(skin.vertices().map(|(_, normals)| normals[0][3]), version)
            }
            Self::Shadow(shadow) => shadow
                .indices
                .as_chunks()
                .0
                .iter()
                .map(|corners| corners.map(i32::cast_unsigned))
                .collect(),
        }
    }
}

/// A flag of zero closes a triangle with the two vertices before it; others start a new strip.
fn strip_triangles(flags: impl Iterator<Item = i8>, version: u16) -> Vec<[u32; 3]> {
    let mut triangles = Vec::new();
    let mut swapped = true;
    for (vertex, flag) in (0u32..).zip(flags) {
        if flag != 0 {
            swapped = version < LATE_VERSION || flag != 1;
        } else if let Some(first) = vertex.checked_sub(2) {
            triangles.push(if swapped {
                [first + 1, first, vertex]
            } else {
                [first, first + 1, vertex]
            });
            swapped = !swapped;
        }
    }
    triangles
}

impl Skin {
    /// Each vertex's influences, and their normals. Neither is empty.
    pub fn vertices(&self) -> impl Iterator<Item = (&[Influence], &[NormalWord])> {
        let mut normals = &self.normals[..];
        let groups = self
            .influences
            .split_inclusive(|influence| influence.ends_vertex);
        groups
            .take(self.uvs.len())
            .map_while(move |group| Some((group, normals.split_off(..group.len())?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_strip_starts_its_winding_afresh() {
        let triangles = strip_triangles([1, 1, 0, 0, 0, 1, 1, 0].into_iter(), 0x100);
        assert_eq!(triangles, [[1, 0, 2], [1, 2, 3], [3, 2, 4], [6, 5, 7]]);
    }

    #[test]
    fn a_strip_that_was_never_opened_names_no_vertex_before_the_first() {
        assert_eq!(strip_triangles([0, 0, 0].into_iter(), 0x100), [[1, 0, 2]]);
    }
}
