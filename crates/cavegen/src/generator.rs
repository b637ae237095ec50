//! Whole layouts, one seed after another.

use crate::layout::Layout;
use crate::prepare::Floor;
use crate::seed::Seed;
use crate::steps::{Stepper, Unread};

/// Generates seed after seed. It keeps its 5 MB of scratch space, which
/// [`Floor::generate`] has to make anew each time.
#[derive(Debug)]
pub struct Generator<'f>(Stepper<'f>);

impl<'f> Generator<'f> {
    /// A generator for a floor.
    pub fn new(floor: &'f Floor) -> Self {
        Self(Stepper::new(floor, Unread::default()))
    }

    /// Turns to another floor, with the same scratch space.
    pub fn set_floor(&mut self, floor: &'f Floor) {
        self.0.set_floor(floor, Unread::default());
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

impl Floor {
    /// The layout that the game builds from a seed. For many seeds, keep a [`Generator`].
    pub fn generate(&self, seed: Seed) -> Layout {
        Generator::new(self).generate(seed)
    }
}
