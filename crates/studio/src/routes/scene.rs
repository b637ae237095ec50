//! A level as the 3D view draws it.

use axum::Router;

use crate::workspace::Workspace;

pub fn routes() -> Router<Workspace> {
    Router::new()
}
