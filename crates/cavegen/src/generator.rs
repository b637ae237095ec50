//! Whole layouts, one seed after another.

use crate::steps::Stepper;
use crate::{Floor, Layout, Seed};

/// Generates one floor for seed after seed. It keeps its scratch space, which
/// [`Floor::generate`] has to make anew each time.
#[derive(Debug)]
pub struct Generator<'f>(Stepper<'f>);

impl<'f> Generator<'f> {
    /// A generator for a floor.
    pub fn new(floor: &'f Floor) -> Self {
        Self(Stepper::new(floor))
    }

    /// The layout that the game builds from a seed.
    pub fn generate(&mut self, seed: Seed) -> Layout {
        self.0.generate(seed)
    }

    /// The floor being generated.
    pub fn floor(&self) -> &'f Floor {
        self.0.floor()
    }
}
