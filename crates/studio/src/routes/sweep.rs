//! Sweeps over a cave's seeds, which report as they go.

use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::State;
use axum::response::Response;
use levelwright::api;
use levelwright::api::caves::{Next, SweepEvent};
use levelwright::api::{SweepLine, SweepOpening, TimedEvent};

use crate::failure::Reply;
use crate::shared::Shared;

/// The time between a sweep's reports, and so the longest that it outlives its page.
const PACE: Duration = Duration::from_millis(125);

/// Streams a sweep's fingerprint and then its events, which end with its report. It stops when the
/// page stops listening.
pub async fn run(State(shared): State<Shared>, json: Bytes) -> Reply<Response> {
    let request = api::parse(&json)?;
    Ok(shared.stream(move |snapshot, sink| {
        let fingerprint = snapshot.caves.fingerprint(&request)?;
        let opening = fingerprint.map(|fingerprint| SweepOpening::Fingerprint { fingerprint });
        if opening.is_some_and(|it| sink.send(&SweepLine::Opening(it)).is_break()) {
            return Ok(());
        }
        let (started, mut due, mut progress) = (Instant::now(), PACE, None);
        let mut relay = |event| {
            let elapsed = started.elapsed();
            let line = TimedEvent {
                seconds: elapsed.as_secs_f64(),
                event,
            };
            // Progress is too frequent to send, so only the latest goes, ahead of the next event.
            if let SweepEvent::Progress { .. } = line.event {
                progress = Some(line);
                if elapsed < due {
                    return Next::Continue;
                }
                due = elapsed + PACE;
                return Next::Report;
            }
            let mut lines = progress
                .take()
                .into_iter()
                .chain([line])
                .map(SweepLine::Event);
            if lines.try_for_each(|line| sink.send(&line)).is_break() {
                Next::Stop
            } else {
                Next::Continue
            }
        };
        let report = (snapshot.caves).run(request, |event| Ok::<_, api::Error>(relay(event)))?;
        relay(SweepEvent::Report(report));
        Ok(())
    }))
}
