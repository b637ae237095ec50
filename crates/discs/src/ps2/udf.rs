//! UDF, the second file system of a DVD, which lists the same sectors as ISO 9660 does.
//!
//! It is read only to be kept in step. Offsets and tag numbers are those of ECMA-167.

use std::collections::HashSet;
use std::io::SeekFrom::Start;

use binrw::BinRead;
use levelwright_base::binary::{Reader, Record};
use levelwright_base::text;
use levelwright_vfs::{Blob, Error, Result, limits, path};

use super::{Extent, SECTOR, Sectors};

const ANCHOR_SECTOR: u32 = 256;
const ANCHOR: u16 = 2;
const PARTITION: u16 = 5;
const LOGICAL_VOLUME: u16 = 6;
const TERMINATOR: u16 = 8;
const INTEGRITY: u16 = 9;
const FILE_SET: u16 = 256;
const FILE_IDENTIFIER: u16 = 257;
const FILE_ENTRY: u16 = 261;
const TAG_BYTES: usize = 16;
/// Where a file entry's extended attributes start. Its extents follow them.
const ATTRIBUTES_AT: usize = 176;
/// The most that one extent can hold.
const EXTENT_BYTES: u64 = (1 << 30) - SECTOR;
const FOLDER_BYTES: u64 = 64 << 20;

pub(super) struct Udf {
    /// The sector from which the file system counts its own.
    start: u32,
    /// The sectors of the descriptors that give its size.
    partitions: Vec<u32>,
    integrity: Option<u32>,
    pub files: Vec<File>,
}

pub(super) struct File {
    /// The sector of its file entry.
    entry: u32,
    pub path: String,
    pub extent: Extent,
}

#[derive(BinRead)]
struct LogicalVolume {
    #[br(seek_before = Start(252))]
    file_set: u32,
    #[br(seek_before = Start(436))]
    integrity: u32,
}

#[derive(BinRead)]
struct FileEntry {
    /// The low three bits give the form of its extents.
    #[br(seek_before = Start(34))]
    flags: u16,
    #[br(seek_before = Start(56))]
    len: u64,
    #[br(seek_before = Start(168))]
    attributes_len: u32,
}

impl FileEntry {
    fn extents_at(&self) -> usize {
        ATTRIBUTES_AT.saturating_add(self.attributes_len as usize)
    }
}

/// A row of a folder, up to the gap before its name.
#[derive(BinRead)]
struct FileIdentifier {
    #[br(seek_before = Start(18))]
    flags: u8,
    name_len: u8,
    #[br(seek_before = Start(24))]
    entry: u32,
    #[br(seek_before = Start(36))]
    gap: u16,
}

fn reader(descriptor: &[u8]) -> Reader<'_> {
    Reader::little(descriptor).named("a field of the disc's UDF records")
}

fn field<T: Record>(descriptor: &[u8], offset: usize) -> Result<T> {
    Ok(reader(descriptor).get(offset)?)
}

fn unusual(what: &str) -> Error {
    Error::unsupported(format!(
        "the disc's UDF records cannot be kept in step: {what}"
    ))
}

/// The descriptor in `sector`, if it has the tag `id`.
fn descriptor(raw: &Blob, sector: u32, id: u16) -> Result<Option<Vec<u8>>> {
    let offset = u64::from(sector) * SECTOR;
    let bytes = raw.clip(offset..offset + SECTOR).to_vec()?;
    let is_it = bytes.len() as u64 == SECTOR
        && field::<u16>(&bytes, 0)? == id
        && bytes[4] == tag_checksum(&bytes);
    Ok(is_it.then_some(bytes))
}

fn tag_checksum(descriptor: &[u8]) -> u8 {
    descriptor[..4]
        .iter()
        .chain(&descriptor[5..TAG_BYTES])
        .fold(0, |sum, byte| sum.wrapping_add(*byte))
}

/// CRC-16 with the polynomial 0x1021, from zero.
fn crc(bytes: &[u8]) -> u16 {
    let shift = |crc: u16, _| crc << 1 ^ if crc & 0x8000 == 0 { 0 } else { 0x1021 };
    bytes.iter().fold(0, |crc, byte| {
        (0..8).fold(crc ^ u16::from(*byte) << 8, shift)
    })
}

/// Changes `fields` of the descriptor in `sector`, and makes its tag right again.
fn amend(sector: u32, fields: &[(usize, &[u8])], out: &mut Sectors<'_>) -> Result<()> {
    let offset = u64::from(sector) * SECTOR;
    for (at, bytes) in fields {
        out.put(offset + *at as u64, bytes)?;
    }
    let descriptor = out.sector(sector.into())?;
    let len: u16 = field(descriptor, 10)?;
    let crc = crc(reader(descriptor).at(TAG_BYTES).bytes(len.into())?);
    descriptor[8..10].copy_from_slice(&crc.to_le_bytes());
    descriptor[4] = tag_checksum(descriptor);
    Ok(())
}

impl Udf {
    /// Gives `None` for a disc without UDF.
    pub fn read(raw: &Blob) -> Result<Option<Self>> {
        let Some(anchor) = descriptor(raw, ANCHOR_SECTOR, ANCHOR)? else {
            return Ok(None);
        };
        let (mut partitions, mut start, mut volume) = (Vec::new(), None, None);
        // The main sequence of descriptors, and its reserve copy.
        for at in [16, 24] {
            let [len, first]: [u32; 2] = field(&anchor, at)?;
            let count = len / SECTOR as u32;
            for sector in first..first.saturating_add(count.min(64)) {
                if let Some(partition) = descriptor(raw, sector, PARTITION)? {
                    start = start.or(Some(field::<u32>(&partition, 188)?));
                    partitions.push(sector);
                } else if descriptor(raw, sector, TERMINATOR)?.is_some() {
                    break;
                }
                volume = volume.or(descriptor(raw, sector, LOGICAL_VOLUME)?);
            }
        }
        let (start, volume) = start
            .zip(volume)
            .ok_or_else(|| unusual("they describe no volume"))?;
        let LogicalVolume {
            file_set,
            integrity,
        } = field(&volume, 0)?;
        let integrity = descriptor(raw, integrity, INTEGRITY)?.map(|_| integrity);
        let mut udf = Self {
            start,
            partitions,
            integrity,
            files: Vec::new(),
        };
        let file_set = descriptor(raw, start.saturating_add(file_set), FILE_SET)?;
        let file_set = file_set.ok_or_else(|| unusual("they have no root"))?;
        udf.read_files(raw, field(&file_set, 404)?)?;
        Ok(Some(udf))
    }

    fn read_files(&mut self, raw: &Blob, root: u32) -> Result<()> {
        let mut unread = vec![(String::new(), root, true)];
        let (mut folders, mut bytes_read) = (HashSet::new(), 0);
        while let Some((path, entry, is_folder)) = unread.pop() {
            let entry = self.start.saturating_add(entry);
            let extent = self.extent_of(raw, entry)?;
            if !is_folder {
                self.files.push(File {
                    entry,
                    path,
                    extent,
                });
            } else if folders.insert(entry) {
                bytes_read += extent.len.min(FOLDER_BYTES + 1);
                limits::check("the size of the disc's folders", bytes_read, FOLDER_BYTES)?;
                limits::check(
                    "the length of a member's path",
                    path.len() as u64,
                    limits::PATH_BYTES,
                )?;
                list(&raw.read(extent.offset(), extent.len)?, &path, &mut unread)?;
            }
            limits::check(
                "the number of members",
                (self.files.len() + unread.len()) as u64,
                limits::MEMBERS,
            )?;
        }
        Ok(())
    }

    fn extent_of(&self, raw: &Blob, entry: u32) -> Result<Extent> {
        let entry = descriptor(raw, entry, FILE_ENTRY)?
            .ok_or_else(|| unusual("a file has no plain entry"))?;
        let stored: FileEntry = field(&entry, 0)?;
        if stored.flags & 7 != 0 {
            return Err(unusual("a file does not use short extents"));
        }
        let len = stored.len;
        let first = if len == 0 {
            0
        } else {
            field(&entry, stored.extents_at().saturating_add(4))?
        };
        Ok(Extent {
            sector: self.start.saturating_add(first),
            len,
        })
    }

    pub fn point_at(&self, file: &File, extent: Extent, out: &mut Sectors<'_>) -> Result<()> {
        let first = extent
            .sector
            .checked_sub(self.start)
            .ok_or_else(|| unusual("a file lies outside them"))?;
        let mut extents = Vec::new();
        for offset in (0..extent.len).step_by(EXTENT_BYTES as usize) {
            let fields = [
                (extent.len - offset).min(EXTENT_BYTES) as u32,
                first + (offset / SECTOR) as u32,
            ];
            extents.extend(fields.into_iter().flat_map(u32::to_le_bytes));
        }
        let entry = out.sector(file.entry.into())?;
        let extents_at = field::<FileEntry>(entry, 0)?.extents_at();
        reader(entry).at(extents_at).bytes(extents.len())?;
        let fields: [(usize, &[u8]); 5] = [
            (
                10,
                &((extents_at + extents.len() - TAG_BYTES) as u16).to_le_bytes(),
            ),
            (56, &extent.len.to_le_bytes()),
            (64, &extent.len.div_ceil(SECTOR).to_le_bytes()),
            (172, &(extents.len() as u32).to_le_bytes()),
            (extents_at, &extents),
        ];
        amend(file.entry, &fields, out)
    }

    /// Makes the file system reach up to the sector `last`, which takes the closing anchor.
    pub fn grow_to(&self, last: u32, out: &mut Sectors<'_>) -> Result<()> {
        let len = last.saturating_sub(self.start).to_le_bytes();
        for partition in &self.partitions {
            amend(*partition, &[(192, &len)], out)?;
        }
        if let Some(integrity) = self.integrity {
            // One count of free sectors for each partition comes before the sizes.
            let partitions = field::<u32>(out.sector(integrity.into())?, 72)?.min(64) as usize;
            amend(integrity, &[(80 + 4 * partitions, &len)], out)?;
        }
        let anchor = out.sector(ANCHOR_SECTOR.into())?.clone();
        amend(last, &[(0, &anchor), (12, &last.to_le_bytes())], out)
    }
}

/// Adds what a folder lists to `found`: a path, the sector of an entry, and whether it is a folder.
fn list(listing: &[u8], folder: &str, found: &mut Vec<(String, u32, bool)>) -> Result<()> {
    const IS_FOLDER: u8 = 0x02;
    const DELETED_OR_PARENT: u8 = 0x0C;
    let mut listing = reader(listing);
    while listing.get(0) == Ok(FILE_IDENTIFIER) {
        let stored: FileIdentifier = listing.get(0)?;
        let (flags, name_at) = (stored.flags, 38 + usize::from(stored.gap));
        let name = listing.at(name_at).bytes(stored.name_len.into())?;
        if flags & DELETED_OR_PARENT == 0 {
            // The first byte gives the width of the characters.
            let name = match name {
                [16, wide @ ..] => text::decode_utf16_be(wide),
                _ => text::decode_windows_1252(name.get(1..).unwrap_or_default()),
            };
            found.push((
                path::join(folder, &name),
                stored.entry,
                flags & IS_FOLDER != 0,
            ));
        }
        listing = listing.at((name_at + name.len()).next_multiple_of(4));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_crc_is_that_of_the_standards_example() {
        assert_eq!(super::crc(&[0x70, 0x6A, 0x77]), 0x3299);
    }
}
