//! Several measures of the same seeds.

use levelwright_cavegen::{Floor, Seed};

use super::Measure;
use super::clause::reads_on;
use super::probes::Probes;

/// As a [`Meter`](super::Meter) for each, but a floor that several name is generated only once.
#[derive(Debug)]
pub(crate) struct Panel<'m> {
    /// Each measure, with the index among all the floors of each of its own.
    measures: Vec<(&'m Measure, Vec<usize>)>,
    probes: Probes<'m>,
}

impl<'m> Panel<'m> {
    pub fn new(measures: &'m [Measure]) -> Self {
        let mut floors: Vec<&Floor> = Vec::new();
        let mut index_of = |floor: &'m Floor| {
            let known = floors.iter().position(|&it| std::ptr::eq(it, floor));
            known.unwrap_or_else(|| {
                floors.push(floor);
                floors.len() - 1
            })
        };
        let measures: Vec<(_, Vec<_>)> = (measures.iter())
            .map(|measure| {
                (
                    measure,
                    measure.floors().iter().map(|it| index_of(it)).collect(),
                )
            })
            .collect();
        let reads = |floor: usize| {
            let each = measures.iter().filter_map(|(measure, indices)| {
                Some(reads_on(
                    indices.iter().position(|&it| it == floor)?,
                    &measure.summands,
                ))
            });
            each.flatten().collect()
        };
        let probes = Probes::new(&floors, reads);
        Self { measures, probes }
    }

    /// Says which seeds will be read next, in order, which makes that quicker.
    pub fn look_ahead(&mut self, seeds: &[Seed]) {
        if !self.measures.is_empty() {
            self.probes.of(0).look_ahead(seeds);
        }
    }

    /// Each measure's number for a seed, if it has one.
    pub fn read(&mut self, seed: Seed) -> Vec<Option<f64>> {
        self.probes.reset(seed);
        let values = self.measures.iter().map(|(measure, indices)| {
            let sum = self
                .probes
                .sum(&measure.summands, |it| indices[it], f64::INFINITY);
            sum.filter(|it| it.is_finite())
        });
        values.collect()
    }
}
