//! The least that a quantity can come to, given only the map, the ship and the exits.
//!
//! On a small floor the objects that matter have few ways to stand. Each is measured once, and then a
//! ranking drops every seed whose best way cannot beat its leaders. That includes ties, which are often
//! half of all seeds, so a least value is worked out in just the arithmetic of a real one.

use levelwright_cavegen::steps::{Situation, Subjects};
use levelwright_cavegen::{Category, Floor};

use super::memo::slot;
use super::quantity::{Quantity, reads_of};

/// A situation is surveyed when it has come up so often, if it has no more ways than that. Otherwise it
/// waits for four times as many, so a survey never costs much more than the seeds before it did.
const FIRST_TRY: u16 = 16;
const LAST_TRY: u16 = 4096;

#[derive(Clone, Copy, Debug)]
enum Survey {
    Awaited { visits: u16 },
    Made { least: f64 },
}

impl Default for Survey {
    fn default() -> Self {
        Self::Awaited { visits: 0 }
    }
}

/// What is known of a situation.
pub(super) enum Sighting {
    Least(f64),
    /// It is time to try a survey of up to so many ways.
    Due(usize),
    Nothing,
}

#[derive(Debug)]
pub(super) struct Outlook<'f> {
    quantity: &'f Quantity,
    pub subjects: Option<Subjects>,
    /// By situation.
    surveys: Vec<Survey>,
}

impl<'f> Outlook<'f> {
    pub fn new(quantity: &'f Quantity, floor: &Floor) -> Self {
        // A prospect does not tell in which of its two units a gate stands.
        let named = reads_of(quantity.objects());
        let names_gates = named.iter().any(|it| it.0 == Category::Gate);
        Self {
            quantity,
            subjects: Subjects::new(&quantity.reads_at_best(), floor).filter(|_| !names_gates),
            surveys: Vec::new(),
        }
    }

    #[inline]
    pub fn is_of(&self, quantity: &Quantity) -> bool {
        std::ptr::eq(self.quantity, quantity)
    }

    #[inline]
    pub fn visit(&mut self, Situation(number): Situation) -> Sighting {
        match slot(&mut self.surveys, number as usize) {
            &mut Survey::Made { least } => Sighting::Least(least),
            Survey::Awaited { visits: LAST_TRY } => Sighting::Nothing,
            Survey::Awaited { visits } => {
                *visits += 1;
                match *visits >= FIRST_TRY && 4u16.pow(visits.ilog(4)) == *visits {
                    true => Sighting::Due((*visits).into()),
                    false => Sighting::Nothing,
                }
            }
        }
    }

    pub fn least(&self, Situation(number): Situation) -> Option<f64> {
        match *self.surveys.get(number as usize)? {
            Survey::Made { least } => Some(least),
            Survey::Awaited { .. } => None,
        }
    }

    pub fn keep(&mut self, Situation(number): Situation, least: f64) {
        self.surveys[number as usize] = Survey::Made { least };
    }
}
