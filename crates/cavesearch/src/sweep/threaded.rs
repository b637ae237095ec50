//! The driver that runs batches on several threads, and delivers their results in order.
//!
//! A worker that takes a batch also queues a channel for its result, under the same lock, so the
//! channels are in seed order. The calling thread waits on one after another. The queue is bounded,
//! which bounds the memory, and no worker waits for another until it is full.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use super::feed::Feed;
use super::{Batch, SweepError, catch_panic};

/// The most seeds that are taken but not yet delivered.
const SEEDS_IN_FLIGHT: u64 = 1 << 20;
const MOST_THREADS: usize = 1024;
const BATCHES_PER_THREAD: usize = 16;
const SMALLEST_BATCH: u64 = 32;
/// Long enough to make the cost of a delivery nothing, and short enough for results and stops to
/// seem instant. Seeds differ in cost ten thousandfold between questions, so batches go by time.
const BATCH_TIME: Duration = Duration::from_millis(10);

/// Hands out the batches.
struct Dispatcher<T> {
    feed: Box<dyn Feed>,
    results: SyncSender<Receiver<T>>,
}

/// What the workers share.
struct Shared<'a, T> {
    dispatcher: Mutex<Dispatcher<T>>,
    stopped: &'a AtomicBool,
    largest_batch: u64,
}

/// Sets the flag however the calling thread leaves, a panic included.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// So many threads that are yet to start, or one for each core.
pub(super) fn threads(count: Option<NonZeroUsize>) -> Vec<thread::Builder> {
    let count = count.or_else(|| thread::available_parallelism().ok());
    let count = count.map_or(1, NonZeroUsize::get).min(MOST_THREADS);
    (0..count).map(|_| thread::Builder::new()).collect()
}

pub(super) fn run<W: FnMut(&Batch) -> T, T: Send, B>(
    feed: Box<dyn Feed>,
    threads: Vec<thread::Builder>,
    new_worker: impl Fn() -> W + Sync,
    deliver: impl FnMut(T) -> ControlFlow<B>,
) -> Result<ControlFlow<B>, SweepError> {
    let (stopped, failure) = (AtomicBool::new(false), OnceLock::new());
    let window = threads.len() * BATCHES_PER_THREAD;
    let ending = thread::scope(|scope| {
        let (results, queue) = mpsc::sync_channel(window);
        let _stop = StopOnDrop(&stopped);
        // The last worker to leave drops the dispatcher, which closes the queue.
        let shared = Arc::new(Shared {
            dispatcher: Mutex::new(Dispatcher { feed, results }),
            stopped: &stopped,
            largest_batch: (SEEDS_IN_FLIGHT / window as u64).max(SMALLEST_BATCH),
        });
        for thread in threads {
            let (shared, new_worker, failure) = (shared.clone(), &new_worker, &failure);
            let serve = move || {
                if let Err(error) = catch_panic(|| shared.serve(new_worker())) {
                    shared.stopped.store(true, Ordering::Relaxed);
                    failure.get_or_init(|| error);
                }
            };
            (thread.spawn_scoped(scope, serve)).map_err(SweepError::Thread)?;
        }
        drop(shared);
        // A result fails to come only if its worker has failed.
        let mut results = queue.iter().map_while(|result| result.recv().ok());
        Ok::<_, SweepError>(results.try_for_each(deliver))
    })?;
    match failure.into_inner() {
        Some(error) if ending.is_continue() => Err(error),
        _ => Ok(ending),
    }
}

impl<T> Shared<'_, T> {
    fn serve(&self, mut work: impl FnMut(&Batch) -> T) -> Result<(), SweepError> {
        let mut size = SMALLEST_BATCH;
        while let Some((batch, reply)) = self.claim(size)? {
            let started = Instant::now();
            let result = work(&batch);
            size = match started.elapsed() {
                time if time < BATCH_TIME / 2 => (batch.count() * 2).max(size),
                time if time > BATCH_TIME * 2 => size / 2,
                _ => size,
            }
            .clamp(SMALLEST_BATCH, self.largest_batch);
            if reply.send(result).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// The next batch and where to send its result, unless the sweep is over.
    fn claim(&self, size: u64) -> Result<Option<(Batch, SyncSender<T>)>, SweepError> {
        let dispatcher = self.dispatcher.lock().ok();
        let Some(mut dispatcher) = dispatcher.filter(|_| !self.stopped.load(Ordering::Relaxed))
        else {
            return Ok(None);
        };
        let batch = dispatcher.feed.next(size, self.stopped)?;
        Ok(batch.and_then(|batch| {
            let (reply, result) = mpsc::sync_channel(1);
            dispatcher.results.send(result).ok()?;
            Some((batch, reply))
        }))
    }
}
