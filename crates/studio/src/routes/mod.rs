//! Everything under `/api`: the library's requests and commands, carried over HTTP.

mod sweep;

use std::path::PathBuf;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use futures_util::stream::unfold;
use levelwright::api::{self, Command, Message, Outcome};
use serde_json::json;

use crate::failure::Reply;
use crate::shared::{Shared, off_thread};
use crate::stream;

pub fn all() -> Router<Shared> {
    Router::new()
        .route("/status", get(follow))
        .route("/draft", post(command))
        .route("/caves/sweep", post(sweep::run))
        .route("/{*name}", post(request))
}

async fn request(
    State(shared): State<Shared>,
    Path(name): Path<String>,
    json: Bytes,
) -> Reply<Response> {
    let message = shared.read(move |snapshot| api::answer(snapshot, &name, &json));
    Ok(match message.await? {
        Message::Json(text) => ([(header::CONTENT_TYPE, "application/json")], text).into_response(),
        Message::Binary(bytes) => Bytes::from_owner(bytes).into_response(),
    })
}

async fn command(State(shared): State<Shared>, json: Bytes) -> Reply<Json<Outcome>> {
    let mut command = api::parse(&json)?;
    if let Command::Save { mod_folder, .. } = &mut command {
        *mod_folder = mod_folder.take().map(with_home_expanded);
    }
    let outcome = off_thread(move || shared.change(|workspace| workspace.run(command)));
    outcome.await.map(Json)
}

/// No shell has expanded what was typed into the page.
fn with_home_expanded(typed: PathBuf) -> PathBuf {
    match (typed.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => typed,
    }
}

/// The status now, and again each time that it changes.
async fn follow(State(shared): State<Shared>) -> Response {
    let mut news = shared.subscribe();
    news.mark_changed();
    stream::lines(unfold(news, |mut news| async move {
        news.changed().await.ok()?;
        let status = json!(news.borrow_and_update().status);
        Some((status, news))
    }))
}
