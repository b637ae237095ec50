//! One thread's scratch space for all the floors of a query or a measure.

use std::convert::identity;

use levelwright_cavegen::steps::{Read, Unread};
use levelwright_cavegen::{Floor, Seed};

use super::clause::{Clause, Test};
use super::probe::{Experience, Probe};
use super::quantity::{Need, Summand};

/// A plan goes back and forth between floors, and a floor that has its own probe goes on from where
/// it was left. Each reserves 5 MB, so further floors share these, and start again when they return.
const MOST_PROBES: usize = 4;

#[derive(Debug)]
pub(super) struct Probes<'q> {
    /// For each floor, what nothing reads, and what is remembered of it while no probe is on it.
    unread: Vec<Unread>,
    shelf: Vec<Option<Experience<'q>>>,
    /// Each with the index of the floor that it is on.
    probes: Vec<(usize, Probe<'q>)>,
}

impl<'q> Probes<'q> {
    /// `reads` gives the objects that are looked at on the floor of an index.
    pub fn new(floors: &[&'q Floor], reads: impl Fn(usize) -> Vec<Read>) -> Self {
        let unread = |(index, floor): (usize, &&Floor)| Unread::besides(&reads(index), floor);
        let unread: Vec<_> = floors.iter().enumerate().map(unread).collect();
        let experience = |floor: &'q Floor| Experience::new(floor, floors.len());
        let probe = |index: usize| (index, Probe::new(experience(floors[index]), unread[index]));
        let shelved = |(index, &floor)| (index >= MOST_PROBES).then(|| experience(floor));
        Self {
            probes: (0..floors.len().min(MOST_PROBES)).map(probe).collect(),
            shelf: floors.iter().enumerate().map(shelved).collect(),
            unread,
        }
    }

    /// Starts every floor on another seed.
    #[inline]
    pub fn reset(&mut self, seed: Seed) {
        for (_, probe) in &mut self.probes {
            probe.reset(seed);
        }
    }

    /// The probe for a floor. It must be advanced before it is read.
    #[inline]
    pub fn of(&mut self, index: usize) -> &mut Probe<'q> {
        let (current, probe) = &mut self.probes[index % MOST_PROBES];
        if *current != index {
            let experience = self.shelf[index].take().expect("no probe is on it");
            self.shelf[*current] = Some(probe.resume(experience, self.unread[index]));
            *current = index;
        }
        probe
    }

    /// A clause's answer, if generating its floor this far fixes it. Each such try must have a number
    /// of its own.
    #[inline]
    pub fn answer(&mut self, clause: &'q Clause, need: Need, attempt: usize) -> Option<bool> {
        match &clause.test {
            Test::Sum(summands, comparison) => Some(
                self.sum(summands, identity, comparison.ceiling())
                    .is_some_and(|it| comparison.holds(it)),
            ),
            Test::Floor(test) => self.of(clause.floor).answer(test, need, attempt),
        }
    }

    /// It has no value if any part has none. One that is above a ceiling may be given as none too.
    /// `index_of` gives the index here of a part's floor.
    pub fn sum(
        &mut self,
        summands: &'q [Summand],
        index_of: impl Fn(usize) -> usize,
        ceiling: f64,
    ) -> Option<f64> {
        let (mut sum, mut term, mut factor) = (0.0, 0.0, 0.0);
        for summand in summands {
            let probe = self.of(index_of(summand.floor));
            if summand.can_rule_out && ceiling.is_finite() {
                let (so_far, quantity) = (sum + factor * term, &summand.quantity);
                // A least value can be exact, so it must be rounded just as the real one would be.
                let least = probe.least_possible(quantity);
                if least.is_some_and(|least| so_far + summand.factor * least > ceiling)
                    || probe.is_surely_above(quantity, (ceiling - so_far) / summand.factor)
                {
                    return None;
                }
            }
            probe.advance(summand.need);
            let number = probe.least(&summand.quantity)?;
            match summand.extreme {
                Some(fold) => term = fold.join(term, number),
                None => (sum, term, factor) = (sum + factor * term, number, summand.factor),
            }
        }
        Some(sum + factor * term)
    }
}
