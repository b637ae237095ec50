//! Laying out a RARC archive as Nintendo's tool did.

use levelwright_base::order::Order;

use super::{ALIGNMENT, Archive, HEADER, IN_AUDIO_MEMORY, IS_FOLDER, Item, MAGIC, ON_DISC, hash};
use crate::{Result, limits};

const INFO: usize = 0x20;
const NO_ID: u16 = 0xFFFF;
const NO_PARENT: u32 = u32::MAX;
/// What a folder's entry has in place of a size.
const FOLDER_SIZE: u32 = 0x10;
/// Where `.` and `..` are in the table of names.
const LINK_NAMES: [(&[u8], u32); 2] = [(b".", 0), (b"..", 2)];

/// The parts of an archive that are laid out depth first: names and data.
#[derive(Default)]
struct Layout {
    names: Vec<u8>,
    data: Vec<u8>,
    /// The bytes of data for main memory, for audio memory, and left on the disc.
    region_sizes: [u32; 3],
    folders: Vec<FolderLayout>,
}

#[derive(Clone, Default)]
struct FolderLayout {
    parent: u32,
    name: u32,
    /// For each entry, the offsets of its name and of its data.
    entries: Vec<(u32, u32)>,
}

pub(super) fn write(archive: &Archive) -> Result<Vec<u8>> {
    let entry_count: usize = archive
        .folders
        .iter()
        .map(|folder| folder.entries.len() + LINK_NAMES.len())
        .sum();
    limits::check(
        "the number of entries in a RARC archive",
        entry_count as u64,
        NO_ID.into(),
    )?;
    let layout = Layout::new(archive)?;
    let (folders, entries, next_id) = tables(archive, &layout);

    let entries_at = INFO + folders.len();
    let names_at = entries_at + entries.len();
    let data_at = names_at + layout.names.len();
    let [main, audio, disc] = layout.region_sizes.map(|size| size as usize);
    let mut out = MAGIC.to_vec();
    let header = [
        HEADER + data_at + layout.data.len(),
        HEADER,
        data_at,
        layout.data.len(),
        main,
        audio,
        disc,
    ];
    let info = [
        archive.folders.len(),
        INFO,
        entry_count,
        entries_at,
        layout.names.len(),
        names_at,
    ];
    out.extend(
        header
            .iter()
            .chain(&info)
            .flat_map(|field| (*field as u32).to_be_bytes()),
    );
    out.extend(next_id.to_be_bytes());
    out.push(archive.ids_in_sync.into());
    pad(&mut out);
    Ok([out, folders, entries, layout.names, layout.data].concat())
}

/// The tables of folders and of entries, and the next free ID.
fn tables(archive: &Archive, layout: &Layout) -> (Vec<u8>, Vec<u8>, u16) {
    let (mut folders, mut entries) = (Vec::new(), Entries::default());
    let mut next_id = 0;
    for (index, (folder, placed)) in archive.folders.iter().zip(&layout.folders).enumerate() {
        folders.extend(folder.tag);
        folders.extend(placed.name.to_be_bytes());
        folders.extend(hash(&folder.name).to_be_bytes());
        folders.extend(((folder.entries.len() + LINK_NAMES.len()) as u16).to_be_bytes());
        folders.extend(u32::from(entries.count).to_be_bytes());
        for (entry, &(name_at, data_at)) in folder.entries.iter().zip(&placed.entries) {
            let name = (&*entry.name, name_at);
            match &entry.item {
                Item::Folder(child) => {
                    entries.push(NO_ID, IS_FOLDER, name, [*child as u32, FOLDER_SIZE])
                }
                Item::File { id, flags, stored } => {
                    let id = if archive.ids_in_sync {
                        entries.count
                    } else {
                        *id
                    };
                    next_id = next_id.max(id.saturating_add(1));
                    entries.push(id, *flags, name, [data_at, stored.len() as u32]);
                }
            }
        }
        for (name, target) in LINK_NAMES.into_iter().zip([index as u32, placed.parent]) {
            entries.push(NO_ID, IS_FOLDER, name, [target, FOLDER_SIZE]);
        }
    }
    pad(&mut folders);
    pad(&mut entries.bytes);
    (
        folders,
        entries.bytes,
        if archive.ids_in_sync {
            entries.count
        } else {
            next_id
        },
    )
}

#[derive(Default)]
struct Entries {
    bytes: Vec<u8>,
    count: u16,
}

impl Entries {
    fn push(
        &mut self,
        id: u16,
        flags: u8,
        (name, name_at): (&[u8], u32),
        [offset, size]: [u32; 2],
    ) {
        self.bytes.extend(id.to_be_bytes());
        self.bytes.extend(hash(name).to_be_bytes());
        self.bytes.extend(
            [u32::from(flags) << 24 | name_at, offset, size, 0]
                .into_iter()
                .flat_map(u32::to_be_bytes),
        );
        self.count += 1;
    }
}

impl Layout {
    fn new(archive: &Archive) -> Result<Self> {
        let mut layout = Self {
            names: b".\0..\0".to_vec(),
            ..Self::default()
        };
        layout
            .folders
            .resize(archive.folders.len(), FolderLayout::default());
        let root_name = layout.add_name(&archive.folders[0].name);
        let mut files = Vec::new();
        layout.name_folder(archive, 0, (NO_PARENT, root_name), &mut files);
        pad(&mut layout.names);
        limits::check(
            "the size of a RARC archive's names",
            layout.names.len() as u64,
            0xFF_FFFF,
        )?;

        let total = files
            .iter()
            .map(|file| file.stored.len().next_multiple_of(ALIGNMENT as u64))
            .sum();
        limits::check("the archive's size in bytes", total, limits::FILE_BYTES)?;
        files.order_by_key(|file| file.region);
        for file in files {
            let start = layout.data.len();
            layout.folders[file.folder].entries[file.position].1 = start as u32;
            layout.data.extend(file.stored.to_vec()?);
            pad(&mut layout.data);
            layout.region_sizes[file.region] += (layout.data.len() - start) as u32;
        }
        Ok(layout)
    }

    fn add_name(&mut self, name: &[u8]) -> u32 {
        let offset = self.names.len() as u32;
        self.names.extend(name);
        self.names.push(0);
        offset
    }

    /// Places the names in and below a folder, and lists its files in the same order.
    fn name_folder<'a>(
        &mut self,
        archive: &'a Archive,
        index: usize,
        (parent, name): (u32, u32),
        files: &mut Vec<Placed<'a>>,
    ) {
        self.folders[index] = FolderLayout {
            parent,
            name,
            entries: Vec::new(),
        };
        for (position, entry) in archive.folders[index].entries.iter().enumerate() {
            let name = self.add_name(&entry.name);
            self.folders[index].entries.push((name, 0));
            match &entry.item {
                Item::Folder(child) => {
                    let own = &archive.folders[*child].name;
                    let name = if *own == entry.name {
                        name
                    } else {
                        self.add_name(own)
                    };
                    self.name_folder(archive, *child, (index as u32, name), files);
                }
                Item::File { flags, stored, .. } => {
                    let region = if flags & ON_DISC != 0 {
                        2
                    } else {
                        usize::from(flags & IN_AUDIO_MEMORY != 0)
                    };
                    files.push(Placed {
                        folder: index,
                        position,
                        region,
                        stored,
                    });
                }
            }
        }
    }
}

/// A file whose data is still to be placed.
struct Placed<'a> {
    folder: usize,
    position: usize,
    region: usize,
    stored: &'a crate::Blob,
}

fn pad(bytes: &mut Vec<u8>) {
    bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
}
