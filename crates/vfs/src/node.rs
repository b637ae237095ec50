//! The files and folders of the tree, and where each one's bytes are kept.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::disc::Console;
use crate::index::Index;
use crate::volume::{Item, Location};
use crate::{Blob, Container, Result, limits, names, path};

/// What a path leads to.
#[derive(Clone)]
pub(crate) enum Node {
    Folder(Folder),
    File(File),
}

/// A folder, or a container seen as one. It need not exist yet.
#[derive(Clone)]
pub(crate) struct Folder {
    /// From the top of the tree, spelt as stored.
    pub path: String,
    pub store: Store,
    /// Its counterpart in the mod folder, which is read first and takes every write.
    pub modded: Option<Location>,
    /// How many containers it lies in.
    pub nesting: u64,
}

/// What keeps a folder's files.
#[derive(Clone)]
pub(crate) enum Store {
    Loose(Location),
    /// A container, and the folder's path in it.
    Inside(Arc<Mount>, String),
}

#[derive(Clone)]
pub(crate) struct File {
    /// From the top of the tree, spelt as stored.
    pub path: String,
    pub content: Content,
    /// A folder of the mod that stands for this archive, and so overrides single members.
    pub modded: Option<Location>,
    pub nesting: u64,
}

#[derive(Clone)]
pub(crate) enum Content {
    Loose(Location, Held),
    /// An uncommitted change.
    Pending(Held),
    Member(Arc<Mount>, usize),
}

/// A file's bytes.
#[derive(Clone, Debug)]
pub(crate) struct Held {
    pub blob: Blob,
    /// A number that no other bytes have.
    pub version: u64,
}

/// An opened container.
pub(crate) struct Mount {
    pub container: Box<dyn Container>,
    /// The container's own path from the top of the tree.
    pub path: String,
    /// The [`Content::version`] of the file that was opened.
    pub version: u64,
    pub index: Index<usize>,
    /// At most how many bytes it keeps in memory.
    pub weight: u64,
}

impl Node {
    pub fn path(&self) -> &str {
        match self {
            Self::Folder(folder) => &folder.path,
            Self::File(file) => &file.path,
        }
    }

    /// The mod's folder that is laid over it, or over its members.
    pub fn modded(&self) -> Option<&Location> {
        match self {
            Self::Folder(folder) => folder.modded.as_ref(),
            Self::File(file) => file.modded.as_ref(),
        }
    }

    /// Whether it is a file or folder that file managers do not show, such as `.git`.
    pub fn is_hidden(&self) -> bool {
        let own = match self {
            Self::File(file) => file.content.location(),
            Self::Folder(folder) => folder.topmost(),
        };
        own.is_some_and(Location::is_hidden)
    }
}

impl Folder {
    /// The folder `name` in this one, whether or not it exists.
    pub fn subfolder(&self, name: &str) -> Folder {
        Folder {
            path: path::join(&self.path, name),
            store: match &self.store {
                Store::Loose(folder) => Store::Loose(folder.join(name)),
                Store::Inside(mount, folder) => {
                    Store::Inside(mount.clone(), path::join(folder, name))
                }
            },
            modded: self.modded.as_ref().map(|folder| folder.join(name)),
            nesting: self.nesting,
        }
    }

    /// The child `name`: a file with `content`, or without any a folder.
    pub fn node(&self, name: &str, content: Option<Content>) -> Node {
        match content {
            None => Node::Folder(self.subfolder(name)),
            Some(content) => Node::File(File {
                path: path::join(&self.path, name),
                content,
                modded: None,
                nesting: self.nesting,
            }),
        }
    }

    /// The child that is `item` in this folder's own store.
    pub fn loose_node(&self, item: Item) -> Node {
        match item.content {
            Some(held) => self.node(&item.name, Some(Content::Loose(item.location, held))),
            None => Node::Folder(Folder {
                store: Store::Loose(item.location),
                ..self.subfolder(&item.name)
            }),
        }
    }

    /// Its own place on a volume, unless it lies in a container.
    pub fn location(&self) -> Option<&Location> {
        match &self.store {
            Store::Loose(location) => Some(location),
            Store::Inside(..) => None,
        }
    }

    /// The folder that is read first and takes writes, unless a container has to be rebuilt for them.
    pub fn topmost(&self) -> Option<&Location> {
        self.modded.as_ref().or(self.location())
    }

    pub fn is_gamecube_disc(&self) -> bool {
        self.mount()
            .is_some_and(|mount| mount.container.console() == Some(Console::GameCube))
    }

    /// The container of which this is the root.
    pub fn mount(&self) -> Option<&Arc<Mount>> {
        match &self.store {
            Store::Inside(mount, folder) if folder.is_empty() => Some(mount),
            _ => None,
        }
    }
}

impl Content {
    pub fn size(&self) -> u64 {
        match self {
            Self::Loose(_, held) | Self::Pending(held) => held.blob.len(),
            Self::Member(mount, index) => mount.container.members()[*index].size,
        }
    }

    pub fn location(&self) -> Option<&Location> {
        match self {
            Self::Loose(location, _) => Some(location),
            _ => None,
        }
    }

    pub fn blob(&self) -> Result<Blob> {
        match self {
            Self::Loose(_, held) | Self::Pending(held) => Ok(held.blob.clone()),
            Self::Member(mount, index) => mount.container.read(*index),
        }
    }

    /// A number that changes when the bytes may have, by which opened containers are cached.
    pub fn version(&self) -> u64 {
        match self {
            Self::Loose(_, held) | Self::Pending(held) => held.version,
            Self::Member(mount, index) => {
                let mut hasher = DefaultHasher::new();
                (mount.version, index).hash(&mut hasher);
                hasher.finish()
            }
        }
    }
}

impl From<Blob> for Held {
    fn from(blob: Blob) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            blob,
            version: NEXT.fetch_add(1, Ordering::Relaxed),
        }
    }
}

impl Mount {
    pub fn is_disc(&self) -> bool {
        self.container.console().is_some()
    }

    pub fn new(container: Box<dyn Container>, file: &File) -> Result<Self> {
        let members = container.members();
        limits::check(
            "the number of members",
            members.len() as u64,
            limits::MEMBERS,
        )?;
        let mut index = Index::default();
        for (position, member) in members.iter().enumerate() {
            limits::check(
                "the length of a member's path",
                member.path.len() as u64,
                limits::PATH_BYTES,
            )?;
            let parts = member
                .path
                .split(['/', '\\'])
                .filter(|name| !matches!(*name, "" | "."));
            let path = parts.map(names::portable).collect::<Vec<_>>().join("/");
            match (member.is_folder, path.is_empty()) {
                (true, true) => {}
                (true, false) => index.insert(path + "/", position),
                // Of two members with one name the games find the first. The other is still shown.
                (false, _) if path.is_empty() || index.child("", &path).is_some() => {
                    index.insert(format!("{path}~{position}"), position)
                }
                (false, _) => index.insert(path, position),
            }
        }
        let weight = if container.console().is_some() {
            0
        } else {
            members
                .iter()
                .map(|member| member.size)
                .fold(0, u64::saturating_add)
        };
        // Members may share their bytes, so a small archive could take for ever to read through.
        limits::check(
            "the size in bytes of all members",
            weight,
            limits::DISC_BYTES,
        )?;
        Ok(Self {
            container,
            weight,
            path: file.path.clone(),
            version: file.content.version(),
            index,
        })
    }
}
