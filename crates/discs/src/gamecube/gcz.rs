//! GCZ: a disc cut into blocks, each deflated alone, after tables of their offsets and checksums.
//!
//! Blocks may have any size. Older releases of Dolphin wrote 16 KiB, which `nod` refuses.

use flate2::{Decompress, FlushDecompress, Status};
use levelwright_vfs::bytes::Fields;
use levelwright_vfs::{Blob, Result, limits};

use crate::blocks;
use crate::damage::{damaged, extent};

const HEADER: u64 = 32;
/// In an offset: the block is not deflated.
const STORED: u64 = 1 << 63;

struct Gcz {
    /// An offset into `data` for each block, and then a checksum for each.
    tables: Vec<u8>,
    data: Blob,
    count: usize,
    block: u64,
}

/// The disc in `file`, whose size of block the caller has checked.
pub(super) fn open(file: &Blob) -> Result<Blob> {
    let header = extent(file, "its header", 0, HEADER)?.to_vec()?;
    let (data_len, len) = (header.le64(0x08)?, header.le64(0x10)?);
    let (block, count) = (u64::from(header.le32(0x18)?), header.le32(0x1C)?);
    limits::check("the disc's size in bytes", len, limits::DISC_BYTES)?;
    let tables = extent(file, "its table of blocks", HEADER, 12 * u64::from(count))?;
    let gcz = Gcz {
        data: extent(file, "its last block", HEADER + tables.len(), data_len)?,
        tables: tables.to_vec()?,
        count: count as usize,
        block,
    };
    Ok(blocks::unpacked(len, block, move |index| {
        gcz.unpack(index as usize)
    }))
}

impl Gcz {
    fn unpack(&self, index: usize) -> Result<Vec<u8>> {
        let unsound = |fault| damaged("GCZ", format_args!("block {index} {fault}"));
        if index >= self.count {
            return Err(unsound("is not in its table"));
        }
        let start = self.tables.le64(8 * index)?;
        let end = if index + 1 < self.count {
            self.tables.le64(8 * (index + 1))? & !STORED
        } else {
            self.data.len()
        };
        let stored = self.data.clip(start & !STORED..end).head(2 * self.block)?;
        if adler2::adler32_slice(&stored) != self.tables.le32(8 * self.count + 4 * index)? {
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
