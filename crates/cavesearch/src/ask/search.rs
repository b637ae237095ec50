//! Which seeds match.

use levelwright_cavegen::Seed;
use serde::{Deserialize, Serialize};

use super::Marks;
use crate::query::{Query, Warner};
use crate::rules::Rules;
use crate::sweep::{Answer, Question};

/// The seeds that match a [`Query`], which is a [`Question`] in itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Matches {
    /// How many seeds were tried.
    pub tested: u64,
    /// Those that matched, in the order tried.
    pub seeds: Vec<Seed>,
    /// Which of those crash the game or exceed its limits.
    #[serde(default = "Marks::unknown")]
    pub warnings: Marks,
}

impl Answer for Matches {
    fn tested(&self) -> u64 {
        self.tested
    }

    fn absorb(&mut self, later: Self) {
        self.tested += later.tested;
        self.seeds.extend(later.seeds);
        self.warnings.absorb(later.warnings);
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
            matcher.look_ahead(seeds);
            for &seed in seeds {
                if matcher.matches(seed) {
                    found.seeds.push(seed);
                    found.warnings.insert(seed, matcher.warnings());
                }
            }
        }
    }

    fn rules(&self) -> Rules {
        self.rules.clone()
    }

    fn complete(&self, saved: &mut Matches) {
        if !saved.warnings.is_complete() {
            let mut warner = Warner::new(self, None);
            saved.warnings = Marks::default();
            for &seed in &saved.seeds {
                saved.warnings.insert(seed, warner.warnings(seed));
            }
        }
    }
}
