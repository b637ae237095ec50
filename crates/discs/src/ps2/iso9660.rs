//! ISO 9660, the file system that the console reads.

use std::collections::HashSet;
use std::io::SeekFrom::Start;

use binrw::BinRead;
use levelwright_base::binary::Reader;
use levelwright_base::order::Order;
use levelwright_base::text;
use levelwright_vfs::{Blob, Error, Result, limits, names, path};

use super::{Extent, SECTOR, Sectors};
use crate::damage::extent;

const PRIMARY: u8 = 1;
/// Joliet's second tree of the same files.
const SUPPLEMENTARY: u8 = 2;
const TERMINATOR: u8 = 255;
const VOLUME_SECTORS_AT: u64 = 80;
const ROOT_RECORD_AT: u64 = 156;
const IS_FOLDER: u8 = 0x02;
const CONTINUES: u8 = 0x80;
/// A bound on all the folders of a volume together.
const FOLDER_BYTES: u64 = 64 << 20;

#[derive(BinRead)]
struct Descriptor {
    kind: u8,
    magic: [u8; 5],
    #[br(seek_before = Start(VOLUME_SECTORS_AT))]
    sectors: u32,
    #[br(seek_before = Start(ROOT_RECORD_AT))]
    root: StoredRecord,
}

/// A directory's record, up to its name. Each number is followed by a big-endian copy.
#[derive(BinRead)]
struct StoredRecord {
    #[br(pad_before = 2, pad_after = 4)]
    sector: u32,
    #[br(pad_after = 4)]
    len: u32,
    #[br(pad_before = 7)]
    flags: u8,
    #[br(pad_before = 6)]
    name_len: u8,
}

impl StoredRecord {
    fn extent(&self) -> Extent {
        Extent {
            sector: self.sector,
            len: self.len.into(),
        }
    }
}

/// A volume descriptor, which leads to one tree of files.
pub(super) struct Volume {
    offset: u64,
    is_joliet: bool,
    root: Extent,
    pub sectors: u32,
}

/// A file or folder as a directory lists it.
pub(super) struct Record {
    /// Where the record itself lies in the image.
    offset: u64,
    pub path: String,
    pub extent: Extent,
    pub is_folder: bool,
}

/// The disc's volumes, the primary one first.
pub(super) fn volumes(raw: &Blob) -> Result<Vec<Volume>> {
    let mut volumes = Vec::new();
    for offset in (16..32).map(|sector| sector * SECTOR) {
        let descriptor = extent(raw, "its list of volumes", offset, SECTOR)?.to_vec()?;
        let descriptor: Descriptor = Reader::little(&descriptor).read()?;
        match descriptor.kind {
            kind @ (PRIMARY | SUPPLEMENTARY) if descriptor.magic == *b"CD001" => {
                volumes.push(Volume {
                    offset,
                    is_joliet: kind == SUPPLEMENTARY,
                    root: descriptor.root.extent(),
                    sectors: descriptor.sectors,
                })
            }
            TERMINATOR => break,
            _ => {}
        }
    }
    volumes.order_by_key(|volume| volume.is_joliet);
    if volumes.first().is_none_or(|first| first.is_joliet) {
        return Err(Error::malformed("the disc has no primary ISO 9660 volume"));
    }
    Ok(volumes)
}

/// A number as ISO 9660 stores it: little-endian, then big-endian.
fn both_ways(value: u32) -> Vec<u8> {
    [value.to_le_bytes(), value.to_be_bytes()].concat()
}

impl Volume {
    pub fn records(&self, raw: &Blob) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        let mut unread = vec![(String::new(), self.root)];
        let (mut seen, mut bytes_read) = (HashSet::new(), 0);
        while let Some((folder, place)) = unread.pop() {
            if !seen.insert(place.sector) {
                return Err(Error::malformed(format!(
                    "the disc's folder `{folder}` is listed inside itself or twice"
                )));
            }
            bytes_read += place.len;
            limits::check("the size of the disc's folders", bytes_read, FOLDER_BYTES)?;
            let listing = extent(raw, "a folder", place.offset(), place.len)?.to_vec()?;
            for (sector, offset) in listing
                .chunks(SECTOR as usize)
                .zip((place.offset()..).step_by(SECTOR as usize))
            {
                for record in self.records_in(sector, offset, &folder)? {
                    unread.extend(
                        record
                            .is_folder
                            .then(|| (record.path.clone(), record.extent)),
                    );
                    records.push(record);
                }
            }
            limits::check(
                "the number of members",
                records.len() as u64,
                limits::MEMBERS,
            )?;
        }
        Ok(records)
    }

    /// No record crosses the end of a sector, and zeros follow the last.
    fn records_in(&self, sector: &[u8], offset: u64, folder: &str) -> Result<Vec<Record>> {
        let (mut records, mut at) = (Vec::new(), 0);
        while let Some(&len) = sector.get(at).filter(|len| **len != 0) {
            let listing = Reader::little(sector).named("a folder's record");
            let mut stored = listing.at(at).section(len.into())?;
            let record: StoredRecord = stored.read()?;
            let name = stored.bytes(record.name_len.into())?;
            // The names 0 and 1 stand for the folder itself and its parent.
            if !matches!(name, [0] | [1]) {
                let (path, flags) = (path::join(folder, &self.name(name)), record.flags);
                limits::check(
                    "the length of a member's path",
                    path.len() as u64,
                    limits::PATH_BYTES,
                )?;
                if flags & CONTINUES != 0 {
                    return Err(Error::unsupported(format!(
                        "`{path}` is stored in several parts, as no PS2 file is"
                    )));
                }
                let is_folder = flags & IS_FOLDER != 0;
                records.push(Record {
                    offset: offset + at as u64,
                    path,
                    extent: record.extent(),
                    is_folder,
                });
            }
            at += usize::from(len);
        }
        Ok(records)
    }

    /// The name without its version (`;1`), and without the dot that stands for no extension.
    fn name(&self, stored: &[u8]) -> String {
        let joliet = self.is_joliet.then(|| text::decode_utf16_be(stored));
        let stored = joliet.as_ref().map_or(stored, |name| name.as_bytes());
        let name = stored.split(|byte| *byte == b';').next().unwrap_or(stored);
        names::decode(name.strip_suffix(b".").unwrap_or(name))
    }

    pub fn resize(&self, sectors: u32, out: &mut Sectors<'_>) -> Result<()> {
        out.put(self.offset + VOLUME_SECTORS_AT, &both_ways(sectors))
    }
}

impl Record {
    pub fn point_at(&self, extent: Extent, out: &mut Sectors<'_>) -> Result<()> {
        out.put(
            self.offset + 2,
            &[both_ways(extent.sector), both_ways(extent.len as u32)].concat(),
        )
    }
}
