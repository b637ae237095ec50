//! GCZ: a disc cut into blocks, each deflated alone, after tables of their offsets and checksums.
//!
//! Blocks may have any size. Older releases of Dolphin wrote 16 KiB, which `nod` refuses.

use binrw::BinRead;
use flate2::{Decompress, FlushDecompress, Status};
use levelwright_base::binary::Reader;
use levelwright_vfs::{Blob, Result, limits};

use super::image::{check_block, check_len};
use crate::blocks;
use crate::damage::{damaged, extent};

const HEADER: u64 = 32;
/// In an offset: the block is not deflated.
const STORED: u64 = 1 << 63;

#[derive(BinRead)]
struct Header {
    #[br(pad_before = 8)]
    data_len: u64,
    /// The disc's size.
    len: u64,
    block: u32,
    count: u32,
}

struct Gcz {
    /// Where each block starts in `data`.
    offsets: Vec<u64>,
    checksums: Vec<u32>,
    data: Blob,
    block: u64,
}

pub(super) fn open(file: &Blob) -> Result<Blob> {
    let header = extent(file, "its header", 0, HEADER)?.to_vec()?;
    let Header {
        data_len,
        len,
        block,
        count,
    } = Reader::little(&header).read()?;
    let block = u64::from(block);
    limits::check("the disc's size in bytes", len, limits::DISC_BYTES)?;
    check_block("GCZ", block)?;
    let data_at = HEADER + 12 * u64::from(count);
    check_len(file, "GCZ", data_at.saturating_add(data_len))?;
    let tables = file.clip(HEADER..data_at).to_vec()?;
    let mut tables = Reader::little(&tables);
    let gcz = Gcz {
        offsets: tables.numbers(count)?,
        checksums: tables.numbers(count)?,
        data: file.slice(data_at, data_len)?,
        block,
    };
    Ok(blocks::unpacked("GCZ", len, block, move |index| {
        gcz.unpack(index as usize)
    }))
}

impl Gcz {
    fn unpack(&self, index: usize) -> Result<Vec<u8>> {
        let unsound = |fault| damaged("GCZ", format_args!("block {index} {fault}"));
        let Some(&start) = self.offsets.get(index) else {
            return Err(unsound("is not in its table"));
        };
        let next = self.offsets.get(index + 1);
        let end = next.map_or(self.data.len(), |next| next & !STORED);
        let stored = self.data.clip(start & !STORED..end).head(2 * self.block)?;
        if adler2::adler32_slice(&stored) != self.checksums[index] {
            return Err(unsound("fails its checksum"));
        }
        if start & STORED != 0 {
            return Ok(stored);
        }
        let mut block = Vec::with_capacity(self.block as usize);
        match Decompress::new(true).decompress_vec(&stored, &mut block, FlushDecompress::Finish) {
            Ok(Status::StreamEnd) => Ok(block),
            _ => Err(unsound("cannot be inflated")),
        }
    }
}
