//! Builds the map, as `RandMapUnit` does: one unit a round, until no door is open.
//!
//! Rounds [`grow`] the map while it lacks rooms, then [`link`] open doors with corridors or
//! [`close`] them. Whenever no door is open, [`rewrite`] tidies the map, which can open more.
//! Every random choice is the [`dealer`]'s, and the [`tree`] remembers which choices lead to which map.

mod builder;
mod close;
mod dealer;
mod graph;
mod grow;
mod last_room;
mod link;
mod marks;
mod offer;
mod open_doors;
mod opening;
mod patience;
mod plain;
mod rewrite;
mod room_history;
mod rounds;
mod settled;
mod size;
mod step;
mod stray_doors;
mod tree;
mod unit;

pub(crate) use builder::MapBuilder;
pub(crate) use graph::Map;
pub(crate) use tree::{MapId, MapTree};
pub use unit::MapUnit;
