//! CSO: a disc cut into blocks, each deflated alone, after a table of their offsets.

use std::io::{BufWriter, Seek, SeekFrom, Write};

use binrw::BinRead;
use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};
use levelwright_base::binary::Reader;
use levelwright_vfs::disc::WriteSeek;
use levelwright_vfs::{Blob, Error, ReadAt, Result, limits};

use super::SECTOR;
use crate::blocks::read_blocks;
use crate::damage::{cut_off, extent};

const HEADER: u64 = 24;
/// In the table: the block is not deflated. (In version 2: it is packed with LZ4.)
const STORED: u32 = 1 << 31;
const BLOCK_BYTES: u64 = 1 << 20;

/// The GameCube's CISO has a block size of at least 32 KiB where this has 24 or 0.
pub(super) fn detect(head: &[u8]) -> bool {
    head.starts_with(b"CISO")
        && Reader::little(head)
            .get::<u32>(4)
            .is_ok_and(|size| size == 0 || u64::from(size) == HEADER)
}

#[derive(BinRead)]
struct Header {
    /// The disc's size.
    #[br(pad_before = 8)]
    len: u64,
    block: u32,
    version: u8,
    shift: u8,
}

struct Cso {
    file: Blob,
    table: Blob,
    len: u64,
    block: u64,
    version: u8,
    /// Offsets in the table are shifted right by this much.
    shift: u8,
}

pub(super) fn open(file: &Blob) -> Result<Blob> {
    let header = extent(file, "its header", 0, HEADER)?.to_vec()?;
    let Header {
        len,
        block,
        version,
        shift,
    } = Reader::little(&header).read()?;
    let block = u64::from(block);
    limits::check("the disc's size in bytes", len, limits::DISC_BYTES)?;
    limits::check("the size of the image's blocks", block, BLOCK_BYTES)?;
    if block < SECTOR || shift > 16 || version > 2 {
        return Err(Error::malformed(
            "the CSO image's header is damaged, or of an unknown version",
        ));
    }
    let table = extent(
        file,
        "its table of blocks",
        HEADER,
        (len.div_ceil(block) + 1) * 4,
    )?;
    let last: u32 = Reader::little(&table.read(table.len() - 4, 4)?).read()?;
    let last = u64::from(last & !STORED) << shift;
    // Some writers leave out the padding after the last block.
    if last >= file.len() + (1 << shift) {
        return Err(cut_off("the CSO file", last, file.len()));
    }
    Ok(Blob::new(
        Cso {
            file: file.clone(),
            table,
            len,
            block,
            version,
            shift,
        },
        len,
    ))
}

impl Cso {
    fn read_block(&self, index: u64, inflater: &mut Decompress) -> Result<Vec<u8>> {
        let entries = self.table.read(index * 4, 8)?;
        let [entry, next]: [u32; 2] = Reader::little(&entries).read()?;
        let [start, end] = [entry, next].map(|entry| u64::from(entry & !STORED) << self.shift);
        let mut stored = self.file.clip(start..end).head(2 * self.block)?;
        let len = self.block.min(self.len - index * self.block) as usize;
        let is_plain = if self.version == 2 {
            stored.len() as u64 >= self.block
        } else {
            entry & STORED != 0
        };
        if !is_plain {
            if entry & STORED != 0 {
                return Err(Error::unsupported(
                    "this CSO image uses LZ4; convert it to ISO with `maxcso --decompress`",
                ));
            }
            let mut block = Vec::with_capacity(self.block as usize);
            inflater.reset(false);
            let is_sound = inflater
                .decompress_vec(&stored, &mut block, FlushDecompress::Finish)
                .is_ok();
            stored = if is_sound { block } else { Vec::new() };
        }
        if stored.len() < len {
            return Err(Error::malformed(format!(
                "block {index} of the CSO image is damaged"
            )));
        }
        Ok(stored)
    }
}

impl ReadAt for Cso {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let mut inflater = Decompress::new(false);
        read_blocks(offset, buffer, self.block, |index, within, part| {
            let block = self.read_block(index, &mut inflater)?;
            let block = Reader::little(&block).named("part of a block");
            part.copy_from_slice(block.at(within as usize).bytes(part.len())?);
            Ok(())
        })
    }
}

/// Writes version 1 with one sector a block, which every reader takes.
pub(crate) fn write(raw: &Blob, out: &mut dyn WriteSeek) -> Result<()> {
    let start = HEADER + (raw.len().div_ceil(SECTOR) + 1) * 4;
    // Offsets have 31 bits, even if nothing deflates.
    let shift = (0..16)
        .find(|shift| (start + raw.len() + (1 << 20)) >> shift < STORED.into())
        .unwrap_or(16_u8);
    let mut head = [
        &b"CISO"[..],
        &(HEADER as u32).to_le_bytes(),
        &raw.len().to_le_bytes(),
        &(SECTOR as u32).to_le_bytes(),
        &[1, shift, 0, 0],
    ]
    .concat();
    let mut position = start.next_multiple_of(1 << shift);
    let mut out = BufWriter::new(out);
    out.seek(SeekFrom::Start(position))?;
    let mut deflater = Compress::new(Compression::default(), false);
    for chunk in raw.chunks() {
        for sector in chunk?.chunks(SECTOR as usize) {
            let mut block = Vec::with_capacity(sector.len());
            deflater.reset();
            let status = deflater.compress_vec(sector, &mut block, FlushCompress::Finish);
            let is_smaller = matches!(status, Ok(Status::StreamEnd)) && block.len() < sector.len();
            if !is_smaller {
                block = sector.to_vec();
            }
            block.resize(block.len().next_multiple_of(1 << shift), 0);
            head.extend(
                ((position >> shift) as u32 | if is_smaller { 0 } else { STORED }).to_le_bytes(),
            );
            out.write_all(&block)?;
            position += block.len() as u64;
        }
    }
    head.extend(((position >> shift) as u32).to_le_bytes());
    out.rewind()?;
    out.write_all(&head)?;
    Ok(out.flush()?)
}
