//! `.arc` and `.dir` pairs: members laid end to end, and an index beside them.

use std::collections::HashMap;

use binrw::BinRead;
use binrw::helpers::until_eof;
use levelwright_base::binary::Reader;
use levelwright_base::order::Order;
use levelwright_core::{Copies, File};
use levelwright_vfs::{
    Blob, Changes, Container, ContainerFormat, Edits, Error, Member, Place, Rebuilt, Result,
    Source, limits, path,
};

use crate::stream::{Str, Writer, counted};

const ALIGNMENT: u64 = 32;
const PADDING: u8 = 0xCC;
const DATA: &str = "dataDir";
const ARCHIVES: &str = "dataDir/archives";
/// The pairs that the game loads, in the order in which it searches them. The PAL release leaves
/// out `plants`.
const LOADED: [&str; 17] = [
    "tekis",
    "bosses",
    "tekipara",
    "tekikey",
    "plants",
    "ufopartsbin",
    "bridges",
    "gates",
    "bomb",
    "rope",
    "water",
    "fl_water",
    "pelletsbin",
    "pikihead",
    "effshapes",
    "weeds",
    "goal",
];

pub struct PairFormat;

impl ContainerFormat for PairFormat {
    fn open(&self, file: &Blob, place: Place<'_>) -> Result<Option<Box<dyn Container>>> {
        // The `.arc` has no header, so its index is all there is to tell it by.
        let index = index_path(place.path);
        if !path::extension(place.path).eq_ignore_ascii_case("arc") || !place.source.is_file(&index)
        {
            return Ok(None);
        }
        Ok(Some(Box::new(Pair::new(
            file.clone(),
            &place.source.read(&index)?,
        )?)))
    }

    fn create_at(
        &self,
        place: Place<'_>,
        files: &[(String, Blob)],
    ) -> Result<Option<Vec<(String, Blob)>>> {
        if !path::parent(place.path).eq_ignore_ascii_case(ARCHIVES) {
            return Ok(None);
        }
        let members = files.iter().map(|(name, file)| Ok((name, file.to_vec()?)));
        let pair = pack(&members.collect::<Result<Vec<_>>>()?)
            .map_err(|it| Error::malformed(it.to_string()))?;
        let paths = ["arc", "dir"].map(|it| File::new(place.source, place.path).with_extension(it));
        Ok(Some(paths.into_iter().zip(pair.map(Blob::from)).collect()))
    }
}

fn index_path(archive: &str) -> String {
    path::join(
        path::parent(archive),
        &format!("{}.dir", path::stem(archive)),
    )
}

/// One line of a `.dir`.
#[derive(Clone, BinRead)]
struct Slot {
    #[br(map = |stored: u32| stored.into())]
    offset: u64,
    #[br(map = |stored: u32| stored.into())]
    size: u64,
    name: Str,
}

#[derive(Clone, Default, BinRead)]
struct Index {
    /// The first word, which the game skips: the size of the `.dir`.
    stated_size: u32,
    #[br(parse_with = counted)]
    slots: Vec<Slot>,
    #[br(parse_with = until_eof)]
    trailing: Vec<u8>,
}

impl Index {
    fn read(bytes: &[u8]) -> Option<Self> {
        Reader::big(bytes).read().ok()
    }

    fn write(&self) -> levelwright_core::Result<Vec<u8>> {
        let mut out = Writer::default();
        out.bytes(self.stated_size.to_be_bytes());
        out.count(self.slots.len())?;
        for slot in &self.slots {
            for number in [slot.offset, slot.size] {
                out.count(number.try_into().unwrap_or(usize::MAX))?;
            }
            out.string(&slot.name)?;
        }
        out.bytes(&self.trailing);
        Ok(out.0)
    }
}

struct Pair {
    data: Blob,
    index: Index,
    index_len: usize,
    members: Vec<Member>,
}

impl Pair {
    fn new(data: Blob, index_bytes: &[u8]) -> Result<Self> {
        let index = Index::read(index_bytes).ok_or_else(|| {
            Error::malformed("its .dir ends before the last member that it counts")
        })?;
        limits::check(
            "the number of members",
            index.slots.len() as u64,
            limits::MEMBERS,
        )?;
        if let Some(slot) = index
            .slots
            .iter()
            .find(|slot| slot.offset + slot.size > data.len())
        {
            return Err(Error::malformed(format!(
                "its .dir has `{}` end at {:#x}, but the archive has only {:#x} bytes",
                slot.name.text,
                slot.offset + slot.size,
                data.len()
            )));
        }
        let members = index
            .slots
            .iter()
            .map(|slot| Member::file(slot.name.text.to_string(), slot.size))
            .collect();
        Ok(Self {
            data,
            index,
            index_len: index_bytes.len(),
            members,
        })
    }
}

fn padded(content: &Blob) -> Blob {
    let padding = content.len().next_multiple_of(ALIGNMENT) - content.len();
    Blob::concat([content.clone(), vec![PADDING; padding as usize].into()])
}

/// An archive while it is being changed.
struct Rebuilding {
    data: Blob,
    slots: Vec<Slot>,
}

impl Rebuilding {
    /// Gives a member new content where it lies, and moves those after it.
    fn replace(&mut self, at: usize, content: &Blob) -> Result<()> {
        let Slot { offset, size, .. } = self.slots[at];
        let same_size = content.len() == size;
        let end = (offset
            + if same_size {
                size
            } else {
                size.next_multiple_of(ALIGNMENT)
            })
        .min(self.data.len());
        let overlaps = |(other, slot): (usize, &Slot)| {
            other != at && slot.offset < end && offset < slot.offset + slot.size
        };
        self.slots[at].size = content.len();
        if self.slots.iter().enumerate().any(overlaps) {
            self.slots[at].offset = self.append(content);
            return Ok(());
        }
        let new = if same_size {
            content.clone()
        } else {
            padded(content)
        };
        for (other, slot) in self.slots.iter_mut().enumerate() {
            if other != at && slot.offset >= end {
                slot.offset = slot.offset - end + offset + new.len();
            } else if slot.offset > offset {
                // An empty member that pointed into the old content.
                slot.offset = offset;
            }
        }
        self.data = Blob::concat([
            self.data.slice(0, offset)?,
            new,
            self.data.slice(end, self.data.len() - end)?,
        ]);
        Ok(())
    }

    /// Puts content at the end, and gives its offset.
    fn append(&mut self, content: &Blob) -> u64 {
        let before = padded(&self.data);
        let offset = before.len();
        self.data = Blob::concat([before, padded(content)]);
        offset
    }
}

impl Container for Pair {
    fn format(&self) -> &str {
        "Pikmin .arc and .dir"
    }

    fn members(&self) -> &[Member] {
        &self.members
    }

    fn read(&self, index: usize) -> Result<Blob> {
        let slot = &self.index.slots[index];
        self.data.slice(slot.offset, slot.size)
    }

    fn rebuild(&self, edits: &Edits, place: Place<'_>) -> Result<Rebuilt> {
        let mut archive = Rebuilding {
            data: self.data.clone(),
            slots: self.index.slots.clone(),
        };
        for (&at, content) in &edits.replaced {
            archive.replace(at, content)?;
        }
        for (name, content) in &edits.added {
            let offset = archive.append(content);
            archive.slots.push(Slot {
                offset,
                size: content.len(),
                name: Str::new(name.as_str().into()),
            });
        }
        let index = Index {
            slots: archive.slots,
            ..self.index.clone()
        };
        let mut bytes = index.write().map_err(Error::unsupported)?;
        let grown = index
            .stated_size
            .wrapping_add((bytes.len() - self.index_len) as u32);
        bytes[..4].copy_from_slice(&grown.to_be_bytes());
        Ok(Rebuilt::new(archive.data).with_companion(index_path(place.path), bytes))
    }
}

/// The path that the game asks for a file by, and the name of the pair that it is a member of.
fn asked_as(file: File<'_>) -> Option<(&str, Option<&str>)> {
    let in_folder = path::below(file.path, ARCHIVES).and_then(|below| below.split_once('/'));
    let in_pair = in_folder
        .and_then(|(folder, member)| Some((member, Some(pair_named(file.source, folder)?))));
    let asked = in_pair.or_else(|| Some((path::below(file.path, DATA)?, None)));
    // The folder of data is no file, and an empty name would find a whole archive.
    asked.filter(|(name, _)| !name.is_empty())
}

/// `bosses` for `bosses.arc`, and for a `bosses.d` that stands in for it, as in a mod.
fn pair_named<'a>(source: &Source, name: &'a str) -> Option<&'a str> {
    let without = |name: &'a str, extension: &str| {
        (path::extension(name).eq_ignore_ascii_case(extension)).then(|| path::stem(name))
    };
    without(name, "arc").or_else(|| {
        let unpacked = without(name, "d")?;
        let pair = without(unpacked, "arc").unwrap_or(unpacked);
        (!source.is_file(&format!("{ARCHIVES}/{pair}.arc"))).then_some(pair)
    })
}

/// The path of the archive of `pair`, or else of the folder that stands in for it.
fn stored_as(source: &Source, pair: &str) -> String {
    let [archive, folders @ ..] = ["arc", "d", "arc.d"].map(|it| format!("{ARCHIVES}/{pair}.{it}"));
    if source.is_file(&archive) {
        return archive;
    }
    let mut folders = folders.into_iter();
    folders.find(|it| source.is_folder(it)).unwrap_or(archive)
}

/// Whether a file is a member of a pair in the game's folder of them.
pub fn is_member(file: File<'_>) -> bool {
    asked_as(file).is_some_and(|(_, pair)| pair.is_some())
}

/// The file that the game reads instead of this one, if there is one.
pub fn served_instead(file: File<'_>) -> Option<String> {
    let (source, (name, own)) = (file.source, asked_as(file)?);
    let is_pal = source.disc_id().is_some_and(|id| id.starts_with("GPIP"));
    for pair in LOADED.iter().filter(|&&it| !(is_pal && it == "plants")) {
        if own.is_some_and(|own| own.eq_ignore_ascii_case(pair)) {
            return None;
        }
        let archive = stored_as(source, pair);
        let member = path::join(&archive, name);
        if source.is_file(&member) || may_hide(source, &archive, name) {
            return Some(member);
        }
    }
    Some(path::join(DATA, name)).filter(|loose| own.is_some() && source.is_file(loose))
}

/// Whether a pair is too damaged to open, and its index does not rule out that it has a member.
fn may_hide(source: &Source, pair: &str, member: &str) -> bool {
    let is_listed = |index: Index| {
        let mut names = index.slots.iter().map(|slot| slot.name.text.to_string());
        names.any(|name| name.eq_ignore_ascii_case(member))
    };
    source.is_file(pair)
        && source.entry(pair).is_err()
        && (source.read(&index_path(pair))).is_ok_and(|it| Index::read(&it).is_none_or(is_listed))
}

/// The member that the game reads and the loose file that it hides, given either.
pub fn copies(file: File<'_>) -> Option<Copies> {
    let (name, own) = asked_as(file)?;
    let hidden = path::join(DATA, name);
    let served = served_instead(File::new(file.source, &hidden))?;
    let Some(own) = own else {
        return Some(Copies { served, hidden });
    };
    // An unpacked pair has two spellings, and the file keeps its own.
    let (_, pair) = asked_as(File::new(file.source, &served))?;
    let served = file.path.to_owned();
    (pair?.eq_ignore_ascii_case(own)).then_some(Copies { served, hidden })
}

/// The changes that pack all of `folder` as the pair at `path` in `source`, if that names one: a `.dir`, or
/// an `.arc` with a `.dir` beside it. Members that the pair already has keep their order.
pub fn pack_archive(
    folder: &Source,
    source: &Source,
    path: &str,
) -> levelwright_core::Result<Option<Changes>> {
    let target = File::new(source, path);
    let paths = ["arc", "dir"].map(|extension| target.with_extension(extension));
    let old = source.read(&paths[1]).ok();
    if !(target.has_extension("dir") || target.has_extension("arc") && old.is_some()) {
        return Ok(None);
    }
    let old = old
        .and_then(|bytes| Index::read(&bytes))
        .unwrap_or_default();
    let places: HashMap<_, _> = old
        .slots
        .iter()
        .map(|slot| slot.name.text.to_string())
        .zip(0..)
        .collect();
    let mut members = Vec::new();
    for (name, content) in folder.packable_files()? {
        members.push((name, content.to_vec()?));
    }
    members.order_by_key(|(name, _)| places.get(name).copied().unwrap_or(usize::MAX));
    let mut changes = Changes::new();
    for (path, bytes) in paths.into_iter().zip(pack(&members)?) {
        changes.write(path, bytes);
    }
    Ok(Some(changes))
}

/// A new pair: the `.arc`, then the `.dir`.
fn pack(members: &[(impl AsRef<str>, Vec<u8>)]) -> levelwright_core::Result<[Vec<u8>; 2]> {
    let (mut data, mut index) = (Vec::new(), Index::default());
    for (name, content) in members {
        index.slots.push(Slot {
            offset: data.len() as u64,
            size: content.len() as u64,
            name: Str::new(name.as_ref().into()),
        });
        data.extend(padded(&content.clone().into()).to_vec()?);
    }
    index.stated_size = index.write()?.len() as u32;
    Ok([data, index.write()?])
}
