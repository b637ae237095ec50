//! Yaz0 and Yay0, which code the same literals and copies in different orders.

mod encode;

use levelwright_base::binary::Reader;

use crate::{Codec, Error, Result, limits};

const HEADER: usize = 16;
/// The game reads compressed files in blocks of this size.
pub(crate) const PADDING: usize = 32;
/// A copy of 273 bytes takes three bytes and a bit, and nothing gives more for less.
const BEST_RATIO: usize = 91;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Yaz0,
    Yay0,
}

impl Compression {
    pub fn detect(bytes: &[u8]) -> Option<Self> {
        match bytes.first_chunk()? {
            b"Yaz0" => Some(Self::Yaz0),
            b"Yay0" => Some(Self::Yay0),
            _ => None,
        }
    }

    pub fn decompress(self, bytes: &[u8]) -> Result<Vec<u8>> {
        let len = Reader::big(bytes).named("the header").get::<u32>(4)? as usize;
        limits::check(
            "the decompressed size in bytes",
            len as u64,
            limits::FILE_BYTES,
        )?;
        let mut out = Vec::with_capacity(len.min(bytes.len().saturating_mul(BEST_RATIO)));
        let finished = match self {
            Self::Yaz0 => decode_yaz0(bytes, len, &mut out),
            Self::Yay0 => decode_yay0(bytes, len, &mut out),
        };
        match finished {
            Some(()) => Ok(out),
            None => Err(Error::malformed(format!(
                "the {self:?} data is cut off or damaged after {} of {len} bytes",
                out.len()
            ))),
        }
    }

    /// Compresses as Nintendo's tool did, and pads as the game needs.
    pub fn compress(self, bytes: &[u8]) -> Result<Vec<u8>> {
        limits::check(
            "the file's size in bytes",
            bytes.len() as u64,
            limits::FILE_BYTES,
        )?;
        let mut packed = match self {
            Self::Yaz0 => encode::yaz0(bytes),
            Self::Yay0 => encode::yay0(bytes),
        };
        packed.resize(packed.len().next_multiple_of(PADDING), 0);
        Ok(packed)
    }
}

impl Codec for Compression {
    fn name(&self) -> &'static str {
        match self {
            Self::Yaz0 => "Yaz0",
            Self::Yay0 => "Yay0",
        }
    }

    fn pack(&self, content: &[u8]) -> Result<Vec<u8>> {
        self.compress(content)
    }

    fn unpack(&self, stored: &[u8]) -> Result<Vec<u8>> {
        self.decompress(stored)
    }
}

/// One stream: a flag byte, then the eight items that it describes.
fn decode_yaz0(bytes: &[u8], len: usize, out: &mut Vec<u8>) -> Option<()> {
    let mut input = bytes.get(HEADER..)?;
    while out.len() < len {
        let [flags] = take(&mut input)?;
        for bit in (0..8).rev() {
            if out.len() >= len {
                break;
            } else if flags >> bit & 1 == 1 {
                out.push(take::<1>(&mut input)?[0]);
            } else {
                copy(take(&mut input)?, &mut input, len, out)?;
            }
        }
    }
    Some(())
}

/// Three streams: flags, copies, and literals mixed with the lengths of long copies.
fn decode_yay0(bytes: &[u8], len: usize, out: &mut Vec<u8>) -> Option<()> {
    let mut flags = bytes
        .get(HEADER..)?
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1));
    let [copies_at, literals_at]: [u32; 2] = Reader::big(bytes).get(8).ok()?;
    let mut copies = bytes.get(copies_at as usize..)?;
    let mut literals = bytes.get(literals_at as usize..)?;
    while out.len() < len {
        if flags.next()? {
            out.push(take::<1>(&mut literals)?[0]);
        } else {
            copy(take(&mut copies)?, &mut literals, len, out)?;
        }
    }
    Some(())
}

#[inline]
fn take<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    let (taken, rest) = input.split_first_chunk()?;
    *input = rest;
    Some(*taken)
}

/// Repeats earlier output as `code` says, up to `len` bytes in all.
#[inline]
fn copy(code: [u8; 2], long_lengths: &mut &[u8], len: usize, out: &mut Vec<u8>) -> Option<()> {
    let code = usize::from(u16::from_be_bytes(code));
    let count = match code >> 12 {
        0 => usize::from(take::<1>(long_lengths)?[0]) + 18,
        short => short + 2,
    };
    let start = out.len().checked_sub((code & 0xFFF) + 1)?;
    let end = len.min(out.len() + count);
    // Most copies are short, and a fixed number of bytes is quicker to copy than an exact one.
    if let Some(&piece) = out[start..].first_chunk::<16>()
        && (end..=len).contains(&(out.len() + piece.len()))
    {
        out.extend_from_slice(&piece);
        out.truncate(end);
    }
    // A copy may overlap its own output, which then repeats.
    while out.len() < end {
        let available = (out.len() - start).min(end - out.len());
        out.extend_from_within(start..start + available);
    }
    Some(())
}
