//! The measure `time` of one floor, with its parts and how it compares with other seeds'.

use std::sync::Arc;

use levelwright_cavegen::steps::Unread;
use levelwright_cavegen::{Floor, Seed};

use super::parser::Parser;
use super::probe::{Experience, Probe};
use super::quantity::{Need, Quantity};
use super::{Catalog, Note, QueryError};
use crate::sweep::{Batch, Seeds};
use crate::time::{Estimate, Field, Strategy, Timing, Unfinished};

/// So many times put a percentile within 2 of the truth, 19 times in 20.
const FIELD: u32 = 2500;
/// The field is cut short on floors so large that it would be felt, once it has this many.
const SMALLEST_FIELD: usize = 100;
const MOST_UNITS: usize = 150_000;

/// Estimates how long a floor's layouts take to play.
#[derive(Debug)]
pub struct Timer {
    floor: Arc<Floor>,
    timing: Arc<Timing>,
    notes: Vec<Note>,
}

impl Timer {
    /// For a floor that `catalog` gave out.
    pub fn new(floor: &Arc<Floor>, catalog: &dyn Catalog) -> Result<Self, QueryError> {
        let mut parser = Parser::new("time", catalog)?;
        parser.enter_floor(floor.clone());
        Ok(Self {
            floor: floor.clone(),
            timing: parser.timing()?,
            notes: parser.notes,
        })
    }

    /// How the floor is played.
    pub fn strategy(&self) -> &Strategy {
        &self.timing.strategy
    }

    /// Remarks on what the game's files lack.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// A function from a seed to its estimate.
    pub fn estimator(&self) -> impl FnMut(Seed) -> Result<Estimate, Unfinished> {
        let (mut probe, need) = self.probe();
        move |seed| {
            probe.reset(seed);
            probe.advance(need);
            probe.estimate(&self.timing)
        }
    }

    /// The times of a fixed sample of seeds.
    pub fn field(&self) -> Field {
        let (time, mut times) = (Quantity::Time(self.timing.clone()), Vec::new());
        let (mut probe, need) = self.probe();
        let units = (0..8).map(|it| self.floor.generate(Seed::new(it)).units.len());
        let count = (8 * MOST_UNITS / units.sum::<usize>().max(1)).max(SMALLEST_FIELD);
        let sample = Batch::from(Seeds::Sample(FIELD.min(count as u32)));
        sample.unpack(&mut Vec::new(), |seeds| {
            for &seed in seeds {
                probe.reset(seed);
                probe.advance(need);
                times.extend(probe.least(&time).map(|it| it as f32));
            }
        });
        Field::new(times)
    }

    fn probe(&self) -> (Probe<'_>, Need) {
        let (floor, reads) = (&self.floor, &self.timing.reads);
        let probe = Probe::new(Experience::new(floor, 1), Unread::besides(reads, floor));
        (probe, Need::to_place(reads))
    }
}
