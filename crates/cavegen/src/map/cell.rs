//! Cells of the map, and boxes of them.

use std::ops::{Add, Sub};

use crate::Direction;

/// A cell, or a step between two. While a map is built, the first room's least corner is (0, 0).
///
/// It is the one number `x + 65536 z`, so that adding two is one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell(pub(super) i32);

impl Cell {
    #[inline]
    pub const fn new(x: i32, z: i32) -> Self {
        Self(x + (z << 16))
    }

    #[inline]
    pub const fn x(self) -> i32 {
        self.0 as i16 as i32
    }

    #[inline]
    pub const fn z(self) -> i32 {
        (self.0 + 0x8000) >> 16
    }

    #[inline]
    pub fn towards(self, direction: Direction) -> Self {
        const STEPS: [Cell; 4] = [
            Cell::new(0, -1),
            Cell::new(1, 0),
            Cell::new(0, 1),
            Cell::new(-1, 0),
        ];
        self + STEPS[direction as usize]
    }

    #[inline]
    pub fn least(self, other: Self) -> Self {
        Self::new(self.x().min(other.x()), self.z().min(other.z()))
    }

    #[inline]
    pub fn greatest(self, other: Self) -> Self {
        Self::new(self.x().max(other.x()), self.z().max(other.z()))
    }
}

impl Add for Cell {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Cell {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// A box of cells: its least corner, and the corner just past its greatest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    west: i32,
    north: i32,
    east: i32,
    south: i32,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        west: 10_000,
        north: 10_000,
        east: -10_000,
        south: -10_000,
    };

    #[inline(always)]
    pub fn including(self, origin: Cell, size: Cell) -> Self {
        Self {
            west: self.west.min(origin.x()),
            north: self.north.min(origin.z()),
            east: self.east.max(origin.x() + size.x()),
            south: self.south.max(origin.z() + size.z()),
        }
    }

    #[inline]
    pub fn least_corner(self) -> Cell {
        Cell::new(self.west, self.north)
    }

    #[inline]
    pub fn rows(self) -> std::ops::Range<i32> {
        self.north..self.south
    }

    #[inline]
    pub fn longer_side(self) -> i32 {
        (self.east - self.west).max(self.south - self.north)
    }

    /// How far it goes from (0, 0).
    pub fn reach(self) -> i32 {
        (-self.west).max(-self.north).max(self.east).max(self.south)
    }
}
