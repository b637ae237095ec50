//! VTX1: an array for each attribute, which display lists index one by one.

use binrw::BinRead;
use levelwright_base::binary::Reader;
use levelwright_scene::glam::Vec4;

use super::{Follow, GraphicsError, Result};
use crate::graphics::gx::{Rgba, rgb565, widen};

/// The GPU's numbers for attributes. Those under `POSITION` are one-byte matrix indices.
pub(super) mod attribute {
    pub const POSITION_MATRIX: u32 = 0;
    pub const POSITION: u32 = 9;
    pub const NORMAL: u32 = 10;
    pub const COLOR_0: u32 = 11;
    pub const COLOR_1: u32 = 12;
    pub const UV_0: u32 = 13;
    pub const UV_7: u32 = 20;
    /// A normal followed by two tangents.
    pub const NORMAL_AND_TANGENTS: u32 = 25;
    pub const END: u32 = 0xFF;
}
use attribute::*;

#[derive(BinRead, Clone, Copy)]
struct Format {
    attribute: u32,
    /// 0 for the attribute's shorter form, such as x and y alone.
    long_form: u32,
    number_type: u32,
    /// An integer stands for itself over 2 to this power.
    shift: u8,
}

/// One attribute's values.
#[derive(Clone, Copy)]
pub(super) struct Array<'a> {
    format: Format,
    data: &'a [u8],
}

/// Every array that the section has.
pub(super) fn read(section: Reader<'_>) -> Result<Vec<Array<'_>>> {
    const MOST_ARRAYS: usize = 13;
    let formats = section.follow(0x08, "the vertex formats")?;
    let mut arrays = Vec::new();
    for index in 0..MOST_ARRAYS {
        let format: Format = formats.get(index * 16)?;
        let slot = match format.attribute {
            END => break,
            POSITION | NORMAL => format.attribute - POSITION,
            NORMAL_AND_TANGENTS => 2,
            COLOR_0..=UV_7 => format.attribute - COLOR_0 + 3,
            other => return Err(GraphicsError::unknown("vertex attribute", other)),
        };
        let data = section
            .follow(0x0C + 4 * slot as usize, "the vertices")?
            .rest();
        arrays.push(Array { format, data });
    }
    Ok(arrays)
}

impl Array<'_> {
    pub(super) fn attribute(&self) -> u32 {
        self.format.attribute
    }

    /// A colour from 0 to 1, or a vector with zeros after its last part.
    pub(super) fn get(&self, index: u16) -> Result<Vec4> {
        let long = self.format.long_form != 0;
        match self.format.attribute {
            COLOR_0 | COLOR_1 => Ok(Vec4::from(self.color(index)?.map(f32::from)) / 255.0),
            POSITION => self.vector(index, 2 + usize::from(long)),
            NORMAL => self.vector(index, if long { 9 } else { 3 }),
            NORMAL_AND_TANGENTS => self.vector(index, 9),
            _ => self.vector(index, 1 + usize::from(long)),
        }
    }

    fn bytes(&self, index: u16, length: usize) -> Result<&[u8]> {
        let (what, index) = ("vertex", usize::from(index));
        let bytes = self.data.get(index * length..(index + 1) * length);
        bytes.ok_or(GraphicsError::Missing { what, index })
    }

    fn vector(&self, index: u16, parts: usize) -> Result<Vec4> {
        let unit = 0.5_f32.powi((self.format.shift & 31).into());
        let (size, unit, number): (_, _, fn(&[u8]) -> f32) = match self.format.number_type {
            0 => (1, unit, |b| b[0].into()),
            1 => (1, unit, |b| b[0].cast_signed().into()),
            2 => (2, unit, |b| u16::from_be_bytes([b[0], b[1]]).into()),
            3 => (2, unit, |b| i16::from_be_bytes([b[0], b[1]]).into()),
            4 => (4, 1.0, |b| f32::from_be_bytes([b[0], b[1], b[2], b[3]])),
            other => return Err(GraphicsError::unknown("type of number", other)),
        };
        let mut vector = [0.0; 4];
        let stored = self.bytes(index, parts * size)?.chunks_exact(size);
        for (part, bytes) in vector.iter_mut().zip(stored.take(3)) {
            *part = number(bytes) * unit;
        }
        Ok(vector.into())
    }

    fn color(&self, index: u16) -> Result<Rgba> {
        let word = |length| -> Result<u32> {
            let bytes = self.bytes(index, length)?.iter();
            Ok(bytes.fold(0, |word, &byte| word << 8 | u32::from(byte)))
        };
        let fields = |word, bits| [3, 2, 1, 0].map(|place| widen(word, place * bits, bits));
        Ok(match self.format.number_type {
            0 => rgb565(word(2)? as u16),
            1 => (word(3)? << 8 | 0xFF).to_be_bytes(),
            2 => (word(4)? | 0xFF).to_be_bytes(),
            3 => fields(word(2)?, 4),
            4 => fields(word(3)?, 6),
            5 => word(4)?.to_be_bytes(),
            other => return Err(GraphicsError::unknown("type of colour", other)),
        })
    }
}
