//! A piece that has a place.

use std::ops::Range;

use super::Cell;
use crate::prepare::Piece;
use crate::{CELL_SIZE, UnitKind};

/// What passes over a whole map ask of each unit, as bits, so that they need not look at its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Traits(u8);

impl Traits {
    /// A unit that has been removed has none.
    pub const NONE: Self = Self(0);
    pub const DEAD_END: Self = Self::of(UnitKind::DeadEnd);
    pub const ROOM: Self = Self::of(UnitKind::Room);
    pub const CORRIDOR: Self = Self::of(UnitKind::Corridor);
    /// A dead end or corridor whose name starts with `item`, which lets it hold things.
    pub const HOLDS_ITEMS: Self = Self(8);
    /// A one-cell straight corridor, two of which can merge.
    pub const SHORT_STRAIGHT: Self = Self(16);

    pub const fn of(kind: UnitKind) -> Self {
        Self(1 << kind as u8)
    }

    pub const fn with_if(self, other: Self, condition: bool) -> Self {
        Self(self.0 | (other.0 * condition as u8))
    }

    #[inline(always)]
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub fn is_alcove(self) -> bool {
        self.0 == Self::DEAD_END.0 | Self::HOLDS_ITEMS.0
    }
}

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

/// The middle of a box of cells, at height 0. It is exact.
#[inline]
pub(crate) fn centre(origin: Cell, size: Cell) -> [f32; 3] {
    let doubled = origin + origin + size;
    [doubled.x(), 0, doubled.z()].map(|halves| halves as f32 * (CELL_SIZE / 2.0))
}
