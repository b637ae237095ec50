//! Writing changes back through containers, all or none.

mod changes;
pub(crate) mod gate;
pub(crate) mod plan;
mod spot;

use std::path::PathBuf;
use std::sync::Arc;

pub use self::changes::{Changes, Label};
use self::gate::Purpose;
use self::plan::Plan;
use crate::error::At;
use crate::{ErrorKind, Result, Source, volume};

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

    /// Writes `changes` in place, rebuilding the containers around them, or to the mod folder if
    /// there is one. Gives the host files that were written.
    ///
    /// A write that looks like a mistake, or that breaks the game, is a [`Refusal`](crate::Refusal).
    /// After a failure, a full disk or a kill, the next read finds all of the changes or none.
    /// Changes laid over this source by [`Self::with_changes`] are written only if given here too.
    pub fn commit(&self, changes: &Changes) -> Result<Vec<PathBuf>> {
        self.commit_for(changes, Purpose::Edit)
    }

    pub(crate) fn commit_for(&self, changes: &Changes, purpose: Purpose) -> Result<Vec<PathBuf>> {
        let stored = self.check_expected(changes)?;
        stored.admit_targets(changes, purpose)?;
        let mut plan = Plan::new(&stored);
        plan.write_all(&stored, &stored.for_mod(changes)?)?;
        let outputs = plan.finish(false)?;
        stored.admit_effects(changes, purpose)?;
        let files = outputs.into_iter().map(|it| (it.target, it.blob.into()));
        let written = volume::write(files.collect());
        // A file's time is too coarse to show every write.
        self.refresh();
        written
    }

    /// Gives this source as it is stored now, if that is what `changes` expect.
    pub(crate) fn check_expected(&self, changes: &Changes) -> Result<Source> {
        self.refresh();
        let mut stored = self.clone();
        stored.pending = Arc::default();
        for (path, original) in &changes.expected {
            let unchanged = match original {
                Some(original) => stored.is_file(path) && stored.blob(path)?.same_as(original)?,
                None => !stored.is_file(path),
            };
            if !unchanged {
                return Err(ErrorKind::Changed).at(self.locate(path));
            }
        }
        Ok(stored)
    }

    /// The part of `changes` that a mod has to hold: what differs from the files as they read now.
    /// A new member that its container could not take is refused here, and not only when packing.
    fn for_mod(&self, changes: &Changes) -> Result<Changes> {
        let mut needed = changes.clone();
        if self.mods.is_empty() {
            return Ok(needed);
        }
        needed.writes.retain(|write| {
            let is_same = self
                .blob(&write.path)
                .and_then(|old| old.same_as(&write.blob));
            !is_same.unwrap_or(false)
        });
        let mut trial = Plan::new(&self.without_mod());
        for (path, blob) in needed.iter().filter(|(path, _)| !self.is_file(path)) {
            trial.write(&self.absolute(path)?, blob.clone())?;
        }
        trial.into_view()?;
        Ok(needed)
    }
}
