//! Pikmin 2's cave generator, exact to the bit.
//!
//! Describe a floor with a [`FloorSpec`], prepare it once as a [`Floor`], and ask for the [`Layout`]
//! of any [`Seed`]. To try many seeds, keep a [`Generator`] and run it only to the [`Phase`] that
//! answers the question. The crate knows nothing of files or threads.
//!
//! The source follows the game: `prepare` holds what no seed changes, `map` has a module for each
//! kind of round that builds the map, and `objects` one for each step that fills it. Comments name
//! the game's routines as the projectPiki decompilation does.

mod entries;
mod forecast;
mod generator;
mod index_list;
mod layout;
mod map;
mod math;
mod objects;
mod prepare;
mod rng;
mod seed;
mod spec;
#[cfg(test)]
mod tests;
mod warning;

pub use entries::{Entry, ObjectKind};
pub use generator::{Generator, Phase};
pub use layout::{Layout, Object, PlacedDoor, PlacedUnit};
pub use map::MapUnit;
pub use math::{distance, turn_point};
pub use objects::{Category, Ending, Place, Placement, Tally};
pub use prepare::{Floor, FloorError};
pub use seed::{Seed, SeedError};
pub use spec::{
    CELL_SIZE, Direction, DoorLink, DoorSpec, EnemyEntry, FloorSpec, GateEntry, Mode, PresetUnit,
    Presets, SpawnType, Spot, TreasureEntry, UnitKind, UnitSpec, WaterBox, Waypoint,
};
pub use warning::{Limit, Warning};
