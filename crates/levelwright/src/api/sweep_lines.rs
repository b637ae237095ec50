//! A sweep as a stream of lines, for a front that is not in the same program.

use std::ops::ControlFlow;

use serde::Serialize;

use super::caves::{Next, SweepEvent, SweepRequest, to_the_end};
use super::{Error, Result, Snapshot};
use crate::caves::Fingerprint;

/// The seconds between a sweep's reports, and so the longest that it outlives its listener.
const PACE: f64 = 0.125;

/// One line of a sweep's stream.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum SweepLine {
    /// The first line.
    Opening(SweepOpening),
    /// Any other.
    Event(TimedEvent),
}

/// What is known of a sweep before it starts.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum SweepOpening {
    /// What the sweep reads from the game. One that reads nothing has no such line.
    Fingerprint {
        /// While it stays the same, so does the answer.
        #[cfg_attr(feature = "ts", ts(type = "string"))]
        fingerprint: Fingerprint,
    },
}

/// An event of a sweep, and when it happened.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct TimedEvent {
    /// How long after the request.
    pub seconds: f64,
    /// What happened.
    #[serde(flatten)]
    pub event: SweepEvent,
}

/// Sends a sweep's fingerprint and then its events, which end with its report. It stops when `send`
/// breaks. `clock` gives the seconds since any fixed moment.
pub fn stream_sweep(
    snapshot: &Snapshot,
    request: SweepRequest,
    clock: &dyn Fn() -> f64,
    send: &dyn Fn(SweepLine) -> ControlFlow<()>,
) -> Result<()> {
    to_the_end(stream(snapshot, request, clock, send))
}

/// [`stream_sweep`], which may pause for a relay.
pub(super) async fn stream(
    snapshot: &Snapshot,
    request: SweepRequest,
    clock: &dyn Fn() -> f64,
    send: &dyn Fn(SweepLine) -> ControlFlow<()>,
) -> Result<()> {
    let fingerprint = snapshot.caves.fingerprint(&request)?;
    let opening = fingerprint.map(|fingerprint| SweepOpening::Fingerprint { fingerprint });
    if opening.is_some_and(|it| send(SweepLine::Opening(it)).is_break()) {
        return Ok(());
    }
    let (started, mut due, mut progress) = (clock(), PACE, None);
    let mut pass_on = |event| {
        let seconds = clock() - started;
        let line = TimedEvent { seconds, event };
        // Progress is too frequent to send, so only the latest goes, ahead of the next event.
        if let SweepEvent::Progress { .. } = line.event {
            progress = Some(line);
            if seconds < due {
                return Next::Continue;
            }
            due = seconds + PACE;
            return Next::Report;
        }
        let lines = progress.take().into_iter().chain([line]);
        match lines.map(SweepLine::Event).try_for_each(send) {
            ControlFlow::Continue(()) => Next::Continue,
            ControlFlow::Break(()) => Next::Stop,
        }
    };
    let sweep = (snapshot.caves).sweep(request, |event| Ok::<_, Error>(pass_on(event)));
    let report = sweep.await?;
    pass_on(SweepEvent::Report(report));
    Ok(())
}
