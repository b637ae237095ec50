//! RARC, the archive of Nintendo's JSystem library, bare or wrapped in Yaz0 or Yay0.

mod read;
mod write;

use levelwright_base::{Advice, Diagnostic, Remedy};

use super::compression::{Compression, PADDING};
use crate::{
    Blob, Codec, Container, ContainerFormat, Edits, Error, Member, Place, Rebuilt, Result, limits,
    names, path,
};

const MAGIC: &[u8; 4] = b"RARC";
/// The size of the header. Offsets in the file count from its end.
const HEADER: usize = 0x20;
const FOLDER_BYTES: usize = 16;
const ENTRY_BYTES: usize = 20;
/// The GPU reads textures and display lists in place, and needs them at multiples of this.
const ALIGNMENT: usize = 32;

const IS_FOLDER: u8 = 0x02;
const COMPRESSED: u8 = 0x04;
const IN_AUDIO_MEMORY: u8 = 0x20;
const ON_DISC: u8 = 0x40;
const AS_YAZ0: u8 = 0x80;
/// A file, loaded into main memory.
const PLAIN_FILE: u8 = 0x11;

/// The contents of an archive. Folder 0 is the root.
#[derive(Clone, Debug)]
pub(crate) struct Archive {
    folders: Vec<Folder>,
    /// Whether a file's ID is the index of its entry. If not, code may ask for files by ID.
    ids_in_sync: bool,
}

#[derive(Clone, Debug)]
struct Folder {
    tag: [u8; 4],
    name: Vec<u8>,
    /// Without `.` and `..`.
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    name: Vec<u8>,
    item: Item,
}

#[derive(Clone, Debug)]
enum Item {
    Folder(usize),
    File { id: u16, flags: u8, stored: Blob },
}

/// The hash that the game compares before it compares a name.
fn hash(name: &[u8]) -> u16 {
    name.iter().fold(0_u16, |hash, byte| {
        hash.wrapping_mul(3).wrapping_add(u16::from(*byte))
    })
}

impl Archive {
    /// An empty archive whose root has retail's name.
    pub fn new() -> Self {
        Self {
            folders: vec![Folder {
                tag: *b"ROOT",
                name: b"tmp".to_vec(),
                entries: Vec::new(),
            }],
            ids_in_sync: true,
        }
    }

    /// Adds a file. Its path is stored in lower case, as the game finds no other.
    pub fn add(&mut self, path: &str, stored: Blob) -> Result<()> {
        limits::check(
            "the length of a member's path",
            path.len() as u64,
            limits::PATH_BYTES,
        )?;
        let folder = self.add_folder(path::parent(path))?;
        let name = stored_name(path::name(path))?;
        if self.folders[folder]
            .entries
            .iter()
            .any(|entry| entry.name == name)
        {
            return Err(Error::unsupported(format!(
                "`{path}` differs from another name only in case; rename one"
            )));
        }
        let ids = self
            .folders
            .iter()
            .flat_map(|folder| &folder.entries)
            .filter_map(|entry| match entry.item {
                Item::File { id, .. } => Some(id.saturating_add(1)),
                Item::Folder(_) => None,
            });
        let id = if self.ids_in_sync {
            0
        } else {
            ids.max().unwrap_or(0)
        };
        self.folders[folder].entries.push(Entry {
            name,
            item: Item::File {
                id,
                flags: PLAIN_FILE,
                stored,
            },
        });
        Ok(())
    }

    /// Finds or makes the folder at `path`.
    pub fn add_folder(&mut self, path: &str) -> Result<usize> {
        path::names(path).try_fold(0, |parent, name| {
            let name = stored_name(name)?;
            let known = self.folders[parent]
                .entries
                .iter()
                .find_map(|entry| match entry.item {
                    Item::Folder(index) if entry.name.eq_ignore_ascii_case(&name) => Some(index),
                    _ => None,
                });
            Ok(known.unwrap_or_else(|| {
                let index = self.folders.len();
                let tag =
                    std::array::from_fn(|at| name.get(at).map_or(b' ', u8::to_ascii_uppercase));
                self.folders.push(Folder {
                    tag,
                    name: name.clone(),
                    entries: Vec::new(),
                });
                self.folders[parent].entries.push(Entry {
                    name,
                    item: Item::Folder(index),
                });
                index
            }))
        })
    }

    /// The archive as a file, in `wrapper` if there is one.
    pub fn to_file(&self, wrapper: Option<Compression>) -> Result<Vec<u8>> {
        let bare = write::write(self)?;
        match wrapper {
            Some(wrapper) => wrapper.compress(&bare),
            None => Ok(bare),
        }
    }
}

fn stored_name(name: &str) -> Result<Vec<u8>> {
    names::encode(&name.to_ascii_lowercase())
}

pub(crate) struct Format;

impl ContainerFormat for Format {
    fn open(&self, file: &Blob, place: Place<'_>) -> Result<Option<Box<dyn Container>>> {
        let head = file.head(4)?;
        let wrapper = Compression::detect(&head);
        let bare = match wrapper {
            Some(wrapper) => wrapper.decompress(&file.to_vec()?)?,
            None if head == MAGIC => file.to_vec()?,
            None => return Ok(None),
        };
        Ok(Some(match wrapper {
            Some(wrapper) if !bare.starts_with(MAGIC) => {
                wrapper.wrapping(path::stem(place.path), bare)
            }
            _ => Box::new(Rarc::new(bare, wrapper, file.len())?),
        }))
    }
}

struct Rarc {
    wrapper: Option<Compression>,
    archive: Archive,
    members: Vec<Member>,
    /// Each member's folder, and its position there.
    places: Vec<(usize, usize)>,
    oddities: Vec<Diagnostic>,
}

impl Rarc {
    fn new(bare: Vec<u8>, wrapper: Option<Compression>, file_len: u64) -> Result<Self> {
        let read::Parsed {
            archive,
            folder_paths,
            mut oddities,
        } = read::read(bare)?;
        if wrapper.is_some() && !file_len.is_multiple_of(PADDING as u64) {
            oddities.push(Diagnostic::warning(
                "archive-unpadded",
                format!("the compressed file's {file_len} bytes are not a multiple of 32, which has corrupted textures in Pikmin 2")).help(repack()));
        }
        let (mut members, mut places) = (Vec::new(), Vec::new());
        for (index, (folder, folder_path)) in archive.folders.iter().zip(folder_paths).enumerate() {
            for (position, entry) in folder.entries.iter().enumerate() {
                let path = path::join(&folder_path, &names::decode(&entry.name));
                members.push(match &entry.item {
                    Item::Folder(_) => Member::folder(path),
                    Item::File { stored, .. } => Member::file(path, stored.len()),
                });
                places.push((index, position));
            }
        }
        Ok(Self {
            wrapper,
            archive,
            members,
            places,
            oddities,
        })
    }
}

/// The remedy for every fault of layout.
fn repack() -> Advice {
    Remedy::Repack.to("lay it out as retail archives are")
}

/// `flags` for a member that now holds `content`: marked as compressed only if it still is.
fn flags_for(flags: u8, content: &Blob) -> Result<u8> {
    let plain = flags & !(COMPRESSED | AS_YAZ0);
    Ok(
        match Compression::detect(&content.head(4)?).filter(|_| flags & COMPRESSED != 0) {
            None => plain,
            Some(Compression::Yay0) => plain | COMPRESSED,
            Some(Compression::Yaz0) => plain | COMPRESSED | AS_YAZ0,
        },
    )
}

impl Container for Rarc {
    fn format(&self) -> &str {
        match self.wrapper {
            None => "RARC",
            Some(Compression::Yaz0) => "RARC in Yaz0",
            Some(Compression::Yay0) => "RARC in Yay0",
        }
    }

    fn family(&self) -> &str {
        "RARC"
    }

    fn members(&self) -> &[Member] {
        &self.members
    }

    /// A compressed member is given as stored, as the game gets it, and is a container in its turn.
    fn read(&self, index: usize) -> Result<Blob> {
        let (folder, position) = self.places[index];
        match &self.archive.folders[folder].entries[position].item {
            Item::File { stored, .. } => Ok(stored.clone()),
            Item::Folder(_) => Err(crate::ErrorKind::IsFolder.into()),
        }
    }

    fn rebuild(&self, edits: &Edits, _: Place<'_>) -> Result<Rebuilt> {
        let mut archive = self.archive.clone();
        for (index, content) in &edits.replaced {
            let (folder, position) = self.places[*index];
            if let Item::File { flags, stored, .. } =
                &mut archive.folders[folder].entries[position].item
            {
                (*flags, *stored) = (flags_for(*flags, content)?, content.clone());
            }
        }
        for (path, content) in &edits.added {
            archive.add(path, content.clone())?;
        }
        Ok(Rebuilt::new(archive.to_file(self.wrapper)?))
    }

    fn oddities(&self) -> Vec<Diagnostic> {
        self.oddities.clone()
    }

    /// An unchanged archive is never rewritten, and other tools lay theirs out in other ways. So
    /// what must survive our writer is each member's name, place and content.
    fn round_trip(&self, _: &Blob, _: Place<'_>) -> Result<Option<String>> {
        let again = Self::new(self.archive.to_file(None)?, None, 0)?;
        if again.members != self.members {
            return Ok(Some("the rebuilt archive lists other members".to_owned()));
        }
        for (index, member) in self
            .members
            .iter()
            .enumerate()
            .filter(|(_, member)| !member.is_folder)
        {
            if !again.read(index)?.same_as(&self.read(index)?)? {
                return Ok(Some(format!(
                    "`{}` differs in the rebuilt archive",
                    member.path
                )));
            }
        }
        Ok(None)
    }
}
