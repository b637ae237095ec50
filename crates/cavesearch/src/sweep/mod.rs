//! Tries many seeds on all cores, with the same result for any number of them.

mod driver;
mod feed;
mod heading;
mod list;
mod row;
mod seeds;

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use levelwright_cavegen::{Floor, Generator, Layout, Seed};

use crate::Rules;
use feed::{Feed, Stream};
pub use list::{ListError, SeedList};
pub use seeds::{RangeError, Seeds, Shard};

/// Something to ask of every seed of a [`Sweep`].
pub trait Question: Sync {
    /// What is learnt from some seeds.
    type Answer: Answer;

    /// The answer for no seeds.
    fn blank(&self) -> Self::Answer;

    /// A function that adds what it learns from some seeds to an answer. Each thread makes one and
    /// keeps it for the whole sweep, so scratch space belongs in it.
    fn worker(&self) -> impl FnMut(&[Seed], &mut Self::Answer);

    /// The corrected meanings that its answer depends on, which a checkpoint records.
    fn rules(&self) -> Rules {
        Rules::default()
    }

    /// Works out whatever an answer lacks for having been saved by an earlier release.
    fn complete(&self, _saved: &mut Self::Answer) {}
}

/// What is learnt from a stretch of seeds.
pub trait Answer: Send {
    /// How many seeds it covers.
    fn tested(&self) -> u64;

    /// Takes in the answer for the stretch that follows. The outcome must not depend on where the
    /// stretches were cut, as that varies from run to run.
    fn absorb(&mut self, later: Self);

    /// Whether it grows with the seeds, and has grown enough to be put away and begun anew.
    fn is_bulky(&self) -> bool {
        false
    }
}

/// Why a sweep could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SweepError {
    /// The seeds could not be read. Those before the fault have been answered.
    #[error(transparent)]
    List(#[from] ListError),
    /// The system refused a thread.
    #[error("could not start a thread; ask for fewer: {0}")]
    Thread(io::Error),
}

/// Seeds to try, and how many threads to try them on.
///
/// Results reach the calling thread in the order of the seeds, about a hundred times a second for
/// each worker. Memory stays bounded however long the sweep runs and however slowly they are taken.
pub struct Sweep {
    feed: Feed,
    threads: Option<NonZeroUsize>,
}

impl Sweep {
    /// A sweep on all cores.
    pub fn new(seeds: Seeds) -> Self {
        Self::of_shard(seeds, Shard::WHOLE, 0)
    }

    /// A sweep over one shard of some seeds, less its first `done`.
    pub fn of_shard(seeds: Seeds, shard: Shard, done: u64) -> Self {
        let places = shard.places(seeds.count());
        let start = places.end.min(places.start.saturating_add(done));
        Self::of_feed(Feed::Known(seeds, start..places.end))
    }

    /// A sweep over a list of any length, which tries seeds as they arrive.
    pub fn streaming(list: SeedList<impl Read + Send + 'static>) -> Result<Self, SweepError> {
        let stream = Stream::start(list).map_err(SweepError::Thread)?;
        Ok(Self::of_feed(Feed::Stream(stream)))
    }

    fn of_feed(feed: Feed) -> Self {
        Self {
            feed,
            threads: None,
        }
    }

    /// Sets how many threads do the work. `None` means one for each core.
    #[must_use]
    pub fn threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// The answer over all the seeds.
    pub fn ask<Q: Question>(self, question: &Q) -> Result<Q::Answer, SweepError> {
        let mut total = question.blank();
        let _: ControlFlow<()> = self.ask_in_parts(question, |part| {
            total.absorb(part);
            ControlFlow::Continue(())
        })?;
        Ok(total)
    }

    /// Gives `each` the answer for one stretch of seeds after another, until it breaks.
    pub fn ask_in_parts<Q: Question, B>(
        self,
        question: &Q,
        each: impl FnMut(Q::Answer) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, SweepError> {
        let new_worker = || {
            let mut learn = question.worker();
            move |seeds: &[Seed]| {
                let mut part = question.blank();
                // A size at which the seeds and a matcher's lists stay in the fastest cache.
                seeds.chunks(1024).for_each(|batch| learn(batch, &mut part));
                part
            }
        };
        driver::run(self.feed, self.threads, new_worker, each)
    }

    /// Generates each seed's whole layout and shows it to `look`, on any thread. What that finds
    /// goes to `each`, in order, until it breaks.
    pub fn look<T: Send, B>(
        self,
        floor: &Floor,
        look: impl Fn(&Layout) -> Option<T> + Sync,
        mut each: impl FnMut(T) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, SweepError> {
        let new_worker = || {
            let (mut generator, look) = (Generator::new(floor), &look);
            move |seeds: &[Seed]| -> Vec<T> {
                seeds
                    .iter()
                    .filter_map(|&seed| look(&generator.generate(seed)))
                    .collect()
            }
        };
        let deliver = |found: Vec<T>| found.into_iter().try_for_each(&mut each);
        driver::run(self.feed, self.threads, new_worker, deliver)
    }
}

#[cfg(test)]
mod tests;
