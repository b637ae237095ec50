//! CISO and WBFS: a disc cut into blocks, with the unused ones left out and none compressed.
//!
//! NKit 2 adds a note of the disc's size, and of which missing blocks held its random padding.

use levelwright_base::binary::Reader;
use levelwright_vfs::disc::GAMECUBE_BYTES;
use levelwright_vfs::{Blob, Error, ReadAt, Result, limits};
use nod::util::lfg::LaggedFibonacci;

use super::SECTOR;
use super::image::{check_block, check_len, refuse_wii};
use crate::blocks::read_blocks;
use crate::damage::{damaged, extent};

const CISO_HEADER: u64 = 0x8000;
const WBFS_HEADER: u64 = 12;
/// A WBFS disc starts with a copy of this much of its header, and then has its table.
const WBFS_TABLE_AT: u64 = 0x100;
/// The table is long enough for a dual-layer Wii disc.
const WBFS_DISC_BYTES: u64 = 286_864 * SECTOR;
const WBFS_NOTE_AT: u64 = 0x10000;
/// More than NKit's note takes with the smallest blocks.
const NOTE_BYTES: u64 = 0x10000;

pub(super) fn open_ciso(file: &Blob) -> Result<Blob> {
    let header = extent(file, "its header", 0, CISO_HEADER)?.to_vec()?;
    refuse_wii(&file.clip(CISO_HEADER..u64::MAX).head(32)?)?;
    let block = Reader::little(&header).get::<u32>(4)?.into();
    check_block("CISO", block)?;
    let mut end = CISO_HEADER;
    let place = |is_stored: &u8| {
        (*is_stored == 1).then(|| {
            end += block;
            end - block
        })
    };
    let places = header[8..].iter().map(place).collect();
    check_len(file, "CISO", end)?;
    Sparse::open(file, block, places, Note::read(file, "CISO", end)?)
}

pub(super) fn open_wbfs(file: &Blob) -> Result<Blob> {
    let header = extent(file, "its header", 0, WBFS_HEADER)?.to_vec()?;
    let (sectors, shifts): (u32, [u8; 2]) = Reader::big(&header).at(4).read()?;
    let [sector, block] = shifts.map(|shift| 1_u64 << shift.min(31));
    refuse_wii(&file.clip(sector..u64::MAX).head(32)?)?;
    check_block("WBFS", block)?;
    if block < SECTOR {
        return Err(damaged("WBFS", "its blocks are too small"));
    }
    check_len(file, "WBFS", u64::from(sectors) * sector)?;
    let slots = file.clip(WBFS_HEADER..sector).head(SECTOR)?;
    if !matches!(&slots[..], [1, others @ ..] if others.iter().all(|it| *it == 0)) {
        return Err(Error::unsupported(
            "this WBFS file does not hold exactly one disc; copy the game out of it as an ISO",
        ));
    }
    let (at, count) = (sector + WBFS_TABLE_AT, WBFS_DISC_BYTES / block);
    let table = extent(file, "its table of blocks", at, 2 * count)?.to_vec()?;
    let table: Vec<u16> = Reader::big(&table).numbers(count as u32)?;
    let place = |number| (number != 0).then_some(u64::from(number) * block);
    let places = table.into_iter().map(place).collect();
    Sparse::open(file, block, places, Note::read(file, "WBFS", WBFS_NOTE_AT)?)
}

/// What NKit 2 adds, if anything.
#[derive(Default)]
struct Note {
    len: Option<u64>,
    /// A bit for each block, the highest first.
    padded: Vec<u8>,
}

impl Note {
    fn read(file: &Blob, wrapper: &str, at: u64) -> Result<Self> {
        /// The mark and four hashes.
        const FIRST_VERSION_BYTES: usize = 56;
        const HAS_LEN: u16 = 1;
        let bytes = file.clip(at..u64::MAX).head(NOTE_BYTES)?;
        let mut note = Reader::big(&bytes).named("NKit's note").at(8);
        let (padded_at, len) = match bytes.first_chunk() {
            Some(b"NKIT  v1") => (FIRST_VERSION_BYTES, None),
            Some(b"NKIT  v2") => {
                let fields = note.read::<(u16, u16, u64)>();
                let (size, flags, len) = fields.map_err(|cause| damaged(wrapper, cause))?;
                (size.into(), (flags & HAS_LEN != 0).then_some(len))
            }
            _ => return Ok(Self::default()),
        };
        let padded = bytes.get(padded_at..).unwrap_or_default().to_vec();
        Ok(Self { len, padded })
    }

    fn is_padding(&self, index: usize) -> bool {
        (self.padded.get(index / 8)).is_some_and(|bits| bits & 0x80 >> (index % 8) != 0)
    }
}

struct Sparse {
    file: Blob,
    block: u64,
    /// Where each block lies in the file.
    places: Vec<Option<u64>>,
    note: Note,
    /// The game's code and the disc's number, which seed the padding.
    seed: ([u8; 4], u8),
}

impl Sparse {
    fn open(file: &Blob, block: u64, places: Vec<Option<u64>>, note: Note) -> Result<Blob> {
        // A pressed disc ends within its last block. Only a romhack has blocks beyond.
        let last = places.iter().rposition(Option::is_some).unwrap_or(0) as u64 * block;
        let len = note.len.unwrap_or(match last {
            ..GAMECUBE_BYTES => GAMECUBE_BYTES,
            _ => last + block,
        });
        limits::check("the disc's size in bytes", len, limits::DISC_BYTES)?;
        let mut id = [0; 7];
        if let Some(Some(first)) = places.first() {
            extent(file, "its first block", *first, 7)?.read_into(0, &mut id)?;
        }
        let [code @ .., _, _, number] = id;
        let sparse = Self {
            file: file.clone(),
            block,
            places,
            note,
            seed: (code, number),
        };
        Ok(Blob::new(sparse, len))
    }
}

impl ReadAt for Sparse {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        read_blocks(offset, buffer, self.block, |index, within, part| {
            match self.places.get(index as usize) {
                Some(Some(place)) => {
                    extent(&self.file, "a block", place + within, part.len() as u64)?
                        .read_into(0, part)?;
                }
                Some(None) if self.note.is_padding(index as usize) => {
                    let ((code, number), at) = (self.seed, index * self.block + within);
                    LaggedFibonacci::default().fill_sector_chunked(part, code, number, at);
                }
                _ => part.fill(0),
            }
            Ok(())
        })
    }
}
