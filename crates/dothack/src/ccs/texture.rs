//! Indexed textures and their palettes.

use binrw::binrw;
use levelwright_base::binary::{list, numbers, write_numbers};
use levelwright_core::Bytes;
use serde::{Deserialize, Serialize};

use super::Id;
use super::wire::{Context, count, is_default};

/// The first version whose textures and palettes name an upload group.
const GROUP_VERSION: u16 = 0x92;
/// The console draws no texture wider or taller than 2^10.
const MAX_LOG2_SIZE: u8 = 10;

#[binrw]
#[brw(import_raw(cx: &Context))]
#[bw(assert(
    cx.version >= GROUP_VERSION || group.is_none(),
    "`group` must be null before version {:#x}", GROUP_VERSION
))]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Palette {
    #[brw(args_raw = cx)]
    pub name: Id,
    #[brw(if(cx.version >= GROUP_VERSION), args_raw = cx)]
    pub group: Id,
    pub flags: u8,
    pub pixel_format: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    pub video_memory: [u16; 2],
    #[bw(try_calc = count(colors.len()))]
    color_count: u32,
    /// RGBA, where an alpha of 128 is opaque.
    #[br(parse_with = numbers(color_count))]
    #[bw(write_with = write_numbers)]
    pub colors: Vec<[u8; 4]>,
}

#[binrw]
#[brw(import_raw(cx: &Context))]
#[bw(assert(
    cx.version >= GROUP_VERSION || group.is_none(),
    "`group` must be null before version {:#x}", GROUP_VERSION
))]
#[bw(assert(!levels.is_empty(), "`levels` is empty"))]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Texture {
    #[brw(args_raw = cx)]
    pub name: Id,
    #[brw(args_raw = cx)]
    pub palette: Id,
    #[brw(if(cx.version >= GROUP_VERSION), args_raw = cx)]
    pub group: Id,
    pub flags: u8,
    pub pixel_format: u8,
    #[bw(try_calc = count(levels.len() - 1))]
    extra_levels: u8,
    pub alpha_reference: u8,
    pub log2_size: [u8; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    /// The full image, then its smaller copies.
    #[br(parse_with = list(u32::from(extra_levels) + 1))]
    pub levels: Vec<MipLevel>,
}

#[binrw]
#[bw(assert(pixels.len() % 4 == 0, "`pixels` must be a whole number of 4-byte words"))]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MipLevel {
    pub video_memory: [u16; 2],
    #[bw(try_calc = count(pixels.len() / 4))]
    words: u32,
    /// Palette indices, bottom row first.
    #[br(parse_with = numbers(words), map = |words: Vec<[u8; 4]>| words.into_flattened().into())]
    #[bw(write_with = write_numbers)]
    pub pixels: Bytes,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum TextureError {
    #[error("pixel format {0:#x} is neither 8-bit (0x13) nor 4-bit (0x14)")]
    Format(u8),
    #[error("it is more than 1024 pixels across")]
    TooLarge,
    #[error("it stores fewer pixels than its size needs")]
    TooFewPixels,
}

impl Texture {
    pub const INDEXED_8: u8 = 0x13;
    pub const INDEXED_4: u8 = 0x14;
    pub const TRANSLUCENT: u8 = 0x08;
    pub const CLAMPED: u8 = 0x10;

    pub fn size(&self) -> Result<[u32; 2], TextureError> {
        if self.log2_size.iter().any(|&log2| log2 > MAX_LOG2_SIZE) {
            return Err(TextureError::TooLarge);
        }
        Ok(self.log2_size.map(|log2| 1 << log2))
    }

    /// The full image's palette indices, bottom row first.
    pub fn indices(&self) -> Result<Vec<u8>, TextureError> {
        let [width, height] = self.size()?.map(|side| side as usize);
        let stored = self
            .levels
            .first()
            .map_or(&[][..], |level| &level.pixels[..]);
        let mut indices: Vec<u8> = match self.pixel_format {
            Self::INDEXED_8 => stored.to_vec(),
            Self::INDEXED_4 => stored
                .iter()
                .flat_map(|pair| [pair & 15, pair >> 4])
                .collect(),
            other => return Err(TextureError::Format(other)),
        };
        if indices.len() < width * height {
            return Err(TextureError::TooFewPixels);
        }
        indices.truncate(width * height);
        Ok(indices)
    }

    /// The full image as RGBA, top row first. An index past the palette's end is transparent.
    pub fn decode(&self, palette: &Palette) -> Result<Vec<u8>, TextureError> {
        let ([width, _], indices) = (self.size()?, self.indices()?);
        let rows = indices.chunks(width as usize);
        let color = |&index: &u8| {
            let [red, green, blue, alpha] = palette
                .colors
                .get(usize::from(index))
                .copied()
                .unwrap_or_default();
            [red, green, blue, alpha.saturating_mul(2)]
        };
        Ok(rows.rev().flatten().flat_map(color).collect())
    }
}
