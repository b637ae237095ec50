//! Writing changes back through containers, all or none.

pub(crate) mod journal;
mod plan;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::journal::Transaction;
use self::plan::{Output, Plan, Target};
use crate::error::At;
use crate::{Blob, Error, ErrorKind, Result, Source, lock, path};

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
        let (path, blob) = (path.into(), Blob::from(bytes.into()));
        match self
            .writes
            .iter_mut()
            .find(|(known, _)| known.eq_ignore_ascii_case(&path))
        {
            Some((_, known)) => *known = blob,
            None => self.writes.push((path, blob)),
        }
        self
    }

    /// Makes a commit fail with [`ErrorKind::Changed`] unless `path` still holds `original`, or
    /// for `None` is still missing. The first expectation of a path is the one that counts.
    pub fn expect(&mut self, path: impl Into<String>, original: Option<Vec<u8>>) -> &mut Self {
        let path = path.into();
        if !self
            .expected
            .iter()
            .any(|(known, _)| known.eq_ignore_ascii_case(&path))
        {
            self.expected.push((path, original.map(Blob::from)));
        }
        self
    }

    /// Adds `later` to these changes. Its writes win.
    pub fn append(&mut self, later: Changes) -> &mut Self {
        for (path, blob) in later.writes {
            match self
                .writes
                .iter_mut()
                .find(|(known, _)| known.eq_ignore_ascii_case(&path))
            {
                Some((_, known)) => *known = blob,
                None => self.writes.push((path, blob)),
            }
        }
        for (path, original) in later.expected {
            if !self
                .expected
                .iter()
                .any(|(known, _)| known.eq_ignore_ascii_case(&path))
            {
                self.expected.push((path, original));
            }
        }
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
        let outputs = self.plan(changes)?.finish(false)?;
        let mut transaction = Transaction::default();
        for Output { path, target, blob } in outputs {
            match target {
                Target::Host(host, stamp) => transaction.replace(host, stamp, blob),
                Target::Memory => lock(&self.tree.memory).insert(path, blob.into()),
            }
        }
        self.run(transaction)
    }

    /// Like [`Self::commit`], but leaves the source alone and writes a copy to `out`.
    ///
    /// What is copied is the outermost file around the first change: a loose file, an archive or a
    /// disc image, with any mod folder built in. Other files that have to change are written beside
    /// `out`, and take its stem if they had the original's. If `out` is a folder, all go in it.
    pub fn commit_to(&self, changes: &Changes, out: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let out = out.as_ref();
        let outputs = self.plan(changes)?.finish(true)?;
        let mut transaction = Transaction::default();
        for (index, output) in outputs.iter().enumerate() {
            let copy = copy_path(out, &outputs[0].path, &output.path);
            let is_original =
                matches!(&output.target, Target::Host(host, _) if journal::same_file(host, &copy));
            if is_original && index > 0 && !outputs[0].is_at(out) {
                let cause = "this file has to change too, and its copy would replace it; choose another folder for the copy";
                return Err(Error::unsupported(cause).at(copy.display()));
            }
            self.add_copy(&mut transaction, output, copy, is_original)?;
        }
        self.run(transaction)
    }

    fn add_copy(
        &self,
        transaction: &mut Transaction,
        output: &Output,
        copy: PathBuf,
        is_original: bool,
    ) -> Result<()> {
        if is_original && crate::formats::is_disc(&output.blob)? {
            return Err(ErrorKind::DiscInPlace).at(copy.display());
        }
        transaction.write(copy, output.blob.clone());
        Ok(())
    }

    fn plan(&self, changes: &Changes) -> Result<Plan> {
        self.refresh();
        let stored = Source::without_changes(self);
        for (path, original) in &changes.expected {
            let unchanged = match original {
                Some(original) => stored.is_file(path) && stored.blob(path)?.same_as(original)?,
                None => !stored.exists(path),
            };
            if !unchanged {
                return Err(ErrorKind::Changed).at(self.locate(path));
            }
        }
        let mut plan = Plan::new(stored);
        for (path, blob) in changes.iter() {
            plan.write(&self.absolute(path)?, blob.clone())?;
        }
        Ok(plan)
    }

    fn without_changes(&self) -> Source {
        let mut stored = self.clone();
        stored.pending = Arc::default();
        stored
    }

    fn run(&self, transaction: Transaction) -> Result<Vec<PathBuf>> {
        // Windows may refuse to replace a file that a cached container holds open.
        self.refresh();
        transaction.run()
    }
}

/// Where the copy of `path` goes when that of `first` was asked for at `out`.
fn copy_path(out: &Path, first: &str, path: &str) -> PathBuf {
    let name = path::name(path);
    if out.is_dir() {
        out.join(name)
    } else if path == first {
        out.to_owned()
    } else if path::stem(path).eq_ignore_ascii_case(path::stem(first)) {
        out.with_extension(path::extension(path))
    } else {
        out.with_file_name(name)
    }
}
