//! The grid that maps lie on: cells, doors, and whether a piece fits.

mod cell;
mod door;
mod footprint;
mod occupancy;

pub(crate) use cell::{Bounds, Cell, centre};
pub(crate) use door::{MARK, OpenDoor, OtherDoors};
pub(crate) use footprint::{Footprint, Sides};
pub(crate) use occupancy::{Grid, RADIUS, Slot, Stencil};
