//! Trying pieces against an open door.
//!
//! The game shuffles a piece's doors, at one draw each, and takes the first that fits. The order
//! only matters when two or more fit, so in every other case the draws are skipped.

use super::builder::OpenDoor;
use super::{Cell, MapBuilder};
use crate::UnitKind;
use crate::prepare::Piece;

impl MapBuilder<'_> {
    /// Offers the pieces of a queue that `is_offered` accepts, in order, and places the first that
    /// fits.
    #[inline]
    pub(super) fn offer_queue(
        &mut self,
        kind: UnitKind,
        door: OpenDoor,
        is_offered: impl Fn(&Piece) -> bool,
    ) -> bool {
        let front = self.grid.at(door.front);
        let mut wasted_draws = 0;
        for position in 0..self.queue(kind).len() {
            let piece = self.piece(self.queues[kind as usize].settled()[position]);
            if !is_offered(piece) {
                continue;
            }
            if !front.has_any(piece.ruled_out_by[door.direction as usize]) {
                let fitting = self.fitting_doors(piece, door);
                if fitting != 0 {
                    self.rng.skip(wasted_draws);
                    let origin = door.front - self.choose_door(piece, fitting);
                    self.place(piece, origin);
                    return true;
                }
            }
            wasted_draws += piece.doors.len();
        }
        self.rng.skip(wasted_draws);
        false
    }

    /// A bit for each door of the piece by which it fits.
    #[inline]
    fn fitting_doors(&self, piece: &Piece, door: OpenDoor) -> u64 {
        piece.approaches[door.direction as usize]
            .iter()
            .fold(0, |fitting, approach| {
                let fits = piece.is_one_cell()
                    || self.grid.fits(&piece.footprint, door.front - approach.cell);
                fitting | u64::from(fits) << approach.door
            })
    }

    /// The cell of the fitting door that comes first after the shuffle.
    #[inline]
    fn choose_door(&mut self, piece: &Piece, fitting: u64) -> Cell {
        let mut rng = self.rng.defer(piece.doors.len());
        let mut chosen = fitting.trailing_zeros() as u8;
        if !fitting.is_power_of_two() {
            let mut doors: [u8; 64] = std::array::from_fn(|door| door as u8);
            rng.swap_shuffle(&mut doors[..piece.doors.len()]);
            chosen = doors
                .into_iter()
                .find(|&door| fitting >> door & 1 == 1)
                .unwrap_or(chosen);
        }
        piece.doors[usize::from(chosen)].cell
    }
}
