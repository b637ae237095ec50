//! RVZ as Dolphin writes it by default: one run of small blocks, each compressed with Zstandard.
//!
//! The layout is described in Dolphin's `docs/WiaAndRvz.md`, which calls a block a group.

use levelwright_vfs::bytes::Fields;
use levelwright_vfs::{Blob, Result};
use nod::util::lfg::{LaggedFibonacci, SEED_SIZE_BYTES};

use crate::blocks;
use crate::damage::{damaged, extent};

const HEADER: u64 = 0x11C;
/// Where the header has the disc's first bytes, which the first block need not hold.
const DISC_HEAD: std::ops::Range<usize> = 0x58..0xD8;
const ZSTANDARD: u32 = 5;
/// With larger blocks there is little to gain, and `nod`'s cache serves better.
const BLOCK_BYTES: u64 = 512 << 10;
const SECTOR: u64 = 0x8000;
const RUN_ENTRY: usize = 24;
const BLOCK_ENTRY: usize = 12;
/// In a block's size: it is compressed. In a piece's size: it is padding, given by its seed.
const FLAG: u32 = 1 << 31;

struct Rvz {
    file: Blob,
    header: Vec<u8>,
    table: Vec<u8>,
    len: u64,
    block: u64,
}

/// The disc of `len` bytes in `file`, whose header and tables `nod` has accepted; or `None` if
/// it is another kind of RVZ.
pub(super) fn open(file: &Blob, len: u64) -> Result<Option<Blob>> {
    let header = extent(file, "its header", 0, HEADER)?.to_vec()?;
    let block = u64::from(header.be32(0x54)?);
    let (method, partitions, runs) = (header.be32(0x4C)?, header.be32(0xD8)?, header.be32(0xFC)?);
    if (method, partitions, runs) != (ZSTANDARD, 0, 1) || block > BLOCK_BYTES {
        return Ok(None);
    }
    let table = |at: usize, len: usize| {
        let stored = extent(
            file,
            "a table",
            header.be64(at)?,
            header.be32(at + 8)?.into(),
        )?;
        decompress(&stored.to_vec()?, len)
    };
    let run = table(0x100, RUN_ENTRY)?;
    let (start, run_len, first_block) = (run.be64(0)?, run.be64(8)?, run.be32(16)?);
    if start >= SECTOR || start.saturating_add(run_len) != len || first_block != 0 {
        return Ok(None);
    }
    let rvz = Rvz {
        table: table(0x110, header.be32(0x10C)? as usize * BLOCK_ENTRY)?,
        file: file.clone(),
        header,
        len,
        block,
    };
    Ok(Some(blocks::unpacked(len, block, move |index| {
        rvz.unpack(index)
    })))
}

impl Rvz {
    fn unpack(&self, index: u64) -> Result<Vec<u8>> {
        let entry = self
            .table
            .range(index as usize * BLOCK_ENTRY, BLOCK_ENTRY)?;
        let (at, size, has_pieces) = (entry.be32(0)?, entry.be32(4)?, entry.be32(8)? != 0);
        let len = self.block.min(self.len - index * self.block) as usize;
        // Pieces add little to a block, and Zstandard little to what it cannot shrink.
        let most = 2 * self.block;
        let stored = extent(
            &self.file,
            "a block",
            4 * u64::from(at),
            (size & !FLAG).into(),
        )?;
        let mut block = stored.head(most)?;
        if stored.is_empty() {
            block = vec![0; len];
        } else {
            if size & FLAG != 0 {
                block = decompress(&block, most as usize)?;
            }
            if has_pieces {
                block = join_pieces(&block, self.block as usize)?;
            }
        }
        if block.len() < len {
            return Err(damaged("RVZ", format_args!("block {index} is too short")));
        }
        if index == 0 {
            for (byte, kept) in block.iter_mut().zip(&self.header[DISC_HEAD]) {
                *byte = *kept;
            }
        }
        Ok(block)
    }
}

fn decompress(stored: &[u8], most: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; most];
    let len = zstd_safe::decompress(bytes.as_mut_slice(), stored)
        .map_err(|code| damaged("RVZ", zstd_safe::get_error_name(code)))?;
    bytes.truncate(len);
    Ok(bytes)
}

/// A block of at most `most` bytes, from pieces of data and of the disc's random padding.
fn join_pieces(mut pieces: &[u8], most: usize) -> Result<Vec<u8>> {
    let mut block = Vec::with_capacity(most);
    while !pieces.is_empty() {
        let size = pieces.be32(0)?;
        let (is_padding, len, start) = (size & FLAG != 0, (size & !FLAG) as usize, block.len());
        if len > most - start {
            return Err(damaged("RVZ", "a block's pieces do not fit in it"));
        }
        let stored = pieces.range(4, if is_padding { SEED_SIZE_BYTES } else { len })?;
        if is_padding {
            let mut padding = LaggedFibonacci::default();
            padding.init_with_reader(&mut &*stored)?;
            // A seed stands for the start of a sector, and so does a block.
            padding.skip(start % SECTOR as usize);
            block.resize(start + len, 0);
            padding.fill(&mut block[start..]);
        } else {
            block.extend_from_slice(stored);
        }
        pieces = &pieces[4 + stored.len()..];
    }
    Ok(block)
}
