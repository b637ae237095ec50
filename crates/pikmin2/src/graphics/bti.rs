//! BTI: a texture, as a file of its own or inside a model.

use std::io::Cursor;

use binrw::{BinRead, BinWrite};
use levelwright_base::binary::Reader;
use levelwright_scene::{Texture, Wrap};
use serde::{Deserialize, Serialize};

use super::GraphicsError;
use super::gx::{self, PixelFormat};

/// Offsets count from the start of this header.
#[derive(
    BinRead, BinWrite, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize,
)]
#[brw(big)]
pub(super) struct Header {
    pub format: u8,
    pub alpha: u8,
    pub size: [u16; 2],
    pub wrap: [u8; 2],
    pub has_palette: u8,
    pub palette_format: u8,
    pub palette_count: u16,
    pub palette_offset: u32,
    pub lod_flags: [u8; 4],
    pub filters: [u8; 2],
    pub lod_range: [i8; 2],
    pub levels: u8,
    pub unknown_19: u8,
    pub lod_bias: i16,
    pub pixel_offset: u32,
}

impl Header {
    pub const LENGTH: usize = 32;

    pub fn read(bytes: &[u8]) -> Result<Self, GraphicsError> {
        Ok(Reader::big(bytes).named("the texture's header").read()?)
    }

    /// Whether every field holds a value that the console has a meaning for.
    pub fn is_plausible(self) -> bool {
        PixelFormat::from_code(self.format).is_ok()
            && self.size.iter().all(|side| (1..=1024).contains(side))
            && self.wrap.iter().all(|&mode| mode <= 2)
            && self.filters.iter().all(|&filter| filter <= 5)
            && self.palette_format <= 2
            && self.levels <= 11
            && self.pixel_offset as usize >= Self::LENGTH
            && self.pixel_offset.is_multiple_of(32)
    }

    /// Whether a file of `len` bytes is about as long as these pixels, at 4 to 32 bits each.
    pub fn fills(self, len: u64) -> bool {
        let [width, height] = self.size.map(u64::from);
        let start = u64::from(self.pixel_offset);
        let with_mips = 6 * width.next_multiple_of(8) * height.next_multiple_of(8);
        let most = start + with_mips + 2 * u64::from(self.palette_count);
        (start + width * height / 2..=most).contains(&len)
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        self.write(&mut bytes)
            .expect("writing to memory cannot fail");
        bytes.into_inner()
    }
}

/// Decodes the largest level of the texture whose header starts `bytes`.
pub(crate) fn read_texture(name: &str, bytes: &[u8]) -> Result<Texture, GraphicsError> {
    let header = Header::read(bytes)?;
    let format = PixelFormat::from_code(header.format)?;
    let file = Reader::big(bytes);
    let palette = if format.has_palette() {
        let mut entries = file
            .named("the texture's palette")
            .at(header.palette_offset as usize);
        gx::palette(
            header.palette_format,
            entries.bytes(2 * usize::from(header.palette_count))?,
        )?
    } else {
        Vec::new()
    };
    // `JUTTexture::storeTIMG` takes 0 to mean "right after the header".
    let pixels = file
        .named("the texture's pixels")
        .at(match header.pixel_offset {
            0 => Header::LENGTH,
            offset => offset as usize,
        });
    let mut texture = Texture::new(name, format.decode(header.size, pixels, &palette)?);
    texture.wrap = header.wrap.map(|mode| match mode {
        0 => Wrap::Clamp,
        2 => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    Ok(texture)
}
