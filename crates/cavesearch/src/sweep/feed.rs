//! Hands a sweep's seeds out to its workers, chunk by chunk and in order.

use std::io::Read;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use levelwright_cavegen::Seed;

use super::{ListError, SeedList, Seeds};

/// How often a worker that waits for input looks whether it is still wanted.
const PATIENCE: Duration = Duration::from_millis(20);
const BATCHES_READ_AHEAD: usize = 32;

/// The seeds that no worker has taken yet.
pub(super) enum Feed {
    Known(Seeds, Range<u64>),
    Stream(Stream),
}

/// A worker's share. Known seeds are written out later, when the feed is no longer locked.
pub(super) enum Chunk {
    Known(Seeds, Range<u64>),
    Read(Vec<Seed>),
}

impl Feed {
    /// The next seeds, at most `most`; `None` at the end, or if `stopped` is set while it waits.
    pub fn take(&mut self, most: usize, stopped: &AtomicBool) -> Option<Result<Chunk, ListError>> {
        match self {
            Self::Known(_, places) if places.is_empty() => None,
            Self::Known(seeds, places) => {
                let taken = places.start..places.end.min(places.start + most as u64);
                places.start = taken.end;
                Some(Ok(Chunk::Known(seeds.clone(), taken)))
            }
            Self::Stream(stream) => Some(stream.take(most, stopped)?.map(Chunk::Read)),
        }
    }
}

impl Chunk {
    /// Puts its seeds in `buffer`, in place of what was there.
    pub fn unpack(self, buffer: &mut Vec<Seed>) {
        match self {
            Self::Known(seeds, places) => {
                buffer.clear();
                seeds.write(places, buffer);
            }
            Self::Read(seeds) => *buffer = seeds,
        }
    }
}

/// Seeds that are still being read.
pub(super) struct Stream {
    batches: Receiver<Result<Vec<Seed>, ListError>>,
    batch: std::vec::IntoIter<Seed>,
}

impl Stream {
    /// A read cannot be interrupted, so it gets a thread that nobody waits for. A search that has
    /// found enough can then end while its input is silent.
    pub fn start(mut list: SeedList<impl Read + Send + 'static>) -> io::Result<Self> {
        let (sender, batches) = mpsc::sync_channel(BATCHES_READ_AHEAD);
        thread::Builder::new().spawn(move || {
            loop {
                let mut batch = Vec::new();
                let more = list.read_batch(&mut batch);
                sender.send(Ok(batch))?;
                match more {
                    Ok(true) => {}
                    Ok(false) => return Ok(()),
                    Err(error) => return sender.send(Err(error)),
                }
            }
        })?;
        Ok(Self {
            batches,
            batch: Vec::new().into_iter(),
        })
    }

    fn take(&mut self, most: usize, stopped: &AtomicBool) -> Option<Result<Vec<Seed>, ListError>> {
        while self.batch.len() == 0 {
            match self.batches.recv_timeout(PATIENCE) {
                Ok(Ok(batch)) => self.batch = batch.into_iter(),
                Ok(Err(error)) => return Some(Err(error)),
                Err(RecvTimeoutError::Timeout) if !stopped.load(Ordering::Relaxed) => {}
                Err(_) => return None,
            }
        }
        Some(Ok(self.batch.by_ref().take(most).collect()))
    }
}
