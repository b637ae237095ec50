//! RVZ as Dolphin writes it by default: one run of small blocks, each compressed with Zstandard.
//!
//! The layout is described in Dolphin's `docs/WiaAndRvz.md`, which calls a block a group.

use std::io::SeekFrom::Start;

use binrw::BinRead;
use levelwright_base::binary::Reader;
use levelwright_vfs::{Blob, Result};
use nod::util::lfg::{LaggedFibonacci, SEED_SIZE_BYTES};

use crate::blocks;
use crate::damage::{damaged, extent};

const HEADER: u64 = 0x11C;
const ZSTANDARD: u32 = 5;
/// With larger blocks there is little to gain, and `nod`'s cache serves better.
const BLOCK_BYTES: u64 = 512 << 10;
const SECTOR: u64 = 0x8000;
const RUN_ENTRY: usize = 24;
const BLOCK_ENTRY: usize = 12;
/// In a block's size: it is compressed. In a piece's size: it is padding, given by its seed.
const FLAG: u32 = 1 << 31;

#[derive(BinRead)]
struct Header {
    #[br(seek_before = Start(0x4C))]
    method: u32,
    #[br(pad_before = 4)]
    block: u32,
    /// The disc's first bytes, which the first block need not hold.
    disc_head: [u8; 0x80],
    partitions: u32,
    #[br(seek_before = Start(0xFC))]
    runs: Table,
    blocks: Table,
}

/// Where a compressed table lies in the file.
#[derive(BinRead)]
struct Table {
    count: u32,
    offset: u64,
    size: u32,
}

impl Table {
    fn unpack(&self, file: &Blob, entry_len: usize) -> Result<Vec<u8>> {
        let stored = extent(file, "a table", self.offset, self.size.into())?;
        decompress(&stored.to_vec()?, self.count as usize * entry_len)
    }
}

struct Rvz {
    file: Blob,
    disc_head: [u8; 0x80],
    table: Vec<u8>,
    len: u64,
    block: u64,
}

/// The disc of `len` bytes in `file`, whose header and tables `nod` has accepted; or `None` if
/// it is another kind of RVZ.
pub(super) fn open(file: &Blob, len: u64) -> Result<Option<Blob>> {
    let header = extent(file, "its header", 0, HEADER)?.to_vec()?;
    let header: Header = Reader::big(&header).read()?;
    let block = u64::from(header.block);
    let kind = (header.method, header.partitions, header.runs.count);
    if kind != (ZSTANDARD, 0, 1) || block > BLOCK_BYTES {
        return Ok(None);
    }
    let run = header.runs.unpack(file, RUN_ENTRY)?;
    let mut run = Reader::big(&run).named("the image's run of blocks");
    let (start, run_len, first_block): (u64, u64, u32) = run.read()?;
    if start >= SECTOR || start.saturating_add(run_len) != len || first_block != 0 {
        return Ok(None);
    }
    let rvz = Rvz {
        table: header.blocks.unpack(file, BLOCK_ENTRY)?,
        file: file.clone(),
        disc_head: header.disc_head,
        len,
        block,
    };
    Ok(Some(blocks::unpacked(len, block, move |index| {
        rvz.unpack(index)
    })))
}

impl Rvz {
    fn unpack(&self, index: u64) -> Result<Vec<u8>> {
        let table = Reader::big(&self.table).named("a block's entry");
        let [at, size, pieces_len]: [u32; 3] = table.entry(index as usize)?;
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
            if pieces_len != 0 {
                block = join_pieces(&block, self.block as usize)?;
            }
        }
        if block.len() < len {
            return Err(damaged("RVZ", format_args!("block {index} is too short")));
        }
        if index == 0 {
            for (byte, kept) in block.iter_mut().zip(self.disc_head) {
                *byte = kept;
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
fn join_pieces(pieces: &[u8], most: usize) -> Result<Vec<u8>> {
    let mut block = Vec::with_capacity(most);
    let mut pieces = Reader::big(pieces).named("a piece of a block");
    while !pieces.rest().is_empty() {
        let size: u32 = pieces.read()?;
        let (is_padding, len, start) = (size & FLAG != 0, (size & !FLAG) as usize, block.len());
        if len > most - start {
            return Err(damaged("RVZ", "a block's pieces do not fit in it"));
        }
        let stored = pieces.bytes(if is_padding { SEED_SIZE_BYTES } else { len })?;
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
    }
    Ok(block)
}
