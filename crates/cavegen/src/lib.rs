//! Pikmin 2's cave generator, exact to the bit.
//!
//! Describe a floor with a [`FloorSpec`], prepare it once as a [`Floor`], and ask for the [`Layout`]
//! of any [`Seed`]. To try many seeds, keep a [`Generator`]. The crate knows nothing of files or threads.
//! A spec also says what the game makes of its entries and units, and lists its [`Fault`]s.
//!
//! To learn how the game does it, read [`reference`](mod@reference), which is plain and slow. The rest is the fast
//! generator, which the tests hold to that one: `prepare` holds what no seed changes, `map` has a
//! module for each kind of round that builds the map, and `objects` one for each step that fills it.
//! Comments name the game's routines as the projectPiki decompilation does.

mod clearance;
mod entries;
mod faults;
mod forecast;
mod generator;
mod layout;
mod map;
mod math;
mod objects;
mod prepare;
pub mod reference;
mod rng;
mod rules;
mod seed;
mod spec;
mod stepper;
mod table;
#[cfg(test)]
mod tests;
mod warning;
mod within_limits;

pub use entries::{Entry, ObjectKind};
pub use faults::Fault;
pub use generator::Generator;
pub use layout::{Layout, Object, PlacedDoor, PlacedUnit};
pub use math::distance;
pub use objects::{Category, Ending, Place, Tally};
pub use prepare::{Floor, FloorError};
pub use rules::Amount;
pub use seed::{Seed, SeedError};
pub use spec::{
    CELL_SIZE, Direction, DoorLink, DoorSpec, EnemyEntry, FloorSpec, GateEntry, Mode, PresetUnit,
    Presets, SpawnType, Spot, TreasureEntry, UnitKind, UnitSpec, WaterBox, Waypoint,
};
pub use warning::{Limit, Warning};

/// Generation that stops as soon as a question is answered. It is what searches are built on, and it
/// changes with their shortcuts, so the `levelwright` crate leaves it out.
pub mod steps {
    pub use crate::map::MapUnit;
    pub use crate::math::turn_point;
    pub use crate::objects::{Placement, Unread};
    pub use crate::stepper::{Phase, Stepper};
}
