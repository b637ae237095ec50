//! The driver of a sweep whose workers share no memory, and cannot wait for one another.
//!
//! Each worker runs the same request. Where a sweep would start its threads, it pauses instead, and
//! goes on for one message at a time: a helper answers a batch, and the leader takes in an answer.

use std::future::poll_fn;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use levelwright_cavesearch::Batch;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::api::caves::{Error, Result, json_of};
use crate::caves::{Answer, Question};

/// What lies between a paused sweep and its worker.
#[derive(Default)]
pub(in crate::api) struct Relay {
    is_helper: bool,
    /// The seeds that a helper is to try, counted from the sweep's first.
    pub places: Slot<Range<u64>>,
    /// An answer as JSON, on its way from a helper or to the leader.
    pub answer: Slot<String>,
}

impl Relay {
    pub fn for_leader() -> Self {
        Self::default()
    }

    pub fn for_helper() -> Self {
        Self {
            is_helper: true,
            ..Self::default()
        }
    }

    /// Gives `each` the answer for one stretch after another, until it breaks. A helper never ends.
    pub(super) async fn ask_in_parts<Q: Question<Answer: Serialize + DeserializeOwned>>(
        &self,
        question: &Q,
        all: Batch,
        mut each: impl FnMut(Q::Answer) -> ControlFlow<()>,
    ) -> Result<()> {
        if self.is_helper {
            let mut answer = question.answerer();
            loop {
                let places = self.places.next().await;
                let mut rest = all.clone();
                rest.take(places.start);
                let batch = rest.take(places.end.saturating_sub(places.start));
                let part = batch.map_or_else(|| question.blank(), |batch| answer(&batch));
                self.answer.put(json_of(&part));
            }
        }
        let mut tested = 0;
        while tested < all.count() {
            let json = self.answer.next().await;
            let part: Q::Answer = serde_json::from_str(&json).map_err(Error::Relay)?;
            tested += part.tested();
            if each(part).is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// Holds one message. Nothing is woken by it, as whoever puts one in polls the sweep.
pub(in crate::api) struct Slot<T>(Mutex<Option<T>>);

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<T> Slot<T> {
    pub fn put(&self, message: T) {
        *self.lock() = Some(message);
    }

    pub fn take(&self) -> Option<T> {
        self.lock().take()
    }

    async fn next(&self) -> T {
        poll_fn(|_| self.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    fn lock(&self) -> MutexGuard<'_, Option<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
