//! Which cells are taken, and what borders the free ones.
//!
//! A piece fits when it overlaps nothing, none of its doors faces a wall, and none of its walls
//! faces an open door. Each free cell records which of its sides have a door or a wall against them,
//! and a taken cell claims both on every side, so all three rules come down to one AND.

use std::ops::{Add, Sub};

use crate::Direction;

/// A cell of the map. While a map is built, the first room's least corner is (0, 0).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    pub x: i16,
    pub z: i16,
}

impl Cell {
    #[inline]
    pub const fn new(x: i16, z: i16) -> Self {
        Self { x, z }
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
        Self::new(self.x.min(other.x), self.z.min(other.z))
    }

    #[inline]
    pub fn greatest(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.z.max(other.z))
    }
}

impl Add for Cell {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.z + other.z)
    }
}

impl Sub for Cell {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.z - other.z)
    }
}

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
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Eight cells of a row, handled as one word.
#[derive(Clone, Copy, Debug)]
struct Run {
    start: Cell,
    bits: u64,
}

/// A piece's cells, as the words that test for a fit and the words that claim its place.
#[derive(Debug)]
pub(crate) struct Footprint {
    size: Cell,
    /// The doors of each cell, row by row.
    doors: Vec<Sides>,
    clashes: Vec<Run>,
    claims: Vec<Run>,
}

impl Footprint {
    pub fn new(width: i16, depth: i16, doors: impl Iterator<Item = (Cell, Direction)>) -> Self {
        let mut footprint = Self {
            size: Cell::new(width, depth),
            doors: vec![Sides::default(); (width * depth) as usize],
            clashes: Vec::new(),
            claims: Vec::new(),
        };
        for (cell, direction) in doors {
            footprint.doors[(cell.z * width + cell.x) as usize].0 |= Sides::door(direction).0;
        }
        footprint.clashes = footprint.runs(0, |cell| footprint.clashes_at(cell));
        footprint.claims = footprint.runs(1, |cell| footprint.claim_at(cell));
        footprint
    }

    fn doors_at(&self, cell: Cell) -> Option<Sides> {
        let is_inside = (0..self.size.x).contains(&cell.x) && (0..self.size.z).contains(&cell.z);
        is_inside.then(|| self.doors[(cell.z * self.size.x + cell.x) as usize])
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

    fn runs(&self, margin: i16, at: impl Fn(Cell) -> Sides) -> Vec<Run> {
        let starts = (-margin..self.size.z + margin).flat_map(|z| {
            (-margin..self.size.x + margin)
                .step_by(8)
                .map(move |x| Cell::new(x, z))
        });
        let word = |start: Cell| std::array::from_fn(|x| at(start + Cell::new(x as i16, 0)).0);
        starts
            .map(|start| Run {
                start,
                bits: u64::from_le_bytes(word(start)),
            })
            .collect()
    }

    pub fn is_one_cell_with_doors(&self, doors: Sides) -> bool {
        self.doors == [doors]
    }
}

/// A square of cells around the first room.
#[derive(Debug, Default)]
pub(crate) struct Grid {
    cells: Vec<u8>,
    /// Cells from the middle to each edge.
    radius: i16,
    /// Room at the edges for a piece that is only tried there.
    margin: i16,
}

impl Grid {
    /// An empty grid on which units can stand up to `reach` cells from the middle.
    pub fn new(reach: i16, longest_side: i16) -> Self {
        let margin = longest_side + 9;
        let radius = reach + margin;
        Self {
            cells: vec![0; (2 * radius as usize).pow(2)],
            radius,
            margin,
        }
    }

    #[inline]
    pub fn reach(&self) -> i16 {
        self.radius - self.margin
    }

    /// How many cells it has, and so how long a table by [`index`](Self::index) is.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        let radius = isize::from(self.radius);
        ((isize::from(cell.z) + radius) * 2 * radius + isize::from(cell.x) + radius) as usize
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Sides {
        Sides(self.cells[self.index(cell)])
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|offset| {
            self.cells[index..index + 8][offset]
        }))
    }

    #[inline]
    pub fn fits(&self, footprint: &Footprint, origin: Cell) -> bool {
        let clashes = footprint
            .clashes
            .iter()
            .map(|run| self.word(self.index(origin + run.start)) & run.bits);
        clashes.fold(0, |all, clash| all | clash) == 0
    }

    #[inline]
    pub fn claim(&mut self, footprint: &Footprint, origin: Cell) {
        for run in &footprint.claims {
            let index = self.index(origin + run.start);
            let claimed = self.word(index) | run.bits;
            self.cells[index..index + 8].copy_from_slice(&claimed.to_le_bytes());
        }
    }

    /// Frees a piece's cells. Every unit beside them counts as a wall until [`open`](Self::open).
    pub fn release(&mut self, footprint: &Footprint, origin: Cell) {
        let Cell { x: width, z: depth } = footprint.size;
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

    /// Empties the rows from `first` to `last`.
    pub fn clear_rows(&mut self, first: i16, last: i16) {
        let row = |z: i16| self.index(Cell::new(-self.radius, z));
        let rows = row(first)..row(last + 1);
        self.cells[rows].fill(0);
    }
}
