//! Editing, undoing and saving, and the news of each to every tab.

use std::path::PathBuf;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use futures_util::stream::unfold;
use levelwright::vfs::ErrorKind;
use levelwright::{Draft, Edit, Error, NewErrors};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::{Failure, Reply};
use crate::stream;
use crate::workspace::{Workspace, needs_mod_folder, off_thread};

pub fn routes() -> Router<Workspace> {
    Router::new()
        .route("/status", get(follow))
        .route("/draft", post(command))
}

/// The status now, and again each time that it changes.
async fn follow(State(workspace): State<Workspace>) -> Response {
    let mut news = workspace.subscribe();
    news.mark_changed();
    stream::lines(unfold(news, |mut news| async move {
        news.changed().await.ok()?;
        let status = json!(news.borrow_and_update().status);
        Some((status, news))
    }))
}

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
enum Command {
    Edit {
        path: String,
        edits: Vec<Edit>,
    },
    Undo,
    Redo,
    Discard,
    /// Make the unsaved edits again on the files as they now are.
    Reapply {
        mod_folder: Option<PathBuf>,
    },
    Save {
        mod_folder: Option<PathBuf>,
        /// The codes of the new errors that the user has agreed to.
        #[serde(default)]
        allow: Vec<String>,
    },
}

async fn command(
    State(workspace): State<Workspace>,
    Json(command): Json<Command>,
) -> Reply<Json<Value>> {
    let (written, status) = off_thread(move || {
        if let Command::Edit { path, .. } = &command {
            workspace.snapshot().inside(path)?;
        }
        workspace.change(|draft| command.run(draft))
    })
    .await?;
    let written = written.iter().map(|path| path.display().to_string());
    Ok(Json(
        json!({ "status": status, "written": written.collect::<Vec<_>>() }),
    ))
}

impl Command {
    /// Gives the files that it wrote.
    fn run(self, draft: &mut Draft) -> Reply<Vec<PathBuf>> {
        match self {
            Self::Edit { path, edits } => drop(draft.edit(&path, edits)?),
            Self::Undo => drop(draft.undo()?),
            Self::Redo => drop(draft.redo()?),
            Self::Discard => draft.discard(),
            Self::Reapply { mod_folder: None } => draft.reload()?,
            Self::Reapply {
                mod_folder: Some(typed),
            } => draft.reload_with_mod(choose_mod_folder(draft, typed)?)?,
            Self::Save { mod_folder, allow } => {
                draft.allow(allow);
                return save(draft, mod_folder);
            }
        }
        Ok(Vec::new())
    }
}

fn save(draft: &mut Draft, mod_folder: Option<PathBuf>) -> Reply<Vec<PathBuf>> {
    let saved = match mod_folder {
        Some(typed) => draft.save_to_mod(choose_mod_folder(draft, typed)?),
        None if needs_mod_folder(draft) => {
            return Err(Failure::refused("name a mod folder to save into"));
        }
        None => draft.save(),
    };
    saved.map_err(|error| match &error {
        Error::Source(cause) if matches!(cause.kind(), ErrorKind::Changed) => {
            Failure::new(StatusCode::CONFLICT, error)
        }
        _ => match error.refusal().and_then(NewErrors::of) {
            Some(new) => Failure::refused(&error).with("new_errors", located(new)),
            None => error.into(),
        },
    })
}

fn located(new: &NewErrors) -> Value {
    let errors = new.errors.iter();
    let errors = errors.map(|error| error.clone().in_file(new.source.locate(&error.path)));
    json!(errors.collect::<Vec<_>>())
}

/// The page may name a folder on this computer once, and only if there is nowhere else to save.
fn choose_mod_folder(draft: &Draft, typed: PathBuf) -> Reply<PathBuf> {
    if !needs_mod_folder(draft) {
        return Err(Failure::forbidden("this project has its own folder"));
    }
    // No shell has expanded what was typed into the page.
    Ok(match (typed.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed,
    })
}
