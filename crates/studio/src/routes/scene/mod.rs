//! A level as the 3D view draws it.

mod wire;

use axum::extract::State;
use axum::routing::post;
use axum::{Json, Router};
use levelwright::LevelOptions;
use serde::Deserialize;

use crate::failure::Reply;
use crate::workspace::Workspace;

pub fn routes() -> Router<Workspace> {
    Router::new().route("/scene", post(scene))
}

#[derive(Deserialize)]
struct Ask {
    level: String,
    options: LevelOptions,
}

async fn scene(State(workspace): State<Workspace>, Json(mut ask): Json<Ask>) -> Reply<Vec<u8>> {
    let message = workspace.read(move |snapshot| {
        // Hidden layers come too, so that showing one asks nothing of the server.
        ask.options.with = vec!["all".to_owned()];
        let level = snapshot.level(&ask.level)?;
        Ok(wire::encode(&snapshot.project.scene(level, &ask.options)?)?)
    });
    message.await
}
