//! The matching seeds that are best by a measure.

use std::ops::ControlFlow;

use levelwright_cavesearch::Rule;
use serde::Deserialize;

use super::asked::Asked;
use super::events::{Events, Tally, absorb};
use super::job::{Job, Scope};
use super::matches::{Gallery, Listing};
use super::merge::Saved;
use super::{LeftOut, MatchMaps, SweepReport};
use crate::api::caves::{Error, Notice, Result};
use crate::caves::{self, Order, Ranking, Seed, Seeds, Task};

/// With no end to the seeds, a ranking would show nothing for an hour.
const USUAL_COUNT: u32 = 1_000_000;
const MOST_KEPT: u64 = 100_000;

/// Asks for the best matches of a query. It usually tries the first million seeds.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Best {
    /// A floor, and what must be true of it.
    pub query: String,
    /// What to rank by.
    pub measure: String,
    /// Which values are better. By default, the lowest of a distance, a time or a size, and else the highest.
    pub order: Option<Order>,
    /// How many seeds to keep.
    pub keep: u64,
    /// Whether to rank the seeds that crash the game or exceed its limits too.
    #[serde(default)]
    pub include_crashes: bool,
    /// The maps to draw of each, if any.
    pub maps: Option<MatchMaps>,
}

impl Best {
    pub(super) async fn run(self, mut job: Job<'_>) -> Result<SweepReport> {
        let asked = Asked::read(&mut job, &self.query, &[&self.measure], None)?;
        let measure = &asked.measures[0];
        if !(1..=MOST_KEPT).contains(&self.keep) {
            return Err(Error::Keep { most: MOST_KEPT });
        }
        let order = (self.order.or(measure.usual_order())).ok_or(Error::NoOrder)?;
        let (first, count) = (Seed::new(0), USUAL_COUNT);
        if job.has_usual_count() {
            job.events.notify([Notice::FewSeeds { count }]);
        }
        let (supply, scope) = job.choose_seeds(Seeds::Range { first, count })?;
        let gallery = self.maps.map(|maps| Gallery::new(&maps, &asked, &mut job));
        let mut tally = Ranker::new(scope, gallery.transpose()?);

        let keep = self.keep as usize;
        let mut question = caves::Best::new(&asked.query, measure, order, keep);
        let wants_crashes = self.include_crashes || asked.query.asks_for_warnings();
        tally.stops_at_crash = !wants_crashes
            && (job.saved_plan()).is_some_and(|plan| !plan.rules().has(Rule::Ranking));
        if wants_crashes || tally.stops_at_crash {
            question = question.including_crashes();
        }
        let task = Task::Best {
            query: asked.query.to_string(),
            measure: measure.to_string(),
            order,
            keep,
        };
        job.ask(supply, &question, || asked.identity(task), &mut tally)
            .await?;
        tally.finish(&mut job.events)
    }
}

pub(super) fn merge(saved: &Saved, mut job: Job) -> Result<SweepReport> {
    let mut tally = Ranker::new(saved.scope(), None);
    saved.feed(&mut tally, &mut job.events)?;
    tally.finish(&mut job.events)
}

struct Ranker<'a> {
    listing: Listing<'a>,
    ranking: Option<Ranking>,
    /// Whether it carries on a checkpoint that ranks every seed, for one who wants no crashes. The
    /// result is the same unless a crash takes a place, and then the seed that it displaced is lost.
    stops_at_crash: bool,
}

impl<'a> Ranker<'a> {
    fn new(scope: Scope, gallery: Option<Gallery<'a>>) -> Self {
        Self {
            listing: Listing::new(scope, gallery),
            ranking: None,
            stops_at_crash: false,
        }
    }

    fn is_spoilt(&self) -> bool {
        self.stops_at_crash && (self.ranking.iter()).any(|it| !it.warnings.is_empty())
    }

    fn finish(mut self, events: &mut Events) -> Result<SweepReport> {
        if self.is_spoilt() {
            return Err(Error::RanksCrashes);
        }
        if let Some(ranking) = &self.ranking {
            let found = ranking.best.iter().map(|it| (it.seed, Some(it.value)));
            let _ = self.listing.send(found, &ranking.warnings, events);
        }
        Ok(self.report())
    }
}

impl Tally for Ranker<'_> {
    type Answer = Ranking;

    fn add(&mut self, part: Ranking, _: &mut Events) -> ControlFlow<()> {
        self.listing.report.is_ranking = true;
        self.listing.report.tested += part.tested;
        absorb(&mut self.ranking, part);
        if self.is_spoilt() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn report(&self) -> SweepReport {
        let mut report = self.listing.report.clone();
        report.left_out = self.ranking.as_ref().and_then(|ranking| {
            Some(LeftOut {
                count: ranking.left_out().len(),
                first: ranking.left_out().next()?.seed,
            })
        });
        SweepReport::Search(report)
    }
}
