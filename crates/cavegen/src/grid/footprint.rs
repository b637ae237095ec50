//! What a piece asks of the cells that it would cover, and what it leaves in and around them.

use super::{Cell, Stencil};
use crate::spec::Direction;

/// What stands against the four sides of a cell: a bit for a door on each, and a bit for a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides(pub(crate) u8);

impl Sides {
    /// A cell that a unit covers.
    pub const FILLED: Self = Self(0xFF);

    #[inline]
    pub const fn door(side: Direction) -> Self {
        Self(1 << side as u8)
    }

    #[inline]
    pub const fn wall(side: Direction) -> Self {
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

    /// Whether a door that faces some way can have a cell with these in front of it.
    pub fn can_be_faced(self, heading: Direction) -> bool {
        let has_both = |side| self.has_any(Self::door(side)) && self.has_any(Self::wall(side));
        self.has_any(Self::door(heading.opposite())) && !Direction::ALL.into_iter().any(has_both)
    }

    #[inline(always)]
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

/// A piece's cells, as the stencil that tests for a fit and the one that claims its place.
#[derive(Debug)]
pub(crate) struct Footprint {
    size: Cell,
    /// The doors of each cell, row by row.
    doors: Vec<Sides>,
    pub clashes: Stencil,
    pub(crate) claims: Stencil,
    /// For a one-cell piece, what it sets against the cell on each side.
    pub(crate) borders: [Sides; 4],
}

impl Footprint {
    pub fn new(width: i32, depth: i32, doors: impl Iterator<Item = (Cell, Direction)>) -> Self {
        let size = Cell::new(width, depth);
        let mut footprint = Self {
            size,
            doors: vec![Sides::default(); (width * depth) as usize],
            clashes: Stencil::default(),
            claims: Stencil::default(),
            borders: [Sides::default(); 4],
        };
        let is_inside =
            |cell: Cell| (0..width).contains(&cell.x()) && (0..depth).contains(&cell.z());
        for (cell, direction) in doors.filter(|&(cell, _)| is_inside(cell)) {
            footprint.doors[(cell.z() * width + cell.x()) as usize].0 |= Sides::door(direction).0;
        }
        footprint.clashes = Stencil::new(Cell::default(), size, |cell| footprint.clashes_at(cell));
        footprint.claims = Stencil::new(Cell::new(-1, -1), size + Cell::new(1, 1), |cell| {
            footprint.claim_at(cell)
        });
        footprint.borders =
            Direction::ALL.map(|side| footprint.claim_at(Cell::default().towards(side)));
        footprint
    }

    /// What clashes with every one of some footprints, each laid with one of its cells on (0, 0).
    pub fn common_clashes<'a>(laid: impl Iterator<Item = (&'a Self, Cell)> + Clone) -> Stencil {
        let corners = laid
            .clone()
            .map(|(footprint, at)| (Cell::default() - at, footprint.size - at));
        let Some((least, greatest)) = corners.reduce(|a, b| (a.0.greatest(b.0), a.1.least(b.1)))
        else {
            return Stencil::default();
        };
        Stencil::new(least, greatest, |cell| {
            laid.clone().fold(Sides::FILLED, |common, (footprint, at)| {
                common.common(footprint.clashes_at(cell + at))
            })
        })
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size;
        (0..size.z()).flat_map(move |z| (0..size.x()).map(move |x| Cell::new(x, z)))
    }

    pub(crate) fn covers(&self, cell: Cell) -> bool {
        (0..self.size.x()).contains(&cell.x()) && (0..self.size.z()).contains(&cell.z())
    }

    fn doors_at(&self, cell: Cell) -> Option<Sides> {
        self.covers(cell)
            .then(|| self.doors[(cell.z() * self.size.x() + cell.x()) as usize])
    }

    /// What the map must not have at one of the piece's cells.
    pub fn clashes_at(&self, cell: Cell) -> Sides {
        self.doors_at(cell)
            .map_or(Sides::default(), Sides::clashing_with_doors)
    }

    fn claim_at(&self, cell: Cell) -> Sides {
        if self.covers(cell) {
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
