//! Writing changes back through containers, all or none.

mod changes;
mod copy;
mod destination;
mod extract;
pub(crate) mod gate;
pub(crate) mod journal;
mod mod_files;
mod pack;
mod pack_disc;
mod pack_review;
mod plan;
mod repacking;
mod spot;
mod strays;
mod transaction;

use std::path::PathBuf;
use std::sync::Arc;

pub use self::changes::{Changes, Label};
pub use self::extract::ExtractOptions;
use self::gate::Purpose;
pub use self::pack::{PackFormat, PackOptions, Packed};
use self::plan::{Output, Plan};
use self::spot::Target;
use self::transaction::Transaction;
use crate::error::At;
use crate::{ErrorKind, Result, Source, lock};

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

    fn commit_for(&self, changes: &Changes, purpose: Purpose) -> Result<Vec<PathBuf>> {
        let stored = self.check_expected(changes)?;
        stored.admit_targets(changes, purpose)?;
        let mut plan = Plan::new(&stored);
        plan.write_all(&stored, &stored.for_mod(changes)?)?;
        let outputs = plan.finish(false)?;
        stored.admit_effects(changes, purpose)?;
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
                None => !stored.is_file(path),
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
