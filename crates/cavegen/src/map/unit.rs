//! A piece that has a place.

use std::ops::Range;

use crate::grid::{Cell, centre};
use crate::prepare::{Piece, Traits};

/// A unit on the map that a [`Stepper`](crate::steps::Stepper) holds.
#[derive(Clone, Copy, Debug)]
pub struct MapUnit<'f> {
    pub(crate) piece: &'f Piece,
    pub(crate) origin: Cell,
    pub(crate) first_door: u16,
    pub(crate) door_count: u8,
    pub(crate) traits: Traits,
}

impl MapUnit<'_> {
    /// Its index in [`FloorSpec::units`](crate::FloorSpec::units).
    #[inline]
    pub fn index(&self) -> usize {
        self.piece.unit
    }

    /// Its quarter turns.
    #[inline]
    pub fn turn(&self) -> u8 {
        self.piece.turn
    }

    /// The numbers that its doors have on the map, in the order of
    /// [`UnitSpec::doors`](crate::UnitSpec::doors).
    #[inline]
    pub fn doors(&self) -> Range<u16> {
        self.first_door..self.first_door + u16::from(self.door_count)
    }

    /// Its least and greatest corners, as x and z in cells.
    #[inline]
    pub fn corners(&self) -> [[i32; 2]; 2] {
        [self.origin, self.origin + self.piece.size].map(|cell| [cell.x(), cell.z()])
    }

    /// Its centre, at height 0.
    #[inline]
    pub fn centre(&self) -> [f32; 3] {
        centre(self.origin, self.piece.size)
    }

    /// The point at an offset, already turned, from the unit's centre.
    #[inline]
    pub(crate) fn at_offset(&self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        let centre = self.centre();
        [centre[0] + x, y, centre[2] + z]
    }

    /// The middle of one of its doors, at height 0.
    #[inline]
    pub(crate) fn door_position(&self, number: usize) -> [f32; 3] {
        let door = &self.piece.doors[number];
        let inside = self.origin + door.cell;
        let outside = inside.towards(door.direction);
        centre(inside, outside - inside + Cell::new(1, 1))
    }

    #[inline(always)]
    pub(super) fn stands(&self) -> bool {
        self.traits != Traits::NONE
    }
}
