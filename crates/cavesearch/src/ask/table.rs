//! The matching seeds, each with the values of some measures.

use levelwright_cavegen::Seed;

use crate::query::{Measure, Panel, Query};
use crate::sweep::{Answer, Question};

/// Asks for a row for each seed that matches a query.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    query: &'a Query,
    measures: &'a [Measure],
}

impl<'a> Table<'a> {
    /// Each row has a value for each of `measures`.
    pub fn new(query: &'a Query, measures: &'a [Measure]) -> Self {
        Self { query, measures }
    }
}

/// The answer to [`Table`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows {
    /// How many seeds were tried.
    pub tested: u64,
    /// Those that matched, in the order tried, each with the values that it has.
    pub rows: Vec<(Seed, Vec<Option<f64>>)>,
}

impl Answer for Rows {
    fn tested(&self) -> u64 {
        self.tested
    }

    fn absorb(&mut self, later: Self) {
        self.tested += later.tested;
        self.rows.extend(later.rows);
    }
}

impl Question for Table<'_> {
    type Answer = Rows;

    fn blank(&self) -> Rows {
        Rows::default()
    }

    fn worker(&self) -> impl FnMut(&[Seed], &mut Rows) {
        let mut matcher = self.query.matcher();
        let mut panel = Panel::new(self.measures);
        move |seeds, found| {
            found.tested += seeds.len() as u64;
            let matches = matcher.matches_among(seeds);
            panel.look_ahead(matches);
            (found.rows).extend(matches.iter().map(|&seed| (seed, panel.read(seed))));
        }
    }
}
