//! Takes measures of seed after seed.

use levelwright_cavegen::{Floor, Seed};

use super::Measure;
use super::clause::reads_on;
use super::probes::Probes;

/// For several measures. A floor that more than one of them names is generated only once.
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
            .map(|it| (it, it.floors().iter().map(|it| index_of(it)).collect()))
            .collect();
        let reads = |floor: usize| {
            let each = measures.iter().filter_map(|(measure, indices)| {
                let own = indices.iter().position(|&it| it == floor)?;
                Some(reads_on(own, &measure.summands))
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
        let columns = 0..self.measures.len();
        columns.map(|it| self.column(it, f64::INFINITY)).collect()
    }

    #[inline]
    fn column(&mut self, index: usize, ceiling: f64) -> Option<f64> {
        let (measure, floors) = &self.measures[index];
        let sum = self.probes.sum(&measure.summands, |it| floors[it], ceiling);
        sum.filter(|it| it.is_finite())
    }
}

/// Takes a [`Measure`] of seed after seed.
#[derive(Debug)]
pub struct Meter<'m>(Panel<'m>);

impl Measure {
    /// Scratch space for measuring seeds on one thread.
    pub fn meter(&self) -> Meter<'_> {
        Meter(Panel::new(std::slice::from_ref(self)))
    }
}

impl Meter<'_> {
    /// Says which seeds will be read next, in order, which makes that quicker.
    pub fn look_ahead(&mut self, seeds: &[Seed]) {
        self.0.look_ahead(seeds);
    }

    /// A seed's number; of several distances, the least. `None` if an object is missing or has no way
    /// home.
    pub fn read(&mut self, seed: Seed) -> Option<f64> {
        self.read_up_to(seed, f64::INFINITY)
    }

    /// The same, but a number above a ceiling may be given as `None`, which is often far quicker.
    pub fn read_up_to(&mut self, seed: Seed, ceiling: f64) -> Option<f64> {
        self.0.probes.reset(seed);
        self.0.column(0, ceiling)
    }

    /// Whether the seeds that were [read up to](Self::read_up_to) some ceiling have shown that no seed
    /// at all has a number as low as this one.
    pub fn is_always_above(&mut self, ceiling: f64) -> bool {
        let (measure, floors) = &self.0.measures[0];
        let first = measure.summands.first().filter(|it| it.can_rule_out);
        first.is_some_and(|it| {
            let least = (self.0.probes.of(floors[it.floor])).least_of_all(&it.quantity);
            least.is_some_and(|least| it.factor * least > ceiling)
        })
    }
}
