//! A level as the 3D view draws it.

use axum::body::Bytes;
use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};

use crate::failure::Reply;
use crate::scenes::SceneName;
use crate::workspace::Workspace;

pub fn routes() -> Router<Workspace> {
    Router::new().route("/scene", post(scene))
}

async fn scene(State(workspace): State<Workspace>, Json(name): Json<SceneName>) -> Reply<Bytes> {
    workspace.read(move |snapshot| snapshot.scene(name)).await
}
