//! RefPack, the compression of every member of a course's archive.

use levelwright_vfs::{self as vfs, Blob, Codec, Container, ContainerFormat, Place, path};
use refpack::CompressionOptions;
use refpack::format::SimEA;

use crate::error::{Error, Result, limit};

/// Fifty times the largest course.
const MAX_SIZE: usize = 256 << 20;
/// The longest header: two bytes and two sizes of four.
pub(crate) const HEADER_SIZE: u64 = 10;

/// How many bytes follow a command's first, by its top three bits.
const OPERANDS: [usize; 8] = [1, 1, 1, 1, 2, 2, 3, 0];

/// The unpacked size and the commands, if the bytes begin as a RefPack stream does.
pub(crate) fn header(stream: &[u8]) -> Option<(usize, &[u8])> {
    let [flags @ (0x10 | 0x11 | 0x90 | 0x91), 0xFB, rest @ ..] = stream else {
        return None;
    };
    let width = if flags & 0x80 == 0 { 3 } else { 4 };
    // With bit 0, the packed size comes first.
    let (size, commands) = rest
        .get(usize::from(flags & 1) * width..)?
        .split_at_checked(width)?;
    Some((big_endian(size), commands))
}

pub(crate) fn big_endian(bytes: &[u8]) -> usize {
    bytes
        .iter()
        .fold(0, |value, &byte| value << 8 | usize::from(byte))
}

/// Unlike the decoder of the crate that packs for us, this stops at the size in the header.
pub(crate) fn unpack(stream: &[u8]) -> Result<Vec<u8>> {
    let (size, mut input) = header(stream).ok_or(Error::NotThisFormat("RefPack data"))?;
    limit("the unpacked size", size, MAX_SIZE)?;
    let damaged = |how: &str| Error::damaged(format!("the RefPack data {how}"));
    let mut take = |count| {
        input
            .split_off(..count)
            .ok_or_else(|| damaged("is cut off"))
    };
    let mut out = Vec::with_capacity(size.min(stream.len().saturating_mul(8)));
    loop {
        let a = usize::from(take(1)?[0]);
        let operands = take(OPERANDS[a >> 5])?;
        let [b, c, d] = [0, 1, 2].map(|index| operands.get(index).copied().map_or(0, usize::from));
        let (literals, length, distance) = match a {
            0x00..=0x7F => (a & 3, (a >> 2 & 7) + 3, ((a & 0x60) << 3) + b + 1),
            0x80..=0xBF => (b >> 6, (a & 0x3F) + 4, ((b & 0x3F) << 8) + c + 1),
            0xC0..=0xDF => (
                a & 3,
                ((a & 0x0C) << 6) + d + 5,
                ((a & 0x10) << 12) + (b << 8) + c + 1,
            ),
            0xE0..=0xFB => (4 * (a & 0x1F) + 4, 0, 0),
            _ => (a & 3, 0, 0),
        };
        if out.len() + literals + length > size {
            return Err(damaged("is longer than its header says"));
        }
        out.extend_from_slice(take(literals)?);
        let start = out
            .len()
            .checked_sub(distance)
            .ok_or_else(|| damaged("copies from before its start"))?;
        let end = out.len() + length;
        // A match may overlap what it writes, so it is copied in pieces that already exist.
        while out.len() < end {
            out.extend_from_within(start..start + (out.len() - start).min(end - out.len()));
        }
        if a >= 0xFC {
            return if out.len() == size {
                Ok(out)
            } else {
                Err(damaged("is shorter than its header says"))
            };
        }
    }
}

pub(crate) fn pack(bytes: &[u8]) -> Result<Vec<u8>> {
    if bytes.is_empty() {
        return Ok(vec![0x10, 0xFB, 0, 0, 0, 0xFC]);
    }
    refpack::easy_compress::<SimEA>(bytes, CompressionOptions::Fast)
        .map_err(|error| Error::refused(format!("it cannot be packed: {error}")))
}

/// A member that another tool has taken out of its archive and left packed.
pub(crate) struct RefPack;

impl ContainerFormat for RefPack {
    /// Two bytes are a weak signature, so only a stream that unpacks counts.
    fn open(&self, file: &Blob, place: Place<'_>) -> vfs::Result<Option<Box<dyn Container>>> {
        if file.len() > MAX_SIZE as u64 || header(&file.head(HEADER_SIZE)?).is_none() {
            return Ok(None);
        }
        let content = unpack(&file.to_vec()?).ok();
        Ok(content.map(|content| Self.wrapping(path::name(place.path), content)))
    }
}

impl Codec for RefPack {
    fn name(&self) -> &'static str {
        "RefPack"
    }

    fn pack(&self, content: &[u8]) -> vfs::Result<Vec<u8>> {
        pack(content).map_err(vfs::Error::malformed)
    }

    fn unpack(&self, stored: &[u8]) -> vfs::Result<Vec<u8>> {
        unpack(stored).map_err(vfs::Error::malformed)
    }
}
