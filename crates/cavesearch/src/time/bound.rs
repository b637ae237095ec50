//! A time that a layout cannot beat, found without any route. A ranking drops most seeds by it.
//!
//! Every route is taken to be as short as the crow's flight, with nothing in its way, and every load
//! to be free to leave, as one that has no route is left.

use levelwright_cavegen::steps::Stepper;

use super::Goal;
use super::errands::{PICKING_UP, tree_length};
use super::timing::{Prize, Timing};
use crate::plane::flat;
use crate::routes::Load;

/// Covers the rounding of a time's sums.
const SLACK: f32 = 0.01;
const SHARE_OF_SLACK: f32 = 1e-4;

/// Reusable: another layout allocates nothing once the buffers have grown.
#[derive(Debug, Default)]
pub(crate) struct Bound<'t> {
    /// Each prize, with where it is and the least length of its route.
    prizes: Vec<(&'t Prize, [f32; 2], f32)>,
    positions: Vec<[f32; 3]>,
    scratch: Vec<(usize, f32)>,
}

impl<'t> Bound<'t> {
    /// Whether a layout surely takes longer than some seconds, or has no time. Its exit and its prizes
    /// must have been placed.
    pub fn exceeds(&mut self, timing: &'t Timing, stepper: &Stepper, seconds: f32) -> bool {
        let Some(exit) = self.gather(timing, stepper) else {
            return true;
        };
        let speed = timing.strategy.walk_speed;
        let largest = |prize: &Prize| prize.teams().map(|it| it.size).fold(0.0, f32::max);
        let carriers: f32 = self.prizes.iter().map(|it| largest(it.0)).sum();
        let workers = timing.squad_size.min(carriers).max(1.0);
        // What fetching it adds, walking aside. It is below 0 if the prize is worth that.
        let net = |&(prize, _, length): &(&Prize, _, f32)| {
            let works = (prize.teams()).map(|it| it.size * (PICKING_UP + length / it.speed));
            let work = works.reduce(f32::min).unwrap_or(0.0) + prize.digging;
            work / workers + prize.fight + prize.collecting - prize.worth
        };
        let loads = self.prizes.iter().filter(|it| it.0.team.is_some()).count();
        let walk_out = match timing.strategy.goal {
            Goal::Key => 0.0,
            _ => exit / speed / (1.0 + loads as f32),
        };
        self.scratch.clear();
        (self.scratch).extend(self.prizes.iter().map(net).enumerate());
        let gains: f32 = self.scratch.iter().map(|it| it.1.min(0.0)).sum();
        let slack = SLACK + SHARE_OF_SLACK * (seconds.abs() + timing.par.abs() - gains);
        let spare = seconds + slack - (timing.par + gains + walk_out);

        // A prize must be walked to if doing without it would use up the time to spare.
        self.scratch.retain_mut(|(index, number)| {
            -std::mem::replace(number, self.prizes[*index].2) > spare
        });
        // Other stops could make the tree that joins these shorter.
        let walk = if self.scratch.len() == self.prizes.len() {
            tree_length(&mut self.scratch, |index| self.prizes[index].1)
        } else {
            self.scratch.iter().map(|it| it.1).fold(0.0, f32::max)
        };
        walk / speed > spare
    }

    /// Lists the prizes, and gives the least length of the exit's route.
    #[inline]
    fn gather(&mut self, timing: &'t Timing, stepper: &Stepper) -> Option<f32> {
        self.prizes.clear();
        for placement in stepper.placements() {
            for prize in timing.role_of(placement).prizes() {
                self.positions.clear();
                stepper.positions(placement, &mut self.positions);
                let least = |&at| Load::of(placement, at).least_length(stepper);
                (self.prizes).extend(
                    self.positions
                        .iter()
                        .map(|at| (prize, flat(*at), least(at))),
                );
            }
        }
        Some(timing.exit_of(stepper)?.least_length(stepper))
    }
}
