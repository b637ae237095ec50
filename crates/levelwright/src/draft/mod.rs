//! Edits in progress over any number of files, with undo and redo.

mod clash;
mod ledger;
mod merge;
mod step;

#[cfg(feature = "host")]
use std::path::Path;
use std::path::PathBuf;
use std::sync::Arc;

use levelwright_core::{Edit, Error, Result};
use levelwright_vfs::Changes;

use self::clash::Clash;
pub use self::clash::{ClashReport, Disagreement};
pub(crate) use self::ledger::{Ledger, Version};
pub(crate) use self::merge::holds;
pub use self::step::{Intent, Step};
use crate::Project;

/// A project with edits that are not saved yet.
///
/// ```
/// use levelwright::{Draft, Edit, Project};
///
/// let path = "dataDir/parms/naviMgr.bin";
/// let mut draft = Draft::new(Project::demo()?);
/// draft.edit(path, vec![Edit::set("local.p04", 240)])?;
/// assert_eq!(draft.project().file(path)?.get("local.p04")?, 240.0);
/// draft.undo()?;
/// assert!(draft.unsaved().is_empty());
/// # Ok::<(), levelwright::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Draft {
    saved: Project,
    view: Project,
    done: Vec<Step>,
    undone: Vec<Step>,
    clashes: Vec<Clash>,
    ledger: Ledger,
    allowed: Vec<String>,
}

impl Draft {
    /// Starts with no edits.
    pub fn new(project: Project) -> Self {
        Self {
            view: project.clone(),
            saved: project,
            done: Vec::new(),
            undone: Vec::new(),
            clashes: Vec::new(),
            ledger: Ledger::default(),
            allowed: Vec::new(),
        }
    }

    /// Starts with steps that were made when the files were as `originals` writes and expects them.
    pub(crate) fn resumed<'a>(
        project: Project,
        originals: &Changes,
        steps: impl Iterator<Item = (&'a str, &'a [Edit])>,
    ) -> Result<Self> {
        let mut draft = Self::new(project.with_changes(originals)?);
        for (path, edits) in steps {
            let mut file = draft.view.file(path)?;
            // A file that has appeared since cannot be hidden from the view.
            let was_absent =
                |(it, content): &(String, Option<_>)| it == file.path() && content.is_none();
            if originals.expected().iter().any(was_absent)
                && !(draft.done.iter().flat_map(Step::files)).any(|it| it == file.path())
            {
                file = file.as_absent();
            }
            let before = draft.ledger.identify(file);
            draft.push(Step::new(&draft.view, path, before, edits.to_vec(), &[])?)?;
        }
        Ok(draft)
    }

    /// The project with the unsaved edits showing. Read, check and assemble levels from this.
    pub fn project(&self) -> &Project {
        &self.view
    }

    /// The project without the unsaved edits.
    #[cfg(feature = "host")]
    pub(crate) fn saved(&self) -> &Project {
        &self.saved
    }

    /// The ids of the records in [`Self::project`].
    pub(crate) fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The unsaved steps, oldest first.
    pub fn unsaved(&self) -> &[Step] {
        &self.done
    }

    /// Whether there is an undone step to redo.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Makes edits to one file as one step. If any is refused, nothing changes.
    pub fn edit(&mut self, path: &str, edits: Vec<Edit>) -> Result<&Step> {
        let step = Step::new(&self.view, path, self.version(path)?, edits, &[])?;
        self.undone.clear();
        self.push(step)
    }

    fn version(&self, path: &str) -> Result<Arc<Version>> {
        Ok(self.ledger.identify(self.view.file(path)?))
    }

    fn push(&mut self, step: Step) -> Result<&Step> {
        self.view = self.view.with_changes(&step.changes)?;
        self.ledger.put(&step.after);
        Ok(self.done.push_mut(step))
    }

    /// Takes back the last unsaved step, if there is one.
    pub fn undo(&mut self) -> Result<Option<&Step>> {
        let Some((last, earlier)) = self.done.split_last() else {
            return Ok(None);
        };
        self.view = self.saved.with_changes(&combined(earlier))?;
        self.ledger.put(&last.before);
        self.undone.extend(self.done.pop());
        Ok(self.undone.last())
    }

    /// Makes the last undone step again, if there is one. It fails if another program has since
    /// changed what the step would.
    pub fn redo(&mut self) -> Result<Option<&Step>> {
        let made = self.done.len();
        self.unless_clashing(Self::redo_or_set_aside)?;
        Ok(self.done.get(made))
    }

    pub(crate) fn redo_or_set_aside(&mut self) {
        if let Some(step) = self.undone.pop() {
            self.repeat(step);
        }
    }

    /// Drops every unsaved step.
    pub fn discard(&mut self) {
        for step in self.done.iter().rev() {
            self.ledger.put(&step.before);
        }
        self.clashes.clear();
        self.start_over();
    }

    pub(crate) fn start_over(&mut self) {
        self.view = self.saved.clone();
        self.done.clear();
        self.undone.clear();
    }

    /// Makes the unsaved steps again on the files as they now are on disk, which is the way on
    /// when [`Self::save`] finds one changed. Each edit goes to the record that it was made on,
    /// wherever that now is. If the record is gone, or the edited value has changed, nothing changes.
    pub fn reload(&mut self) -> Result<()> {
        self.unless_clashing(Self::catch_up)
    }

    /// Like [`Self::reload`], with a mod folder laid over the project from then on. This is the way
    /// on when [`Self::save_to_mod`] finds that the folder has its own version of an edited file.
    #[cfg(feature = "host")]
    pub fn reload_with_mod(&mut self, folder: impl AsRef<Path>) -> Result<()> {
        let project = self.saved.clone().with_mod(folder)?;
        self.unless_clashing(|draft| draft.move_onto(project))
    }

    /// A program has no user to ask about a clash, so for it one is an error.
    fn unless_clashing(&mut self, change: impl FnOnce(&mut Self)) -> Result<()> {
        let mut changed = self.clone();
        change(&mut changed);
        if let Some(clash) = changed.clashes().first() {
            return Err(Error::refused(clash.to_string()).in_file(&clash.path));
        }
        *self = changed;
        Ok(())
    }

    /// Writes every unsaved step in one transaction, and gives the files on disk that changed.
    ///
    /// It refuses, and writes nothing, if an edited file has changed on disk since it was read, or
    /// if the steps together bring [new errors](crate::NewErrors).
    pub fn save(&mut self) -> Result<Vec<PathBuf>> {
        self.commit(self.saved.clone())
    }

    /// Like [`Self::save`], into a mod folder that stays laid over the project from then on. This
    /// is how edits to a disc image or to the demo are kept.
    #[cfg(feature = "host")]
    pub fn save_to_mod(&mut self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        self.commit(self.saved.clone().with_mod(folder)?)
    }

    /// Lets the next save, and no later one, add errors of these codes.
    pub fn allow(&mut self, codes: Vec<String>) {
        self.allowed = codes;
    }

    pub(crate) fn commit(&mut self, project: Project) -> Result<Vec<PathBuf>> {
        let mut consent = project.source().consent().clone();
        consent.allowed.append(&mut self.allowed);
        let source = project.source().clone().with_consent(consent);
        let written = source.commit(&combined(&self.done))?;
        self.saved = project;
        self.start_over();
        Ok(written)
    }
}

pub(crate) fn combined(steps: &[Step]) -> Changes {
    let mut all = Changes::new();
    for step in steps {
        all.append(step.changes.clone());
    }
    all
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const NAVI: &str = "dataDir/parms/naviMgr.bin";
    const RULES: &str = "dataDir/parms/aiconst.bin";

    fn game() -> (tempfile::TempDir, Draft) {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("dataDir/parms")).unwrap();
        fs::write(folder.path().join(NAVI), [0xFF; 8]).unwrap();
        let draft = Draft::new(Project::open(folder.path()).unwrap());
        (folder, draft)
    }

    fn set(draft: &mut Draft, path: &str, value: i32) {
        draft
            .edit(path, vec![Edit::set("local.p00", value)])
            .unwrap();
    }

    fn value(project: &Project, path: &str) -> f64 {
        project
            .file(path)
            .unwrap()
            .get("local.p00")
            .unwrap()
            .as_f64()
            .unwrap()
    }

    #[test]
    fn undo_and_redo_walk_through_the_steps_and_a_new_edit_ends_redo() {
        let (_folder, mut draft) = game();
        set(&mut draft, NAVI, 1);
        set(&mut draft, NAVI, 2);
        draft.undo().unwrap();
        assert_eq!(value(draft.project(), NAVI), 1.0);
        draft.redo().unwrap();
        assert_eq!(value(draft.project(), NAVI), 2.0);
        draft.undo().unwrap();
        set(&mut draft, NAVI, 3);
        assert!(draft.redo().unwrap().is_none());
        assert_eq!(draft.unsaved().len(), 2);
    }

    #[test]
    fn nothing_reaches_the_disk_until_all_is_saved() {
        let (folder, mut draft) = game();
        set(&mut draft, NAVI, 1);
        set(&mut draft, RULES, 2);
        assert!(!folder.path().join(RULES).exists());
        assert_eq!(draft.save().unwrap().len(), 2);
        let saved = Project::open(folder.path()).unwrap();
        assert_eq!([value(&saved, NAVI), value(&saved, RULES)], [1.0, 2.0]);
        assert!(draft.unsaved().is_empty());
    }

    #[test]
    fn a_file_changed_on_disk_stops_the_save_until_it_is_reloaded() {
        let (folder, mut draft) = game();
        set(&mut draft, RULES, 2);
        set(&mut draft, NAVI, 1);
        fs::write(
            folder.path().join(NAVI),
            b"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFFtheirs",
        )
        .unwrap();
        assert!(
            draft
                .save()
                .unwrap_err()
                .to_string()
                .contains("has changed")
        );
        assert!(!folder.path().join(RULES).exists());
        draft.reload().unwrap();
        draft.save().unwrap();
        assert!(
            fs::read(folder.path().join(NAVI))
                .unwrap()
                .ends_with(b"theirs")
        );
        assert_eq!(value(draft.project(), NAVI), 1.0);
    }

    #[test]
    fn edits_to_the_demo_are_kept_in_a_mod_folder() {
        let folder = tempfile::tempdir().unwrap();
        let mut draft = Draft::new(Project::demo().unwrap());
        set(&mut draft, NAVI, 1);
        draft.save_to_mod(folder.path()).unwrap();
        assert_eq!(value(&Project::open(folder.path()).unwrap(), NAVI), 1.0);
    }
}
