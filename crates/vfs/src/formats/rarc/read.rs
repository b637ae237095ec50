//! Reading a RARC archive, trusting nothing that the game does not need.

use binrw::BinRead;
use levelwright_base::binary::Reader;
use levelwright_base::{Diagnostic, first_few};

use super::{
    ALIGNMENT, Archive, ENTRY_BYTES, Entry, FOLDER_BYTES, Folder, HEADER, IS_FOLDER, Item, hash,
    repack,
};
use crate::{Blob, Error, Result, limits, names, path};

/// The extensions of members that hold textures or display lists.
const GPU_FILES: [&str; 5] = ["bmd", "bdl", "bti", "bfn", "jpc"];

pub(super) struct Parsed {
    pub archive: Archive,
    /// The path of each of the archive's folders.
    pub folder_paths: Vec<String>,
    pub oddities: Vec<Diagnostic>,
}

#[derive(BinRead)]
struct Header {
    #[br(pad_before = 4)]
    len: u32,
    #[br(pad_before = 4)]
    data_at: u32,
    /// How many there are, and where.
    #[br(pad_before = 16)]
    folders: [u32; 2],
    entries: [u32; 2],
    #[br(pad_before = 4)]
    names_at: u32,
    #[br(pad_before = 2, pad_after = 5)]
    ids_in_sync: u8,
}

#[derive(BinRead)]
struct FolderRow {
    tag: [u8; 4],
    name_at: u32,
    #[br(pad_before = 2)]
    entry_count: u16,
    first_entry: u32,
}

#[derive(BinRead)]
struct EntryRow {
    id: u16,
    hash: u16,
    flags: u8,
    #[br(parse_with = binrw::helpers::read_u24)]
    name_at: u32,
    /// For a folder, its index.
    offset: u32,
    #[br(pad_after = 4)]
    size: u32,
}

struct Tables<'a> {
    folders: Reader<'a>,
    entries: Reader<'a>,
    names: Reader<'a>,
    file: Blob,
    data_offset: u64,
    /// Models and textures off a 32-byte boundary.
    unaligned: Vec<String>,
    /// Members whose name or hash no search by the game can match.
    unfindable: Vec<String>,
}

pub(super) fn read(bytes: Vec<u8>) -> Result<Parsed> {
    let header: Header = Reader::big(&bytes).named("the archive's header").read()?;
    let body = Reader::big(&bytes).at(HEADER);
    let table = |what, [count, offset]: [u32; 2], row_bytes: usize| -> Result<_> {
        limits::check("the number of members", count.into(), limits::MEMBERS)?;
        let mut start = body.named(what).at(offset as usize);
        Ok(start.section(count as usize * row_bytes)?)
    };
    let mut tables = Tables {
        folders: table("the archive's folders", header.folders, FOLDER_BYTES)?,
        entries: table("the archive's entries", header.entries, ENTRY_BYTES)?,
        names: body.named("a member's name").at(header.names_at as usize),
        file: bytes.clone().into(),
        data_offset: HEADER as u64 + u64::from(header.data_at),
        unaligned: Vec::new(),
        unfindable: Vec::new(),
    };
    let (folders, folder_paths) = tables.read_folders()?;
    let archive = Archive {
        folders,
        ids_in_sync: header.ids_in_sync != 0,
    };
    Ok(Parsed {
        archive,
        folder_paths,
        oddities: tables.oddities(header.len.into()),
    })
}

impl<'a> Tables<'a> {
    /// Reads the folders that the root leads to, keeping their order.
    fn read_folders(&mut self) -> Result<(Vec<Folder>, Vec<String>)> {
        let mut found: Vec<Option<(Folder, String)>> =
            vec![None; self.folders.rest().len() / FOLDER_BYTES];
        let mut unread = vec![(0, String::new())];
        let mut entries_left = self.entries.rest().len() / ENTRY_BYTES;
        while let Some((index, path)) = unread.pop() {
            let Some(slot @ None) = found.get_mut(index) else {
                return Err(Error::malformed(format!(
                    "the archive's folder {index} is missing or listed twice"
                )));
            };
            let folder = self.read_folder(index, &path)?;
            // Folders that share entries could make a small file list a vast number of members.
            entries_left = (entries_left.checked_sub(folder.entries.len()))
                .ok_or_else(|| Error::malformed("the archive's folders overlap"))?;
            for entry in &folder.entries {
                if let Item::Folder(child) = entry.item {
                    let path = path::join(&path, &names::decode(&entry.name));
                    limits::check(
                        "the length of a member's path",
                        path.len() as u64,
                        limits::PATH_BYTES,
                    )?;
                    unread.push((child, path));
                }
            }
            *slot = Some((folder, path));
        }
        let mut next = 0;
        let renumbered: Vec<usize> = (found.iter())
            .map(|slot| {
                next += usize::from(slot.is_some());
                next - 1
            })
            .collect();
        let (mut folders, paths): (Vec<Folder>, _) = found.into_iter().flatten().unzip();
        for entry in folders.iter_mut().flat_map(|folder| &mut folder.entries) {
            if let Item::Folder(index) = &mut entry.item {
                *index = renumbered[*index];
            }
        }
        Ok((folders, paths))
    }

    fn read_folder(&mut self, index: usize, path: &str) -> Result<Folder> {
        let row: FolderRow = self.folders.get(index * FOLDER_BYTES)?;
        let first = (row.first_entry as usize).saturating_mul(ENTRY_BYTES);
        let len = usize::from(row.entry_count) * ENTRY_BYTES;
        let mut rows = self.entries.at(first).section(len)?;
        let mut entries = Vec::new();
        let mut links = 0;
        for _ in 0..row.entry_count {
            match self.read_entry(rows.read()?, path)? {
                Some(entry) => entries.push(entry),
                None if links == 2 => {
                    return Err(Error::malformed(
                        "a folder of the archive repeats `.` or `..`",
                    ));
                }
                None => links += 1,
            }
        }
        Ok(Folder {
            tag: row.tag,
            name: self.name(row.name_at)?.to_vec(),
            entries,
        })
    }

    fn name(&self, offset: u32) -> Result<&'a [u8]> {
        let most = limits::PATH_BYTES as usize;
        Ok(self.names.at(offset as usize).c_string(most)?)
    }

    /// Gives `None` for `.` and `..`.
    fn read_entry(&mut self, row: EntryRow, folder: &str) -> Result<Option<Entry>> {
        let EntryRow {
            flags,
            offset,
            size,
            ..
        } = row;
        let name = self.name(row.name_at)?;
        if flags & IS_FOLDER != 0 && matches!(name, b"." | b"..") {
            return Ok(None);
        }
        let path = || path::join(folder, &names::decode(name));
        if row.hash != hash(name) || (name.is_ascii() && name.iter().any(u8::is_ascii_uppercase)) {
            self.unfindable.push(path());
        }
        let item = if flags & IS_FOLDER != 0 {
            Item::Folder(offset as usize)
        } else {
            let start = self.data_offset + u64::from(offset);
            let is_for_gpu = || {
                GPU_FILES
                    .iter()
                    .any(|known| path::extension(&path()).eq_ignore_ascii_case(known))
            };
            if size > 0 && !start.is_multiple_of(ALIGNMENT as u64) && is_for_gpu() {
                self.unaligned.push(path());
            }
            let stored = self.file.clip(start..start + u64::from(size));
            if stored.len() < size.into() {
                return Err(Error::malformed(format!(
                    "the archive is cut off: `{}` ends at {:#x}, but there are only {:#x} bytes",
                    path(),
                    start + u64::from(size),
                    self.file.len()
                )));
            }
            Item::File {
                id: row.id,
                flags,
                stored,
            }
        };
        Ok(Some(Entry {
            name: name.to_vec(),
            item,
        }))
    }

    fn oddities(&self, stated_len: u64) -> Vec<Diagnostic> {
        let mut oddities = Vec::new();
        // The game reads whole 32-byte blocks, so a size that is only rounded up does no harm.
        if stated_len > self.file.len().next_multiple_of(ALIGNMENT as u64) {
            let message = format!(
                "the header gives the archive {stated_len} bytes, but it has {}; the game may load or reserve more than there is",
                self.file.len()
            );
            oddities.push(Diagnostic::warning("archive-size", message).help(repack()));
        }
        if !self.unaligned.is_empty() {
            let message = format!(
                "not on a 32-byte boundary: {}; the GPU reads models and textures in place, and garbles those that are not",
                first_few(&self.unaligned)
            );
            oddities.push(Diagnostic::warning("archive-unaligned", message).help(repack()));
        }
        if !self.unfindable.is_empty() {
            let message = format!(
                "a capital letter or a wrong hash in the name of {}; the game never finds such a member by name",
                first_few(&self.unfindable)
            );
            oddities.push(Diagnostic::warning("archive-name", message).help(repack()));
        }
        oddities
    }
}
