//! Trying pieces against an open door.
//!
//! The game shuffles a piece's doors, at one draw each, and takes the first that fits. The order
//! only matters when two or more fit, so in every other case the draws are skipped.

use std::sync::Arc;

use fearless_simd::Simd;

use super::MapBuilder;
use super::builder::Base;
use super::last_room::LastRoom;
use crate::grid::{Grid, OpenDoor};
use crate::prepare::{Piece, Selection};
use crate::queue::Search;
use crate::spec::UnitKind::{self, Room};
use crate::vectors::aside;

impl<'f> MapBuilder<'f> {
    /// Offers some dead ends or corridors to an open door, in queue order, and places the first that
    /// fits.
    #[inline(always)]
    pub(super) fn offer<S: Simd>(
        &mut self,
        simd: S,
        kind: UnitKind,
        selection: &'f Selection,
        base: Base,
    ) -> bool {
        let is_placed =
            selection.might_cover(base.sides) && self.place_foremost(simd, kind, selection, base);
        if !is_placed {
            self.dealer.jump(selection.all_draws);
        }
        is_placed
    }

    /// [`offer`](Self::offer) for rooms, which are mostly ruled out by the cells that all would cover.
    #[inline(always)]
    pub(super) fn offer_rooms<S: Simd>(
        &mut self,
        simd: S,
        selection: &'f Selection,
        base: Base,
    ) -> bool {
        let core = &selection.core[base.door.direction() as usize];
        let is_placed = self.grid.is_clear_of(core, base.slot)
            && self.place_foremost_room(simd, selection, base.position);
        if !is_placed {
            self.dealer.jump(selection.all_draws);
        }
        is_placed
    }

    #[inline(always)]
    pub(super) fn place_foremost_room<S: Simd>(
        &mut self,
        simd: S,
        selection: &'f Selection,
        position: u16,
    ) -> bool {
        if self.last_room == LastRoom::ToBeCounted && self.rooms_wanted == 1 {
            return self.count_last_room(position);
        }
        aside(
            simd,
            #[inline(always)]
            move || self.place_foremost(simd, Room, selection, self.base(position)),
        )
    }

    /// Places the first piece that fits, and spends the draws up to and including its own. If none
    /// fits, it spends none.
    #[inline(always)]
    fn place_foremost<S: Simd>(
        &mut self,
        simd: S,
        kind: UnitKind,
        selection: &'f Selection,
        base: Base,
    ) -> bool {
        let pieces = &self.dealer.deck.pile(kind).pieces;
        let mut search = Search {
            flags: &selection.ruled_out_by[base.door.direction() as usize],
            forbidden: base.sides.bits(),
            draws: &selection.draws,
            behind: pieces.len(),
        };
        while let Some(found) = self.dealer.find(simd, kind, search) {
            let piece = &*pieces[usize::from(found.lane)];
            // For a one-cell piece the search was the whole test.
            let is_one_cell = kind != Room && piece.is_one_cell();
            let doors = if is_one_cell {
                1
            } else {
                fitting_doors(&self.grid, piece, base)
            };
            if doors == 0 {
                search.behind = found.depth.into();
                continue;
            }
            let (grid, door) = (&*self.grid, base.door);
            let all = move || fitting_lanes(grid, pieces, selection, door);
            self.dealer.take(kind, selection, found, all);
            let door = if doors.is_power_of_two() {
                self.dealer.jump(piece.door_draws);
                doors.trailing_zeros() as usize
            } else {
                self.dealer.first_door(piece.door_count, doors)
            };
            if is_one_cell {
                self.place_one_cell(kind, piece, base);
            } else {
                self.place(piece, base.front - piece.doors[door].cell);
            }
            return true;
        }
        false
    }
}

/// A bit for each of a piece's doors that it fits by.
#[inline(always)]
fn fitting_doors(grid: &Grid, piece: &Piece, base: Base) -> u64 {
    let mut fitting = 0;
    for approach in &piece.approaches[base.door.direction() as usize] {
        let fits = grid.is_clear_of(&piece.footprint.clashes, base.slot - approach.slot);
        fitting |= u64::from(fits) << approach.door;
    }
    fitting
}

/// A bit for each lane of a selection whose piece fits.
#[cold]
fn fitting_lanes(grid: &Grid, pieces: &[Arc<Piece>], selection: &Selection, door: OpenDoor) -> u32 {
    let base = Base::new(grid, door, 0);
    let flags = &selection.ruled_out_by[base.door.direction() as usize];
    let fits = |lane: usize| {
        selection.draws.at(lane) > 0
            && flags.at(lane) & base.sides.bits() == 0
            && fitting_doors(grid, &pieces[lane], base) != 0
    };
    (0..pieces.len())
        .map(|lane| u32::from(fits(lane)) << lane)
        .sum()
}
