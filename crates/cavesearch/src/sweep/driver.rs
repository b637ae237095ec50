//! Runs chunks of seeds on several threads, and delivers their results in order.
//!
//! A worker that takes a chunk also queues a ticket for it, under the same lock, so the tickets are
//! in seed order. The calling thread redeems them one by one. The queue is bounded, which bounds
//! the memory, and no worker waits for another until it is full.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use levelwright_cavegen::Seed;

use super::feed::{Chunk, Feed};
use super::{ListError, SweepError};

/// The most seeds that are taken but not yet delivered.
const SEEDS_IN_FLIGHT: usize = 1 << 20;
const MOST_THREADS: usize = 1024;
const TICKETS_PER_THREAD: usize = 16;
const SMALLEST_CHUNK: usize = 32;
/// Long enough to make the cost of a ticket nothing, and short enough for results and stops to
/// seem instant. Seeds differ in cost ten thousandfold between questions, so chunks go by time.
const CHUNK_TIME: Duration = Duration::from_millis(10);

type Ticket<T> = Receiver<Result<T, ListError>>;

/// What the workers share.
struct Desk<'a, T> {
    counter: Mutex<(Feed, SyncSender<Ticket<T>>)>,
    stopped: &'a AtomicBool,
    largest_chunk: usize,
}

/// Sets the flag however the calling thread leaves, a panic included.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub(super) fn run<W, T, B>(
    feed: Feed,
    threads: Option<NonZeroUsize>,
    new_worker: impl Fn() -> W + Sync,
    mut deliver: impl FnMut(T) -> ControlFlow<B>,
) -> Result<ControlFlow<B>, SweepError>
where
    W: FnMut(&[Seed]) -> T,
    T: Send,
{
    let (stopped, new_worker) = (AtomicBool::new(false), &new_worker);
    let threads = threads.or_else(|| thread::available_parallelism().ok());
    let threads = threads.map_or(1, NonZeroUsize::get).min(MOST_THREADS);
    let window = threads * TICKETS_PER_THREAD;
    thread::scope(|scope| {
        let (queue, tickets) = mpsc::sync_channel(window);
        let _stop = StopOnDrop(&stopped);
        // The last worker to leave drops the desk, which closes the queue.
        let desk = Arc::new(Desk {
            counter: Mutex::new((feed, queue)),
            stopped: &stopped,
            largest_chunk: (SEEDS_IN_FLIGHT / window).max(SMALLEST_CHUNK),
        });
        for desk in std::iter::repeat_n(desk, threads) {
            let worker =
                thread::Builder::new().spawn_scoped(scope, move || desk.serve(new_worker()));
            worker.map_err(SweepError::Thread)?;
        }
        // A ticket is void only if its worker panicked, which the scope passes on.
        for result in tickets.iter().map_while(|ticket| ticket.recv().ok()) {
            if let ControlFlow::Break(reason) = deliver(result?) {
                return Ok(ControlFlow::Break(reason));
            }
        }
        Ok(ControlFlow::Continue(()))
    })
}

type Claim<T> = (Result<Chunk, ListError>, SyncSender<Result<T, ListError>>);

impl<T> Desk<'_, T> {
    fn serve(&self, mut work: impl FnMut(&[Seed]) -> T) {
        let (mut size, mut seeds) = (SMALLEST_CHUNK, Vec::new());
        while let Some((chunk, reply)) = self.claim(size) {
            let started = Instant::now();
            let result = chunk.map(|chunk| {
                chunk.unpack(&mut seeds);
                work(&seeds)
            });
            size = match started.elapsed() {
                time if time < CHUNK_TIME / 2 => (seeds.len() * 2).max(size),
                time if time > CHUNK_TIME * 2 => size / 2,
                _ => size,
            }
            .clamp(SMALLEST_CHUNK, self.largest_chunk);
            if reply.send(result).is_err() {
                return;
            }
        }
    }

    fn claim(&self, size: usize) -> Option<Claim<T>> {
        let (feed, queue) = &mut *self.counter.lock().ok()?;
        let chunk = feed.take(size, self.stopped)?;
        let (reply, ticket) = mpsc::sync_channel(1);
        queue.send(ticket).ok()?;
        Some((chunk, reply))
    }
}
