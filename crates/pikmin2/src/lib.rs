//! Pikmin 2's formats, checks and level assembly.
//!
//! [`Caves`] finds a game's caves and loads a floor as the generator takes it.

mod caves;
mod check;
mod demo;
mod files;
mod game;
mod names;
mod text;

pub use caves::{Cave, Caves, LoadOptions, Settings, Sublevel};
pub use game::Pikmin2;
pub use names::{Species, Treasure, Treasures};
