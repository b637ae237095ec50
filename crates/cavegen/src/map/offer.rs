//! Trying pieces against an open door.
//!
//! The game shuffles a piece's doors, at one draw each, and takes the first that fits. The order
//! only matters when two or more fit, so in every other case the draws are skipped.

use fearless_simd::Simd;

use super::MapBuilder;
use super::builder::Base;
use super::last_room::LastRoom;
use crate::grid::Cell;
use crate::prepare::{Piece, Selection};
use crate::queue::Search;
use crate::spec::MOST_DOORS;
use crate::spec::UnitKind::{self, Room};
use crate::vectors::aside;

impl MapBuilder<'_> {
    /// Offers some dead ends or corridors to an open door, in queue order, and places the first that
    /// fits.
    #[inline(always)]
    pub(super) fn offer<S: Simd>(
        &mut self,
        simd: S,
        kind: UnitKind,
        selection: &Selection,
        base: Base,
    ) -> bool {
        let is_placed =
            selection.might_cover(base.sides) && self.place_foremost(simd, kind, selection, base);
        if !is_placed {
            self.rng.jump(selection.all_draws);
        }
        is_placed
    }

    /// [`offer`](Self::offer) for rooms, which are mostly ruled out by the cells that all would cover.
    #[inline(always)]
    pub(super) fn offer_rooms<S: Simd>(
        &mut self,
        simd: S,
        selection: &Selection,
        base: Base,
    ) -> bool {
        let core = &selection.core[base.door.direction() as usize];
        let is_placed = self.grid.is_clear_of(core, base.slot)
            && self.place_foremost_room(simd, selection, base.position);
        if !is_placed {
            self.rng.jump(selection.all_draws);
        }
        is_placed
    }

    #[inline(always)]
    pub(super) fn place_foremost_room<S: Simd>(
        &mut self,
        simd: S,
        selection: &Selection,
        position: u16,
    ) -> bool {
        if self.last_room == LastRoom::ToBeCounted && self.rooms_wanted == 1 {
            return self.count_last_room(position);
        }
        aside(
            simd,
            #[inline(always)]
            move || {
                let queue = &mut self.queues[Room as usize];
                self.rooms.apply(simd, queue, self.deck.pile(Room));
                self.place_foremost(simd, Room, selection, self.base(position))
            },
        )
    }

    /// Places the first piece that fits, and spends the draws up to and including its own. If none
    /// fits, it spends none.
    #[inline(always)]
    fn place_foremost<S: Simd>(
        &mut self,
        simd: S,
        kind: UnitKind,
        selection: &Selection,
        base: Base,
    ) -> bool {
        let pieces = &self.deck.pile(kind).pieces;
        let mut search = Search {
            flags: &selection.ruled_out_by[base.door.direction() as usize],
            forbidden: base.sides.bits(),
            draws: &selection.draws,
            behind: pieces.len(),
        };
        while let Some(found) = self.queues[kind as usize].find(simd, search) {
            let piece = &*pieces[usize::from(found.lane)];
            let wasted = found.draws_ahead as usize;
            let draws = wasted + usize::from(piece.door_count);
            if kind != Room && piece.is_one_cell() {
                // For such a piece the search was the whole test.
                self.rng.skip(draws);
                self.place_one_cell(kind, piece, base);
                return true;
            }
            if let Some(cell) = self.fitting_door(piece, base, wasted) {
                self.rng.skip(draws);
                self.place(piece, base.front - cell);
                return true;
            }
            search.behind = found.depth.into();
        }
        false
    }

    /// The cell of the piece's door that fits, or of the one that comes first after the shuffle.
    #[inline(always)]
    fn fitting_door(&self, piece: &Piece, base: Base, wasted_draws: usize) -> Option<Cell> {
        let mut fitting = 0u64;
        for approach in &piece.approaches[base.door.direction() as usize] {
            let origin = base.slot - approach.slot;
            let fits = self.grid.is_clear_of(&piece.footprint.clashes, origin);
            fitting |= u64::from(fits) << approach.door;
        }
        let chosen = if fitting & fitting.wrapping_sub(1) == 0 {
            fitting.trailing_zeros() as u8
        } else {
            self.first_after_shuffle(piece, fitting, wasted_draws)?
        };
        Some(piece.doors.get(usize::from(chosen))?.cell)
    }

    #[inline(never)]
    fn first_after_shuffle(&self, piece: &Piece, fitting: u64, wasted_draws: usize) -> Option<u8> {
        let mut doors: [u8; MOST_DOORS] = std::array::from_fn(|door| door as u8);
        let mut rng = self.rng;
        rng.skip(wasted_draws);
        rng.swap_shuffle(&mut doors[..piece.doors.len()]);
        doors.into_iter().find(|&door| fitting >> door & 1 == 1)
    }
}
