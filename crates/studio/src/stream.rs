//! Answers that arrive bit by bit, as one JSON value a line.

use std::convert::Infallible;
use std::ops::ControlFlow;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use levelwright::api::{self, Snapshot};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::shared::{Shared, off_thread};

/// How many lines may wait for a slow page before the work waits too.
const BACKLOG: usize = 16;

/// Where streaming work sends its lines.
pub struct Sink(mpsc::Sender<Value>);

impl Sink {
    /// Sends a line. It breaks once the page has stopped listening or its tab has closed.
    pub fn send(&self, line: &impl Serialize) -> ControlFlow<()> {
        match self.0.blocking_send(json!(line)) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    }
}

impl Shared {
    /// Like [`Self::read`], for work that reports as it goes. A failure is the last line.
    pub fn stream(
        &self,
        work: impl FnOnce(&Snapshot, &Sink) -> api::Result<()> + Send + 'static,
    ) -> Response {
        let (sender, mut receiver) = mpsc::channel(BACKLOG);
        let (snapshot, sink) = (self.snapshot(), Sink(sender.clone()));
        tokio::spawn(async move {
            if let Err(failure) = off_thread(move || work(&snapshot, &sink)).await {
                sender.send(json!(failure)).await.ok();
            }
        });
        lines(stream::poll_fn(move |context| receiver.poll_recv(context)))
    }
}

pub fn lines(values: impl Stream<Item = Value> + Send + 'static) -> Response {
    let body = Body::from_stream(values.map(|value| Ok::<_, Infallible>(format!("{value}\n"))));
    ([(header::CONTENT_TYPE, "application/x-ndjson")], body).into_response()
}
