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

/// A box of cells, as how far it reaches from (0, 0) to the west, north, east and south.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds([i16; 4]);

impl Bounds {
    pub const EMPTY: Self = Self([i16::MIN / 4; 4]);

    #[inline]
    pub fn including(self, origin: Cell, size: Cell) -> Self {
        let far = origin + size;
        let reaches = [-origin.x(), -origin.z(), far.x(), far.z()];
        Self(std::array::from_fn(|side| {
            self.0[side].max(reaches[side] as i16)
        }))
    }

    #[inline]
    pub fn least_corner(self) -> Cell {
        Cell::new(-i32::from(self.0[0]), -i32::from(self.0[1]))
    }

    #[inline]
    pub fn rows(self) -> std::ops::Range<i32> {
        -i32::from(self.0[1])..i32::from(self.0[3])
    }

    #[inline]
    pub fn longer_side(self) -> i32 {
        let [west, north, east, south] = self.0;
        (west + east).max(north + south).into()
    }

    pub fn reach(self) -> i32 {
        self.0.into_iter().fold(0, i16::max).into()
    }
}
