//! WIA and its successor RVZ: a disc cut into blocks, each compressed alone.
//!
//! The layout is described in Dolphin's `docs/WiaAndRvz.md`, which calls a block a group and a run
//! raw data. Its partitions are the Wii's, and are not read.

mod method;

use std::io::SeekFrom::Start;

use binrw::BinRead;
use levelwright_base::binary::Reader;
use levelwright_vfs::{Blob, Error, ReadAt, Result, limits};
use nod::util::lfg::{LaggedFibonacci, SEED_SIZE_BYTES};
use sha1::{Digest, Sha1};

use self::method::Method;
use super::SECTOR;
use super::image::{check_block, check_len, refuse_wii};
use crate::blocks;
use crate::damage::{damaged, extent};

const HEADER: u64 = 0x124;
/// Where the hash of the header's first part lies, and where the second part starts.
const HASH_AT: usize = 0x34;
const SECOND_PART_AT: u64 = 0x48;
const VERSION: u32 = 0x0100_0000;
const TABLE_ENTRIES: u64 = 1 << 20;
const TABLE_BYTES: u64 = 16 << 20;
/// In an RVZ block's size: it is compressed. In a piece's size: it is padding, given by its seed.
const FLAG: u32 = 1 << 31;

#[derive(BinRead)]
struct Header {
    /// The oldest version whose readers understand the file.
    #[br(pad_before = 8)]
    needs_version: u32,
    second_part_len: u32,
    second_part_hash: [u8; 20],
    /// The disc's size.
    len: u64,
    file_len: u64,
    hash: [u8; 20],
    #[br(pad_before = 4)]
    method: u32,
    #[br(pad_before = 4)]
    block: u32,
    /// The disc's first bytes, which the first block need not hold.
    disc_head: [u8; 0x80],
    partitions: u32,
    #[br(seek_before = Start(0xFC))]
    runs: Table,
    blocks: Table,
    #[br(pad_before = 1)]
    lzma_properties: u8,
}

impl Header {
    fn read(file: &Blob, wrapper: &'static str) -> Result<Self> {
        let bytes = extent(file, "its header", 0, HEADER)?.to_vec()?;
        let header: Self = Reader::big(&bytes).read()?;
        refuse_wii(&header.disc_head)?;
        let len = header.second_part_len.into();
        limits::check("the size of the image's header", len, 1 << 16)?;
        let second_part = extent(file, "its header", SECOND_PART_AT, len)?.to_vec()?;
        if Sha1::digest(&bytes[..HASH_AT]) != header.hash
            || Sha1::digest(second_part) != header.second_part_hash
        {
            return Err(damaged(wrapper, "its header fails its checksum"));
        }
        if header.needs_version > VERSION {
            return Err(Error::unsupported(format!(
                "this {wrapper} image is of a newer version than can be read; convert it to ISO with Dolphin (right-click the game, Convert File)"
            )));
        }
        check_len(file, wrapper, header.file_len)?;
        check_block(wrapper, header.block.into())?;
        limits::check("the disc's size in bytes", header.len, limits::DISC_BYTES)?;
        for Table { count, size, .. } in [&header.runs, &header.blocks] {
            let what = "the size of a table in the image";
            limits::check(what, (*count).into(), TABLE_ENTRIES)?;
            limits::check(what, (*size).into(), TABLE_BYTES)?;
        }
        limits::check(
            "the number of the image's partitions",
            header.partitions.into(),
            0,
        )?;
        Ok(header)
    }
}

/// Where a compressed table lies in the file.
#[derive(BinRead)]
struct Table {
    count: u32,
    offset: u64,
    size: u32,
}

/// A part of the disc, whose blocks follow one another in the table.
#[derive(BinRead)]
struct Run {
    start: u64,
    len: u64,
    #[br(pad_after = 4)]
    first_block: u32,
}

struct Wia {
    file: Blob,
    wrapper: &'static str,
    method: Method,
    block: usize,
}

/// The disc in `file`, which is a `wrapper`: WIA or RVZ.
pub(super) fn open(file: &Blob, wrapper: &'static str) -> Result<Blob> {
    let header = Header::read(file, wrapper)?;
    // Where C can be built, `nod` brings the only bzip2 decoder, and does not share it.
    #[cfg(not(target_family = "wasm"))]
    if header.method == method::BZIP2 {
        return super::native::open(file, wrapper, header.len);
    }
    let wia = Wia {
        file: file.clone(),
        wrapper,
        method: Method::new(wrapper, header.method, header.lzma_properties)?,
        block: header.block as usize,
    };
    let runs = wia.table(&header.runs, 24)?;
    let mut runs = Reader::big(&runs).named("the image's runs of blocks");
    let runs: Vec<Run> = runs.list(header.runs.count)?;
    let table = wia.table(&header.blocks, if wrapper == "RVZ" { 12 } else { 8 })?;

    let block = u64::from(header.block);
    let len = u64::from(header.blocks.count) * block;
    let blocks = blocks::unpacked(wrapper, len, block, move |index| wia.unpack(&table, index));
    let place = |run: &Run| {
        // Its first block begins with the sector in which it starts.
        let at = u64::from(run.first_block) * block + run.start % SECTOR;
        let bytes = blocks.slice(at, run.len).ok();
        let bytes = bytes.filter(|_| run.start <= header.len);
        Some((run.start, bytes?))
    };
    let runs: Option<Vec<_>> = runs.iter().map(place).collect();
    let runs = runs.ok_or_else(|| damaged(wrapper, "its tables contradict each other"))?;
    let disc = Blob::new(Unlisted(wrapper), header.len).patched(runs)?;
    let disc = disc.patched([(0, header.disc_head[..].into())])?;
    Ok(disc.clip(0..header.len))
}

impl Wia {
    fn table(&self, table: &Table, entry_len: usize) -> Result<Vec<u8>> {
        let len = table.count as usize * entry_len;
        let stored = extent(&self.file, "a table", table.offset, table.size.into())?;
        self.method.decompress(self.wrapper, stored.to_vec()?, len)
    }

    fn unpack(&self, table: &[u8], index: u64) -> Result<Vec<u8>> {
        let table = Reader::big(table).named("a block's entry");
        let [at, size, pieces_len]: [u32; 3] = if self.wrapper == "RVZ" {
            table.entry(index as usize)?
        } else {
            let [at, size]: [u32; 2] = table.entry(index as usize)?;
            [at, size | FLAG, 0]
        };
        let (at, len) = (4 * u64::from(at), size & !FLAG);
        if len == 0 {
            return Ok(vec![0; self.block]);
        }
        // Pieces add little to a block, and compression little to what it cannot shrink.
        if len.max(pieces_len) as usize > 2 * self.block {
            let cause = format_args!("block {index} is too long");
            return Err(damaged(self.wrapper, cause));
        }
        let mut block = extent(&self.file, "a block", at, len.into())?.to_vec()?;
        if size & FLAG != 0 {
            let most = self.block.max(pieces_len as usize);
            block = self.method.decompress(self.wrapper, block, most)?;
        }
        if pieces_len != 0 {
            block = join_pieces(&block, self.block)?;
        }
        Ok(block)
    }
}

/// What lies between runs. A sound image has nothing there.
struct Unlisted(&'static str);

impl ReadAt for Unlisted {
    fn read_at(&self, offset: u64, _: &mut [u8]) -> Result<()> {
        let cause = format_args!("no block holds byte {offset}");
        Err(damaged(self.0, cause))
    }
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
