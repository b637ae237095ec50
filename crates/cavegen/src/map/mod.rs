//! Builds the map, as `RandMapUnit` does: one unit a round, until no door is open.
//!
//! Rounds [`grow`] the map while it lacks rooms, then [`link`] open doors with corridors or
//! [`close`] them. Whenever no door is open, [`rewrite`] tidies the map, which can open more.

mod builder;
mod cell;
mod close;
mod footprint;
mod graph;
mod grid;
mod grow;
mod last_room;
mod link;
mod offer;
mod open_doors;
mod opening;
mod plain;
mod queue;
mod rewrite;
mod room_history;
mod rounds;
mod size;
mod stray_doors;
mod unit;
mod vectors;

pub(crate) use builder::MapBuilder;
pub(crate) use cell::Cell;
pub(crate) use footprint::{Footprint, Sides};
pub(crate) use graph::Map;
pub(crate) use grid::{Slot, Stencil};
pub(crate) use open_doors::{OpenDoor, OtherDoors};
pub(crate) use queue::{Groups, Lanes, Order};
pub(crate) use size::{FARTHEST_PRESET_CELL, LONGEST_SIDE};
pub(crate) use stray_doors::stray_doors;
pub use unit::MapUnit;
pub(crate) use unit::{Traits, centre};
