//! Which cells are taken, and what borders the free ones.
//!
//! A piece fits when it overlaps nothing, none of its doors faces a wall, and none of its walls
//! faces an open door. Each free cell records which of its sides have a door or a wall against them,
//! and a taken cell claims both on every side, so all three rules come down to one AND.

use std::ops::Range;

use super::Cell;
use crate::Direction;

/// What stands against the four sides of a cell: a bit for a door on each, and a bit for a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides(u8);

impl Sides {
    /// A cell that a unit covers.
    pub const FILLED: Self = Self(0xFF);

    #[inline]
    pub const fn door(side: Direction) -> Self {
        Self(1 << side as u8)
    }

    #[inline]
    const fn wall(side: Direction) -> Self {
        Self(0x10 << side as u8)
    }

    /// Every way in which one or more doors can face a cell.
    pub fn door_patterns() -> impl Iterator<Item = Self> {
        (1..16).map(Self)
    }

    /// What a cell with just these doors cannot stand next to: walls at its doors, doors at its walls.
    #[inline]
    pub fn clashing_with_doors(self) -> Self {
        Self(self.0 << 4 | !self.0 & 0xF)
    }

    #[inline]
    pub fn bits(self) -> u8 {
        self.0
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn has_only_door(self, side: Direction) -> bool {
        self.0 & 0xF == Self::door(side).0
    }

    #[inline]
    pub fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Eight cells of a row, handled as one word.
#[derive(Clone, Copy, Debug)]
struct Run {
    x: isize,
    z: isize,
    bits: u64,
}

/// What must not be at each of some cells.
#[derive(Debug, Default)]
pub(crate) struct Stencil(Vec<Run>);

impl Stencil {
    /// What clashes with every one of some footprints, each laid with one of its cells on (0, 0).
    pub fn common_to<'a>(footprints: impl Iterator<Item = (&'a Footprint, Cell)> + Clone) -> Self {
        let corners = footprints
            .clone()
            .map(|(footprint, at)| (Cell::default() - at, footprint.size - at));
        let Some((least, greatest)) = corners.reduce(|a, b| (a.0.greatest(b.0), a.1.least(b.1)))
        else {
            return Self::default();
        };
        Self(runs(least, greatest, |cell| {
            footprints
                .clone()
                .fold(Sides::FILLED, |common, (footprint, at)| {
                    common.common(footprint.clashes_at(cell + at))
                })
        }))
    }
}

/// The cells from `least` up to `greatest`, as words.
fn runs(least: Cell, greatest: Cell, at: impl Fn(Cell) -> Sides) -> Vec<Run> {
    let starts = (least.z()..greatest.z()).flat_map(|z| {
        (least.x()..greatest.x())
            .step_by(8)
            .map(move |x| Cell::new(x, z))
    });
    let word = |start: Cell| std::array::from_fn(|x| at(start + Cell::new(x as i32, 0)).0);
    starts
        .map(|start| Run {
            x: start.x() as isize,
            z: start.z() as isize,
            bits: u64::from_le_bytes(word(start)),
        })
        .collect()
}

/// A piece's cells, as the words that test for a fit and the words that claim its place.
#[derive(Debug)]
pub(crate) struct Footprint {
    size: Cell,
    /// The doors of each cell, row by row.
    doors: Vec<Sides>,
    pub clashes: Stencil,
    claims: Vec<Run>,
    /// For a one-cell piece, what it sets against the cell on each side.
    borders: [Sides; 4],
}

impl Footprint {
    pub fn new(width: i32, depth: i32, doors: impl Iterator<Item = (Cell, Direction)>) -> Self {
        let mut footprint = Self {
            size: Cell::new(width, depth),
            doors: vec![Sides::default(); (width * depth) as usize],
            clashes: Stencil::default(),
            claims: Vec::new(),
            borders: [Sides::default(); 4],
        };
        for (cell, direction) in doors {
            footprint.doors[(cell.z() * width + cell.x()) as usize].0 |= Sides::door(direction).0;
        }
        footprint.clashes = Stencil(runs(Cell::default(), footprint.size, |cell| {
            footprint.clashes_at(cell)
        }));
        footprint.claims = runs(
            Cell::new(-1, -1),
            footprint.size + Cell::new(1, 1),
            |cell| footprint.claim_at(cell),
        );
        footprint.borders =
            Direction::ALL.map(|side| footprint.claim_at(Cell::default().towards(side)));
        footprint
    }

    fn doors_at(&self, cell: Cell) -> Option<Sides> {
        let is_inside =
            (0..self.size.x()).contains(&cell.x()) && (0..self.size.z()).contains(&cell.z());
        is_inside.then(|| self.doors[(cell.z() * self.size.x() + cell.x()) as usize])
    }

    /// What the map must not have at one of the piece's cells.
    pub fn clashes_at(&self, cell: Cell) -> Sides {
        self.doors_at(cell)
            .map_or(Sides::default(), Sides::clashing_with_doors)
    }

    fn claim_at(&self, cell: Cell) -> Sides {
        if self.doors_at(cell).is_some() {
            return Sides::FILLED;
        }
        let bordering = Direction::ALL.into_iter().find_map(|side| {
            let has_door = self
                .doors_at(cell.towards(side))?
                .has_any(Sides::door(side.opposite()));
            Some(if has_door {
                Sides::door(side)
            } else {
                Sides::wall(side)
            })
        });
        bordering.unwrap_or_default()
    }

    pub fn is_one_cell_with_doors(&self, doors: Sides) -> bool {
        self.doors == [doors]
    }
}

/// A square of cells around the first room.
#[derive(Debug, Default)]
pub(crate) struct Grid {
    cells: Vec<u8>,
    stride: usize,
    /// The index of (0, 0).
    middle: usize,
    /// How far from there a unit's least corner may be.
    reach: i32,
}

impl Grid {
    pub fn new(reach: i32, longest_side: i32) -> Self {
        // Past a unit at the very edge, there is room to try another and to read a whole word.
        let radius = (reach + 2 * longest_side + 9) as usize;
        let stride = 2 * radius;
        Self {
            cells: vec![0; stride * stride],
            stride,
            middle: radius * stride + radius,
            reach,
        }
    }

    #[inline]
    pub fn has_room_at(&self, origin: Cell) -> bool {
        let is_within = |coordinate: i32| (coordinate + self.reach) as u32 <= 2 * self.reach as u32;
        is_within(origin.x()) && is_within(origin.z())
    }

    /// How many cells it has, and so how long a table by [`index`](Self::index) is.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        self.offset(self.middle, cell)
    }

    /// The index of a cell that is given from the cell at another.
    #[inline]
    pub fn offset(&self, index: usize, by: Cell) -> usize {
        index.wrapping_add_signed(by.z() as isize * self.stride as isize + by.x() as isize)
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Sides {
        self.sides(self.index(cell))
    }

    #[inline]
    pub fn sides(&self, index: usize) -> Sides {
        Sides(self.cells[index])
    }

    #[inline]
    fn start_of(&self, run: &Run, origin: usize) -> usize {
        origin.wrapping_add_signed(run.z * self.stride as isize + run.x)
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        let mut bytes = [0; 8];
        bytes.copy_from_slice(&self.cells[index..index + 8]);
        u64::from_le_bytes(bytes)
    }

    #[inline]
    pub fn fits(&self, stencil: &Stencil, origin: Cell) -> bool {
        let origin = self.index(origin);
        let clashes = stencil
            .0
            .iter()
            .map(|run| self.word(self.start_of(run, origin)) & run.bits);
        clashes.fold(0, |all, clash| all | clash) == 0
    }

    /// Fills a piece's cells, from the index of its least corner, and borders those around.
    #[inline]
    pub fn claim(&mut self, footprint: &Footprint, origin: usize) {
        for run in &footprint.claims {
            let index = self.start_of(run, origin);
            let claimed = self.word(index) | run.bits;
            self.cells[index..index + 8].copy_from_slice(&claimed.to_le_bytes());
        }
    }

    /// [`claim`](Self::claim) for a one-cell piece, a byte at a time, as the next round will read them.
    #[inline(always)]
    pub fn claim_one_cell(&mut self, footprint: &Footprint, cell: usize) {
        let [north, east, south, west] = footprint.borders;
        let stride = self.stride;
        let around = &mut self.cells[cell - stride..=cell + stride];
        around[0] |= north.0;
        around[stride - 1] |= west.0;
        around[stride] = Sides::FILLED.0;
        around[stride + 1] |= east.0;
        around[2 * stride] |= south.0;
    }

    /// Frees a piece's cells. Every unit beside them counts as a wall until [`open`](Self::open).
    pub fn release(&mut self, footprint: &Footprint, origin: Cell) {
        let (width, depth) = (footprint.size.x(), footprint.size.z());
        for inner in (0..depth).flat_map(|z| (0..width).map(move |x| Cell::new(x, z))) {
            let mut freed = Sides::default();
            for side in Direction::ALL {
                if footprint.doors_at(inner.towards(side)).is_some() {
                    continue;
                }
                let outside = self.index((origin + inner).towards(side));
                if self.cells[outside] == Sides::FILLED.0 {
                    freed = freed.with(Sides::wall(side));
                } else {
                    self.cells[outside] &= !Sides::wall(side.opposite())
                        .with(Sides::door(side.opposite()))
                        .0;
                }
            }
            let index = self.index(origin + inner);
            self.cells[index] = freed.0;
        }
    }

    /// Records that a door faces a free cell from one side.
    pub fn open(&mut self, cell: Cell, side: Direction) {
        let index = self.index(cell);
        self.cells[index] = self.cells[index] & !Sides::wall(side).0 | Sides::door(side).0;
    }

    /// Empties some rows, and the one on either side of them.
    #[inline]
    pub fn clear_around(&mut self, rows: Range<i32>) {
        if !rows.is_empty() {
            let row = |z: i32| self.index(Cell::new(0, z)) - self.stride / 2;
            let cells = row(rows.start - 1)..row(rows.end + 1);
            self.cells[cells].fill(0);
        }
    }
}
