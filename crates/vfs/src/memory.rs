//! Files that the program itself holds, whatever stands behind their bytes.

use std::io;
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::sync::{Arc, Mutex};

use crate::index::{Child, Index};
use crate::node::Held;
use crate::volume::{Item, Location, Target, Volume};
use crate::{Blob, Result, Source, lock, path};

struct Memory(Mutex<Index<Held>>);

impl Source {
    /// A source that holds these files in memory. A commit changes it and all its clones.
    pub fn from_memory<P: AsRef<str>, B: Into<Vec<u8>>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Source {
        let files = files.into_iter();
        Self::from_blobs(files.map(|(path, bytes)| (path, Blob::from(bytes.into()))))
    }

    /// Like [`Self::from_memory`], for files that are read only in part and when asked for, from
    /// any [`ReadAt`](crate::ReadAt).
    pub fn from_blobs<P: AsRef<str>>(files: impl IntoIterator<Item = (P, Blob)>) -> Source {
        let mut index = Index::default();
        for (path, blob) in files {
            let path = path::names(path.as_ref()).collect::<Vec<_>>().join("/");
            index.insert(path, blob.into());
        }
        Self::new(Location {
            volume: Arc::new(Memory(Mutex::new(index))),
            path: PathBuf::new(),
        })
    }
}

impl Volume for Memory {
    fn find(&self, folder: &Location, name: &str) -> Option<Item> {
        Some(item(folder, lock(&self.0).child(&key(folder), name)?))
    }

    fn list(&self, folder: &Location) -> io::Result<Vec<Item>> {
        let index = lock(&self.0);
        let children = index.children(&key(folder)).into_iter();
        Ok(children.map(|child| item(folder, child)).collect())
    }

    fn write(&self, files: Vec<(Target, Held)>) -> Result<Vec<PathBuf>> {
        let mut index = lock(&self.0);
        for (target, content) in files {
            index.insert(key(&target.location), content);
        }
        Ok(Vec::new())
    }
}

fn key(location: &Location) -> String {
    location.path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

fn item(folder: &Location, (name, content): Child<'_, Held>) -> Item {
    Item {
        name: name.to_owned(),
        location: folder.with_path(path::join(&key(folder), name)),
        content: content.cloned(),
    }
}
