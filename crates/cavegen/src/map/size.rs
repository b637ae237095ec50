//! How large the map has grown: for the game's one rule about that, and for our own limits.

use super::MapBuilder;
use crate::grid;
use crate::grid::{Bounds, Cell};
use crate::prepare::{FARTHEST_PRESET_CELL, LONGEST_SIDE, Piece};
use crate::spec::MOST_DOORS;

/// Once a map spans this many cells, rooms are always tried before corridors.
const LARGE_SPAN: i32 = 36;

/// Building stops at this many cells across.
pub(super) const WIDEST_SPAN: i32 = 500;
/// It also stops at this many doors or units, so that a `u16` can number them.
pub(super) const MOST_NUMBERED: usize = 30_000;
/// The most units that are placed between two looks at the size.
const MOST_SLACK: i32 = 64;

// Past the farthest unit there is room to try another and to read a whole word; and the merging of
// straights, which adds half as many doors again, cannot run out of numbers.
const _: () = assert!(FARTHEST_PRESET_CELL + WIDEST_SPAN + LONGEST_SIDE + 9 < grid::RADIUS);
const _: () = assert!((MOST_NUMBERED + MOST_SLACK as usize * MOST_DOORS) * 3 / 2 < 65_000);

#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    /// Around every unit placed, removed ones included.
    pub touched: Bounds,
    pub is_large: bool,
    /// Whether the standing units may cover less than that.
    pub has_shrunk: bool,
    /// Whether building was stopped at our limits.
    pub is_cut_short: bool,
    /// How many cells the map can grow by before anything can come of it.
    slack: i32,
}

impl Size {
    pub const EMPTY: Self = Self {
        touched: Bounds::EMPTY,
        is_large: false,
        has_shrunk: false,
        is_cut_short: false,
        slack: LARGE_SPAN,
    };
}

impl MapBuilder<'_> {
    /// Takes in a new unit that touches the map.
    #[inline(always)]
    pub(super) fn measure(&mut self, piece: &Piece, origin: Cell) {
        self.measure_box(origin, piece.size, piece.longer_side);
    }

    #[inline(always)]
    pub(super) fn measure_one_cell(&mut self, cell: Cell) {
        self.measure_box(cell, Cell::new(1, 1), 1);
    }

    #[inline(always)]
    fn measure_box(&mut self, origin: Cell, size: Cell, longer_side: i32) {
        self.size.touched = self.size.touched.including(origin, size);
        self.size.slack -= longer_side;
        if self.size.slack <= 0 {
            self.review_size();
        }
    }

    #[inline(never)]
    pub(super) fn review_size(&mut self) {
        let span = self.size.touched.longer_side();
        let may_turn_large = !self.size.is_large && self.lacks_rooms();
        if may_turn_large && span >= LARGE_SPAN {
            self.size.is_large = self.bounds().longer_side() >= LARGE_SPAN;
        }
        let next_span = if may_turn_large {
            LARGE_SPAN
        } else {
            WIDEST_SPAN
        };
        self.size.slack = MOST_SLACK.min(next_span - span);
        let numbered = self.map.units.len().max(self.map.door_count().into());
        if span >= WIDEST_SPAN || numbered >= MOST_NUMBERED {
            (self.rounds_left, self.size.is_cut_short) = (0, true);
        }
    }

    /// Around the units that stand.
    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        if !self.size.has_shrunk {
            return self.size.touched;
        }
        let standing = self.map.units.iter().filter(|unit| unit.stands());
        standing.fold(Bounds::EMPTY, |bounds, unit| {
            bounds.including(unit.origin, unit.piece.size)
        })
    }
}
