//! The ways in which WIA and RVZ compress their tables and blocks.

use std::io;

use levelwright_base::binary::Reader;
use levelwright_vfs::{Error, Result};
use lzma_rust2::{Action, DICT_SIZE_MIN, Lzma2Stream, LzmaStream, Status, StreamResult};
use sha1::{Digest, Sha1};

use crate::foreign::decode;

pub(super) const BZIP2: u32 = 2;

#[derive(Clone, Copy)]
pub(super) enum Method {
    None,
    /// Runs of zeros are left out.
    Purge,
    #[cfg(target_family = "wasm")]
    Bzip2,
    Lzma {
        properties: u8,
    },
    Lzma2,
    Zstandard,
}

impl Method {
    pub fn new(wrapper: &str, number: u32, properties: u8) -> Result<Self> {
        Ok(match number {
            0 => Self::None,
            1 => Self::Purge,
            #[cfg(target_family = "wasm")]
            BZIP2 => Self::Bzip2,
            3 => Self::Lzma { properties },
            4 => Self::Lzma2,
            5 => Self::Zstandard,
            _ => {
                return Err(Error::unsupported(format!(
                    "this {wrapper} image is compressed by an unknown method ({number}); convert it to ISO, or to RVZ with Zstandard, with Dolphin (right-click the game, Convert File)"
                )));
            }
        })
    }

    /// What `stored` holds, which is at most `most` bytes.
    pub fn decompress(self, wrapper: &str, stored: Vec<u8>, most: usize) -> Result<Vec<u8>> {
        // Nothing refers to before a block's start, however large a dictionary the header asks for.
        let dictionary = DICT_SIZE_MIN.max(most as u32);
        decode(wrapper, || match self {
            Self::None => Ok(stored),
            Self::Purge => unpurge(&stored, most),
            #[cfg(target_family = "wasm")]
            Self::Bzip2 => unbzip(&stored, most),
            Self::Lzma { properties } => {
                let mut it = LzmaStream::new_with_props(u64::MAX, properties, dictionary, None)?;
                unlzma(&stored, most, |from, to| {
                    it.process(from, to, Action::Finish)
                })
            }
            Self::Lzma2 => {
                let mut it = Lzma2Stream::new(dictionary);
                unlzma(&stored, most, |from, to| {
                    it.process(from, to, Action::Finish)
                })
            }
            Self::Zstandard => unzstd(&stored, most),
        })
    }
}

/// The C library, which is there to write RVZ, takes a fifth less time than `zrip`.
#[cfg(not(target_family = "wasm"))]
fn unzstd(stored: &[u8], most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; most];
    let len = zstd_safe::decompress(bytes.as_mut_slice(), stored)
        .map_err(|code| io::Error::other(zstd_safe::get_error_name(code)))?;
    bytes.truncate(len);
    Ok(bytes)
}

#[cfg(target_family = "wasm")]
fn unzstd(stored: &[u8], most: usize) -> io::Result<Vec<u8>> {
    zrip::decompress_with_limit(stored, most).map_err(io::Error::other)
}

#[cfg(target_family = "wasm")]
fn unbzip(stored: &[u8], most: usize) -> io::Result<Vec<u8>> {
    use io::Read;
    // One byte more, as the checksum is read only with the stream's end.
    let mut stream = bzip2::bufread::BzDecoder::new(stored).take(most as u64 + 1);
    let mut bytes = Vec::with_capacity(most + 1);
    if stream.read_to_end(&mut bytes)? > most {
        return Err(io::Error::other("a block is too long"));
    }
    Ok(bytes)
}

/// Takes `step`s to the end of a stream. The crate's readers would be shorter, but being generic
/// they would be compiled here, for size.
fn unlzma(
    mut stored: &[u8],
    most: usize,
    mut step: impl FnMut(&[u8], &mut [u8]) -> io::Result<StreamResult>,
) -> io::Result<Vec<u8>> {
    let (mut bytes, mut len) = (vec![0; most + 1], 0);
    loop {
        let done = step(stored, &mut bytes[len..])?;
        (stored, len) = (&stored[done.bytes_consumed..], len + done.bytes_produced);
        if done.status == Status::StreamEnd && len <= most {
            bytes.truncate(len);
            return Ok(bytes);
        }
        if done.bytes_consumed + done.bytes_produced == 0 {
            return Err(io::Error::other("a block does not end where it should"));
        }
    }
}

/// `len` bytes, from those parts that are not zeros, each after its place and size, and a hash.
fn unpurge(stored: &[u8], len: usize) -> io::Result<Vec<u8>> {
    let sound = stored.split_last_chunk::<20>();
    let sound = sound.filter(|(parts, hash)| Sha1::digest(parts) == **hash);
    let (parts, _) = sound.ok_or_else(|| io::Error::other("a block fails its checksum"))?;
    let mut parts = Reader::big(parts).named("a part of a block");
    let mut bytes = vec![0; len];
    while !parts.rest().is_empty() {
        let [at, len]: [u32; 2] = parts.read().map_err(io::Error::other)?;
        let part = parts.bytes(len as usize).map_err(io::Error::other)?;
        let place = bytes.get_mut(at as usize..);
        let place = place.and_then(|rest| rest.get_mut(..part.len()));
        place
            .ok_or_else(|| io::Error::other("a block's parts do not fit in it"))?
            .copy_from_slice(part);
    }
    Ok(bytes)
}
