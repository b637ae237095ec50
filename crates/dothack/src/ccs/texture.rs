//! Indexed textures and their palettes.

use levelwright_core::Bytes;
use serde::{Deserialize, Serialize};

use super::wire::{Reader, Result, Wire, Writer, is_default};
use super::{CcsError, Id};

/// The first version whose textures and palettes name an upload group.
const GROUP_VERSION: u16 = 0x92;
/// The console draws no texture wider or taller than 2^10.
const MAX_LOG2_SIZE: u8 = 10;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Palette {
    pub name: Id,
    pub group: Id,
    pub flags: u8,
    pub pixel_format: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    pub video_memory: [u16; 2],
    /// RGBA, where an alpha of 128 is opaque.
    pub colors: Vec<[u8; 4]>,
}

impl Wire for Palette {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        Ok(Self {
            name: r.get()?,
            group: r.get_if(r.version >= GROUP_VERSION)?.unwrap_or_default(),
            flags: r.get()?,
            pixel_format: r.get()?,
            padding: r.get()?,
            video_memory: r.get()?,
            colors: r.counted()?,
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.put(&self.name)?;
        w.put_since(GROUP_VERSION, "group", &self.group)?;
        w.put(&(
            [self.flags, self.pixel_format],
            (self.padding, self.video_memory),
        ))?;
        w.counted(&self.colors)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Texture {
    pub name: Id,
    pub palette: Id,
    pub group: Id,
    pub flags: u8,
    pub pixel_format: u8,
    pub alpha_reference: u8,
    pub log2_size: [u8; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub padding: u16,
    /// The full image, then its smaller copies.
    pub levels: Vec<MipLevel>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MipLevel {
    pub video_memory: [u16; 2],
    /// Palette indices, bottom row first.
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

    pub fn size(&self) -> std::result::Result<[u32; 2], TextureError> {
        if self.log2_size.iter().any(|&log2| log2 > MAX_LOG2_SIZE) {
            return Err(TextureError::TooLarge);
        }
        Ok(self.log2_size.map(|log2| 1 << log2))
    }

    /// The full image's palette indices, bottom row first.
    pub fn indices(&self) -> std::result::Result<Vec<u8>, TextureError> {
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
    pub fn decode(&self, palette: &Palette) -> std::result::Result<Vec<u8>, TextureError> {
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

impl Wire for Texture {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let (name, palette) = r.get()?;
        let group = r.get_if(r.version >= GROUP_VERSION)?.unwrap_or_default();
        let [flags, pixel_format, extra_levels, alpha_reference] = r.get()?;
        let (log2_size, padding) = r.get()?;
        let levels = r.list(u32::from(extra_levels) + 1)?;
        Ok(Self {
            name,
            palette,
            group,
            flags,
            pixel_format,
            alpha_reference,
            log2_size,
            padding,
            levels,
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        let extra_levels = self
            .levels
            .len()
            .checked_sub(1)
            .ok_or_else(|| CcsError::invalid("`levels` is empty"))?;
        w.put(&self.name)?;
        w.put(&self.palette)?;
        w.put_since(GROUP_VERSION, "group", &self.group)?;
        w.put(&[self.flags, self.pixel_format])?;
        w.count::<u8>(extra_levels)?;
        w.put(&(self.alpha_reference, (self.log2_size, self.padding)))?;
        w.list(&self.levels)
    }
}

impl Wire for MipLevel {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let (video_memory, words) = r.get()?;
        Ok(Self {
            video_memory,
            pixels: r.words(words)?.into(),
        })
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.put(&self.video_memory)?;
        w.sized(0, |w| w.words("pixels", &self.pixels))
    }
}
