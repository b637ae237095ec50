//! The cave workspace: layouts, searches, odds and the audit.

mod floor;
mod layout;
mod query;
mod sweeps;

use axum::Router;
use axum::routing::post;
use levelwright::caves::{Caves, Species};

use crate::shared::Shared;

pub fn routes() -> Router<Shared> {
    Router::new()
        .route("/caves/floor", post(floor::describe))
        .route("/caves/layout", post(layout::describe))
        .route("/caves/picture", post(layout::picture))
        .route("/caves/gecko", post(layout::gecko))
        .route("/caves/check", post(query::check))
        .route("/caves/search", post(sweeps::search))
        .route("/caves/odds", post(sweeps::odds))
        .route("/caves/audit", post(sweeps::audit))
}

/// The name that players know an enemy by, or else its own.
fn enemy_title(name: &str) -> &str {
    Species::find(name).map_or(name, |species| species.english)
}

/// The name that players know a treasure by, or else its own.
fn treasure_title<'a>(caves: &'a Caves, name: &'a str) -> &'a str {
    let treasure = caves.treasures().find(name);
    treasure
        .and_then(|it| it.english.as_deref())
        .unwrap_or(name)
}
