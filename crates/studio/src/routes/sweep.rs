//! Sweeps over a cave's seeds, which report as they go.

use std::time::Instant;

use axum::body::Bytes;
use axum::extract::State;
use axum::response::Response;
use levelwright::api;

use crate::failure::Reply;
use crate::shared::Shared;

/// Streams a sweep's lines. It stops when the page stops listening.
pub async fn run(State(shared): State<Shared>, json: Bytes) -> Reply<Response> {
    let request = api::parse(&json)?;
    Ok(shared.stream(move |snapshot, sink| {
        let started = Instant::now();
        let clock = || started.elapsed().as_secs_f64();
        api::stream_sweep(snapshot, request, &clock, &|line| sink.send(&line))
    }))
}
