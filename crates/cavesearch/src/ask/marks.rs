//! The warnings that go with the seeds of an answer.

use std::collections::BTreeMap;

use levelwright_cavegen::Seed;
use serde::{Deserialize, Serialize};

/// How some seeds' layouts crash the game or exceed its limits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    is_complete: bool,
    by_seed: BTreeMap<Seed, Vec<String>>,
}

impl Default for Marks {
    fn default() -> Self {
        Self {
            is_complete: true,
            by_seed: BTreeMap::new(),
        }
    }
}

impl Marks {
    /// Those of an answer that was saved without any.
    pub(super) fn unknown() -> Self {
        Self {
            is_complete: false,
            ..Self::default()
        }
    }

    /// A seed's warnings, each in a sentence.
    pub fn of(&self, seed: Seed) -> &[String] {
        self.by_seed.get(&seed).map_or(&[], Vec::as_slice)
    }

    /// Whether no seed has a warning.
    pub fn is_empty(&self) -> bool {
        self.by_seed.is_empty()
    }

    /// False if some of the seeds were saved by a release that did not look for warnings.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub(super) fn insert(&mut self, seed: Seed, warnings: Vec<String>) {
        if !warnings.is_empty() {
            self.by_seed.insert(seed, warnings);
        }
    }

    pub(super) fn absorb(&mut self, later: Self) {
        self.is_complete &= later.is_complete;
        self.by_seed.extend(later.by_seed);
    }

    /// Drops the warnings of all other seeds.
    pub(super) fn keep_only(&mut self, seeds: impl Iterator<Item = Seed>) {
        if !self.is_empty() {
            let kept = seeds.filter_map(|seed| self.by_seed.remove_entry(&seed));
            self.by_seed = kept.collect();
        }
    }
}
