//! The seeds that a search or a ranking lists.

use std::ops::ControlFlow;
use std::sync::Arc;

use levelwright_cavesearch::Marks;
use serde::{Deserialize, Serialize};

use super::asked::Asked;
use super::events::Events;
use super::job::{Job, Scope};
use super::{Next, SweepEvent};
use crate::api::caves::session::Loaded;
use crate::api::caves::{FloorMap, MapStyle, Result};
use crate::caves::{Caves, Measure, Seed, Seeds};
use crate::maps::MapOptions;

/// The maps to draw of each match.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum MatchMaps {
    /// A small one: of the open floor if a ranking's measure or a search's query is about it at all, or
    /// else of its first.
    Thumbnail,
    /// One of each floor of the query and its measure.
    Full(MapStyle),
}

/// A seed that was found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Match {
    /// The seed.
    #[cfg_attr(feature = "ts", ts(type = "string"))]
    pub seed: Seed,
    /// In a ranking, its value.
    pub value: Option<f64>,
    /// Along the RNG's sequence, how many calls it is from the first seed.
    pub calls: Option<u32>,
    /// How its layouts crash the game or exceed its limits.
    pub warnings: Vec<String>,
    /// The maps that were asked for.
    pub maps: Vec<FloorMap>,
    /// Where to search on from, to find the matches after it.
    pub bookmark: Option<Bookmark>,
}

impl Match {
    /// It as a line of `cave search --json`, which has no maps or bookmark.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
            seed: Seed,
            #[serde(skip_serializing_if = "Option::is_none")]
            value: Option<f64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            calls: Option<u32>,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            warnings: &'a [String],
        }

        crate::api::caves::json_of(&Line {
            seed: self.seed,
            value: self.value,
            calls: self.calls,
            warnings: &self.warnings,
        })
    }
}

/// A place among seeds that count up or follow the RNG's sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Bookmark {
    /// How many of them come before it.
    pub passed: u32,
    /// The first one after it.
    #[cfg_attr(feature = "ts", ts(type = "string"))]
    pub next: Seed,
}

/// How a search or a ranking went.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct SearchReport {
    /// How many seeds were tried.
    pub tested: u64,
    /// How many were listed.
    pub listed: u64,
    /// Whether they were ranked, so that a match with no value is not listed.
    pub is_ranking: bool,
    /// The seeds that would have ranked, did they not crash the game or exceed its limits.
    pub left_out: Option<LeftOut>,
    /// Whether some were saved by a release that did not look for warnings.
    pub is_unmarked: bool,
    /// Where a search would go on from.
    pub bookmark: Option<Bookmark>,
}

/// The seeds that a ranking leaves out.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct LeftOut {
    /// How many.
    pub count: usize,
    /// The best of them.
    #[cfg_attr(feature = "ts", ts(type = "string"))]
    pub first: Seed,
}

impl Scope {
    /// The place after the shard's first `tested` seeds.
    pub fn bookmark(&self, tested: u64) -> Option<Bookmark> {
        let seeds = self.seeds.as_ref()?;
        let passed = (self.shard.places(seeds.count()).start + tested) as u32;
        let next = match *seeds {
            Seeds::Range { first, .. } => Seed::new(first.get().wrapping_add(passed)),
            Seeds::Sequence { first, .. } => first.step(passed.into()),
            _ => return None,
        };
        Some(Bookmark { passed, next })
    }

    fn bookmark_after(&self, seed: Seed) -> Option<Bookmark> {
        let (place, next) = match *self.seeds.as_ref()? {
            Seeds::Range { first, .. } => (
                seed.get().wrapping_sub(first.get()) % Seed::COUNT,
                Seed::new(seed.get() + 1),
            ),
            Seeds::Sequence { first, .. } => (first.distance_to(seed), seed.next()),
            _ => return None,
        };
        let passed = place + 1;
        Some(Bookmark { passed, next })
    }
}

/// The floors to draw each match on.
pub(super) struct Gallery<'a> {
    caves: &'a Caves,
    floors: Vec<Arc<Loaded>>,
    options: MapOptions,
}

impl<'a> Gallery<'a> {
    pub fn new(maps: &MatchMaps, asked: &Asked<'a>, job: &mut Job) -> Result<Self> {
        let mut floors = match (maps, asked.measures.first()) {
            // A ranking's one picture must be of what its value is of.
            (MatchMaps::Thumbnail, Some(_)) => Vec::new(),
            _ => asked.query.floors().to_vec(),
        };
        for floor in asked.measures.iter().flat_map(Measure::floors) {
            if !floors.iter().any(|it| it.name() == floor.name()) {
                floors.push(floor.clone());
            }
        }
        let (floors, options) = match maps {
            MatchMaps::Full(style) => (&floors[..], style.options()),
            MatchMaps::Thumbnail => {
                let open = (floors.iter()).position(|it| Some(it.name()) == job.open.as_deref());
                let place = open.unwrap_or(0);
                (&floors[place..=place], MapOptions::default().thumbnail())
            }
        };
        let floors = floors.iter().map(|floor| asked.illustrate(floor, job));
        Ok(Self {
            caves: asked.caves,
            floors: floors.collect::<Result<_>>()?,
            options,
        })
    }

    fn draw(&self, seed: Seed) -> Vec<FloorMap> {
        let draw = |loaded: &Arc<Loaded>| FloorMap {
            sublevel: loaded.sublevel.id.clone(),
            picture: (loaded.map(self.caves)).draw(&loaded.floor.generate(seed), &self.options),
        };
        self.floors.iter().map(draw).collect()
    }
}

/// Sends seeds to the caller, and keeps count.
pub(super) struct Listing<'a> {
    pub scope: Scope,
    gallery: Option<Gallery<'a>>,
    pub report: SearchReport,
}

impl<'a> Listing<'a> {
    pub fn new(scope: Scope, gallery: Option<Gallery<'a>>) -> Self {
        Self {
            scope,
            gallery,
            report: SearchReport::default(),
        }
    }

    /// Lists seeds with their values, until the caller stops it.
    pub fn send(
        &mut self,
        mut found: impl Iterator<Item = (Seed, Option<f64>)>,
        marks: &Marks,
        events: &mut Events,
    ) -> ControlFlow<()> {
        self.report.is_unmarked |= !marks.is_complete();
        // A map is slow to draw and large to hold, and a bare seed is too small for an event each.
        let most = if self.gallery.is_some() { 1 } else { 1024 };
        loop {
            let batch = found.by_ref().take(most);
            let matches: Vec<_> = batch
                .map(|(seed, value)| self.describe(seed, value, marks))
                .collect();
            let Some(last) = matches.last() else {
                return ControlFlow::Continue(());
            };
            self.report.bookmark = last.bookmark;
            self.report.listed += matches.len() as u64;
            if events.send(SweepEvent::Matches { matches }) == Next::Stop {
                return ControlFlow::Break(());
            }
        }
    }

    fn describe(&self, seed: Seed, value: Option<f64>, marks: &Marks) -> Match {
        let bookmark = self.scope.bookmark_after(seed);
        let is_sequence = matches!(self.scope.seeds, Some(Seeds::Sequence { .. }));
        Match {
            seed,
            value,
            calls: bookmark.filter(|_| is_sequence).map(|it| it.passed - 1),
            warnings: marks.of(seed).to_vec(),
            maps: (self.gallery.as_ref()).map_or_else(Vec::new, |gallery| gallery.draw(seed)),
            bookmark: bookmark.filter(|_| !self.report.is_ranking),
        }
    }
}
