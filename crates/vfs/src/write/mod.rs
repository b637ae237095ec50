//! Writing changes back through containers, all or none.

mod copy;
mod extract;
pub(crate) mod journal;
mod pack;
mod pack_disc;
mod plan;
mod transaction;

use std::path::PathBuf;
use std::sync::Arc;

pub use self::extract::ExtractOptions;
pub use self::pack::{PackFormat, PackOptions, Packed};
use self::plan::{Output, Plan, Target};
use self::transaction::Transaction;
use crate::error::At;
use crate::{Blob, ErrorKind, Result, Source, lock};

/// New contents for some files of a [`Source`], to be committed together.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    writes: Vec<(String, Blob)>,
    expected: Vec<(String, Option<Blob>)>,
}

impl Changes {
    /// No changes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces or creates the file at `path`, with any folders on the way to it.
    pub fn write(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> &mut Self {
        self.put(path.into(), Blob::from(bytes.into()));
        self
    }

    /// Like [`Self::write`], for content that need not be in memory.
    pub fn write_blob(&mut self, path: impl Into<String>, blob: Blob) -> &mut Self {
        self.put(path.into(), blob);
        self
    }

    fn put(&mut self, path: String, blob: Blob) {
        match self
            .writes
            .iter_mut()
            .find(|(known, _)| known.eq_ignore_ascii_case(&path))
        {
            Some((_, known)) => *known = blob,
            None => self.writes.push((path, blob)),
        }
    }

    /// Makes a commit fail with [`ErrorKind::Changed`] unless `path` still holds `original`, or
    /// for `None` is still missing. The first expectation of a path is the one that counts.
    pub fn expect(&mut self, path: impl Into<String>, original: Option<Vec<u8>>) -> &mut Self {
        self.put_expected(path.into(), original.map(Blob::from));
        self
    }

    fn put_expected(&mut self, path: String, original: Option<Blob>) {
        if !self
            .expected
            .iter()
            .any(|(known, _)| known.eq_ignore_ascii_case(&path))
        {
            self.expected.push((path, original));
        }
    }

    /// Adds `later` to these changes. Its writes win.
    pub fn append(&mut self, later: Changes) -> &mut Self {
        later
            .writes
            .into_iter()
            .for_each(|(path, blob)| self.put(path, blob));
        later
            .expected
            .into_iter()
            .for_each(|(path, original)| self.put_expected(path, original));
        self
    }

    /// Each path to be written and its new contents, in the order of the first write to it.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Blob)> {
        self.writes.iter().map(|(path, blob)| (path.as_str(), blob))
    }

    /// Whether nothing would be written.
    pub fn is_empty(&self) -> bool {
        self.writes.is_empty()
    }
}

impl Source {
    /// This source as it would be after `changes`, with nothing written. A container's own bytes
    /// do not show changes to its members until they are committed.
    pub fn with_changes(&self, changes: &Changes) -> Result<Source> {
        let mut view = self.clone();
        for (path, blob) in changes.iter() {
            view.hold(&self.absolute(path)?, blob.clone())?;
        }
        Ok(view)
    }

    /// Writes `changes` in place, or to the mod folder if there is one, rebuilding the containers
    /// around them. Gives the host files that were written.
    ///
    /// After a failure, a full disk or a kill, the next read finds all of the changes or none.
    /// Changes laid over this source by [`Self::with_changes`] are written only if given here too.
    pub fn commit(&self, changes: &Changes) -> Result<Vec<PathBuf>> {
        let mut plan = Plan::new(&self.check_expected(changes)?);
        plan.write_all(self, changes)?;
        let outputs = plan.finish(false)?;
        let mut transaction = Transaction::default();
        for Output { path, target, blob } in outputs {
            match target {
                Target::Host(host, stamp) => transaction.replace(host, stamp, blob),
                Target::Memory => lock(&self.tree.memory).insert(path, blob.into()),
            }
        }
        self.run(transaction)
    }

    /// Gives this source as it is stored now, if that is what `changes` expect.
    fn check_expected(&self, changes: &Changes) -> Result<Source> {
        self.refresh();
        let mut stored = self.clone();
        stored.pending = Arc::default();
        for (path, original) in &changes.expected {
            let unchanged = match original {
                Some(original) => stored.is_file(path) && stored.blob(path)?.same_as(original)?,
                None => !stored.exists(path),
            };
            if !unchanged {
                return Err(ErrorKind::Changed).at(self.locate(path));
            }
        }
        Ok(stored)
    }

    fn run(&self, transaction: Transaction) -> Result<Vec<PathBuf>> {
        // A file's time is too coarse to show every write.
        let written = transaction.run();
        self.refresh();
        written
    }
}
