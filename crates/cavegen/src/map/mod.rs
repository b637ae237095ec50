//! Builds the map, as `RandMapUnit` does: one unit a round, until no door is open.
//!
//! Rounds [`grow`] the map while it lacks rooms, then [`link`] open doors with corridors or
//! [`close`] them. Whenever no door is open, [`rewrite`] tidies the map, which can open more.

mod builder;
mod close;
mod grid;
mod grow;
mod link;
mod offer;
mod opening;
mod queue;
mod rewrite;

pub(crate) use builder::MapBuilder;
pub(crate) use grid::{Cell, Footprint, Sides};

use std::ops::Range;

use crate::prepare::Piece;
use crate::{CELL_SIZE, UnitKind};

/// A unit on the map that a [`Generator`](crate::Generator) holds.
#[derive(Clone, Copy, Debug)]
pub struct MapUnit<'f> {
    pub(crate) piece: &'f Piece,
    pub(crate) origin: Cell,
    pub(crate) first_door: u32,
    is_removed: bool,
}

impl MapUnit<'_> {
    /// Its index in [`FloorSpec::units`](crate::FloorSpec::units).
    #[inline]
    pub fn index(&self) -> usize {
        self.piece.unit
    }

    /// Its kind.
    #[inline]
    pub fn kind(&self) -> UnitKind {
        self.piece.kind
    }

    /// Its quarter turns.
    #[inline]
    pub fn turn(&self) -> u8 {
        self.piece.turn
    }

    /// How many doors it has.
    #[inline]
    pub fn door_count(&self) -> usize {
        self.piece.doors.len()
    }

    /// Its least and greatest corners, as x and z in cells.
    #[inline]
    pub fn corners(&self) -> [[i32; 2]; 2] {
        [self.origin, self.far_corner()].map(|cell| [cell.x.into(), cell.z.into()])
    }

    /// A point in the unit's own coordinates, in the world's.
    #[inline]
    pub fn to_world(&self, point: [f32; 3]) -> [f32; 3] {
        self.at_offset(crate::math::turn_point(point, self.piece.turn))
    }

    /// The point at an offset, already turned, from the unit's centre.
    #[inline]
    pub(crate) fn at_offset(&self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        let centre =
            |origin: i16, size: i16| (f32::from(size) / 2.0 + f32::from(origin)) * CELL_SIZE;
        [
            centre(self.origin.x, self.piece.width) + x,
            y,
            centre(self.origin.z, self.piece.depth) + z,
        ]
    }

    #[inline]
    fn far_corner(&self) -> Cell {
        self.origin + Cell::new(self.piece.width, self.piece.depth)
    }

    /// The numbers of its doors in [`Map::doors`].
    #[inline]
    pub(crate) fn doors(&self) -> Range<usize> {
        self.first_door as usize..self.first_door as usize + self.piece.doors.len()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Door {
    pub unit: u32,
    /// The door that it meets. An open door, or one of a removed unit, is its own partner.
    pub partner: u32,
    /// Whether the door was kept for a dead end, so that no link starts from it.
    is_marked: bool,
}

/// Units in the order placed, and their doors in the same order.
#[derive(Debug, Default)]
pub(crate) struct Map<'f> {
    pub units: Vec<MapUnit<'f>>,
    pub doors: Vec<Door>,
}

impl Map<'_> {
    #[inline]
    pub fn partner(&self, door: usize) -> usize {
        self.doors[door].partner as usize
    }

    /// The unit that a door belongs to, and which of its doors it is.
    #[inline]
    pub fn locate(&self, door: usize) -> (usize, usize) {
        let unit = self.doors[door].unit as usize;
        (unit, door - self.units[unit].first_door as usize)
    }

    /// The middle of a unit's door, at height 0.
    #[inline]
    pub fn door_position(&self, unit: usize, door: usize) -> [f32; 3] {
        let unit = &self.units[unit];
        let door = &unit.piece.doors[door];
        let inside = unit.origin + door.cell;
        let outside = inside.towards(door.direction);
        let between = |a: i16, b: i16| f32::from(a + b + 1) / 2.0 * CELL_SIZE;
        [
            between(inside.x, outside.x),
            0.0,
            between(inside.z, outside.z),
        ]
    }

    #[inline]
    fn join(&mut self, door: usize, other: usize) {
        self.doors[door].partner = other as u32;
        self.doors[other].partner = door as u32;
    }
}
