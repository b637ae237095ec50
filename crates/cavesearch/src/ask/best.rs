//! Which matching seeds are best by a measure.

use std::cmp::Ordering;

use levelwright_base::order::Order as _;
use levelwright_cavegen::Seed;
use serde::{Deserialize, Serialize};

use super::{Marks, Reading};
use crate::query::{Measure, Query, Warner};
use crate::rules::{Rule, Rules};
use crate::sweep::{Answer, Question};

/// Which values are the better ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Less is better.
    Lowest,
    /// More is better.
    Highest,
}

impl Order {
    /// `Less` if `a` is better than `b`.
    fn compare(self, a: &Reading, b: &Reading) -> Ordering {
        match self {
            Self::Lowest => a.value.total_cmp(&b.value),
            Self::Highest => b.value.total_cmp(&a.value),
        }
    }
}

/// Asks for the matching seeds with the best values of a measure. Seeds with no value are left out.
/// So are those that crash the game or exceed its limits, unless the query asks for such seeds.
#[derive(Clone, Copy)]
pub struct Best<'a> {
    query: &'a Query,
    measure: &'a Measure,
    order: Order,
    keep: usize,
    includes_crashes: bool,
}

impl<'a> Best<'a> {
    /// Keeps the best `keep`, in memory proportional to that.
    pub fn new(query: &'a Query, measure: &'a Measure, order: Order, keep: usize) -> Self {
        Self {
            query,
            measure,
            order,
            keep,
            includes_crashes: query.asks_for_warnings(),
        }
    }

    /// Also ranks the seeds that crash the game or exceed its limits.
    #[must_use]
    pub fn including_crashes(self) -> Self {
        Self {
            includes_crashes: true,
            ..self
        }
    }

    /// The ranking of some readings. Only those that get as far as a place cost a look for warnings.
    fn rank(&self, readings: &mut Vec<Reading>, warner: &mut Warner) -> Ranking {
        let mut ranking = self.blank();
        readings.order_by(|a, b| self.order.compare(a, b));
        for reading in readings.drain(..) {
            if ranking.best.len() == self.keep {
                break;
            }
            let warnings = warner.warnings(reading.seed);
            let is_left_out = !(warnings.is_empty() || self.includes_crashes);
            ranking.push(reading, is_left_out);
            if !is_left_out {
                ranking.warnings.insert(reading.seed, warnings);
            }
        }
        ranking
    }
}

/// The best readings that one thread has ranked. A thread takes its seeds in order, so a later one
/// must beat these to have any chance.
struct Cutoff {
    order: Order,
    keep: usize,
    leaders: Vec<Reading>,
    to_beat: Option<Reading>,
}

impl Cutoff {
    fn is_cleared_by(&self, reading: &Reading) -> bool {
        (self.to_beat).is_none_or(|worst| self.order.compare(reading, &worst).is_lt())
    }

    /// No value above this has a chance. A tie has none either, as the earlier seed wins it.
    fn ceiling(&self) -> f64 {
        let worst = self.to_beat.filter(|_| self.order == Order::Lowest);
        worst.map_or(f64::INFINITY, |it| it.value.next_down())
    }

    fn raise(&mut self, ranked: &[Reading]) {
        self.leaders.extend(ranked);
        // Waiting for a few more spreads the cost of sorting a long list.
        if !ranked.is_empty() && self.leaders.len() >= self.keep.saturating_add(self.keep / 16) {
            self.leaders.order_by(|a, b| self.order.compare(a, b));
            self.leaders.truncate(self.keep);
            self.to_beat = self.leaders.last().copied();
        }
    }
}

/// The answer to [`Best`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ranking {
    /// How many seeds were tried.
    pub tested: u64,
    /// Which values count as better.
    pub order: Order,
    /// How many are kept.
    pub keep: usize,
    /// The best first. Of seeds that tie, the first tried comes first.
    pub best: Vec<Reading>,
    /// Which of those crash the game or exceed its limits, if such seeds are ranked.
    #[serde(default = "Marks::unknown")]
    pub warnings: Marks,
    /// Each comes after the number of the best that are ahead of it.
    #[serde(default)]
    left_out: Vec<(usize, Reading)>,
}

impl Ranking {
    /// The seeds that would have been kept, did they not crash the game or exceed its limits.
    pub fn left_out(&self) -> impl ExactSizeIterator<Item = Reading> {
        self.left_out.iter().map(|&(_, reading)| reading)
    }

    fn would_keep(&self, reading: &Reading) -> bool {
        self.best.len() < self.keep
            || self
                .best
                .last()
                .is_some_and(|worst| self.order.compare(reading, worst).is_lt())
    }

    /// Offers the next place to a reading that is no better than those before it.
    fn push(&mut self, reading: Reading, is_left_out: bool) {
        let ahead = self.best.len();
        if is_left_out && ahead + self.left_out.len() < self.keep {
            self.left_out.push((ahead, reading));
        } else if !is_left_out && ahead < self.keep {
            self.best.push(reading);
        }
    }

    /// Moves out every reading in order, with whether it is left out.
    fn drain_into(&mut self, readings: &mut Vec<(Reading, bool)>) {
        let mut left_out = self.left_out.drain(..).peekable();
        for (place, reading) in self.best.drain(..).enumerate() {
            while let Some((_, other)) = left_out.next_if(|&(ahead, _)| ahead <= place) {
                readings.push((other, true));
            }
            readings.push((reading, false));
        }
        readings.extend(left_out.map(|(_, other)| (other, true)));
    }
}

impl Answer for Ranking {
    fn tested(&self) -> u64 {
        self.tested
    }

    fn absorb(&mut self, mut later: Self) {
        self.tested += later.tested;
        let mut readings = Vec::new();
        let firsts = [later.best.first().copied(), later.left_out().next()];
        if firsts.iter().flatten().any(|first| self.would_keep(first)) {
            self.drain_into(&mut readings);
            later.drain_into(&mut readings);
            readings.order_by(|(a, _), (b, _)| self.order.compare(a, b));
        }
        for (reading, is_left_out) in readings {
            self.push(reading, is_left_out);
        }
        self.warnings.absorb(later.warnings);
        self.warnings.keep_only(self.best.iter().map(|it| it.seed));
    }
}

impl Question for Best<'_> {
    type Answer = Ranking;

    fn blank(&self) -> Ranking {
        Ranking {
            tested: 0,
            order: self.order,
            keep: self.keep,
            best: Vec::new(),
            warnings: Marks::default(),
            left_out: Vec::new(),
        }
    }

    fn worker(&self) -> impl FnMut(&[Seed], &mut Ranking) {
        let (mut matcher, mut meter) = (self.query.matcher(), self.measure.meter());
        let mut warner = Warner::new(self.query, Some(self.measure));
        let mut readings = Vec::new();
        let mut cutoff = Cutoff {
            order: self.order,
            keep: self.keep,
            leaders: Vec::new(),
            to_beat: None,
        };
        let mut is_settled = false;
        move |seeds, ranking| {
            ranking.tested += seeds.len() as u64;
            is_settled = is_settled || meter.is_always_above(cutoff.ceiling());
            if is_settled {
                return;
            }
            let matches = matcher.matches_among(seeds);
            meter.look_ahead(matches);
            for &seed in matches {
                let reading = meter
                    .read_up_to(seed, cutoff.ceiling())
                    .map(|value| Reading { seed, value });
                readings.extend(reading.filter(|it| cutoff.is_cleared_by(it)));
            }
            readings.retain(|reading| ranking.would_keep(reading));
            let ranked = self.rank(&mut readings, &mut warner);
            cutoff.raise(&ranked.best);
            ranking.absorb(ranked);
        }
    }

    fn rules(&self) -> Rules {
        let mut rules = self.query.rules.and(self.measure.rules());
        if !self.includes_crashes {
            rules.add(Rule::Ranking);
        }
        rules
    }

    fn complete(&self, saved: &mut Ranking) {
        if !saved.warnings.is_complete() {
            let mut warner = Warner::new(self.query, Some(self.measure));
            *saved = Ranking {
                tested: saved.tested,
                ..self.rank(&mut saved.best, &mut warner)
            };
        }
    }
}
