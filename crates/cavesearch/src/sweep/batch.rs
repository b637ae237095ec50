//! A stretch of seeds, which is all that a driver hands to a worker.

use std::ops::Range;

use levelwright_cavegen::Seed;

use super::{Seeds, Shard};

/// The seeds at some places in the order of some [`Seeds`]. It is cheap to cut and to copy, and a
/// worker that has the same `Seeds` can be sent just its [`places`](Self::places).
///
/// A driver cuts batches, has each answered by some worker's [`answerer`](super::Question::answerer),
/// and [absorbs](super::Answer::absorb) the answers in the order of the batches:
///
/// ```
/// # use levelwright_cavesearch::{Answer, Batch, Question, Seeds};
/// fn ask<Q: Question>(question: &Q, seeds: Seeds) -> Q::Answer {
///     let mut rest = Batch::from(seeds);
///     let (mut total, mut answer) = (question.blank(), question.answerer());
///     while let Some(batch) = rest.take(10_000) {
///         total.absorb(answer(&batch));
///     }
///     total
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    seeds: Seeds,
    places: Range<u64>,
}

impl Batch {
    /// The seeds at some places, less any places past their end.
    pub fn new(seeds: Seeds, places: Range<u64>) -> Self {
        let end = places.end.min(seeds.count());
        Self {
            seeds,
            places: places.start.min(end)..end,
        }
    }

    /// One shard of some seeds, less its first `done`.
    pub fn of_shard(seeds: Seeds, shard: Shard, done: u64) -> Self {
        let places = shard.places(seeds.count());
        Self::new(seeds, places.start.saturating_add(done)..places.end)
    }

    /// Its places in the order of the seeds.
    pub fn places(&self) -> Range<u64> {
        self.places.clone()
    }

    /// How many seeds it has.
    pub fn count(&self) -> u64 {
        self.places.end - self.places.start
    }

    /// Cuts off its first seeds, up to `most` of them, unless that comes to none.
    pub fn take(&mut self, most: u64) -> Option<Self> {
        let places = self.places.start..self.places.start + most.min(self.count());
        self.places.start = places.end;
        (!places.is_empty()).then(|| Self {
            seeds: self.seeds.clone(),
            places,
        })
    }

    /// Writes its seeds out in `buffer` and shows them to `visit`, a few at a time.
    pub(crate) fn unpack(&self, buffer: &mut Vec<Seed>, mut visit: impl FnMut(&[Seed])) {
        /// A size at which the seeds and a matcher's lists stay in the fastest cache.
        const AT_ONCE: u64 = 1024;
        for start in self.places().step_by(AT_ONCE as usize) {
            buffer.clear();
            (self.seeds).write(start..self.places.end.min(start + AT_ONCE), buffer);
            visit(buffer);
        }
    }
}

impl From<Seeds> for Batch {
    fn from(seeds: Seeds) -> Self {
        Self::of_shard(seeds, Shard::WHOLE, 0)
    }
}
