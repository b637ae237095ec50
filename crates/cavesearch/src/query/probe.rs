//! Reads numbers and answers off a floor that is generated only as far as it must be.

use std::ops::{ControlFlow, RangeInclusive};

use levelwright_cavegen::steps::{Stepper, Unread};
use levelwright_cavegen::{Floor, Seed, Warning, distance};

use super::clause::{Extent, Minimums, Need, Quantity, Test};
use super::names::Objects;
use super::path::PathFinder;
use crate::routes::{Network, Routes};

/// One individual: its placement's index, its place among that group, and where it stands.
#[derive(Clone, Copy, Debug)]
struct Individual {
    id: (usize, usize),
    unit: usize,
    position: [f32; 3],
}

/// One floor's stepper, with the scratch space that questions need.
#[derive(Debug)]
pub(super) struct Probe<'f> {
    stepper: Stepper<'f>,
    network: Network<'f>,
    has_network: bool,
    paths: PathFinder,
    individuals: Vec<Individual>,
    positions: Vec<[f32; 3]>,
}

impl<'f> Probe<'f> {
    pub fn new(floor: &'f Floor, routes: &'f Routes, unread: Unread) -> Self {
        Self {
            stepper: Stepper::new(floor, unread),
            network: Network::new(routes),
            has_network: false,
            paths: PathFinder::default(),
            individuals: Vec::new(),
            positions: Vec::new(),
        }
    }

    /// Turns to another floor, and starts its seed anew.
    #[inline(never)]
    pub fn set_floor(&mut self, floor: &'f Floor, routes: &'f Routes, unread: Unread) {
        self.stepper.set_floor(floor, unread);
        self.network.set_routes(routes);
        self.has_network = false;
    }

    pub fn stepper(&self) -> &Stepper<'f> {
        &self.stepper
    }

    #[inline]
    pub fn reset(&mut self, seed: Seed) {
        self.stepper.reset(seed);
        self.has_network = false;
    }

    #[inline]
    pub fn advance(&mut self, need: Need) {
        self.stepper.advance(need.phase);
        if need.plants {
            self.stepper.place_plants();
        }
    }

    /// The test's answer, if what is generated so far fixes it.
    #[inline]
    pub fn answer(&mut self, test: &Test) -> Option<bool> {
        match test {
            Test::Compare(Quantity::Objects(objects), comparison) => {
                comparison.decide(self.forecast(objects))
            }
            Test::Compare(quantity, comparison) => {
                let passes = |number| {
                    if comparison.holds(number) {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                };
                Some(
                    self.numbers(quantity, comparison.ceiling(), passes)
                        .is_break(),
                )
            }
            Test::Gated(objects) => Some(self.is_gated(objects)),
            Test::Path(stops) => self.paths.answer(&self.stepper, stops),
            Test::Ungated(objects, minimums) => {
                Some(self.falls_short(minimums) == Some(false) && self.is_ungated(objects))
            }
            Test::Missing(minimums) => self.falls_short(minimums),
            Test::Crashes => Some(self.warnings().iter().any(Warning::is_crash)),
            Test::Misbehaves => Some(!self.warnings().is_empty()),
        }
    }

    /// The limits of the game that the whole layout exceeds.
    pub fn warnings(&mut self) -> Vec<Warning> {
        self.stepper.warnings()
    }

    /// Whether any of the minimums is not met, if what is generated so far fixes that.
    #[inline]
    fn falls_short(&self, minimums: &Minimums) -> Option<bool> {
        let mut answer = Some(false);
        for (objects, minimum) in minimums {
            match self.forecast(objects) {
                counts if counts.end() < minimum => return Some(true),
                counts if counts.start() < minimum => answer = None,
                _ => {}
            }
        }
        answer
    }

    #[inline]
    fn forecast(&self, objects: &Objects) -> RangeInclusive<usize> {
        objects
            .by_category
            .iter()
            .fold(0..=0, |sum, (category, entries)| {
                let counts = self.stepper.forecast(*category, entries);
                sum.start() + counts.start()..=sum.end().saturating_add(*counts.end())
            })
    }

    /// Visits each number of a quantity, though it may leave out those above a ceiling. Generation must
    /// have met its need.
    #[inline]
    pub fn numbers(
        &mut self,
        quantity: &Quantity,
        ceiling: f64,
        mut visit: impl FnMut(f64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let units = self.stepper.units();
        match quantity {
            Quantity::Objects(objects) => visit(*self.forecast(objects).start() as f64),
            Quantity::Rooms => visit(self.stepper.room_count() as f64),
            Quantity::Units(wanted) => visit(
                units
                    .iter()
                    .filter(|unit| wanted.included[unit.index()])
                    .count() as f64,
            ),
            Quantity::Extent(extent) => {
                let [width, depth] = [0, 1].map(|axis| {
                    units
                        .iter()
                        .map(|unit| unit.corners()[1][axis])
                        .max()
                        .unwrap_or(0)
                });
                visit(f64::from(match extent {
                    Extent::Width => width,
                    Extent::Depth => depth,
                    Extent::LongerSide => width.max(depth),
                }))
            }
            Quantity::Value(objects, values) => {
                let counts = objects.entries.iter().map(|entry| {
                    *self
                        .stepper
                        .forecast(entry.category, &[entry.index])
                        .start()
                });
                visit(
                    counts
                        .zip(values)
                        .map(|(count, &value)| count as f64 * f64::from(value))
                        .sum(),
                )
            }
            Quantity::StraightDistance(first, second) => {
                let split = self.locate(first).len();
                self.locate_more(second);
                let (firsts, seconds) = self.individuals.split_at(split);
                firsts.iter().try_for_each(|a| {
                    let mut others = seconds.iter().filter(|b| b.id != a.id);
                    others.try_for_each(|b| visit(distance(a.position, b.position).into()))
                })
            }
            Quantity::CarryDistance(objects) => {
                self.load_network(objects);
                (self.individuals)
                    .retain(|it| !self.network.is_surely_beyond(it.position, ceiling));
                self.carry_lengths().flatten().try_for_each(visit)
            }
            Quantity::TotalCarryDistance(objects, minimums) => {
                if self.falls_short(minimums) != Some(false) {
                    return ControlFlow::Continue(());
                }
                self.load_network(objects);
                let total: Option<f64> = self.carry_lengths().sum();
                total.map_or(ControlFlow::Continue(()), visit)
            }
        }
    }

    /// Every individual of some objects.
    fn locate(&mut self, objects: &Objects) -> &[Individual] {
        self.individuals.clear();
        self.locate_more(objects);
        &self.individuals
    }

    fn locate_more(&mut self, objects: &Objects) {
        for (index, placement) in self
            .stepper
            .placements()
            .iter()
            .enumerate()
            .filter(|(_, it)| objects.includes(it))
        {
            self.positions.clear();
            self.stepper.positions(placement, &mut self.positions);
            let members = self.positions.iter().enumerate();
            self.individuals
                .extend(members.map(|(member, &position)| Individual {
                    id: (index, member),
                    unit: placement.unit(),
                    position,
                }));
        }
    }

    fn load_network(&mut self, objects: &Objects) {
        if !self.locate(objects).is_empty() && !std::mem::replace(&mut self.has_network, true) {
            self.network.load_stepper(&self.stepper);
        }
    }

    /// For each individual located.
    fn carry_lengths(&mut self) -> impl Iterator<Item = Option<f64>> {
        let starts = self
            .individuals
            .iter()
            .map(|it| self.network.start(it.position, it.unit));
        starts.map(|start| start.map(|start| start.length.into()))
    }

    fn is_ungated(&mut self, objects: &Objects) -> bool {
        self.load_network(objects);
        if self.individuals.is_empty() {
            return false;
        }
        self.network.load_gates(&self.stepper);
        self.individuals.iter().all(|it| {
            !self.network.is_shut_in(it.position, it.unit)
                && (self.network.start(it.position, it.unit))
                    .is_some_and(|start| !self.network.is_gated(&start))
        })
    }

    fn is_gated(&mut self, objects: &Objects) -> bool {
        self.load_network(objects);
        if self.individuals.is_empty() {
            return false;
        }
        self.network.load_gates(&self.stepper);
        self.individuals.iter().any(|it| {
            if self.network.is_shut_in(it.position, it.unit)
                && self.stepper.is_joined_to_start(it.unit)
            {
                return true;
            }
            let start = self.network.start(it.position, it.unit);
            start.is_some_and(|start| self.network.is_gated(&start))
        })
    }
}
