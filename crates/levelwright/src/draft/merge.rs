//! Making edits by what they mean, on files that may have changed since.

use std::sync::Arc;

use levelwright_core::{Action, Edit, Error, Gone, Id, Result};
use levelwright_vfs::{Blob, Source};

use super::clash::{self, Clash, ClashReport, Misfit};
use super::ledger::Version;
use super::step::{self, Intent, Step};
use super::{Draft, combined};
use crate::Project;

impl Draft {
    /// Makes edits to one file as one step, or sets them aside if a value is not the one that they
    /// expect. Gives the step, if there is one.
    pub(crate) fn intend(&mut self, path: &str, mut intents: Vec<Intent>) -> Result<Option<&Step>> {
        let before = self.version(path)?;
        let edits = match step::edits_for(&before, &intents, &[]) {
            Err(gone) if is_removal_of(&gone, &intents) => return Ok(None),
            edits => edits.map_err(Error::other)?,
        };
        for (intent, edit) in intents.iter_mut().zip(&edits) {
            let pinned = |was| (before.ids).value_with_ids(&edit.field, was, before.file.links());
            let was = intent.was.take().map(pinned);
            intent.field = before.ids.address(&intent.field);
            intent.was = was.filter(|was| !self.last_set(path, intent, was));
        }
        let mut step = Step::new(&self.view, path, before, edits, &[])?;
        if !clash::fit(&step.before, &intents) {
            for (made, asked) in step.intents.iter_mut().zip(intents) {
                made.was = asked.was.or(made.was.take());
            }
            self.set_aside(Clash::new(step, Misfit::Changed));
            return Ok(None);
        }
        self.clashes.retain(|clash| !clash.is_overruled_by(&step));
        if step.is_idle() {
            return Ok(None);
        }
        self.undone.clear();
        self.push(step).map(Some)
    }

    /// Whether the latest edit to an intent's field asked for `value`. The file may hold it rounded,
    /// and whoever asked may go on from it before they have seen that.
    fn last_set(&self, path: &str, intent: &Intent, value: &crate::Value) -> bool {
        let steps = self.done.iter().filter(|step| step.path == path);
        let last = steps
            .flat_map(|it| &it.intents)
            .rfind(|it| it.field == intent.field);
        last.is_some_and(|it| matches!(&it.action, Action::Set(set) if clash::is_same(set, value)))
    }

    /// Takes in what other programs have saved. The unsaved steps are made again on the new files,
    /// and any that no longer fits is set aside.
    pub(crate) fn catch_up(&mut self) {
        self.saved.source().refresh();
        let edited = combined(&self.done);
        let is_as_it_was =
            |(path, file): &(String, Option<_>)| holds(self.saved.source(), path, file.as_ref());
        if !edited.expected().iter().all(is_as_it_was) {
            self.move_onto(self.saved.clone());
        }
        self.heal();
    }

    /// Makes the unsaved steps again on another project's files.
    pub(crate) fn move_onto(&mut self, project: Project) {
        let steps = std::mem::take(&mut self.done);
        for step in steps.iter().rev() {
            self.ledger.put(&step.before);
        }
        (self.saved, self.view) = (project.clone(), project);
        steps.into_iter().for_each(|step| self.repeat(step));
    }

    /// Makes a step again, or sets it aside.
    pub(super) fn repeat(&mut self, step: Step) {
        match self.attempt(&step.path, &step.intents, &step.added) {
            Ok(()) => {}
            Err(Misfit::Gone(gone)) if self.is_removed_already(&gone, &step) => {}
            Err(misfit) => self.set_aside(Clash::new(step, misfit)),
        }
    }

    fn attempt(&mut self, path: &str, intents: &[Intent], added: &[Id]) -> Result<(), Misfit> {
        let before = self.version(path).map_err(Misfit::Refused)?;
        let edits = step::edits_for(&before, intents, added).map_err(Misfit::Gone)?;
        let step = Step::new(&self.view, path, before, edits, added).map_err(Misfit::Refused)?;
        if !clash::fit(&step.before, intents) {
            return Err(Misfit::Changed);
        }
        if !step.is_idle() {
            self.push(step).map_err(Misfit::Refused)?;
        }
        Ok(())
    }

    /// A newcomer to its list might be the same record, changed past telling.
    fn is_removed_already(&self, gone: &Gone, step: &Step) -> bool {
        let (Some((list, _)), Ok(now)) = (gone.0.split_last(), self.version(&step.path)) else {
            return false;
        };
        is_removal_of(gone, &step.intents) && !now.ids.has_newcomers(&list, &step.before.ids)
    }

    /// Makes the edits that were set aside and now fit, as when a broken file has been mended.
    fn heal(&mut self) {
        for clash in std::mem::take(&mut self.clashes) {
            let mut healed = self.clone();
            let mut fits = |it: &Step| healed.attempt(&it.path, &it.intents, &it.added).is_ok();
            if clash.may_heal && clash.steps.iter().all(&mut fits) {
                *self = healed;
                continue;
            }
            // Its record may have gone since, or come back.
            let now = self.version(&clash.last().path).ok();
            let last = clash.last();
            let gone = now.map(|now| step::edits_for(&now, &last.intents, &last.added).err());
            let gone = gone.map_or(clash.gone.clone(), |gone| gone.map(|it| it.0));
            self.clashes.push(clash.with_gone(gone));
        }
    }

    fn set_aside(&mut self, clash: Clash) {
        match (self.clashes.iter_mut()).find(|it| it.is_continued_by(&clash)) {
            Some(earlier) => earlier.steps.extend(clash.steps),
            None => self.clashes.push(clash),
        }
    }

    /// Sets aside edits that an earlier run had, to wait for the user whatever happens.
    pub(crate) fn resume_clash(&mut self, path: &str, edits: Vec<Edit>) -> Result<()> {
        let step = Step::new(&self.view, path, self.version(path)?, edits, &[])?;
        (self.clashes.push_mut(Clash::new(step, Misfit::Changed))).may_heal = false;
        Ok(())
    }

    /// The edits that are set aside, oldest first.
    pub(crate) fn clashes(&self) -> Vec<ClashReport> {
        let report = |it: &Clash| it.report(self.version(&it.last().path).ok().as_deref());
        self.clashes.iter().map(report).collect()
    }

    /// For each clash that can be kept: its file's path and version, and what keeping it would do.
    pub(crate) fn remedies(&self) -> impl Iterator<Item = (&str, Arc<Version>, Vec<Edit>)> {
        self.clashes.iter().filter_map(|clash| {
            let path = clash.last().path.as_str();
            let now = self.version(path).ok()?;
            let edits = clash.edits(&now)?;
            Some((path, now, edits))
        })
    }

    /// Makes an edit that was set aside, over whatever the file now has.
    pub(crate) fn keep(&mut self, number: u64) -> Result<()> {
        let Some(clash) = self.clashes.iter().find(|it| it.number == number) else {
            return Ok(());
        };
        let (path, added) = (clash.last().path.clone(), clash.last().added.clone());
        let before = self.version(&path)?;
        let edits = (clash.edits(&before))
            .ok_or_else(|| Error::refused("this edit can no longer be made"))?;
        let added = if clash.gone.is_some() {
            &[][..]
        } else {
            &added
        };
        let step = Step::new(&self.view, &path, before, edits, added)?;
        if !step.is_idle() {
            self.push(step)?;
            self.undone.clear();
        }
        self.give_up(number);
        Ok(())
    }

    /// Drops an edit that was set aside.
    pub(crate) fn give_up(&mut self, number: u64) {
        self.clashes.retain(|clash| clash.number != number);
    }
}

fn is_removal_of(Gone(record): &Gone, intents: &[Intent]) -> bool {
    matches!(intents, [only] if only.action == Action::Remove && only.field == *record)
}

/// Whether `path` has this content, or for `None` is missing.
pub(crate) fn holds(source: &Source, path: &str, content: Option<&Blob>) -> bool {
    match (content, source.blob(path)) {
        (Some(content), Ok(stored)) => stored.same_as(content).unwrap_or(false),
        (content, stored) => content.is_none() && stored.is_err(),
    }
}
