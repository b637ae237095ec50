//! What every request shares: the draft, and the news that it has changed.

use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use levelwright::{Diagnostic, Draft, Project, Step};
use serde::Serialize;
use tokio::sync::watch;

use crate::failure::{Failure, Reply};
use crate::snapshot::Snapshot;

/// The open project. All tabs share it, and so share its unsaved edits.
#[derive(Clone)]
pub struct Workspace {
    draft: Arc<Mutex<Draft>>,
    latest: watch::Sender<Moment>,
}

/// The project and the state of its edits, which change together.
#[derive(Clone)]
pub struct Moment {
    pub snapshot: Arc<Snapshot>,
    pub status: Status,
}

/// What the page shows of the edits in progress.
#[derive(Clone, Serialize)]
pub struct Status {
    revision: u64,
    unsaved: Vec<Unsaved>,
    can_redo: bool,
    needs_mod_folder: bool,
    mod_folder: Option<String>,
}

#[derive(Clone, Serialize)]
struct Unsaved {
    path: String,
    edits: Vec<String>,
    files: Vec<String>,
    warnings: Vec<Diagnostic>,
}

impl Workspace {
    pub fn new(project: Project) -> Self {
        let draft = Draft::new(project);
        Self {
            latest: watch::Sender::new(Moment::of(&draft, 0)),
            draft: Arc::new(Mutex::new(draft)),
        }
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.latest.borrow().snapshot.clone()
    }

    pub fn subscribe(&self) -> watch::Receiver<Moment> {
        self.latest.subscribe()
    }

    /// Whether any tab is waiting for news.
    pub fn is_followed(&self) -> bool {
        self.latest.receiver_count() > 0
    }

    /// Runs `work` on the project as it now is.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Snapshot) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let snapshot = self.snapshot();
        off_thread(move || work(&snapshot)).await
    }

    /// Changes the draft and tells every tab. It blocks, so routes call it [`off_thread`].
    pub fn change<T>(&self, work: impl FnOnce(&mut Draft) -> Reply<T>) -> Reply<(T, Status)> {
        // A draft changes only once an operation has succeeded, so a panic leaves it whole.
        let mut draft = self.draft.lock().unwrap_or_else(PoisonError::into_inner);
        let result = work(&mut draft)?;
        let moment = Moment::of(&draft, self.snapshot().revision + 1);
        let status = moment.status.clone();
        self.latest.send_replace(moment);
        Ok((result, status))
    }
}

/// Runs slow work where it holds up no other request, and where a panic fails this one alone.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Reply<T> + Send + 'static,
) -> Reply<T> {
    tokio::task::spawn_blocking(work).await.map_err(|error| {
        let message = format!("Levelwright has a bug, which is worth reporting: {error}");
        Failure::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    })?
}

/// A disc image and the demo are never changed in place.
pub fn needs_mod_folder(draft: &Draft) -> bool {
    let source = draft.project().source();
    source.mod_folder().is_none() && (source.is_disc() || source.is_in_memory())
}

impl Moment {
    fn of(draft: &Draft, revision: u64) -> Self {
        let mod_folder = draft.project().source().mod_folder();
        Self {
            status: Status {
                revision,
                unsaved: draft.unsaved().iter().map(Unsaved::of).collect(),
                can_redo: draft.can_redo(),
                needs_mod_folder: needs_mod_folder(draft),
                mod_folder: mod_folder.map(|folder| folder.display().to_string()),
            },
            snapshot: Arc::new(Snapshot::new(draft.project().clone(), revision)),
        }
    }
}

impl Unsaved {
    fn of(step: &Step) -> Self {
        Self {
            path: step.path.clone(),
            edits: step.edits.iter().map(ToString::to_string).collect(),
            files: step.files().map(str::to_owned).collect(),
            warnings: step.warnings.clone(),
        }
    }
}
