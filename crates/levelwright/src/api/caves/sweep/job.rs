//! What every kind of sweep shares: choosing the seeds, and trying them with or without a checkpoint.

use std::io::Read;
use std::num::NonZeroUsize;

use levelwright_caves::checkpoint::Plan;
use levelwright_cavesearch::{Coverage, SeedList};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::events::{Events, Tally};
use super::{SeedChoice, SweepEvent};
use crate::api::caves::{FloorOptions, Notice, Result, Session};
#[cfg(feature = "host")]
use crate::caves::Checkpoint;
use crate::caves::{Fingerprint, Origin, Question, Seeds, Shard, Sweep, SweepError, Task};

/// All of a request but its kind.
pub(super) struct Job<'a> {
    pub session: &'a Session,
    pub open: Option<String>,
    pub options: FloorOptions,
    pub seeds: Option<SeedChoice>,
    pub shard: Shard,
    pub threads: Option<NonZeroUsize>,
    #[cfg(feature = "host")]
    pub checkpoint: Option<std::path::PathBuf>,
    pub events: Events<'a>,
}

/// The seeds that a sweep or a merge goes through.
#[derive(Clone)]
pub(super) struct Scope {
    /// Those of all shards together, unless they are a list that is not at hand.
    pub seeds: Option<Seeds>,
    pub shard: Shard,
}

impl Scope {
    /// What the first `tested` of them can say of all seeds.
    pub fn coverage(&self, tested: u64) -> Coverage {
        match &self.seeds {
            // The start of a sample is a smaller sample.
            Some(Seeds::Sample(_)) => Coverage::of(Some(&Seeds::Sample(tested as u32)), self.shard),
            Some(seeds) if tested == seeds.count() => Coverage::of(Some(seeds), self.shard),
            _ => Coverage::Chosen,
        }
    }
}

/// A job's seeds, ready to be tried.
pub(super) enum Supply {
    Known(Seeds),
    Arriving(Box<dyn Read + Send>),
}

#[cfg(feature = "host")]
impl Job<'_> {
    fn has_checkpoint(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// What the checkpoint is of, if it has been begun.
    pub fn saved_plan(&self) -> Option<Plan> {
        self.checkpoint.as_deref().and_then(Checkpoint::plan_in)
    }
}

#[cfg(not(feature = "host"))]
impl Job<'_> {
    fn has_checkpoint(&self) -> bool {
        false
    }

    pub fn saved_plan(&self) -> Option<Plan> {
        None
    }
}

impl Job<'_> {
    /// Whether it is left to the kind how many seeds to try.
    pub fn has_usual_count(&self) -> bool {
        matches!(
            self.seeds,
            None | Some(SeedChoice::Random { count: None, .. })
        )
    }

    /// Settles the seeds, which are the `usual` ones unless the request chose others.
    pub fn choose_seeds(&mut self, usual: Seeds) -> Result<(Supply, Scope)> {
        let seeds = match self.seeds.take() {
            None => usual,
            Some(SeedChoice::Range { first, count }) => Seeds::Range { first, count },
            Some(SeedChoice::Sample { count }) => Seeds::Sample(count),
            Some(SeedChoice::Sequence { first, count }) => Seeds::Sequence { first, count },
            Some(SeedChoice::Random { drawn, count }) => Seeds::Range {
                first: match self.saved_plan().and_then(|plan| plan.seeds()) {
                    Some(Seeds::Range { first, .. }) => first,
                    _ => drawn,
                },
                count: count.unwrap_or(usual.count() as u32),
            },
            Some(SeedChoice::Stream(text)) => {
                self.events.notify([Notice::AwaitingSeeds]);
                if self.shard == Shard::WHOLE && !self.has_checkpoint() {
                    return Ok((Supply::Arriving(text), self.scope(None)));
                }
                // To be split or recognised later, a list must be known whole.
                SeedList::new(text).read_all().map_err(SweepError::from)?
            }
        };
        Ok((Supply::Known(seeds.clone()), self.scope(Some(seeds))))
    }

    fn scope(&self, seeds: Option<Seeds>) -> Scope {
        Scope {
            seeds,
            shard: self.shard,
        }
    }

    /// Puts `question` to the seeds, and feeds `tally` the answers. `identify` is for the checkpoint,
    /// if there is one.
    #[cfg_attr(not(feature = "host"), expect(unused_variables))]
    pub fn ask<Q>(
        &mut self,
        supply: Supply,
        question: &Q,
        identify: impl FnOnce() -> (Task, Fingerprint),
        tally: &mut impl Tally<Answer = Q::Answer>,
    ) -> Result<()>
    where
        Q: Question<Answer: Clone + Serialize + DeserializeOwned>,
    {
        let (shard, threads, events) = (self.shard, self.threads, &mut self.events);
        let total = match &supply {
            Supply::Known(seeds) => Some(shard.places(seeds.count())).map(|it| it.end - it.start),
            Supply::Arriving(_) => None,
        };
        // A sweep of no seeds has an answer too.
        let _ = tally.add(question.blank(), events);
        events.send(SweepEvent::Started { total });
        if events.flow().is_break() {
            return Ok(());
        }
        let mut feed = |part, origin| events.feed(tally, part, origin);
        #[cfg(feature = "host")]
        if let (Supply::Known(seeds), Some(path)) = (&supply, &self.checkpoint) {
            let (task, game) = identify();
            let checkpoint = Checkpoint::open(path, task, seeds.clone(), shard, game)?;
            return Ok(checkpoint.ask_in_parts(question, threads, feed).map(drop)?);
        }
        let sweep = match supply {
            Supply::Known(seeds) => Sweep::of_shard(seeds, shard, 0),
            Supply::Arriving(text) => Sweep::streaming(SeedList::new(text))?,
        };
        let ending =
            (sweep.threads(threads)).ask_in_parts(question, |part| feed(part, Origin::Fresh));
        Ok(ending.map(drop)?)
    }
}
