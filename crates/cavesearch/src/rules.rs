//! The meanings that have been corrected since sweeps were first saved.
//!
//! A saved sweep records those that its answer depends on, so that answers from before and after a
//! correction never mix, and a sweep that no correction touches carries on.

use std::collections::BTreeMap;

use levelwright_cavegen::Floor;
use serde::{Deserialize, Serialize};

/// A meaning that has been corrected. To correct one again, raise its version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// A treasure's name finds the enemy that carries it.
    CarriedTreasure,
    /// A total has no value when something that it should sum is missing.
    Total,
    /// `A not gated` needs A to be there, and to have a route.
    NotGated,
    /// `missing` counts what the audit counts.
    Missing,
    /// A ranking leaves out the seeds that have warnings.
    Ranking,
    /// A negative amount or group size generates as in the game.
    NegativeCounts,
    /// The audit counts all the entries of one name together.
    Namesakes,
}

impl Rule {
    const ALL: [Self; 7] = [
        Self::CarriedTreasure,
        Self::Total,
        Self::NotGated,
        Self::Missing,
        Self::Ranking,
        Self::NegativeCounts,
        Self::Namesakes,
    ];

    /// Its name in files, its version, and what it decides.
    fn facts(self) -> (&'static str, u32, &'static str) {
        match self {
            Self::CarriedTreasure => (
                "carried-treasure",
                2,
                "whether a treasure's name finds it carried",
            ),
            Self::Total => ("total", 2, "a total that lacks something"),
            Self::NotGated => ("not-gated", 2, "`not gated`"),
            Self::Missing => ("missing", 2, "`missing`"),
            Self::Ranking => (
                "ranking",
                2,
                "whether seeds that crash the game or exceed its limits are ranked",
            ),
            Self::NegativeCounts => ("negative-counts", 2, "a negative amount or group size"),
            Self::Namesakes => (
                "namesakes",
                2,
                "which entries of one name the audit counts together",
            ),
        }
    }
}

/// The version of each [`Rule`] that an answer depends on. One that is absent is at version 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules(BTreeMap<String, u32>);

impl Rules {
    /// No rule at all.
    pub const NONE: Self = Self(BTreeMap::new());

    /// These and the rules that a floor's layouts depend on, whatever is asked of them.
    #[must_use]
    pub fn with_floor(mut self, floor: &Floor) -> Self {
        if floor.spec().has_negative_counts() {
            self.add(Rule::NegativeCounts);
        }
        self
    }

    /// Adds a rule, at this release's version.
    pub(crate) fn add(&mut self, rule: Rule) {
        let (name, version, _) = rule.facts();
        self.0.insert(name.to_owned(), version);
    }

    /// These and some others.
    pub(crate) fn and(&self, others: &Self) -> Self {
        Self(self.0.clone().into_iter().chain(others.0.clone()).collect())
    }

    /// Whether the answer depends on a correction of `rule`.
    pub fn has(&self, rule: Rule) -> bool {
        self.0.contains_key(rule.facts().0)
    }

    /// Whether every release would give the same answer.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What the first rule that differs between these and `others` decides, if one does.
    pub fn difference(&self, others: &Self) -> Option<String> {
        let mut names = self.0.keys().chain(others.0.keys());
        let name = names.find(|&name| self.0.get(name) != others.0.get(name))?;
        let known = Rule::ALL.map(Rule::facts);
        let known = known.into_iter().find(|(own, ..)| own == name);
        Some(known.map_or_else(|| format!("`{name}`"), |(.., what)| what.to_owned()))
    }
}
