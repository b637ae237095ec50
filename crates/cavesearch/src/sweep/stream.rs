//! Seeds that are tried while their list is still being read.

use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::feed::Feed;
use super::{Batch, SeedList, Seeds, SweepError, catch_panic};

/// How often a worker that waits for input looks whether it is still wanted.
const PATIENCE: Duration = Duration::from_millis(20);
const BATCHES_READ_AHEAD: usize = 32;

pub(super) struct Stream {
    batches: Receiver<Result<Batch, SweepError>>,
    /// What is left of the last to arrive.
    latest: Batch,
}

impl Stream {
    /// A read cannot be interrupted, so it gets a thread that nobody waits for. A search that has
    /// found enough can then end while its input is silent.
    pub fn start(mut list: SeedList<impl Read + Send + 'static>) -> Result<Self, SweepError> {
        let (sender, batches) = mpsc::sync_channel(BATCHES_READ_AHEAD);
        let read = move || {
            loop {
                let mut seeds = Vec::new();
                let more = catch_panic(|| Ok(list.read_batch(&mut seeds)?));
                sender.send(Ok(Seeds::List(seeds.into()).into()))?;
                match more {
                    Ok(true) => {}
                    Ok(false) => return Ok(()),
                    Err(error) => return sender.send(Err(error)),
                }
            }
        };
        (thread::Builder::new().spawn(read)).map_err(SweepError::Thread)?;
        Ok(Self {
            batches,
            latest: Seeds::List([].into()).into(),
        })
    }
}

impl Feed for Stream {
    fn next(&mut self, most: u64, stopped: &AtomicBool) -> Result<Option<Batch>, SweepError> {
        while self.latest.count() == 0 {
            match self.batches.recv_timeout(PATIENCE) {
                Ok(batch) => self.latest = batch?,
                Err(RecvTimeoutError::Timeout) if !stopped.load(Ordering::Relaxed) => {}
                Err(_) => return Ok(None),
            }
        }
        Ok(self.latest.take(most))
    }
}
