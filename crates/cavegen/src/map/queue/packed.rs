//! A queue as vectors of bytes.
//!
//! Each lane holds its piece's *depth*, the number of pieces behind it. Sending a piece to the back is
//! then the same four steps in every lane, whichever piece it is, and nothing branches.
//!
//! Everything here must be inlined into the builder's rounds, which pick the instruction set.

use std::hint::select_unpredictable;

use fearless_simd::{i8x32, i16x16, prelude::*, u8x32, u32x8};

use super::{Found, Groups, Search};
use crate::rng::{Jump, Rng};

pub(super) const WIDTH: usize = 32;

/// `N` vectors of depths. Unused lanes are so far ahead that no move affects them.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(super) struct Packed<const N: usize> {
    depths: [[i8; WIDTH]; N],
    len: usize,
}

impl<const N: usize> Packed<N> {
    pub fn new(lanes: &[usize]) -> Self {
        let mut depths = [[i8::MAX; WIDTH]; N];
        for (depth, &lane) in (0..).zip(lanes.iter().rev()) {
            depths.as_flattened_mut()[lane] = depth;
        }
        Self {
            depths,
            len: lanes.len(),
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> [i8x32<S>; N] {
        let mut vectors = [i8x32::splat(simd, 0); N];
        for (vector, depths) in vectors.iter_mut().zip(self.depths) {
            *vector = i8x32::load_array(simd, depths);
        }
        vectors
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, vectors: [i8x32<S>; N]) {
        for (depths, vector) in self.depths.iter_mut().zip(vectors) {
            *depths = vector.to_array();
        }
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> i8 {
        self.depths.as_flattened()[lane % (N * WIDTH)]
    }

    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, simd: S, shuffles: &[Rng]) -> &mut Self {
        let mut depths = self.load(simd);
        for &rng in shuffles {
            let mut picks = Picks::new(simd, rng, self.len);
            let mut left = self.len;
            while left > 0 {
                // The depth of the piece picked, in all four bytes of a word, because a word is the
                // cheapest thing to copy into every lane.
                let moved = u32x8::splat(simd, ((self.len as u32) << 16) - 1) - picks.next_eight();
                let third_bytes = u8x32::from_fn(simd, |byte| (byte % 16 / 4 * 4 + 2) as u8);
                let moved = moved.swizzle_dyn_within_blocks(third_bytes).to_array();
                let moved = in_memory(&moved);
                for moved in &moved[..4] {
                    send_to_back(&mut depths, u32x8::splat(simd, *moved).bitcast());
                }
                if left == 4 {
                    break;
                }
                for moved in &moved[4..] {
                    send_to_back(&mut depths, u32x8::splat(simd, *moved).bitcast());
                }
                left -= 8;
            }
        }
        self.store(depths);
        self
    }

    #[inline(always)]
    pub fn depth<S: Simd>(&self, _: S, lane: usize) -> usize {
        self.get(lane) as usize
    }

    #[inline(always)]
    pub fn find<S: Simd>(&self, simd: S, search: &Search) -> Option<Found> {
        let depths = self.load(simd);
        let (flags, draws) = (&search.flags.0[..N], &search.draws.0[..N]);
        let mut foremost = i8x32::splat(simd, -1);
        for (depths, &flags) in depths.into_iter().zip(flags) {
            let passes = (u8x32::load_array(simd, flags) & search.forbidden).simd_eq(0)
                & depths.simd_lt(search.behind as i8);
            foremost = foremost.max(depths | !passes.to_vector());
        }
        let depth = foremost.reduce_max();
        if depth < 0 {
            return None;
        }
        let (mut lanes, mut draws_ahead) = (0u128, 0);
        for (block, (depths, &draws)) in depths.into_iter().zip(draws).enumerate() {
            lanes |= u128::from(depths.simd_eq(depth).to_bitmask()) << (block * WIDTH);
            let spent =
                u8x32::load_array(simd, draws) & depths.simd_gt(depth).to_vector().cast_unsigned();
            draws_ahead += usize::from(spent.pairwise_widening_add().reduce_sum());
        }
        Some(Found {
            lane: lanes.trailing_zeros() as usize,
            depth: depth as usize,
            draws_ahead,
        })
    }

    /// Follows only the rivals through the swaps.
    #[inline(always)]
    pub fn first_after_swaps<S: Simd>(
        &self,
        simd: S,
        rivals: &[usize],
        copied: usize,
        rng: Rng,
    ) -> usize {
        let mut best = (u32::MAX, 0);
        for pair in rivals.chunks(2) {
            let lanes = [pair[0], pair[pair.len() - 1]];
            let mut places = [
                self.ahead_among(simd, lanes[0], copied),
                self.ahead_among(simd, lanes[1], copied),
            ];
            let mut picks = Picks::new(simd, rng, copied);
            let mut position = 0;
            while position < copied as u32 {
                let others = (picks.next_eight() >> 16).to_array();
                for four in in_memory(&others).as_chunks::<4>().0 {
                    for &other in four {
                        for place in &mut places {
                            let swapped = select_unpredictable(*place == position, other, *place);
                            *place = select_unpredictable(*place == other, position, swapped);
                        }
                        position += 1;
                    }
                    if position == copied as u32 {
                        break;
                    }
                }
            }
            for rival in [(places[0], lanes[0]), (places[1], lanes[1])] {
                best = select_unpredictable(rival.0 < best.0, rival, best);
            }
        }
        best.1
    }

    /// How many of the first `lanes` lanes are ahead of one of them.
    #[inline(always)]
    fn ahead_among<S: Simd>(&self, simd: S, lane: usize, lanes: usize) -> u32 {
        let mut ahead = 0;
        for (block, depths) in self.load(simd).into_iter().enumerate() {
            let counted =
                lane_numbers(simd, block).simd_lt(lanes as i8) & depths.simd_gt(self.get(lane));
            ahead += counted.to_bitmask().count_ones();
        }
        ahead
    }

    /// A piece's new depth is the size of the groups behind its own, plus those behind it in its group.
    /// In the largest group those are all that are behind it, less the ones of other groups, so only
    /// the lanes of the smaller groups need comparing with.
    #[inline(always)]
    pub fn regroup<S: Simd>(&mut self, simd: S, groups: &Groups, order: &[u8]) {
        let units = self.depths.as_flattened().as_chunks::<4>().0;
        let mut vectors = self.load(simd);
        for (vector, &keys) in vectors.iter_mut().zip(&groups.keys.0[..N]) {
            let (depths, keys) = (*vector, u8x32::load_array(simd, keys));
            let is_in_largest = keys.simd_eq(groups.largest).to_vector();
            let mut behind = depths & is_in_largest;
            for &(unit, key) in &groups.smaller {
                let [a, b, c, d] = units[usize::from(unit) % units.len()];
                let is_behind = |other: i8| depths.simd_gt(other).to_vector();
                let negated = is_behind(a) + is_behind(b) + is_behind(c) + is_behind(d);
                behind += (negated & is_in_largest) - (negated & keys.simd_eq(key).to_vector());
            }
            let mut groups_behind = 0;
            for &key in order.iter().rev() {
                behind += keys.simd_eq(key).to_vector() & groups_behind as i8;
                groups_behind += groups.sizes[usize::from(key)];
            }
            behind += keys.simd_eq(0).to_vector() & groups_behind as i8;
            *vector = depths.simd_eq(i8::MAX).select(depths, behind);
        }
        self.store(vectors);
    }

    #[inline(always)]
    pub fn demote_four<S: Simd>(&mut self, simd: S, lanes: &[usize], mut rng: Rng) {
        let mut foremost = [-1; 4];
        for &lane in lanes {
            let mut depth = self.get(lane);
            for held in &mut foremost {
                (*held, depth) = (depth.max(*held), depth.min(*held));
            }
        }
        let mut depths = self.load(simd);
        // Each of the four that goes to the back pushes the rest of them one forward.
        for (pushes, depth) in (0..).zip(foremost) {
            send_to_back(&mut depths, i8x32::splat(simd, depth + pushes));
        }
        for _ in 0..4 {
            send_to_back(&mut depths, i8x32::splat(simd, 3 - rng.pick(4) as i8));
        }
        self.store(depths);
    }
}

/// The piece at depth `moved` goes to depth 0, and those that were behind it move up one.
#[inline(always)]
fn send_to_back<S: Simd, const N: usize>(depths: &mut [i8x32<S>; N], moved: i8x32<S>) {
    for depths in depths {
        // A comparison gives -1 for true.
        *depths =
            (*depths - moved.simd_gt(*depths).to_vector()) & !depths.simd_eq(moved).to_vector();
    }
}

#[inline(always)]
fn lane_numbers<S: Simd>(simd: S, block: usize) -> i8x32<S> {
    i8x32::from_fn(simd, |lane| (block * WIDTH + lane) as i8)
}

/// Makes the compiler read words from memory, in one step each. Left alone, it takes them out of
/// the register in two or three.
#[inline(always)]
fn in_memory(words: &[u32; 8]) -> &[u32; 8] {
    std::hint::black_box(words)
}

/// [`Rng::pick`] eight at a time, each in the high half of its word.
struct Picks<S: Simd> {
    states: u32x8<S>,
    doubled_count: i16x16<S>,
}

impl<S: Simd> Picks<S> {
    #[inline(always)]
    fn new(simd: S, rng: Rng, count: usize) -> Self {
        const JUMPS: [Jump; 8] = Jump::table(1);
        let multipliers = u32x8::from_fn(simd, |draw| JUMPS[draw].multiplier);
        let increments = u32x8::from_fn(simd, |draw| JUMPS[draw].increment);
        Self {
            states: multipliers * rng.0 + increments,
            doubled_count: i16x16::splat(simd, 2 * count as i16),
        }
    }

    #[inline(always)]
    fn next_eight(&mut self) -> u32x8<S> {
        const EIGHT: Jump = Jump::over(8);
        let draws: i16x16<S> = (self.states & 0x7FFF_0000).bitcast();
        let picks = draws
            .pairwise_dot_product(self.doubled_count)
            .cast_unsigned();
        self.states = self.states * EIGHT.multiplier + EIGHT.increment;
        picks
    }
}
