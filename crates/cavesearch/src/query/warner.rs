//! How a seed's layouts crash the game or pass its limits.

use levelwright_cavegen::Seed;

use super::probe::Probe;
use super::{Measure, NamedFloor, Query};

/// Finds the warnings of seed after seed, on every floor that a query and its measure name.
#[derive(Debug)]
pub struct Warner<'q> {
    floors: Vec<NamedFloor>,
    probes: Vec<Probe<'q>>,
}

impl<'q> Warner<'q> {
    /// Scratch space for one thread.
    pub fn new(query: &'q Query, measure: Option<&'q Measure>) -> Self {
        let is_other = |own: &&NamedFloor| query.floors.iter().all(|it| it.name() != own.name());
        let measured = measure.map(Measure::floor).filter(is_other);
        let floors = query.floors.iter().chain(measured);
        Self {
            probes: floors.clone().map(|it| Probe::new(it, &[])).collect(),
            floors: floors.cloned().collect(),
        }
    }

    /// Each in a sentence, which starts with its floor if there are several.
    pub fn warnings(&mut self, seed: Seed) -> Vec<String> {
        self.probes.iter_mut().for_each(|probe| probe.reset(seed));
        describe(&self.floors, &mut self.probes)
    }
}

pub(super) fn describe(floors: &[NamedFloor], probes: &mut [Probe]) -> Vec<String> {
    let mut sentences = Vec::new();
    for (floor, probe) in floors.iter().zip(probes) {
        sentences.extend(probe.warnings().iter().map(|warning| match floors {
            [_] => warning.to_string(),
            _ => format!("{}: {warning}", floor.name()),
        }));
    }
    sentences
}
