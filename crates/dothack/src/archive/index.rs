//! The index of `DATA.BIN` that is compiled into the executable.
//!
//! `categoryFDTbl` points at twenty lists of records, and `cateCDOfsTbl`, right after it, says where
//! in the archive each category starts. They are found by shape, as the twenty pointers whose
//! records best match the archive, so discs with and without symbols take the same path.

use std::collections::HashMap;

use levelwright_vfs::path;

use super::{Archive, SECTOR};
use crate::code::{Executable, Segment};

pub(crate) const CATEGORIES: usize = 20;
pub(crate) const RECORD_LEN: usize = 44;
pub(crate) const NAME_LEN: usize = 32;
/// Twenty 32-bit pointers and twenty 64-bit offsets.
const HEAD_WORDS: usize = 3 * CATEGORIES;
/// How many places are weighed in full. A real executable has a handful that start right.
const MAX_CANDIDATES: usize = 256;
const MAX_RECORDS: usize = 1 << 16;

/// A member that was stored anew.
pub(super) struct Change {
    pub offset: u64,
    pub old_end: u64,
    /// How far everything after it moves.
    pub growth: u64,
    pub stored: u64,
    pub inflated: u64,
}

pub(crate) struct Index {
    categories: Vec<Category>,
}

struct Category {
    /// Where `base` is stored in the executable.
    at: usize,
    base: u64,
    /// Whether it has a list, even an empty one.
    listed: bool,
    records: Vec<Record>,
}

pub(crate) struct Record {
    /// Where it is stored in the executable.
    at: usize,
    /// In capitals, with the extension `.CCS`.
    pub name: String,
    /// From the start of the archive.
    offset: u64,
    stored: u32,
    inflated: u32,
}

impl Index {
    pub fn find(executable: &[u8], archive: &Archive) -> Option<Self> {
        let elf = Executable::parse(executable)?;
        let search = Search {
            segments: &elf.segments,
            stems: archive
                .offsets
                .iter()
                .copied()
                .zip(archive.members.iter().map(|it| path::stem(&it.path)))
                .collect(),
        };
        let heads = elf.segments.iter().flat_map(|segment| {
            let windows = segment.bytes.as_chunks().0.windows(HEAD_WORDS);
            (segment.file_offset..).step_by(4).zip(windows)
        });
        // A place a word or two off can match as well, but takes in fewer of the pointers.
        let merit = |index: &Self| {
            let listed = index
                .categories
                .iter()
                .filter(|category| category.listed)
                .count();
            (
                index
                    .records()
                    .filter(|record| search.matches(record))
                    .count(),
                listed,
            )
        };
        let candidates = heads
            .filter(|(at, head)| search.index(*at, head, 1).is_some())
            .take(MAX_CANDIDATES);
        candidates
            .filter_map(|(at, head)| search.index(at, head, MAX_RECORDS))
            .max_by_key(merit)
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.categories
            .iter()
            .flat_map(|category| &category.records)
    }

    /// Patches `executable`, the bytes in which this index was found.
    pub(super) fn update(&self, executable: &mut [u8], changes: &[Change]) -> Result<(), String> {
        if let Some(change) = changes
            .iter()
            .find(|change| self.records().all(|record| record.offset != change.offset))
        {
            return Err(format!(
                "it has no record of the member at sector {}",
                change.offset / SECTOR
            ));
        }
        let moved = |offset: u64| {
            let before = changes.iter().filter(|change| change.old_end <= offset);
            offset + before.map(|change| change.growth).sum::<u64>()
        };
        let mut put = |at: usize, value: u64| {
            let value =
                u32::try_from(value).map_err(|_| "the archive would outgrow its 32-bit offsets")?;
            executable[at..at + 4].copy_from_slice(&value.to_le_bytes());
            Ok::<_, String>(())
        };
        for category in &self.categories {
            put(category.at, moved(category.base))?;
            for record in &category.records {
                put(
                    record.at + NAME_LEN,
                    moved(record.offset) - moved(category.base),
                )?;
                if let Some(change) = changes.iter().find(|change| change.offset == record.offset) {
                    put(record.at + NAME_LEN + 4, change.stored)?;
                    put(record.at + NAME_LEN + 8, change.inflated)?;
                }
            }
        }
        Ok(())
    }
}

impl Record {
    /// The member that starts where this record says.
    pub(super) fn member(&self, archive: &Archive) -> Option<usize> {
        archive.offsets.binary_search(&self.offset).ok()
    }

    /// Whether a stream of its inflated size ends where this record says, or a little before with
    /// only padding between, as when a tool has packed the member again without its name.
    pub(super) fn has_its_sizes(&self, archive: &Archive) -> bool {
        let len = u64::from(self.stored).min(SECTOR);
        let end = self.offset + u64::from(self.stored);
        let tail = archive.file.read(end - len, len).unwrap_or_default();
        let padding = tail.iter().rev().take_while(|&&byte| byte == 0).count();
        let mut trailers = tail.windows(4).rev().take(padding + 1);
        trailers.any(|size| size == self.inflated.to_le_bytes())
    }

    /// How the archive differs from this record, if it does.
    pub fn disagreement(&self, archive: &Archive) -> Option<String> {
        let (sector, stem) = (self.offset / SECTOR, path::stem(&self.name));
        let member = self.member(archive).map(|index| &archive.members[index]);
        // An inflated length of zero marks bytes that are not gzip at all.
        if self.inflated == 0 && member.is_none() {
            return None;
        }
        if !member.is_some_and(|member| path::stem(&member.path).eq_ignore_ascii_case(stem)) {
            return Some(format!("it does not start at sector {sector}"));
        }
        (!self.has_its_sizes(archive)).then(|| {
            format!(
                "it is not {} bytes that inflate to {}",
                self.stored, self.inflated
            )
        })
    }
}

struct Search<'a> {
    segments: &'a [Segment<'a>],
    /// The members' stems, by offset.
    stems: HashMap<u64, &'a str>,
}

impl Search<'_> {
    fn matches(&self, record: &Record) -> bool {
        self.stems
            .get(&record.offset)
            .is_some_and(|stem| stem.eq_ignore_ascii_case(path::stem(&record.name)))
    }

    /// Reads `head` as an index, with up to `limit` records of each list, if one of them matches.
    fn index(&self, at: usize, head: &[[u8; 4]], limit: usize) -> Option<Index> {
        let (pointers, bases) = head.split_at(CATEGORIES);
        let word = |bytes: &[u8; 4]| u32::from_le_bytes(*bytes);
        let bases = bases.as_chunks::<2>().0;
        let is_base =
            |[low, high]: &[[u8; 4]; 2]| word(high) == 0 && u64::from(word(low)) % SECTOR == 0;
        // The twentieth category lies outside the archive, and its offset may be anything.
        if !bases[..CATEGORIES - 1].iter().all(is_base)
            || pointers.iter().all(|pointer| word(pointer) == 0)
        {
            return None;
        }
        let entries = (at + 4 * CATEGORIES..)
            .step_by(8)
            .zip(pointers.iter().zip(bases));
        let categories =
            entries
                .filter(|(_, (_, base))| is_base(base))
                .map(|(at, (pointer, [low, _]))| {
                    let base = u64::from(word(low));
                    let records = self.records(word(pointer), base, limit);
                    Category {
                        at,
                        base,
                        listed: records.is_some(),
                        records: records.unwrap_or_default(),
                    }
                });
        let mut index = Index {
            categories: categories.collect(),
        };
        // A list that names none of the members describes some other file.
        for category in &mut index.categories {
            if !category.records.iter().any(|record| self.matches(record)) {
                category.records.clear();
            }
        }
        let found = index.records().next().is_some();
        found.then_some(index)
    }

    fn records(&self, address: u32, base: u64, limit: usize) -> Option<Vec<Record>> {
        let (segment, bytes) = self
            .segments
            .iter()
            .find_map(|segment| Some((segment, segment.from(address)?)))?;
        let start = segment.file_offset + (address - segment.address) as usize;
        let stored = (start..)
            .step_by(RECORD_LEN)
            .zip(bytes.as_chunks::<RECORD_LEN>().0);
        let records = stored.take(limit).map_while(|(at, record)| {
            let (name, numbers) = record.split_at(NAME_LEN);
            let name = name
                .split(|&byte| byte == 0)
                .next()
                .filter(|name| !name.is_empty())?;
            let [offset, stored, inflated] =
                [0, 1, 2].map(|word| u32::from_le_bytes(numbers.as_chunks().0[word]));
            let name = str::from_utf8(name).ok()?.to_owned();
            Some(Record {
                at,
                name,
                offset: base + u64::from(offset),
                stored,
                inflated,
            })
        });
        Some(records.collect())
    }
}
