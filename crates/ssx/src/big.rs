//! EA's C0FB and BIGF archives.

use std::collections::BTreeMap;

use levelwright_base::order::Order;
use levelwright_base::text::latin1;
use levelwright_vfs::{
    Blob, Container, ContainerFormat, Edits, Error, Member, Place, Rebuilt, Result, limits, path,
};

use crate::bytes::to_latin1;
use crate::refpack::{self, big_endian};

/// Where the members of a course's archive start.
const ALIGNMENT: u64 = 128;

/// The C0FB and BIGF archives of SSX Tricky, whose members may be packed with RefPack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BigFormat;

#[derive(Clone, Copy, PartialEq)]
enum Flavour {
    C0fb,
    Bigf,
}

impl Flavour {
    fn header_size(self) -> usize {
        match self {
            Self::C0fb => 6,
            Self::Bigf => 16,
        }
    }

    /// Of an entry's offset, and of its size.
    fn number_size(self) -> usize {
        match self {
            Self::C0fb => 3,
            Self::Bigf => 4,
        }
    }
}

#[derive(Clone)]
struct Entry {
    name: Vec<u8>,
    offset: u64,
    size: u64,
    is_packed: bool,
}

impl Entry {
    /// Some archives keep entries that stand for no file.
    fn is_file(&self) -> bool {
        self.offset != 0 && !self.name.contains(&b'*') && !self.name.is_empty()
    }
}

struct Archive {
    file: Blob,
    flavour: Flavour,
    header: Vec<u8>,
    entries: Vec<Entry>,
    members: Vec<Member>,
    /// For each member, its entry.
    entry_of: Vec<usize>,
}

impl ContainerFormat for BigFormat {
    fn open(&self, file: &Blob, _: Place<'_>) -> Result<Option<Box<dyn Container>>> {
        let head = file.head(16)?;
        let (flavour, count) = match &head[..] {
            [0xC0, 0xFB, _, _, count @ ..] if count.len() >= 2 => {
                (Flavour::C0fb, big_endian(&count[..2]))
            }
            [b'B', b'I', b'G', b'F', ..] if head.len() == 16 => {
                (Flavour::Bigf, big_endian(&head[8..12]))
            }
            _ => return Ok(None),
        };
        // Two bytes are a weak signature, but a directory's stated length is close to what its entries take.
        if flavour == Flavour::C0fb
            && !(count * 7..=count * 270 + 256).contains(&big_endian(&head[2..4]))
        {
            return Ok(None);
        }
        limits::check("the number of members", count as u64, limits::MEMBERS)?;
        let mut archive = Archive {
            file: file.clone(),
            flavour,
            header: head[..flavour.header_size()].to_vec(),
            entries: read_directory(file, flavour, count)?,
            members: Vec::new(),
            entry_of: Vec::new(),
        };
        archive.list_members()?;
        Ok(Some(Box::new(archive)))
    }

    /// Makes a C0FB archive of packed members, as a course's is.
    fn create(&self, name: &str, files: &[(String, Blob)]) -> Result<Option<Blob>> {
        if !path::extension(name).eq_ignore_ascii_case("big") {
            return Ok(None);
        }
        // The directory's stated length leaves out the first four bytes.
        let header = vec![0xC0, 0xFB, 0, 2, 0, 0];
        let empty = Archive {
            file: header.clone().into(),
            flavour: Flavour::C0fb,
            header,
            entries: Vec::new(),
            members: Vec::new(),
            entry_of: Vec::new(),
        };
        empty.with_edits(&BTreeMap::new(), files).map(Some)
    }
}

/// Reads by count, since tools disagree about the directory's stated length.
fn read_directory(file: &Blob, flavour: Flavour, count: usize) -> Result<Vec<Entry>> {
    use std::io::{BufRead, Read};

    let start = flavour.header_size() as u64;
    let mut reader = std::io::BufReader::new(file.slice(start, file.len() - start)?.reader());
    let mut read_entry = |index| {
        let cut_off = || {
            Error::malformed(format!(
                "the archive's directory is cut off or damaged at entry {index}"
            ))
        };
        let mut numbers = vec![0; 2 * flavour.number_size()];
        reader.read_exact(&mut numbers).map_err(|_| cut_off())?;
        let mut name = Vec::new();
        reader
            .by_ref()
            .take(limits::PATH_BYTES)
            .read_until(0, &mut name)?;
        name.pop_if(|last| *last == 0).ok_or_else(cut_off)?;
        let (offset, size) = numbers.split_at(flavour.number_size());
        Ok(Entry {
            name,
            offset: big_endian(offset) as u64,
            size: big_endian(size) as u64,
            is_packed: false,
        })
    };
    (0..count).map(&mut read_entry).collect()
}

fn directory_end(flavour: Flavour, entries: &[Entry]) -> u64 {
    let sizes = entries
        .iter()
        .map(|entry| 2 * flavour.number_size() + entry.name.len() + 1);
    (flavour.header_size() + sizes.sum::<usize>()) as u64
}

impl Archive {
    fn list_members(&mut self) -> Result<()> {
        let directory = directory_end(self.flavour, &self.entries);
        for (index, entry) in self
            .entries
            .iter_mut()
            .enumerate()
            .filter(|(_, entry)| entry.is_file())
        {
            let (path, end) = (
                latin1::decode(&entry.name).replace('\\', "/"),
                entry.offset + entry.size,
            );
            if entry.offset < directory || end > self.file.len() {
                return Err(Error::malformed(format!(
                    "`{path}` is said to lie from {:#x} to {end:#x}, but the archive's data runs from {directory:#x} to {:#x}; it is cut off or damaged",
                    entry.offset,
                    self.file.len()
                )));
            }
            let head = self
                .file
                .read(entry.offset, entry.size.min(refpack::HEADER_SIZE))?;
            let unpacked = refpack::header(&head).map(|(size, _)| size as u64);
            entry.is_packed = unpacked.is_some();
            self.members
                .push(Member::file(path, unpacked.unwrap_or(entry.size)));
            self.entry_of.push(index);
        }
        Ok(())
    }

    fn stored(&self, entry: &Entry) -> Result<Blob> {
        self.file.slice(entry.offset, entry.size)
    }

    fn with_edits(
        &self,
        replaced: &BTreeMap<usize, Blob>,
        added: &[(String, Blob)],
    ) -> Result<Blob> {
        let (mut entries, mut contents) = (self.entries.clone(), vec![None; self.entries.len()]);
        for (&member, content) in replaced {
            let index = self.entry_of[member];
            contents[index] = Some(to_stored(content, entries[index].is_packed)?);
        }
        let is_packed =
            self.entries.iter().any(|entry| entry.is_packed) || self.flavour == Flavour::C0fb;
        for (path, content) in added {
            contents.push(Some(to_stored(content, is_packed)?));
            entries.push(Entry {
                name: to_latin1(path).map_err(Error::unsupported)?,
                offset: u64::MAX,
                size: 0,
                is_packed,
            });
        }
        let data = Blob::concat(self.lay_out(&mut entries, contents)?);
        let size = directory_end(self.flavour, &entries) + data.len();
        if self.flavour == Flavour::C0fb {
            put_numbers(&mut Vec::new(), &[(size.saturating_sub(1), 3)])?;
        }
        Ok(Blob::concat([self.directory(&entries, size)?.into(), data]))
    }

    /// Writes members in their old order. Each stays where it was, with the bytes before it, until
    /// one that changed leaves it no room.
    fn lay_out(&self, entries: &mut [Entry], mut contents: Vec<Option<Blob>>) -> Result<Vec<Blob>> {
        let mut order: Vec<usize> = (0..entries.len())
            .filter(|&index| entries[index].is_file())
            .collect();
        order.order_by_key(|&index| entries[index].offset);
        let (mut end, mut parts) = (directory_end(self.flavour, entries), Vec::new());
        let mut old_end = directory_end(self.flavour, &self.entries);
        if contents.iter().all(Option::is_none) {
            return Ok(vec![self.file.slice(end, self.file.len() - end)?]);
        }
        for index in order {
            let entry = &mut entries[index];
            let old = self.entries.get(index);
            let content = contents[index]
                .take()
                .map_or_else(|| self.stored(entry), Ok)?;
            let gap = match old.filter(|old| end == old_end && old.offset >= end) {
                Some(old) => self.file.slice(end, old.offset - end)?,
                None => Blob::zeros(end.next_multiple_of(alignment(old)) - end),
            };
            (entry.offset, entry.size) = (end + gap.len(), content.len());
            end = entry.offset + entry.size;
            old_end = old.map_or(old_end, |old| old_end.max(old.offset + old.size));
            parts.extend([gap, content]);
        }
        parts.push(self.file.slice(old_end, self.file.len() - old_end)?);
        Ok(parts)
    }

    /// The header's lengths move by as much as what they measure, whichever way the archive's maker counted.
    fn directory(&self, entries: &[Entry], file_size: u64) -> Result<Vec<u8>> {
        let growth =
            directory_end(self.flavour, entries) - directory_end(self.flavour, &self.entries);
        let stated = |range: std::ops::Range<usize>| big_endian(&self.header[range]) as u64;
        let count = entries.len() as u64;
        let mut numbers = match self.flavour {
            Flavour::C0fb => vec![(0xC0FB, 2), (stated(2..4) + growth, 2), (count, 2)],
            Flavour::Bigf => {
                let data = |entries: &[Entry]| entries.iter().map(|entry| entry.size).sum::<u64>();
                // Retail leaves the padding out of the size; SSX-Library gives the file's length.
                let unpadded =
                    (stated(4..8) + growth + data(entries)).saturating_sub(data(&self.entries));
                let size = if stated(4..8) == self.file.len() {
                    file_size
                } else {
                    unpadded
                };
                vec![
                    (stated(0..4), 4),
                    (size, 4),
                    (count, 4),
                    (stated(12..16) + growth, 4),
                ]
            }
        };
        let mut out = Vec::new();
        put_numbers(&mut out, &numbers)?;
        for entry in entries {
            numbers = vec![
                (entry.offset, self.flavour.number_size()),
                (entry.size, self.flavour.number_size()),
            ];
            put_numbers(&mut out, &numbers)?;
            out.extend(entry.name.iter().chain(&[0]));
        }
        Ok(out)
    }
}

/// Streamed members sit on whole sectors, and stay on them.
fn alignment(old: Option<&Entry>) -> u64 {
    old.filter(|old| old.offset % 2048 == 0 && !old.is_packed)
        .map_or(ALIGNMENT, |_| 2048)
}

fn put_numbers(out: &mut Vec<u8>, numbers: &[(u64, usize)]) -> Result<()> {
    for &(value, size) in numbers {
        if value >> (8 * size) != 0 {
            return Err(Error::unsupported(
                "the archive would outgrow its format, which for C0FB ends at 16 MiB; make its members smaller",
            ));
        }
        out.extend(&value.to_be_bytes()[8 - size..]);
    }
    Ok(())
}

/// Content that looks packed is always packed, since nothing but its look tells the game which it is.
fn to_stored(content: &Blob, pack: bool) -> Result<Blob> {
    if pack || refpack::header(&content.head(refpack::HEADER_SIZE)?).is_some() {
        return Ok(refpack::pack(&content.to_vec()?)
            .map_err(Error::unsupported)?
            .into());
    }
    Ok(content.clone())
}

impl Container for Archive {
    fn format(&self) -> &str {
        match self.flavour {
            Flavour::C0fb => "C0FB",
            Flavour::Bigf => "BIGF",
        }
    }

    fn family(&self) -> &str {
        "BIG"
    }

    fn members(&self) -> &[Member] {
        &self.members
    }

    fn read(&self, index: usize) -> Result<Blob> {
        let entry = &self.entries[self.entry_of[index]];
        let stored = self.stored(entry)?;
        if !entry.is_packed {
            return Ok(stored);
        }
        Ok(refpack::unpack(&stored.to_vec()?)
            .map_err(Error::malformed)?
            .into())
    }

    fn rebuild(&self, edits: &Edits, _: Place<'_>) -> Result<Rebuilt> {
        self.with_edits(&edits.replaced, &edits.added)
            .map(Rebuilt::new)
    }
}
