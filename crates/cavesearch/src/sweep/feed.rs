//! Hands a sweep's seeds to its driver, batch by batch and in order.

use std::sync::atomic::AtomicBool;

use super::{Batch, SweepError};

/// The seeds that no worker has taken yet.
pub(super) trait Feed: Send {
    /// The next seeds, at most `most`; `None` at the end, or if `stopped` is set while it waits.
    fn next(&mut self, most: u64, stopped: &AtomicBool) -> Result<Option<Batch>, SweepError>;
}

impl Feed for Batch {
    fn next(&mut self, most: u64, _: &AtomicBool) -> Result<Option<Batch>, SweepError> {
        Ok(self.take(most))
    }
}
