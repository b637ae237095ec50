//! Shuffles two moves at a time: a table has what each pair of moves does to every place.

use fearless_simd::{i16x32, prelude::*, u8x16, u8x32, u32x16};

use super::picks::in_memory;
use crate::rng::{Jump, Rng};

/// The longest queue whose back shuffle is looked up, and the longest whose swap shuffle is.
const MOST_MOVED: usize = 32;
pub(super) const MOST_SWAPPED: usize = 16;

/// It has a row at every offset that a `u16` can hold, so that none needs checking.
#[repr(align(64))]
struct Rows([u8; (1 << 16) + 32]);

/// For the depths of two pieces that are sent to the back in turn, the depth that each other becomes.
static MOVES: Rows = {
    const fn after(depth: usize, moved: usize) -> usize {
        if depth == moved { 0 } else { depth + (depth < moved) as usize }
    }
    let (mut rows, mut at) = ([0; _], 0);
    while at < MOST_MOVED.pow(3) {
        let (first, second) = (at / MOST_MOVED.pow(2), at / MOST_MOVED % MOST_MOVED);
        rows[at] = after(after(at % MOST_MOVED, first), second) as u8;
        at += 1;
    }
    Rows(rows)
};

/// For an even place and the two that it and the next are swapped with, where each place ends up.
static SWAPS: Rows = {
    const fn after(place: usize, a: usize, b: usize) -> usize {
        if place == a || place == b { place ^ a ^ b } else { place }
    }
    let (mut rows, mut at) = ([0; _], 0);
    while at < MOST_SWAPPED.pow(4) / 2 {
        let (even, first, second) = (2 * (at >> 12), at >> 8 & 15, at >> 4 & 15);
        rows[at] = after(after(at & 15, even, first), even + 1, second) as u8;
        at += 1;
    }
    Rows(rows)
};

impl Rows {
    #[inline(always)]
    fn row<const N: usize>(&self, offset: u32) -> [u8; N] {
        let row = self.0[usize::from(offset as u16)..].first_chunk();
        *row.expect("spare bytes")
    }
}

/// The first and the second of each of sixteen pairs of [picks](Rng::pick).
#[inline(always)]
fn pairs_of_picks<S: Simd>(simd: S, rng: Rng, count: usize) -> [u32x16<S>; 2] {
    const JUMPS: [Jump; 32] = Jump::table(1);
    let doubled_count = i16x32::splat(simd, 2 * count as i16);
    let mut picks = [u32x16::splat(simd, 0); 2];
    for (second, picks) in picks.iter_mut().enumerate() {
        let multipliers = u32x16::from_fn(simd, |pair| JUMPS[2 * pair + second].multiplier);
        let increments = u32x16::from_fn(simd, |pair| JUMPS[2 * pair + second].increment);
        let draws: i16x32<S> = ((multipliers * rng.0 + increments) & 0x7FFF_0000).bitcast();
        *picks = draws.pairwise_dot_product(doubled_count).cast_unsigned() >> 16;
    }
    picks
}

/// The depths after a back shuffle of a queue of some length, which is a multiple of four.
#[inline(always)]
pub(super) fn back_shuffle<S: Simd>(mut depths: u8x32<S>, len: usize, rng: Rng) -> u8x32<S> {
    let simd = depths.simd;
    let [first, second] = pairs_of_picks(simd, rng, len);
    let last = (len as u32).wrapping_sub(1).wrapping_mul(32 * 33);
    let offsets = (u32x16::splat(simd, last) - (first << 10) - (second << 5)).to_array();
    for (index, two) in in_memory(&offsets).as_chunks::<2>().0.iter().enumerate() {
        if 4 * index >= len {
            break;
        }
        for &offset in two {
            depths = u8x32::load_array(simd, MOVES.row(offset)).swizzle_dyn(depths);
        }
    }
    depths
}

/// Where a swap shuffle of so many pieces, a multiple of four, leaves those from each place.
#[inline(always)]
pub(super) fn swap_shuffle<S: Simd>(simd: S, len: usize, rng: Rng) -> [u8; MOST_SWAPPED] {
    let [first, second] = pairs_of_picks(simd, rng, len);
    let evens = u32x16::from_fn(simd, |pair| (pair as u32) << 12);
    let offsets = (evens + (first << 8) + (second << 4)).split().0.to_array();
    let mut places = u8x16::from_fn(simd, |place| place as u8);
    for (index, two) in in_memory(&offsets).as_chunks::<2>().0.iter().enumerate() {
        if 4 * index >= len {
            break;
        }
        for &offset in two {
            places = u8x16::load_array(simd, SWAPS.row(offset)).swizzle_dyn(places);
        }
    }
    places.to_array()
}
