//! Pikmin 2's caves: find a floor, load it and generate its layouts.

pub mod info;
mod queries;

pub use levelwright_cavegen::*;
pub use levelwright_cavesearch::*;
pub use levelwright_pikmin2::{
    Cave, Caves, Collision, Face, Ground, LoadOptions, Settings, Species, Sublevel, Surface,
    Treasure, Treasures,
};
pub use queries::Queries;

use crate::{Project, Result};

impl Project {
    /// The Pikmin 2 caves of this disc or folder.
    pub fn caves(&self) -> Result<Caves> {
        Caves::open(self.source())
    }
}
