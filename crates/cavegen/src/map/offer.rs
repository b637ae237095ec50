//! Trying pieces against an open door.
//!
//! The game shuffles a piece's doors, at one draw each, and takes the first that fits. The order
//! only matters when two or more fit, so in every other case the draws are skipped.

use fearless_simd::Simd;

use super::open_doors::OpenDoor;
use super::queue::Search;
use super::{Cell, MapBuilder};
use crate::UnitKind;
use crate::prepare::{Piece, Selection};

impl MapBuilder<'_> {
    /// Offers some of a queue's pieces to the open door at a position, in queue order, and places the
    /// first that fits.
    #[inline(always)]
    pub(super) fn offer<S: Simd>(
        &mut self,
        simd: S,
        kind: UnitKind,
        selection: &Selection,
        position: usize,
    ) -> bool {
        let door = self.open.get(position);
        let front = self.grid.at(door.front());
        let is_ruled_out = match kind {
            UnitKind::Room => !self
                .grid
                .fits(&selection.core[door.direction() as usize], door.front()),
            _ => !selection.might_cover(front),
        };
        if !is_ruled_out {
            let mut search = Search {
                flags: &selection.ruled_out_by[door.direction() as usize],
                forbidden: front.bits(),
                draws: &selection.draws,
                behind: self.deck.pile(kind).pieces.len(),
            };
            if kind == UnitKind::Room {
                self.rooms
                    .apply(simd, &mut self.queues[kind as usize], self.deck.pile(kind));
            }
            while let Some(found) = self.queues[kind as usize].find(simd, &search) {
                let piece = self.piece(kind, found.lane);
                if piece.is_one_cell() {
                    // For such a piece the search was the whole test.
                    self.rng.skip(found.draws_ahead + piece.doors.len());
                    self.place_one_cell(piece, door, position);
                    return true;
                }
                if let Some(cell) = self.fitting_door(piece, door, found.draws_ahead) {
                    self.rng.skip(found.draws_ahead + piece.doors.len());
                    self.place(piece, door.front() - cell);
                    return true;
                }
                search.behind = found.depth;
            }
        }
        self.rng.skip(selection.total_draws);
        false
    }

    /// The cell of the piece's door that fits, or of the one that comes first after the shuffle.
    #[inline(always)]
    fn fitting_door(&self, piece: &Piece, door: OpenDoor, wasted_draws: usize) -> Option<Cell> {
        let fitting =
            piece.approaches[door.direction() as usize]
                .iter()
                .fold(0u64, |fitting, approach| {
                    fitting
                        | u64::from(
                            self.grid
                                .fits(&piece.footprint.clashes, door.front() - approach.cell),
                        ) << approach.door
                });
        let mut chosen = fitting.trailing_zeros() as u8;
        if fitting & fitting.wrapping_sub(1) != 0 {
            let (mut rng, mut doors): (_, [u8; 64]) =
                (self.rng, std::array::from_fn(|door| door as u8));
            rng.skip(wasted_draws);
            rng.swap_shuffle(&mut doors[..piece.doors.len()]);
            chosen = doors.into_iter().find(|&door| fitting >> door & 1 == 1)?;
        }
        Some(piece.doors.get(usize::from(chosen))?.cell)
    }
}
