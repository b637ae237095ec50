//! Discs that are stored as blocks of one size.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use levelwright_vfs::{Blob, ReadAt, Result};

use crate::damage::damaged;

/// The largest block that an image may have.
pub(super) const BLOCK_BYTES: u64 = 64 << 20;
/// How many blocks of an image are kept, unless they would take more than one of the largest.
const KEPT_BLOCKS: u64 = 32;
const PAGE: u64 = 64 << 10;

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

/// `len` bytes of a `wrapper` file, whose blocks `unpack` gives by index as they are needed.
pub(super) fn unpacked(
    wrapper: &'static str,
    len: u64,
    block: u64,
    unpack: impl Fn(u64) -> Result<Vec<u8>> + Send + Sync + 'static,
) -> Blob {
    let blocks = Blocks {
        wrapper,
        block,
        unpack,
        kept: Mutex::default(),
    };
    Blob::new(blocks, len)
}

/// `file`, read a page at a time, for a `wrapper` whose decoder asks for a sector or less. Each
/// read of the file itself is a call to the system or to the browser.
pub(super) fn paged(wrapper: &'static str, file: &Blob) -> Blob {
    let file = file.clone();
    unpacked(wrapper, file.len(), PAGE, move |index| {
        file.clip(index * PAGE..(index + 1) * PAGE).to_vec()
    })
}

struct Blocks<F> {
    wrapper: &'static str,
    block: u64,
    unpack: F,
    /// Blocks with their indices, the latest first. Files that are read together lie together.
    kept: Mutex<VecDeque<(u64, Vec<u8>)>>,
}

impl<F: Fn(u64) -> Result<Vec<u8>> + Send + Sync> ReadAt for Blocks<F> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let most = (BLOCK_BYTES / self.block).clamp(1, KEPT_BLOCKS) as usize;
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        read_blocks(offset, buffer, self.block, |index, within, part| {
            let known = kept.iter().position(|(it, _)| *it == index);
            let block = match known.and_then(|position| kept.remove(position)) {
                Some((_, block)) => block,
                None => {
                    kept.truncate(most - 1);
                    (self.unpack)(index)?
                }
            };
            let bytes = block.get(within as usize..within as usize + part.len());
            let too_short = || damaged(self.wrapper, format_args!("block {index} is too short"));
            part.copy_from_slice(bytes.ok_or_else(too_short)?);
            kept.push_front((index, block));
            Ok(())
        })
    }
}
