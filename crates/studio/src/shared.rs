//! The workspace as all tabs and the watcher share it, and the news that it has changed.

use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use levelwright::api::{self, Snapshot, Status, Workspace};
use tokio::sync::watch;

use crate::failure::{Failure, Reply};

#[derive(Clone)]
pub struct Shared {
    workspace: Arc<Mutex<Workspace>>,
    /// A copy that can be read while a slow command holds the workspace.
    latest: watch::Sender<Latest>,
}

/// The project and the state of its edits, which change together.
pub struct Latest {
    pub snapshot: Arc<Snapshot>,
    pub status: Status,
}

impl Shared {
    pub fn new(workspace: Workspace) -> Self {
        Self {
            latest: watch::Sender::new(Latest::of(&workspace)),
            workspace: Arc::new(Mutex::new(workspace)),
        }
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.latest.borrow().snapshot.clone()
    }

    pub fn subscribe(&self) -> watch::Receiver<Latest> {
        self.latest.subscribe()
    }

    /// Whether any tab is waiting for news.
    pub fn is_followed(&self) -> bool {
        self.latest.receiver_count() > 0
    }

    /// Runs `work` on the project as it now is.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Snapshot) -> api::Result<T> + Send + 'static,
    ) -> Reply<T> {
        let snapshot = self.snapshot();
        off_thread(move || work(&snapshot)).await
    }

    /// Changes the workspace and tells every tab. It blocks, so routes call it [`off_thread`].
    pub fn change<T>(&self, work: impl FnOnce(&mut Workspace) -> T) -> T {
        // A workspace changes only once a command has succeeded, so a panic leaves it whole.
        let mut workspace = (self.workspace.lock()).unwrap_or_else(PoisonError::into_inner);
        let result = work(&mut workspace);
        self.latest.send_replace(Latest::of(&workspace));
        result
    }
}

/// Runs slow work where it holds up no other request, and where a panic fails this one alone.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> api::Result<T> + Send + 'static,
) -> Reply<T> {
    let result = tokio::task::spawn_blocking(work).await.map_err(|error| {
        let message = format!("Levelwright has a bug, which is worth reporting: {error}");
        Failure::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    })?;
    Ok(result?)
}

impl Latest {
    fn of(workspace: &Workspace) -> Self {
        Self {
            snapshot: workspace.snapshot(),
            status: workspace.status(),
        }
    }
}
