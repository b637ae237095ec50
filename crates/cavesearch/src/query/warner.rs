//! How a seed's layouts crash the game or exceed its limits.

use std::sync::Arc;

use levelwright_cavegen::steps::{Stepper, Unread};
use levelwright_cavegen::{Floor, Seed, Warning};

use super::{Measure, Query};

/// Finds the warnings of seed after seed, on every floor that a query and its measure name.
#[derive(Debug)]
pub struct Warner<'q> {
    floors: Vec<&'q Arc<Floor>>,
    stepper: Stepper<'q>,
}

impl<'q> Warner<'q> {
    /// Scratch space for one thread.
    pub fn new(query: &'q Query, measure: Option<&'q Measure>) -> Self {
        let is_other = |own: &&Arc<Floor>| query.floors.iter().all(|it| it.name() != own.name());
        let measured = measure
            .into_iter()
            .flat_map(Measure::floors)
            .filter(is_other);
        Self {
            floors: query.floors.iter().chain(measured).collect(),
            stepper: Stepper::new(&query.floors[0], Unread::default()),
        }
    }

    /// Each in a sentence, which starts with its floor if there are several.
    pub fn warnings(&mut self, seed: Seed) -> Vec<String> {
        self.stepper.reset(seed);
        describe(self.floors.iter().map(|floor| floor.name()), |index| {
            (self.stepper).set_floor(self.floors[index], Unread::default());
            self.stepper.warnings()
        })
    }
}

/// The warnings of the floors of some names, which `warnings_of` gives by index.
pub(super) fn describe<'a>(
    names: impl ExactSizeIterator<Item = &'a str>,
    mut warnings_of: impl FnMut(usize) -> Vec<Warning>,
) -> Vec<String> {
    let (mut sentences, floors) = (Vec::new(), names.len());
    for (index, name) in names.enumerate() {
        sentences.extend(warnings_of(index).iter().map(|warning| match floors {
            1 => warning.to_string(),
            _ => format!("{name}: {warning}"),
        }));
    }
    sentences
}
