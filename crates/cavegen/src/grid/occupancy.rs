//! Which cells are taken, and what borders the free ones.
//!
//! A piece fits when it overlaps nothing, none of its doors faces a wall, and none of its walls
//! faces an open door. Each free cell records which of its sides have a door or a wall against them,
//! and a taken cell claims both on every side, so all three rules come down to one AND.

use std::fmt;
use std::ops::{Add, Sub};

use bytemuck::Zeroable;

use super::{Bounds, Cell, Footprint, Sides};
use crate::spec::Direction;

const CELLS: usize = 1 << 21;
/// Cells to a row. It is an odd number of cache lines, so that rows do not evict each other.
const STRIDE: usize = 23 * 64;
/// How far the grid goes from (0, 0) on every side.
pub(crate) const RADIUS: i32 = (CELLS / STRIDE / 2) as i32 - 1;

/// A cell, or a step between two, as a distance along the grid's rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot(i32);

impl Slot {
    #[inline(always)]
    pub fn of(cell: Cell) -> Self {
        Self::at([cell.x(), cell.z()])
    }

    #[inline(always)]
    pub const fn at(cell: [i32; 2]) -> Self {
        Self(Self::by(cell).0 + CELLS as i32 / 2)
    }

    #[inline(always)]
    pub const fn by([x, z]: [i32; 2]) -> Self {
        Self(x + z * STRIDE as i32)
    }

    #[inline(always)]
    pub fn step(by: Cell) -> Self {
        Self::by([by.x(), by.z()])
    }

    /// The remainder changes nothing, but shows the compiler that no bounds check is needed.
    #[inline(always)]
    fn index(self) -> usize {
        STRIDE + self.0 as usize % CELLS
    }
}

impl Add for Slot {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Slot {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// Some [`Sides`] for each of some cells, as words of eight cells in a row.
#[derive(Debug, Default)]
pub(crate) struct Stencil(Vec<(Slot, u64)>);

impl Stencil {
    /// For the cells from `least` up to `greatest`.
    pub fn new(least: Cell, greatest: Cell, at: impl Fn(Cell) -> Sides) -> Self {
        let starts = (least.z()..greatest.z()).flat_map(|z| {
            (least.x()..greatest.x())
                .step_by(8)
                .map(move |x| Cell::new(x, z))
        });
        let word = |start: Cell| std::array::from_fn(|x| at(start + Cell::new(x as i32, 0)).bits());
        let words = starts.map(|start| (Slot::step(start), u64::from_le_bytes(word(start))));
        Self(words.collect())
    }
}

/// The cells around the first room, with a spare row at each end.
#[derive(Zeroable)]
pub(crate) struct Grid([u8; CELLS + 2 * STRIDE]);

impl Grid {
    #[inline(always)]
    pub fn at(&self, cell: Slot) -> Sides {
        Sides(self.0[cell.index()])
    }

    #[inline(always)]
    fn eight(&mut self, start: Slot) -> &mut [u8; 8] {
        self.0[start.index()..].first_chunk_mut().expect("spare")
    }

    /// Whether no cell has anything that a stencil has for it.
    #[inline(always)]
    pub fn is_clear_of(&self, stencil: &Stencil, origin: Slot) -> bool {
        stencil.0.iter().all(|&(start, bits)| {
            let cells = self.0[(origin + start).index()..].first_chunk();
            u64::from_le_bytes(*cells.expect("spare")) & bits == 0
        })
    }

    /// Fills a piece's cells, and borders those around.
    #[inline(always)]
    pub fn claim(&mut self, footprint: &Footprint, origin: Slot) {
        for &(start, bits) in &footprint.claims.0 {
            let cells = self.eight(origin + start);
            *cells = (u64::from_le_bytes(*cells) | bits).to_le_bytes();
        }
    }

    /// [`claim`](Self::claim) for a one-cell piece, a byte at a time, as the next round will read them.
    #[inline(always)]
    pub fn claim_one_cell(&mut self, footprint: &Footprint, cell: Slot) {
        let ([north, east, south, west], index) = (footprint.borders, cell.index());
        self.0[index - STRIDE] |= north.0;
        self.0[index - 1] |= west.0;
        self.0[index] = Sides::FILLED.0;
        self.0[index + 1] |= east.0;
        self.0[index + STRIDE] |= south.0;
    }

    /// Frees a piece's cells. Every unit beside them counts as a wall until [`open`](Self::open).
    pub fn release(&mut self, footprint: &Footprint, origin: Cell) {
        for inner in footprint.cells() {
            let mut freed = Sides::default();
            for side in Direction::ALL {
                if footprint.covers(inner.towards(side)) {
                    continue;
                }
                let outside = &mut self.0[Slot::of((origin + inner).towards(side)).index()];
                if *outside == Sides::FILLED.0 {
                    freed = freed.with(Sides::wall(side));
                } else {
                    let back = side.opposite();
                    *outside &= !Sides::wall(back).with(Sides::door(back)).0;
                }
            }
            self.0[Slot::of(origin + inner).index()] = freed.0;
        }
    }

    /// Records that a door faces a free cell from one side.
    pub fn open(&mut self, cell: Cell, side: Direction) {
        let sides = &mut self.0[Slot::of(cell).index()];
        *sides = *sides & !Sides::wall(side).0 | Sides::door(side).0;
    }

    /// Empties a box of cells, and those that border it.
    #[inline(always)]
    pub fn clear_around(&mut self, bounds: Bounds) {
        const STRIP: usize = 64;
        let (least, greatest) = (bounds.least_corner(), bounds.far_corner());
        let mut x = least.x() - 1;
        while x <= greatest.x() {
            let mut row = Slot::of(Cell::new(x, least.z() - 1));
            for _ in least.z() - 1..greatest.z() + 1 {
                self.0[row.index()..][..STRIP].fill(0);
                row = row + Slot(STRIDE as i32);
            }
            x += STRIP as i32;
        }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").finish_non_exhaustive()
    }
}
