//! What a folder has to pack.

use std::path::Path;

use crate::error::At;
use crate::node::Node;
use crate::volume::Location;
use crate::walk::Walk;
use crate::{Blob, Refusal, Result, Source, path};

/// Files and folders (`None`) by path.
pub(crate) type Listing = Vec<(String, Option<Blob>)>;

/// What a folder holds.
pub(crate) struct Contents {
    pub entries: Listing,
    /// The hidden files and folders, which are not among the entries.
    pub hidden: Vec<String>,
}

impl Source {
    /// The files that packing this folder takes: all but the hidden ones.
    #[doc(hidden)]
    pub fn packable_files(&self) -> Result<Vec<(String, Blob)>> {
        Ok(only_files(self.contents_to_pack(|_| false)?.entries))
    }

    pub(crate) fn contents_to_pack(&self, is_output: impl Fn(&Path) -> bool) -> Result<Contents> {
        let contents = self.listing(is_output)?;
        self.refuse_strays(&contents.entries, |_, blob| self.stray_image(blob))?;
        Ok(contents)
    }

    /// All in this source but the host file that `is_output`, with archives left as files.
    pub(crate) fn listing(&self, is_output: impl Fn(&Path) -> bool) -> Result<Contents> {
        let start = self.resolve("").and_then(|node| self.enter(node))?;
        let root = start.path.clone();
        let (mut entries, mut hidden) = (Listing::new(), Vec::new());
        let mut walk = Walk::new(self, Ok(Node::Folder(start)), false);
        walk.next().transpose()?;
        while let Some((node, _)) = walk.next().transpose()? {
            let path = path::below(node.path(), &root).unwrap_or_default();
            match &node {
                _ if node.is_hidden() => {
                    walk.skip_all_in(node.path());
                    hidden.push(path.to_owned());
                }
                Node::Folder(_) => entries.push((path.to_owned(), None)),
                Node::File(file) => {
                    let own = file.content.location().and_then(Location::host);
                    if !own.is_some_and(&is_output) {
                        let blob = file.content.blob().at(self.shown(&file.path))?;
                        entries.push((path.to_owned(), Some(blob)));
                    }
                }
            }
        }
        Ok(Contents { entries, hidden })
    }

    /// Refuses the first of this folder's files that `stray` has a word for.
    pub(crate) fn refuse_strays(
        &self,
        listing: &Listing,
        stray: impl Fn(&str, &Blob) -> Option<&'static str>,
    ) -> Result<()> {
        for (path, blob) in listing {
            if let Some(what) = blob.as_ref().and_then(|blob| stray(path, blob)) {
                self.refuse_at(Refusal::Stray { what }, self.locate(path))?;
            }
        }
        Ok(())
    }

    /// The word for `blob`, if it is a disc image, which is never a part of a game.
    pub(crate) fn stray_image(&self, blob: &Blob) -> Option<&'static str> {
        let is_image = self.is_disc_image(blob).unwrap_or(false);
        is_image.then_some("a disc image")
    }
}

pub(crate) fn only_files(listing: Listing) -> Vec<(String, Blob)> {
    let entries = listing.into_iter();
    entries
        .filter_map(|(path, bytes)| Some((path, bytes?)))
        .collect()
}
