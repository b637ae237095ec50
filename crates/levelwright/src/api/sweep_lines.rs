//! A sweep as a stream of lines, for a front that is not in the same program.

use serde::Serialize;

use super::caves::SweepEvent;
use crate::caves::Fingerprint;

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
