//! `setMapUnit`: round after round, until no door is open.

use fearless_simd::Simd;

use super::MapBuilder;
use crate::rng::Rng;
use crate::warning::{Limit, Warnings};

/// Runs a builder's method with AVX2 where the processor has it, and otherwise with what every
/// processor of its family has. All that the method calls with `simd` must be inlined into it.
macro_rules! with_vectors {
    ($builder:ident.$method:ident()) => {{
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let with_avx2 = $builder.level.as_avx2().map(|simd| simd.vectorize(#[inline(always)] || $builder.$method(simd)));
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let with_avx2 = None::<()>;
        if with_avx2.is_none() {
            fearless_simd::dispatch!(const { fearless_simd::Level::baseline() }, simd => $builder.$method(simd));
        }
    }};
}

impl MapBuilder<'_> {
    /// Starts a new map, and builds until all the rooms asked for stand or no round is left.
    pub fn place_rooms(&mut self, rng: Rng) {
        self.clear();
        self.rng = rng;
        with_vectors!(self.play_growing_rounds());
    }

    /// Whether the rooms now standing are all that the finished map will have.
    #[inline]
    pub fn rooms_are_final(&self) -> bool {
        self.deck.closes_without_rooms
    }

    /// Plays the remaining rounds, and tidies the map for the steps that place objects.
    pub fn finish(&mut self, warnings: &mut Warnings) {
        if std::mem::take(&mut self.has_loose_room) {
            self.connect();
            self.end_round();
        }
        with_vectors!(self.play_closing_rounds());
        self.map.tidy(self.bounds().least_corner());
        warnings.check(Limit::OpenDoors, self.open.len(), 0);
        warnings.check(Limit::RoomNames, self.rooms.different_names(), 128);
    }

    #[inline(always)]
    fn play_growing_rounds<S: Simd>(&mut self, simd: S) {
        self.rounds_left = self.floor.bounds.rounds;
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
        while self.rounds_left > 0 {
            self.rounds_left -= 1;
            if !self.link(simd) {
                self.close(simd);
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
