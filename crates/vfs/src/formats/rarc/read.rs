//! Reading a RARC archive, trusting nothing that the game does not need.

use levelwright_base::{Diagnostic, first_few};

use super::{
    ALIGNMENT, Archive, ENTRY_BYTES, Entry, FOLDER_BYTES, Folder, HEADER, IS_FOLDER, Item, REPACK,
    hash,
};
use crate::formats::bytes::Fields;
use crate::{Blob, Error, Result, limits, names, path};

/// The extensions of members that hold textures or display lists.
const GPU_FILES: [&str; 5] = ["bmd", "bdl", "bti", "bfn", "jpc"];

pub(super) struct Parsed {
    pub archive: Archive,
    /// The path of each of the archive's folders.
    pub folder_paths: Vec<String>,
    pub oddities: Vec<Diagnostic>,
}

struct Reader<'a> {
    folders: &'a [u8],
    entries: &'a [u8],
    names: &'a [u8],
    file: Blob,
    data_offset: u64,
    /// Models and textures off a 32-byte boundary.
    unaligned: Vec<String>,
    /// Members whose name or hash no search by the game can match.
    unfindable: Vec<String>,
}

pub(super) fn read(bytes: Vec<u8>) -> Result<Parsed> {
    let info = bytes.range(HEADER, 32)?;
    let table = |at, row_bytes: usize| {
        let count = info.be32(at)?;
        limits::check("the number of members", count.into(), limits::MEMBERS)?;
        bytes.range(
            HEADER.saturating_add(info.be32(at + 4)? as usize),
            count as usize * row_bytes,
        )
    };
    let mut reader = Reader {
        folders: table(0, FOLDER_BYTES)?,
        entries: table(8, ENTRY_BYTES)?,
        names: bytes
            .get(HEADER.saturating_add(info.be32(20)? as usize)..)
            .unwrap_or_default(),
        file: bytes.clone().into(),
        data_offset: HEADER as u64 + u64::from(bytes.be32(12)?),
        unaligned: Vec::new(),
        unfindable: Vec::new(),
    };
    let (folders, folder_paths) = reader.read_folders()?;
    let archive = Archive {
        folders,
        ids_in_sync: info.byte(26)? != 0,
    };
    Ok(Parsed {
        archive,
        folder_paths,
        oddities: reader.oddities(bytes.be32(4)?.into()),
    })
}

impl Reader<'_> {
    /// Reads the folders that the root leads to, keeping their order.
    fn read_folders(&mut self) -> Result<(Vec<Folder>, Vec<String>)> {
        let mut found: Vec<Option<(Folder, String)>> =
            vec![None; self.folders.len() / FOLDER_BYTES];
        let mut unread = vec![(0, String::new())];
        let mut entries_left = self.entries.len() / ENTRY_BYTES;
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
        let row = self.folders.range(index * FOLDER_BYTES, FOLDER_BYTES)?;
        let first = (row.be32(12)? as usize).saturating_mul(ENTRY_BYTES);
        let rows = self
            .entries
            .range(first, usize::from(row.be16(10)?) * ENTRY_BYTES)?;
        let mut entries = Vec::new();
        let mut links = 0;
        for row in rows.chunks_exact(ENTRY_BYTES) {
            match self.read_entry(row, path)? {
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
            tag: row.array(0)?,
            name: self.names.c_string(row.be32(4)? as usize)?.to_vec(),
            entries,
        })
    }

    /// Gives `None` for `.` and `..`.
    fn read_entry(&mut self, row: &[u8], folder: &str) -> Result<Option<Entry>> {
        let (flags, name) = (
            row.byte(4)?,
            self.names.c_string(row.be32(4)? as usize & 0xFF_FFFF)?,
        );
        let (offset, size) = (row.be32(8)?, row.be32(12)?);
        if flags & IS_FOLDER != 0 && matches!(name, b"." | b"..") {
            return Ok(None);
        }
        let path = || path::join(folder, &names::decode(name));
        if row.be16(2)? != hash(name)
            || (name.is_ascii() && name.iter().any(u8::is_ascii_uppercase))
        {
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
                id: row.be16(0)?,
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
        let some =
            |names: &[String]| first_few(&names.iter().map(String::as_str).collect::<Vec<_>>());
        let mut oddities = Vec::new();
        // The game reads whole 32-byte blocks, so a size that is only rounded up does no harm.
        if stated_len > self.file.len().next_multiple_of(ALIGNMENT as u64) {
            let message = format!(
                "the header gives the archive {stated_len} bytes, but it has {}; the game may load or reserve more than there is",
                self.file.len()
            );
            oddities.push(Diagnostic::warning("archive-size", message).help(REPACK));
        }
        if !self.unaligned.is_empty() {
            let message = format!(
                "not on a 32-byte boundary: {}; the GPU reads models and textures in place, and garbles those that are not",
                some(&self.unaligned)
            );
            oddities.push(Diagnostic::warning("archive-unaligned", message).help(REPACK));
        }
        if !self.unfindable.is_empty() {
            let message = format!(
                "a capital letter or a wrong hash in the name of {}; the game never finds such a member by name",
                some(&self.unfindable)
            );
            oddities.push(Diagnostic::warning("archive-name", message).help(REPACK));
        }
        oddities
    }
}
