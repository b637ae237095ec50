//! Discs that are stored as blocks of one size.

use std::sync::{Mutex, PoisonError};

use levelwright_base::binary::Reader;
use levelwright_vfs::{Blob, ReadAt, Result};

/// Fills `buffer` from `offset` by calling `read` with a block's index, an offset in that block,
/// and the part of the buffer that it fills.
pub(super) fn read_blocks(
    mut offset: u64,
    mut buffer: &mut [u8],
    block: u64,
    mut read: impl FnMut(u64, u64, &mut [u8]) -> Result<()>,
) -> Result<()> {
    while !buffer.is_empty() {
        let count = (block - offset % block).min(buffer.len() as u64);
        let (part, rest) = buffer.split_at_mut(count as usize);
        read(offset / block, offset % block, part)?;
        (offset, buffer) = (offset + count, rest);
    }
    Ok(())
}

/// A disc of `len` bytes, whose blocks `unpack` gives by index as they are needed.
pub(super) fn unpacked(
    len: u64,
    block: u64,
    unpack: impl Fn(u64) -> Result<Vec<u8>> + Send + Sync + 'static,
) -> Blob {
    let blocks = Blocks {
        block,
        unpack,
        latest: Mutex::new((None, Vec::new())),
    };
    Blob::new(blocks, len)
}

struct Blocks<F> {
    block: u64,
    unpack: F,
    /// A block and its index: a file's head is often read just before the rest of it.
    latest: Mutex<(Option<u64>, Vec<u8>)>,
}

impl<F: Fn(u64) -> Result<Vec<u8>> + Send + Sync> ReadAt for Blocks<F> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        read_blocks(offset, buffer, self.block, |index, within, part| {
            if latest.0 != Some(index) {
                *latest = (Some(index), (self.unpack)(index)?);
            }
            let block = Reader::big(&latest.1).named("part of a block");
            part.copy_from_slice(block.at(within as usize).bytes(part.len())?);
            Ok(())
        })
    }
}
