//! One thread's scratch space for all the floors of a query.

use levelwright_cavegen::Seed;
use levelwright_cavegen::steps::Unread;

use super::Query;
use super::probe::Probe;

/// A plan goes back and forth between floors, and a floor that has its own probe goes on from where
/// it was left. Each reserves 5 MB, so further floors share these, and start again when they return.
const MOST_PROBES: usize = 4;

#[derive(Debug)]
pub(super) struct Probes<'q> {
    query: &'q Query,
    /// For each floor, what no clause reads.
    unread: Vec<Unread>,
    /// Each with the index of the floor that it is on.
    probes: Vec<(usize, Probe<'q>)>,
}

impl<'q> Probes<'q> {
    pub fn new(query: &'q Query) -> Self {
        let Query {
            floors,
            routes,
            clauses,
            ..
        } = query;
        let unread = floors.iter().enumerate().map(|(index, floor)| {
            let own = clauses.iter().filter(|clause| clause.floor == index);
            let categories: Vec<_> = own.flat_map(|it| it.test.categories()).collect();
            Unread::besides(&categories, floor)
        });
        let unread: Vec<_> = unread.collect();
        let probe = |index: usize| {
            (
                index,
                Probe::new(&floors[index], &routes[index], unread[index]),
            )
        };
        Self {
            query,
            probes: (0..floors.len().min(MOST_PROBES)).map(probe).collect(),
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
            let Query { floors, routes, .. } = self.query;
            probe.set_floor(&floors[index], &routes[index], self.unread[index]);
            *current = index;
        }
        probe
    }
}
