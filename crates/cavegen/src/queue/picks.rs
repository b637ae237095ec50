//! Many draws at once.

use fearless_simd::{i16x16, prelude::*, u32x8};

use crate::rng::{Jump, Rng};

/// Makes the compiler read something from memory, in one step for each word. Left alone, it takes them
/// out of a register in two or three.
#[inline(always)]
pub(super) fn in_memory<T>(value: &T) -> &T {
    std::hint::black_box(value)
}

/// [`Rng::pick`] eight at a time, each in the high half of its word.
pub(super) struct Picks<S: Simd> {
    states: u32x8<S>,
    doubled_count: i16x16<S>,
}

impl<S: Simd> Picks<S> {
    #[inline(always)]
    pub fn new(simd: S, rng: Rng, count: usize) -> Self {
        const JUMPS: [Jump; 8] = Jump::table(1);
        let multipliers = u32x8::from_fn(simd, |draw| JUMPS[draw].multiplier);
        let increments = u32x8::from_fn(simd, |draw| JUMPS[draw].increment);
        Self {
            states: multipliers * rng.0 + increments,
            doubled_count: i16x16::splat(simd, 2 * count as i16),
        }
    }

    #[inline(always)]
    pub fn next_eight(&mut self) -> u32x8<S> {
        const EIGHT: Jump = Jump::over(8);
        let draws: i16x16<S> = (self.states & 0x7FFF_0000).bitcast();
        let picks = draws
            .pairwise_dot_product(self.doubled_count)
            .cast_unsigned();
        self.states = self.states * EIGHT.multiplier + EIGHT.increment;
        picks
    }
}
