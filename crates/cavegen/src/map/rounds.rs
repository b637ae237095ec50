//! `setMapUnit`: round after round, until no door is open.

use fearless_simd::Simd;

use super::MapBuilder;
use super::last_room::LastRoom;
use crate::rng::Rng;
use crate::vectors::{aside, with_vectors};
use crate::warning::{Limit, Warnings};

impl MapBuilder<'_> {
    /// Starts a new map, and builds until all the rooms asked for stand or no round is left. If only
    /// their number is wanted for now, the last waits for [`choose_last_room`](Self::choose_last_room).
    pub fn place_rooms(&mut self, rng: Rng, is_count_enough: bool) {
        self.last_room = match is_count_enough {
            true => LastRoom::ToBeCounted,
            false => LastRoom::Settled,
        };
        self.dealer.rng = rng;
        if self.floor.is_built_plainly {
            return self.build_plainly();
        }
        with_vectors!(self.level, simd => self.play_growing_rounds(simd));
    }

    /// Whether the rooms now standing are all that the finished map will have.
    #[inline]
    pub fn rooms_are_final(&self) -> bool {
        self.dealer.deck.closes_without_rooms
    }

    /// How many doors meet no other.
    #[inline]
    pub fn open_doors(&self) -> u16 {
        self.open.len()
    }

    /// Plays the remaining rounds, and tidies the map for the steps that place objects.
    pub fn finish(&mut self, warnings: &mut Warnings) {
        self.choose_last_room();
        if std::mem::replace(&mut self.last_room, LastRoom::Settled) == LastRoom::Loose {
            self.connect();
            self.end_round();
        }
        with_vectors!(self.level, simd => self.play_closing_rounds(simd));
        self.map.tidy(self.bounds().least_corner());
        let reason = match self.size.is_cut_short {
            true => Limit::MapSize,
            false => Limit::OpenDoors,
        };
        warnings.check(reason, self.open.len().into(), 0);
        warnings.check(Limit::RoomNames, self.dealer.rooms.different_names(), 128);
        if self.floor.is_built_plainly {
            warnings.check(Limit::StrayDoors, self.placed_stray_doors(), 0);
        }
    }

    #[inline(always)]
    fn play_growing_rounds<S: Simd>(&mut self, simd: S) {
        self.clear();
        self.open_map(simd);
        if self.open.is_empty() {
            self.rounds_left = 0;
        }
        while self.rounds_left > 0 && self.lacks_rooms() {
            self.rounds_left -= 1;
            self.grow(simd);
            self.end_round();
        }
    }

    #[inline(always)]
    fn play_closing_rounds<S: Simd>(&mut self, simd: S) {
        if self.rounds_left > 0 {
            self.mark_doors();
        }
        while self.rounds_left > 0 {
            self.rounds_left -= 1;
            if !self.link(simd) {
                aside(
                    simd,
                    #[inline(always)]
                    || self.close(simd),
                );
            }
            self.end_round();
        }
    }

    #[inline(always)]
    fn end_round(&mut self) {
        if self.open.is_empty() {
            self.rewrite();
        }
    }
}
