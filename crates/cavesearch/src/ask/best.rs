//! Which matching seeds are best by a measure.

use std::cmp::Ordering;

use levelwright_cavegen::Seed;
use serde::{Deserialize, Serialize};

use super::Reading;
use crate::{Answer, Measure, Query, Question};

/// Which values are the better ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Copy)]
pub struct Best<'a> {
    query: &'a Query,
    measure: &'a Measure,
    order: Order,
    keep: usize,
}

impl<'a> Best<'a> {
    /// Keeps the best `keep`, in memory proportional to that.
    pub fn new(query: &'a Query, measure: &'a Measure, order: Order, keep: usize) -> Self {
        Self {
            query,
            measure,
            order,
            keep,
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
}

impl Ranking {
    fn would_keep(&self, reading: &Reading) -> bool {
        self.best.len() < self.keep
            || self
                .best
                .last()
                .is_some_and(|worst| self.order.compare(reading, worst).is_lt())
    }

    /// Empties `later` into the ranking.
    fn admit(&mut self, later: &mut Vec<Reading>) {
        later.retain(|reading| self.would_keep(reading));
        if !later.is_empty() {
            self.best.append(later);
            self.best.sort_by(|a, b| self.order.compare(a, b));
            self.best.truncate(self.keep);
        }
    }
}

impl Answer for Ranking {
    fn tested(&self) -> u64 {
        self.tested
    }

    fn absorb(&mut self, mut later: Self) {
        self.tested += later.tested;
        self.admit(&mut later.best);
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
        }
    }

    fn worker(&self) -> impl FnMut(&[Seed], &mut Ranking) {
        let (mut matcher, mut meter) = (self.query.matcher(), self.measure.meter());
        let mut readings = Vec::new();
        move |seeds, ranking| {
            matcher.for_each_match(seeds, |index| {
                let seed = seeds[index];
                readings.extend(meter.read(seed).map(|value| Reading { seed, value }));
            });
            ranking.tested += seeds.len() as u64;
            ranking.admit(&mut readings);
        }
    }
}
