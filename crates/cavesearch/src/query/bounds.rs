//! What a probe can tell of a quantity without measuring it. A ranking drops most seeds by these.

use levelwright_cavegen::steps::{Phase, Subjects};

use super::outlook::{Outlook, Sighting};
use super::probe::Probe;
use super::quantity::{Fold, Need, Quantity};

/// Keeps the crow's flight from being tried on every seed where it seldom tells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Credit(i32);

impl Credit {
    /// A seed that is dropped saves about as much as four tries cost. One that is not tried earns 1.
    const TRY: i32 = 16;
    const DROP: i32 = 4 * Self::TRY;
    pub const FULL: Self = Self(256 * Self::TRY);

    #[inline]
    fn allows_a_try(&mut self) -> bool {
        self.0 += i32::from(self.0 < 0);
        self.0 >= 0
    }

    #[inline]
    fn settle(&mut self, has_dropped: bool) {
        self.0 = Self::FULL
            .0
            .min(self.0 - Self::TRY + Self::DROP * i32::from(has_dropped));
    }
}

impl<'f> Probe<'f> {
    /// No seed with this one's map, ship and exits has less of a quantity. It is infinite if none has a
    /// value, and `None` if it is not known.
    #[inline]
    pub fn least_possible(&mut self, quantity: &'f Quantity) -> Option<f64> {
        let known = self.outlooks.iter().position(|it| it.is_of(quantity));
        let index = known.unwrap_or_else(|| self.add_outlook(quantity));
        self.outlooks[index].subjects.as_ref()?;
        let situation = self.stepper.foresee(Phase::Exits)?;
        match self.outlooks[index].visit(situation) {
            Sighting::Least(least) => Some(least),
            Sighting::Nothing => None,
            Sighting::Due(most) => {
                let subjects = self.outlooks[index].subjects.clone()?;
                let least = self.survey(quantity, &subjects, most)?;
                self.outlooks[index].keep(situation, least);
                Some(least)
            }
        }
    }

    /// The same for all seeds, once every map, ship and exit that the floor has is known.
    pub fn least_of_all(&self, quantity: &Quantity) -> Option<f64> {
        let outlook = self.outlooks.iter().find(|it| it.is_of(quantity))?;
        let situations = self.stepper.every_situation()?;
        let mut leasts = situations.into_iter().map(|it| outlook.least(it));
        leasts.try_fold(f64::INFINITY, |least, it| Some(least.min(it?)))
    }

    #[cold]
    fn add_outlook(&mut self, quantity: &'f Quantity) -> usize {
        (self.outlooks).push(Outlook::new(quantity, self.stepper.floor()));
        self.outlooks.len() - 1
    }

    /// Measures each way that the objects could stand, unless there are more than `most`.
    #[cold]
    fn survey(&mut self, quantity: &'f Quantity, subjects: &Subjects, most: usize) -> Option<f64> {
        let least = self.stepper.prospects(subjects, most).map(|ways| {
            let numbers = ways.iter().filter_map(|way| {
                self.stepper.suppose(way);
                self.network.reset();
                self.least_with_any_enemies(quantity)
            });
            numbers.fold(f64::INFINITY, f64::min)
        });
        self.reset(self.stepper.seed());
        least
    }

    fn least_with_any_enemies(&mut self, quantity: &'f Quantity) -> Option<f64> {
        let Quantity::Time(timing) = quantity else {
            return self.least(quantity);
        };
        let network = self.network.of(&timing.routes, &self.stepper);
        let seconds = self.stopwatch.read_least(timing, &self.stepper, network);
        seconds.ok().map(f64::from)
    }

    /// Whether the crow's flight shows that a quantity is above a ceiling, or has no value. It
    /// generates only as far as that needs.
    #[inline]
    pub fn is_surely_above(&mut self, quantity: &'f Quantity, ceiling: f64) -> bool {
        self.credit.allows_a_try() && {
            let is_above = self.is_above_as_the_crow_flies(quantity, ceiling);
            self.credit.settle(is_above);
            is_above
        }
    }

    #[inline]
    fn is_above_as_the_crow_flies(&mut self, quantity: &'f Quantity, ceiling: f64) -> bool {
        let (fold, several) = match quantity {
            Quantity::Time(timing) => {
                self.advance(Need::to_place(&timing.goals));
                return self.bound.exceeds(timing, &self.stepper, ceiling as f32);
            }
            Quantity::Folded(fold, several, _) => (*fold, &**several),
            other => (Fold::Least, other),
        };
        let Quantity::CarryDistance(objects, _) = several else {
            return false;
        };
        self.advance(Need::of(Phase::Start, [objects]));
        self.locate(objects);
        let least = (self.individuals.iter()).map(|it| it.load.least_length(&self.stepper).into());
        (least.reduce(|a, b| fold.join(a, b))).is_some_and(|it| it > ceiling)
    }
}
