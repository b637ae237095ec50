//! Cells of the map, and boxes of them.

use std::ops::{Add, Sub};

use fearless_simd::{i16x8, i32x4, prelude::*};

use crate::spec::{CELL_SIZE, Direction};
use crate::vectors::with_baseline;

/// A cell, or a step between two. While a map is built, the first room's least corner is (0, 0).
///
/// It is the one number `x + 65536 z`, so that adding two is one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell(pub(crate) i32);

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
    pub fn longer_side(self) -> i32 {
        self.x().max(self.z())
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

/// The middle of a box of cells, at height 0. It is exact.
#[inline]
pub(crate) fn centre(origin: Cell, size: Cell) -> [f32; 3] {
    let doubled = origin + origin + size;
    [doubled.x(), 0, doubled.z()].map(|halves| halves as f32 * (CELL_SIZE / 2.0))
}

/// A box of cells.
///
/// It holds its least corner and the negative of its far one, each coordinate raised to be positive,
/// so that taking in more cells is one vector minimum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds([i32; 4]);

const RAISE: Cell = Cell::new(0x2000, 0x2000);

impl Bounds {
    pub const EMPTY: Self = Self([2 * RAISE.0; 4]);

    #[inline(always)]
    pub fn including(self, origin: Cell, size: Cell) -> Self {
        let corners = [(RAISE + origin).0, (RAISE - origin - size).0, 0, 0];
        Self(with_baseline!(simd => least_halves(simd, self.0, corners)))
    }

    #[inline]
    pub fn least_corner(self) -> Cell {
        Cell(self.0[0]) - RAISE
    }

    /// The corner just past its greatest cell.
    #[inline]
    pub fn far_corner(self) -> Cell {
        RAISE - Cell(self.0[1])
    }

    #[inline]
    pub fn longer_side(self) -> i32 {
        (self.far_corner() - self.least_corner()).longer_side()
    }
}

#[inline(always)]
fn least_halves<S: Simd>(simd: S, a: [i32; 4], b: [i32; 4]) -> [i32; 4] {
    let a: i16x8<S> = i32x4::load_array(simd, a).bitcast();
    let b: i16x8<S> = i32x4::load_array(simd, b).bitcast();
    a.min(b).bitcast::<i32x4<S>>().to_array()
}
