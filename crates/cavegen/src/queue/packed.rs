//! A queue as vectors of bytes.
//!
//! Each lane holds its piece's *depth*, the number of pieces behind it. Sending a piece to the back is
//! then the same four steps in every lane, whichever piece it is, and nothing branches.

use std::hint::select_unpredictable;

use fearless_simd::{i8x32, mask8x32, prelude::*, u8x32, u32x8};

use super::picks::{Picks, in_memory};
use super::tables::{self, MOST_SWAPPED};
use super::{Found, Groups, Lanes, Ranking, Search};
use crate::rng::Rng;
use crate::vectors::can_swizzle;

pub(super) const WIDTH: usize = 32;
pub(super) const MOST_VECTORS: usize = 4;

/// `N` vectors of depths. Unused lanes are so far ahead that no move affects them.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Packed<const N: usize> {
    depths: [[i8; WIDTH]; N],
    len: usize,
}

impl<const N: usize> Packed<N> {
    pub fn new(lanes: &[usize]) -> Self {
        let mut depths = [[(N * WIDTH - 1) as i8; WIDTH]; N];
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
        if shuffles.is_empty() || self.len == 0 {
            return self;
        }
        let mut depths = self.load(simd);
        if N == 1 && can_swizzle(simd) {
            depths[0] =
                tables::back_shuffle(depths[0].cast_unsigned(), self.len, shuffles).cast_signed();
            self.store(depths);
            return self;
        }
        let third_bytes = u8x32::from_fn(simd, |byte| (byte % 16 / 4 * 4 + 2) as u8);
        let last = u32x8::splat(simd, ((self.len as u32) << 16).wrapping_sub(1));
        for &rng in shuffles {
            let (mut picks, mut left) = (Picks::new(simd, rng, self.len), self.len);
            while left > 0 {
                // The depth of each piece picked, in all four bytes of a word, because a word in
                // memory is the cheapest thing to copy into every lane.
                let moves = (last - picks.next_eight()).swizzle_dyn_within_blocks(third_bytes);
                let moves = moves.to_array();
                for four in in_memory(&moves).as_chunks::<4>().0 {
                    if left > 0 {
                        left -= 4;
                        for &moved in four {
                            send_to_back(&mut depths, u32x8::splat(simd, moved).bitcast());
                        }
                    }
                }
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
    pub fn find<S: Simd>(&self, simd: S, search: Search) -> Option<Found> {
        let depths = self.load(simd);
        let flags = search.flags.vectors;
        let mut foremost = i8x32::splat(simd, -1);
        for (depths, flags) in depths.into_iter().zip(flags) {
            let passes = (u8x32::load_array(simd, flags) & search.forbidden).simd_eq(0)
                & depths.simd_lt(search.behind as i8);
            foremost = foremost.max(depths | !passes.to_vector());
        }
        // The minimum changes nothing, but keeps the compiler from finding the maximum twice.
        let depth = foremost.reduce_max().min(search.behind as i8);
        (depth >= 0).then(
            #[inline(always)]
            || self.at_depth(simd, depth, search.draws),
        )
    }

    #[inline(always)]
    pub fn foremost_of<S: Simd>(&self, simd: S, lanes: u32, draws: &Lanes) -> Found {
        let is_among = mask8x32::from_bitmask(simd, lanes.into());
        let depths = self.load(simd)[0] & is_among.to_vector();
        self.at_depth(simd, depths.reduce_max(), draws)
    }

    #[inline(always)]
    fn at_depth<S: Simd>(&self, simd: S, depth: i8, draws: &Lanes) -> Found {
        if let (1, Some([ones, twos, fours])) = (N, draws.planes) {
            // Counting bits is quicker than summing a vector.
            let depths = self.load(simd)[0];
            let ahead = depths.simd_gt(depth).to_bitmask() as u32;
            let count = |lanes: u32| (lanes & ahead).count_ones();
            return Found {
                lane: depths.simd_eq(depth).to_bitmask().trailing_zeros() as u16,
                depth: depth as u16,
                draws_ahead: count(ones) + 2 * count(twos) + 4 * count(fours),
            };
        }
        let (mut lane, mut draws_ahead) = (0, 0);
        for (block, (depths, draws)) in self.load(simd).into_iter().zip(draws.vectors).enumerate() {
            let here = depths.simd_eq(depth).to_bitmask() as u32;
            let own = block * WIDTH + here.trailing_zeros() as usize;
            lane = select_unpredictable(block == 0 || here != 0, own, lane);
            let spent =
                u8x32::load_array(simd, draws) & depths.simd_gt(depth).to_vector().cast_unsigned();
            draws_ahead += u32::from(spent.pairwise_widening_add().reduce_sum());
        }
        Found {
            lane: lane as u16,
            depth: depth as u16,
            draws_ahead,
        }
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
        if copied <= MOST_SWAPPED && can_swizzle(simd) {
            let places = tables::swap_shuffle(simd, copied, rng);
            let mut best = u32::MAX;
            for &lane in rivals {
                let place = places[self.ahead_among(simd, lane, copied) as usize % MOST_SWAPPED];
                best = best.min(u32::from(place) << 8 | lane as u32);
            }
            return best as usize % 256;
        }
        let mut others = [[[0; 8]; 4]; N];
        let mut picks = Picks::new(simd, rng, copied);
        for others in others
            .as_flattened_mut()
            .iter_mut()
            .take(copied.div_ceil(8))
        {
            *others = (picks.next_eight() >> 16).to_array();
        }
        let fours = in_memory(&others)
            .as_flattened()
            .as_flattened()
            .as_chunks::<4>()
            .0;
        let mut best = (u32::MAX, 0);
        for pair in rivals.chunks(2) {
            let lanes = [pair[0], pair[pair.len() - 1]];
            let mut places = [
                self.ahead_among(simd, lanes[0], copied),
                self.ahead_among(simd, lanes[1], copied),
            ];
            let mut position = 0;
            for four in fours.iter().take(copied / 4) {
                for &other in four {
                    for place in &mut places {
                        let swapped = select_unpredictable(*place == position, other, *place);
                        *place = select_unpredictable(*place == other, position, swapped);
                    }
                    position += 1;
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
    pub fn regroup<S: Simd>(&mut self, simd: S, groups: &Groups, ranking: Ranking) {
        let worked_out;
        let offsets = match groups.look_up(ranking) {
            Some(offsets) => offsets,
            None => {
                worked_out = groups.offsets_of(&groups.order(ranking));
                &worked_out
            }
        };
        let mut vectors = self.load(simd);
        for (block, vector) in vectors.iter_mut().enumerate() {
            let load = |lanes: &Lanes| u8x32::load_array(simd, lanes.vectors[block]).cast_signed();
            let (depths, in_largest) = (*vector, load(&groups.largest));
            let mut behind = depths & in_largest;
            for (unit, in_group) in &groups.smaller {
                let mut negated = i8x32::splat(simd, 0);
                for turn in 0..4 {
                    negated += depths.simd_gt(self.get(4 * unit + turn)).to_vector();
                }
                behind += (negated & in_largest) - (negated & load(in_group));
            }
            behind += u8x32::load_array(simd, offsets[block]).cast_signed();
            *vector = depths.simd_lt(self.len as i8).select(behind, depths);
        }
        self.store(vectors);
    }

    /// The four pass every piece that was behind them, and where they end up among themselves is
    /// looked up.
    #[inline(always)]
    pub fn demote_four<S: Simd>(&mut self, simd: S, lanes: &[usize], mut rng: Rng) {
        let moved = match *lanes {
            [a, b, c, d] => [self.get(a), self.get(b), self.get(c), self.get(d)],
            _ => self.four_foremost(lanes),
        };
        let mut picks = 0;
        for _ in 0..4 {
            picks = 4 * picks + rng.pick(4);
        }
        let endings: i8x32<S> = u32x8::splat(simd, SHUFFLES_OF_FOUR[picks % 256]).bitcast();
        let mut vectors = self.load(simd);
        for depths in &mut vectors {
            let (mut passed_by, mut is_moved) = (i8x32::splat(simd, 0), i8x32::splat(simd, 0));
            for moved in moved {
                passed_by -= depths.simd_lt(moved).to_vector();
                is_moved |= depths.simd_eq(moved).to_vector();
            }
            let ending = endings.swizzle_dyn_within_blocks(passed_by.cast_unsigned());
            *depths = (ending & is_moved) | ((*depths + passed_by) & !is_moved);
        }
        self.store(vectors);
    }

    #[inline(never)]
    fn four_foremost(&self, lanes: &[usize]) -> [i8; 4] {
        let mut foremost = [-1; 4];
        for &lane in lanes {
            let mut depth = self.get(lane);
            for held in &mut foremost {
                (*held, depth) = (depth.max(*held), depth.min(*held));
            }
        }
        foremost
    }
}

/// For the four picks of a back shuffle of four pieces, the depth that each ends at, front first.
static SHUFFLES_OF_FOUR: [u32; 256] = {
    let (mut table, mut picks) = ([0; 256], 0);
    while picks < 256 {
        let (mut depths, mut step) = ([3, 2, 1, 0], 0);
        while step < 16 {
            let moved = 3 - (picks >> (6 - step / 4 * 2)) as u8 % 4;
            let depth = &mut depths[step % 4];
            *depth = if *depth == moved {
                0
            } else {
                *depth + (*depth < moved) as u8
            };
            step += 1;
        }
        table[picks] = u32::from_ne_bytes(depths);
        picks += 1;
    }
    table
};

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
