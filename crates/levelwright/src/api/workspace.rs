//! An open project with its unsaved edits, and the commands that change it.

use std::path::PathBuf;
use std::sync::Arc;

use levelwright_pikmin2::Addition;
use serde::{Deserialize, Serialize};

use super::{Error, ErrorKind, Recovery, RecoveryStore, Restored, Result, Snapshot};
use crate::draft::{ClashReport, Intent};
use crate::{Diagnostic, Draft, Field, Project, Step};

/// An open project with its unsaved edits.
pub struct Workspace {
    draft: Draft,
    snapshot: Arc<Snapshot>,
    clashes: Vec<ClashReport>,
    revision: u64,
    store: Option<Box<dyn RecoveryStore>>,
    /// Why the store lacks the latest edits, if it does.
    store_failure: Option<String>,
    restored: Option<Restored>,
}

/// A change to a [`Workspace`].
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "command", rename_all = "lowercase")]
pub enum Command {
    /// Makes edits to one file, as one step to undo.
    Edit {
        /// The file, within the source.
        path: String,
        /// If any is refused or clashes, none is made.
        edits: Vec<Intent>,
    },
    /// Gives a cave unit one more of something, as one step to undo.
    Add {
        /// The unit's game and id.
        level: String,
        /// What to add.
        thing: Addition,
        /// The x and z to put it near.
        near: [f32; 2],
    },
    /// Takes back the last unsaved step.
    Undo,
    /// Makes the last undone step again.
    Redo,
    /// Drops every unsaved step, and every clash.
    Discard,
    /// Makes an edit that clashed, over what the file now has.
    Keep {
        /// The clash's number.
        clash: u64,
    },
    /// Gives up an edit that clashed.
    Drop {
        /// The clash's number.
        clash: u64,
    },
    /// Writes every unsaved step. Clashes wait.
    Save {
        /// A folder to save into from now on, if the project needs one.
        #[cfg_attr(feature = "ts", ts(optional))]
        mod_folder: Option<PathBuf>,
        /// The codes of the new errors that the user has agreed to.
        #[serde(default)]
        allow: Vec<String>,
    },
}

/// What a command did.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Outcome {
    /// The state that it left.
    pub status: Status,
    /// The files on disk that it wrote.
    pub written: Vec<String>,
    /// The addresses of the records that it added.
    pub added: Vec<Field>,
}

/// The state of the edits in progress.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Status {
    /// Rises with every command and every change on disk, so it is the key for any cache.
    pub revision: u64,
    /// Oldest first.
    pub unsaved: Vec<UnsavedStep>,
    /// The edits that are set aside, as something else has changed what they would.
    pub clashes: Vec<ClashReport>,
    /// Whether there is an undone step.
    pub can_redo: bool,
    /// Whether there is nowhere to save until the user names a mod folder.
    pub needs_mod_folder: bool,
    /// The folder that lies over the game.
    pub mod_folder: Option<String>,
    /// What was brought back from an earlier run, until the first command.
    pub restored: Option<Restored>,
    /// Why the unsaved edits would not outlast this run, if they would not.
    pub recovery_failure: Option<String>,
}

/// Edits to one file that are undone together.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct UnsavedStep {
    /// The edited file.
    pub path: String,
    /// Each edit, in words.
    pub edits: Vec<String>,
    /// Every file that the step writes.
    pub files: Vec<String>,
    /// What the user should know about the result.
    pub warnings: Vec<Diagnostic>,
}

impl Workspace {
    /// Starts with no edits.
    pub fn new(project: Project) -> Self {
        Self::of(Draft::new(project))
    }

    fn of(draft: Draft) -> Self {
        Self {
            snapshot: Arc::new(Snapshot::of(&draft)),
            clashes: draft.clashes(),
            draft,
            revision: 0,
            store: None,
            store_failure: None,
            restored: None,
        }
    }

    /// Starts with the edits that an earlier run left unsaved, unless they were saved after all.
    /// It fails if one of them can no longer be made.
    pub fn restore(project: Project, recovery: &Recovery) -> Result<Self> {
        let (draft, restored) = recovery.replay(project)?;
        Ok(Self {
            restored,
            ..Self::of(draft)
        })
    }

    /// Keeps the unsaved edits in `store`, now and after every command.
    #[must_use]
    pub fn with_store(mut self, store: impl RecoveryStore + 'static) -> Self {
        self.store = Some(Box::new(store));
        self.update_store();
        self
    }

    /// The project as it now is, to answer requests from.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.snapshot.clone()
    }

    /// The state of the edits in progress.
    pub fn status(&self) -> Status {
        let mod_folder = self.draft.project().source().mod_folder();
        Status {
            revision: self.revision,
            unsaved: self.draft.unsaved().iter().map(UnsavedStep::of).collect(),
            clashes: self.clashes.clone(),
            can_redo: self.draft.can_redo(),
            needs_mod_folder: self.needs_mod_folder(),
            mod_folder: mod_folder.map(|folder| folder.display().to_string()),
            restored: self.restored.clone(),
            recovery_failure: self.store_failure.clone(),
        }
    }

    /// Carries out a command. If it fails, nothing has changed.
    pub fn run(&mut self, command: Command) -> Result<Outcome> {
        let mut draft = self.draft.clone();
        let (mut written, mut added) = (Vec::new(), Vec::new());
        match command {
            Command::Edit { path, edits } => {
                let step = draft.intend(self.snapshot.inside(&path)?, edits)?;
                added = step.map(Step::additions).unwrap_or_default();
            }
            Command::Add { level, thing, near } => {
                let unit = self.snapshot.level(&level)?;
                let (path, edits) = thing.edits(draft.project().source(), unit, near)?;
                let intents = edits.into_iter().map(Intent::from).collect();
                let step = draft.intend(self.snapshot.inside(&path)?, intents)?;
                added = step.map(Step::additions).unwrap_or_default();
            }
            Command::Undo => drop(draft.undo()?),
            Command::Redo => draft.redo_or_set_aside(),
            Command::Discard => draft.discard(),
            Command::Keep { clash } => draft.keep(clash)?,
            Command::Drop { clash } => draft.give_up(clash),
            Command::Save { mod_folder, allow } => {
                match self.destination(mod_folder)? {
                    Some(project) => draft.move_onto(project),
                    // Whoever watches the files may be a moment behind.
                    None => draft.catch_up(),
                }
                draft.allow(allow);
                written = draft.save()?;
            }
        }
        self.draft = draft;
        self.restored = None;
        self.renew();
        Ok(Outcome {
            status: self.status(),
            written: written.iter().map(|it| it.display().to_string()).collect(),
            added,
        })
    }

    /// Takes in what other programs have saved. Unsaved edits go to their records in the new files.
    pub fn refresh(&mut self) {
        self.draft.catch_up();
        self.renew();
    }

    /// The same, where the files as they now are make another project.
    pub fn move_onto(&mut self, project: Project) {
        self.draft.move_onto(project);
        self.refresh();
    }

    /// The unsaved edits, if there are any, for a front that keeps them without a [`RecoveryStore`].
    pub fn recovery(&self) -> Option<Recovery> {
        Recovery::of(&self.draft)
    }

    /// A command may name a folder on this computer once, and only if there is nowhere else to save.
    fn destination(&self, mod_folder: Option<PathBuf>) -> Result<Option<Project>> {
        match mod_folder {
            None if self.needs_mod_folder() => {
                Err(Error::refused("name a mod folder to save into"))
            }
            None => Ok(None),
            #[cfg(feature = "host")]
            Some(folder) if self.needs_mod_folder() => {
                Ok(Some(self.draft.saved().clone().with_mod(folder)?))
            }
            Some(_) => Err(Error::new(
                ErrorKind::Forbidden,
                "this project has its own folder",
            )),
        }
    }

    fn needs_mod_folder(&self) -> bool {
        let project = self.draft.project();
        !project.source().has_mod() && project.is_read_only()
    }

    fn renew(&mut self) {
        self.snapshot = Arc::new(Snapshot::of(&self.draft));
        self.clashes = self.draft.clashes();
        self.update_store();
        self.revision += 1;
    }

    fn update_store(&mut self) {
        let Some(store) = &mut self.store else {
            return;
        };
        let updated = match Recovery::of(&self.draft) {
            None => store.clear(),
            Some(recovery) => store.keep(self.draft.project(), &recovery),
        };
        self.store_failure = updated.err().map(|error| error.to_string());
    }
}

impl UnsavedStep {
    fn of(step: &Step) -> Self {
        Self {
            path: step.path.clone(),
            edits: step.edits.iter().map(ToString::to_string).collect(),
            files: step.files().map(str::to_owned).collect(),
            warnings: step.warnings.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Edit;
    use crate::vfs::Source;

    #[test]
    fn a_mod_in_memory_takes_the_saves_that_the_gate_lets_through() {
        const UNIT: &str = "user/Mukki/mapunits/arc/room_washtub_tile";
        let edits = Source::from_blobs::<&str>([]);
        let mut workspace = Workspace::new(Project::demo().unwrap().with_mod_in(&edits).unwrap());
        let mut save = |file: &str, edit: Edit| {
            let (path, edits) = (format!("{UNIT}/texts.szs/{file}"), vec![edit.into()]);
            workspace.run(Command::Edit { path, edits }).unwrap();
            let (mod_folder, allow) = (None, Vec::new());
            workspace.run(Command::Save { mod_folder, allow })
        };
        save("waterbox.txt", Edit::set("boxes.0.y2", -12.5)).unwrap();
        let refused = save("route.txt", Edit::set("waypoints", serde_json::json!([])));
        assert!(matches!(
            refused.unwrap_err().kind,
            ErrorKind::NewErrors { .. }
        ));

        let kept: Vec<_> = edits.files("").map(|it| it.unwrap().path).collect();
        assert_eq!(kept, [format!("{UNIT}/texts.d/waterbox.txt")]);
        let saved = Project::from_source(edits).file(&kept[0]).unwrap();
        assert_eq!(saved.get("boxes.0.y2").unwrap(), -12.5);
    }
}
