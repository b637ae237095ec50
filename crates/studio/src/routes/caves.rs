//! The cave workspace: layouts, searches, odds and the audit.

use axum::Router;

use crate::workspace::Workspace;

pub fn routes() -> Router<Workspace> {
    Router::new()
}
