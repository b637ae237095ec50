//! Where a file that is to be written lies, and what takes the write.

use std::sync::Arc;

use crate::error::At;
use crate::node::{File, Folder, Mount, Node, Store};
use crate::volume::Target;
use crate::{Blob, Error, ErrorKind, Result, Source, names, path};

/// A file that may not exist yet.
pub(crate) struct Spot {
    pub folder: Folder,
    pub path: String,
    /// What is there now.
    pub old: Option<File>,
    /// The deepest folder above it that exists, if its own does not.
    pub missing_from: Option<Folder>,
}

impl Spot {
    /// The deepest folder above it that exists.
    pub fn nearest_folder(&self) -> &Folder {
        self.missing_from.as_ref().unwrap_or(&self.folder)
    }

    /// The container that must be rebuilt to write this file, and the file's path in it.
    pub fn container(&self) -> Option<(&Arc<Mount>, String)> {
        match &self.folder.store {
            Store::Inside(mount, inner) if self.folder.modded.is_none() => {
                Some((mount, path::join(inner, path::name(&self.path))))
            }
            _ => None,
        }
    }

    /// What takes the write, unless a [container](Self::container) does.
    pub fn target(&self) -> Option<Target> {
        Some(self.folder.topmost()?.target(path::name(&self.path)))
    }
}

impl Source {
    /// Lays `blob` over the file at `absolute`.
    pub(crate) fn hold(&mut self, absolute: &str, blob: Blob) -> Result<()> {
        let spot = self.spot(absolute)?;
        Arc::make_mut(&mut self.pending).insert(spot.path, blob.into());
        Ok(())
    }

    pub(crate) fn spot(&self, absolute: &str) -> Result<Spot> {
        let (mut folder, mut missing_from) = (self.top_folder(), None);
        let mut names = path::names(absolute).peekable();
        while let Some(name) = names.next() {
            let is_last = names.peek().is_none();
            // An archive may be written beside the folder that stands in for it.
            let child = if is_last {
                self.named(&folder, name)?
            } else {
                self.child(&folder, name)?
            };
            if child.is_none() && !names::can_be_made(name) {
                return Err(
                    Error::unsupported(format!("`{name}` cannot be a file's name"))
                        .at(self.shown(absolute)),
                );
            }
            let (path, old) = match (child, is_last) {
                (Some(Node::Folder(_)), true) => break,
                (Some(Node::File(file)), true) => (file.path.clone(), Some(file)),
                (None, true) => (path::join(&folder.path, name), None),
                (Some(node), false) => {
                    folder = self.enter(self.opened_for_writing(&folder, node)?)?;
                    continue;
                }
                (None, false) => {
                    let below = folder.subfolder(name);
                    missing_from.get_or_insert(std::mem::replace(&mut folder, below));
                    continue;
                }
            };
            return Ok(Spot {
                folder,
                path,
                old,
                missing_from,
            });
        }
        Err(ErrorKind::IsFolder).at(self.shown(absolute))
    }
}
