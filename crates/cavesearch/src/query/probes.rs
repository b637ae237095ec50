//! One thread's scratch space for all the floors of a query.

use levelwright_cavegen::Seed;
use levelwright_cavegen::steps::Unread;

use super::NamedFloor;
use super::clause::Clause;
use super::probe::Probe;

/// A plan goes back and forth between floors, and a floor that has its own probe goes on from where
/// it was left. Each reserves 5 MB, so further floors share these, and start again when they return.
const MOST_PROBES: usize = 4;

#[derive(Debug)]
pub(super) struct Probes<'q> {
    floors: Vec<(&'q NamedFloor, Unread)>,
    /// Each with the index of the floor that it is on.
    probes: Vec<(usize, Probe<'q>)>,
}

impl<'q> Probes<'q> {
    pub fn new(floors: &'q [NamedFloor], clauses: &[Clause]) -> Self {
        let floors = floors.iter().enumerate().map(|(index, floor)| {
            let own = clauses.iter().filter(|clause| clause.floor == index);
            let categories: Vec<_> = own.flat_map(|it| it.test.categories()).collect();
            (floor, Unread::besides(&categories, floor.floor()))
        });
        let floors: Vec<_> = floors.collect();
        let probes = floors
            .iter()
            .map(|&(floor, unread)| Probe::new(floor, unread));
        Self {
            probes: (0..MOST_PROBES).zip(probes).collect(),
            floors,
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
            let (floor, unread) = self.floors[index];
            probe.set_floor(floor, unread);
            *current = index;
        }
        probe
    }
}
