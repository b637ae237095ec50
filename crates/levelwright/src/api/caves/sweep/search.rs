//! The seeds that match a query.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use serde::Deserialize;

use super::asked::Asked;
use super::events::{Events, Tally};
use super::job::Job;
use super::matches::{Gallery, Listing};
use super::merge::Saved;
use super::{MatchMaps, SweepReport};
use crate::api::caves::Result;
use crate::caves::{Matches, Seeds, Task};

/// Asks for the seeds that match a query, in the order tried. It usually counts up through all seeds.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Search {
    /// A floor, and what must be true of it.
    pub query: String,
    /// How many matches are enough, unless all are wanted.
    #[cfg_attr(feature = "ts", ts(type = "number | null"))]
    pub limit: Option<NonZeroU64>,
    /// The maps to draw of each, if any.
    pub maps: Option<MatchMaps>,
}

impl Search {
    pub(super) async fn run(self, mut job: Job<'_>) -> Result<SweepReport> {
        let asked = Asked::read(&mut job, &self.query, &[], None)?;
        let (supply, scope) = job.choose_seeds(Seeds::ALL)?;
        let gallery = self.maps.map(|maps| Gallery::new(&maps, &asked, &mut job));
        let (query, limit) = (asked.query.to_string(), self.limit.map(NonZeroU64::get));
        let listing = Listing::new(scope, gallery.transpose()?);
        let mut tally = Finder { listing, limit };
        let identify = || asked.identity(Task::Search { query, limit });
        job.ask(supply, &asked.query, identify, &mut tally).await?;
        Ok(tally.report())
    }
}

pub(super) fn merge(saved: &Saved, limit: Option<u64>, mut job: Job) -> Result<SweepReport> {
    let listing = Listing::new(saved.scope(), None);
    let mut tally = Finder { listing, limit };
    saved.feed(&mut tally, &mut job.events)?;
    Ok(tally.report())
}

struct Finder<'a> {
    listing: Listing<'a>,
    limit: Option<u64>,
}

impl Tally for Finder<'_> {
    type Answer = Matches;

    fn add(&mut self, part: Matches, events: &mut Events) -> ControlFlow<()> {
        let listing = &mut self.listing;
        listing.report.tested += part.tested;
        let room = (self.limit).map_or(u64::MAX, |limit| limit - listing.report.listed);
        let found = (part.seeds.iter().zip(0..room)).map(|(&seed, _)| (seed, None));
        listing.send(found, &part.warnings, events)?;
        if self.limit == Some(listing.report.listed) {
            return ControlFlow::Break(());
        }
        listing.report.bookmark = listing.scope.bookmark(listing.report.tested);
        ControlFlow::Continue(())
    }

    fn report(&self) -> SweepReport {
        SweepReport::Search(self.listing.report.clone())
    }
}
