//! Many draws at once.

use fearless_simd::{i16x16, prelude::*, u32x8};

use crate::rng::{Jump, Rng};

/// Makes the compiler read something from memory, in one step for each word. Left alone, it takes them
/// out of a register in two or three.
#[inline(always)]
pub(super) fn in_memory<T>(value: &T) -> &T {
    std::hint::black_box(value)
}

/// The generator's state after each of eight jumps.
#[inline(always)]
pub(super) fn states_after<S: Simd>(simd: S, rng: Rng, jump: impl Fn(usize) -> Jump) -> u32x8<S> {
    let multipliers = u32x8::from_fn(simd, |it| jump(it).multiplier);
    multipliers * rng.0 + u32x8::from_fn(simd, |it| jump(it).increment)
}

/// What [`Rng::pick`] gives when it leaves each state, in the high half of its word.
#[inline(always)]
pub(super) fn picks_of<S: Simd>(states: u32x8<S>, count: usize) -> u32x8<S> {
    let draws: i16x16<S> = (states & 0x7FFF_0000).bitcast();
    let doubled_count = i16x16::splat(states.simd, 2 * count as i16);
    draws.pairwise_dot_product(doubled_count).cast_unsigned()
}

/// Picks in turn, eight at a time.
pub(super) struct Picks<S: Simd> {
    states: u32x8<S>,
    count: usize,
}

impl<S: Simd> Picks<S> {
    #[inline(always)]
    pub fn new(simd: S, rng: Rng, count: usize) -> Self {
        const JUMPS: [Jump; 8] = Jump::table(1);
        Self {
            states: states_after(simd, rng, |draw| JUMPS[draw]),
            count,
        }
    }

    #[inline(always)]
    pub fn next_eight(&mut self) -> u32x8<S> {
        const EIGHT: Jump = Jump::over(8);
        let picks = picks_of(self.states, self.count);
        self.states = self.states * EIGHT.multiplier + EIGHT.increment;
        picks
    }
}
