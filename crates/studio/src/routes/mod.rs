//! Everything under `/api`. Each module serves one part of the page.

mod caves;
mod edits;
mod files;
mod project;
mod scene;

use axum::Router;

use crate::workspace::Workspace;

pub fn all() -> Router<Workspace> {
    Router::new()
        .merge(project::routes())
        .merge(files::routes())
        .merge(edits::routes())
        .merge(scene::routes())
        .merge(caves::routes())
}
