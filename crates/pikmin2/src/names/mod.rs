//! The names of enemies and treasures.

mod messages;
mod species;
mod treasures;

pub use species::Species;
pub use treasures::{Treasure, Treasures};
