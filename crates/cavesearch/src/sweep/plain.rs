//! The driver that runs batch after batch on the calling thread. It reads no clock.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use super::feed::Feed;
use super::{Batch, SweepError, catch_panic};

/// Enough to make a delivery's cost small beside the cheapest question.
const BATCH_SIZE: u64 = 256;

pub(super) fn run<W: FnMut(&Batch) -> T, T, B>(
    mut feed: Box<dyn Feed>,
    new_worker: impl FnOnce() -> W,
    mut deliver: impl FnMut(T) -> ControlFlow<B>,
) -> Result<ControlFlow<B>, SweepError> {
    let mut work = catch_panic(|| Ok(new_worker()))?;
    while let Some(batch) = feed.next(BATCH_SIZE, &AtomicBool::new(false))? {
        if let ControlFlow::Break(reason) = deliver(catch_panic(|| Ok(work(&batch)))?) {
            return Ok(ControlFlow::Break(reason));
        }
    }
    Ok(ControlFlow::Continue(()))
}
