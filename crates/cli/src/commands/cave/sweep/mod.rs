//! What `search`, `stats` and `audit` share: their flags, and running a sweep with a progress bar
//! and a checkpoint.

mod flags;
mod progress;

use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use levelwright::caves::{
    Answer, Checkpoint, Coverage, Fingerprint, Origin, Plan, Question, SeedList, Seeds, Shard,
    Sweep, Task,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use flags::SweepFlags;
pub use progress::Progress;

/// A sweep, ready to run.
pub struct Job {
    /// `None` if they are to be read from standard input as it goes.
    pub seeds: Option<Seeds>,
    shard: Shard,
    threads: Option<NonZeroUsize>,
    checkpoint: Option<PathBuf>,
}

/// Whether to go on, or else how things ended.
pub type Flow = ControlFlow<Result<()>>;

/// Goes on while a step says that it wants more.
pub fn flow(wants_more: Result<bool>) -> Flow {
    match wants_more {
        Ok(true) => ControlFlow::Continue(()),
        ending => ControlFlow::Break(ending.map(drop)),
    }
}

impl Job {
    pub fn coverage(&self) -> Coverage {
        Coverage::of(self.seeds.as_ref(), self.shard)
    }

    /// What the checkpoint is of, if it has been begun.
    pub fn saved_plan(&self) -> Option<Plan> {
        self.checkpoint.as_deref().and_then(Checkpoint::plan_in)
    }

    /// Gives `each` the answer part by part. `task` and `game` are for the checkpoint, if there is one.
    pub fn ask_in_parts<Q>(
        self,
        question: &Q,
        task: &Task,
        game: impl FnOnce() -> Fingerprint,
        mut each: impl FnMut(Q::Answer, &Progress) -> Flow,
    ) -> Result<()>
    where
        Q: Question<Answer: Clone + Serialize + DeserializeOwned>,
    {
        let places = self
            .seeds
            .as_ref()
            .map(|seeds| self.shard.places(seeds.count()));
        let mut progress = Progress::new(places.map(|places| places.end - places.start));
        let mut take = |part: Q::Answer, origin| {
            progress.advance(part.tested(), origin);
            each(part, &progress)
        };
        let ending = match (self.seeds, self.checkpoint) {
            (Some(seeds), Some(path)) => {
                Checkpoint::open(&path, task.clone(), seeds, self.shard, game())?.ask_in_parts(
                    question,
                    self.threads,
                    take,
                )?
            }
            (seeds, _) => {
                let sweep = match seeds {
                    Some(seeds) => Sweep::of_shard(seeds, self.shard, 0),
                    None => Sweep::streaming(SeedList::new(io::stdin()))?,
                };
                sweep
                    .threads(self.threads)
                    .ask_in_parts(question, |part| take(part, Origin::Fresh))?
            }
        };
        ending.break_value().unwrap_or(Ok(()))
    }

    /// The whole answer.
    pub fn ask<Q>(
        self,
        question: &Q,
        task: &Task,
        game: impl FnOnce() -> Fingerprint,
    ) -> Result<Q::Answer>
    where
        Q: Question<Answer: Clone + Serialize + DeserializeOwned>,
    {
        let mut total = question.blank();
        self.ask_in_parts(question, task, game, |part, _| {
            total.absorb(part);
            ControlFlow::Continue(())
        })?;
        Ok(total)
    }
}
