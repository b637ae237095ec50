//! Which seeds match.

use levelwright_cavegen::Seed;
use serde::{Deserialize, Serialize};

use crate::{Answer, Query, Question};

/// The seeds that match a [`Query`], which is a [`Question`] in itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Matches {
    /// How many seeds were tried.
    pub tested: u64,
    /// Those that matched, in the order tried.
    pub seeds: Vec<Seed>,
}

impl Answer for Matches {
    fn tested(&self) -> u64 {
        self.tested
    }

    fn absorb(&mut self, later: Self) {
        self.tested += later.tested;
        self.seeds.extend(later.seeds);
    }

    fn is_bulky(&self) -> bool {
        self.seeds.len() >= 1 << 18
    }
}

impl Question for Query {
    type Answer = Matches;

    fn blank(&self) -> Matches {
        Matches::default()
    }

    fn worker(&self) -> impl FnMut(&[Seed], &mut Matches) {
        let mut matcher = self.matcher();
        move |seeds, found| {
            found.tested += seeds.len() as u64;
            matcher.for_each_match(seeds, |index| found.seeds.push(seeds[index]));
        }
    }
}
