//! Tries many seeds, with the same result however the work is shared out.
//!
//! A sweep is a row of [`Batch`]es whose answers are merged in order. The `plain` driver runs them on
//! the calling thread and the `threaded` one on all cores; a caller can be a driver too.

mod batch;
mod feed;
mod heading;
mod list;
mod plain;
mod row;
mod seeds;
#[cfg(feature = "threads")]
mod stream;
#[cfg(feature = "threads")]
mod threaded;

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use levelwright_cavegen::{Floor, Generator, Layout, Seed};

use crate::rules::Rules;
pub use batch::Batch;
use feed::Feed;
pub use list::{ListError, SeedList};
pub use row::SeedColumn;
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

    /// A [`worker`](Self::worker) that answers whole batches. It must get its batches in the order of
    /// the seeds, and all its answers must be absorbed, as it may leave out what an earlier one beats.
    fn answerer(&self) -> impl FnMut(&Batch) -> Self::Answer {
        let (mut learn, mut buffer) = (self.worker(), Vec::new());
        move |batch| {
            let mut answer = self.blank();
            batch.unpack(&mut buffer, |seeds| learn(seeds, &mut answer));
            answer
        }
    }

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
pub enum SweepError {
    /// The seeds could not be read. Those before the fault have been answered.
    #[error(transparent)]
    List(#[from] ListError),
    /// The system refused a thread.
    #[error("could not start a thread; ask for fewer: {0}")]
    Thread(io::Error),
    /// A worker panicked, with this message. What was delivered before that has no gap.
    #[error("the sweep stopped, because one of its workers failed: {0}")]
    Panic(String),
}

/// A worker that has panicked is never used again, so nothing sees the state that it left.
fn catch_panic<T>(work: impl FnOnce() -> Result<T, SweepError>) -> Result<T, SweepError> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or_else(|| payload.downcast_ref::<&str>().copied());
        Err(SweepError::Panic(
            message.unwrap_or("it gave no reason").to_owned(),
        ))
    })
}

/// What runs a sweep's batches.
#[derive(Clone, Copy)]
enum Driver {
    Plain,
    /// On so many threads, or one for each core.
    #[cfg(feature = "threads")]
    Threaded(Option<NonZeroUsize>),
}

impl Driver {
    #[cfg(feature = "threads")]
    fn on(threads: Option<NonZeroUsize>) -> Self {
        Self::Threaded(threads)
    }

    #[cfg(not(feature = "threads"))]
    fn on(_: Option<NonZeroUsize>) -> Self {
        Self::Plain
    }
}

/// Seeds to try, and how many threads to try them on.
///
/// Results reach the calling thread in the order of the seeds, about a hundred times a second for
/// each worker. Memory stays bounded however long the sweep runs and however slowly they are taken.
/// Without the `threads` feature, the calling thread does all the work.
pub struct Sweep {
    feed: Box<dyn Feed>,
    driver: Driver,
}

impl Sweep {
    /// A sweep on all cores.
    pub fn new(seeds: Seeds) -> Self {
        Self::of_shard(seeds, Shard::WHOLE, 0)
    }

    /// A sweep over one shard of some seeds, less its first `done`.
    pub fn of_shard(seeds: Seeds, shard: Shard, done: u64) -> Self {
        Self::of_feed(Batch::of_shard(seeds, shard, done))
    }

    /// A sweep over a list of any length, which a thread reads while its seeds are tried. Without
    /// the `threads` feature, it is [read first](SeedList::read_all).
    pub fn streaming(list: SeedList<impl Read + Send + 'static>) -> Result<Self, SweepError> {
        #[cfg(feature = "threads")]
        let feed = stream::Stream::start(list)?;
        #[cfg(not(feature = "threads"))]
        let feed = Batch::from(list.read_all()?);
        Ok(Self::of_feed(feed))
    }

    fn of_feed(feed: impl Feed + 'static) -> Self {
        Self {
            feed: Box::new(feed),
            driver: Driver::on(None),
        }
    }

    /// Sets how many threads do the work. `None` means one for each core.
    #[must_use]
    pub fn threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self {
            driver: Driver::on(threads),
            ..self
        }
    }

    /// Has the calling thread do all the work.
    #[must_use]
    pub fn on_this_thread(self) -> Self {
        Self {
            driver: Driver::Plain,
            ..self
        }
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
        self.run(|| question.answerer(), each)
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
            let (mut generator, mut buffer, look) = (Generator::new(floor), Vec::new(), &look);
            move |batch: &Batch| {
                let mut found = Vec::new();
                batch.unpack(&mut buffer, |seeds| {
                    found.extend(
                        seeds
                            .iter()
                            .filter_map(|&seed| look(&generator.generate(seed))),
                    );
                });
                found
            }
        };
        self.run(new_worker, |found| {
            found.into_iter().try_for_each(&mut each)
        })
    }

    fn run<W: FnMut(&Batch) -> T, T: Send, B>(
        self,
        new_worker: impl Fn() -> W + Sync,
        mut deliver: impl FnMut(T) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, SweepError> {
        let (inbox, mut ending) = (&Mutex::new(None), ControlFlow::Continue(()));
        let swap = |item| std::mem::replace(&mut *inbox.lock().expect("never poisoned"), item);
        let new_worker = || -> Worker {
            let mut work = new_worker();
            Box::new(move |batch| {
                let result = work(batch);
                Box::new(move || drop(swap(Some(result))))
            })
        };
        self.drive(&new_worker, &mut |parcel| {
            parcel();
            ending = deliver(swap(None).expect("the parcel has left its result"));
            if ending.is_break() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(ending)
    }

    fn drive<'a>(
        self,
        new_worker: &(dyn Fn() -> Worker<'a> + Sync),
        deliver: &mut dyn FnMut(Parcel<'a>) -> ControlFlow<()>,
    ) -> Result<(), SweepError> {
        let ending = match self.driver {
            Driver::Plain => plain::run(self.feed, new_worker, deliver),
            #[cfg(feature = "threads")]
            Driver::Threaded(count) => {
                threaded::run(self.feed, threaded::threads(count), new_worker, deliver)
            }
        };
        ending.map(drop)
    }
}

/// A batch's result with its type hidden, so that the drivers are compiled once and not for each kind of
/// question. To call it is to hand the result over.
type Parcel<'a> = Box<dyn FnOnce() + Send + 'a>;
type Worker<'a> = Box<dyn FnMut(&Batch) -> Parcel<'a> + 'a>;

#[cfg(all(test, feature = "threads"))]
mod tests;
