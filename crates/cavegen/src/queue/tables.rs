//! Shuffles two moves at a time: a table has what each pair of moves does to every place.

use fearless_simd::{i16x16, prelude::*, u8x16, u8x32, u32x8};

use super::picks::{in_memory, picks_of, states_after};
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
        if depth == moved {
            0
        } else {
            depth + (depth < moved) as usize
        }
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
        if place == a || place == b {
            place ^ a ^ b
        } else {
            place
        }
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

/// For eight pairs of [picks](Rng::pick) from some pair on, `weights` times the first and the second.
#[inline(always)]
fn pairs_of_picks<S: Simd, const FROM: u32>(
    simd: S,
    rng: Rng,
    count: usize,
    weights: [i16; 2],
) -> u32x8<S> {
    let jumps: [Jump; 16] = const { Jump::table(2 * FROM + 1) };
    let firsts = picks_of(states_after(simd, rng, |pair| jumps[2 * pair]), count);
    let seconds = picks_of(states_after(simd, rng, |pair| jumps[2 * pair + 1]), count);
    let pairs: i16x16<S> = (firsts >> 16 | seconds & 0xFFFF_0000).bitcast();
    (pairs.pairwise_dot_product(i16x16::from_fn(simd, |it| weights[it % 2]))).cast_unsigned()
}

/// The rows of [`MOVES`] for eight pairs of a back shuffle's moves.
#[inline(always)]
fn moves<S: Simd, const FROM: u32>(simd: S, rng: Rng, len: usize) -> [u32; 8] {
    let last = u32x8::splat(simd, (len as u32 - 1) * (32 * 32 + 32));
    (last - pairs_of_picks::<S, FROM>(simd, rng, len, [32 * 32, 32])).to_array()
}

/// Takes sixteen places through the rows for so many moves, a multiple of four.
#[inline(always)]
fn follow<S: Simd>(mut places: u8x16<S>, table: &Rows, rows: [u32; 8], moves: usize) -> u8x16<S> {
    for (index, two) in in_memory(&rows).as_chunks::<2>().0.iter().enumerate() {
        for &row in two {
            places = u8x16::load_array(places.simd, table.row(row)).swizzle_dyn(places);
        }
        if 4 * index + 4 >= moves {
            break;
        }
    }
    places
}

/// The depths after some back shuffles of a queue of some length, which is a multiple of four.
#[inline(always)]
pub(super) fn back_shuffle<S: Simd>(
    mut depths: u8x32<S>,
    len: usize,
    shuffles: &[Rng],
) -> u8x32<S> {
    let simd = depths.simd;
    if len <= 16 {
        let (before, unused) = depths.split();
        let mut after = before;
        for &rng in shuffles {
            after = follow(after, &MOVES, moves::<S, 0>(simd, rng, len), len);
        }
        return before.simd_eq(unused).select(unused, after).combine(unused);
    }
    for &rng in shuffles {
        let rows = [moves::<S, 0>(simd, rng, len), moves::<S, 8>(simd, rng, len)];
        for (index, two) in in_memory(&rows)
            .as_flattened()
            .as_chunks::<2>()
            .0
            .iter()
            .enumerate()
        {
            if index > 4 && 4 * index >= len {
                break;
            }
            for &row in two {
                depths = u8x32::load_array(simd, MOVES.row(row)).swizzle_dyn(depths);
            }
        }
    }
    depths
}

/// Where a swap shuffle of so many pieces, a multiple of four, leaves those from each place.
#[inline(always)]
pub(super) fn swap_shuffle<S: Simd>(simd: S, len: usize, rng: Rng) -> [u8; MOST_SWAPPED] {
    let evens = u32x8::from_fn(simd, |pair| (pair as u32) << 12);
    let rows = (evens + pairs_of_picks::<S, 0>(simd, rng, len, [256, 16])).to_array();
    follow(u8x16::from_fn(simd, |place| place as u8), &SWAPS, rows, len).to_array()
}
