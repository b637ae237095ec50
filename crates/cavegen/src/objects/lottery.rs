//! Choices by weight, and choices among the best.

use fearless_simd::{i32x16, prelude::*};

use super::lineup::{Lineup, STRIDE};
use crate::rng::Rng;
use crate::vectors::with_baseline;

/// The running sums of some weights, of which only scores gone astray can make one negative.
pub(super) type Sums = Lineup<i32>;

impl Sums {
    #[inline(always)]
    pub fn add_up(&mut self, weights: impl ExactSizeIterator<Item = i32>) {
        let mut sum = 0i32;
        self.refill(weights.map(|weight| {
            sum = sum.wrapping_add(weight);
            sum
        }));
    }

    /// The first index whose sum exceeds the roll. With no weight there is no draw.
    #[inline(always)]
    pub fn draw(&self, rng: &mut Rng) -> Option<usize> {
        self.draw_among(0, self.len(), rng)
    }

    /// Likewise for the sums that start at some place, by their index from there.
    #[inline(always)]
    pub fn draw_among(&self, start: usize, len: usize, rng: &mut Rng) -> Option<usize> {
        let total = Some(self[start + len.checked_sub(1)?]).filter(|&it| it != 0)?;
        let roll = rng.pick_weight(total);
        let mut first = 0;
        while first < len {
            let sums = self.window(start + first);
            let above =
                with_baseline!(simd => i32x16::load_array(simd, sums).simd_gt(roll).to_bitmask());
            if above != 0 {
                return Some(first + above.trailing_zeros() as usize).filter(|&it| it < len);
            }
            first += STRIDE;
        }
        None
    }

    /// Takes out the weight at an index.
    #[inline(always)]
    pub fn strike(&mut self, index: usize) {
        let before = index.checked_sub(1).map_or(0, |it| self[it]);
        let weight = self[index].wrapping_sub(before);
        self.remove_with(index, |sum| sum.wrapping_sub(weight));
    }
}

impl Lineup<i32> {
    /// The index of one of the highest values, chosen evenly. With no value there is no draw.
    #[inline(always)]
    pub fn pick_among_best(&self, rng: &mut Rng) -> Option<usize> {
        let best = self.iter().fold(*self.first()?, |best, &it| best.max(it));
        let ties = |first: usize| {
            let values = self.window(first);
            let bits =
                with_baseline!(simd => i32x16::load_array(simd, values).simd_eq(best).to_bitmask());
            bits as u32 & ((1 << STRIDE.min(self.len() - first)) - 1)
        };
        let firsts = (0..self.len()).step_by(STRIDE);
        let count: u32 = match ties(0) {
            only if self.len() <= STRIDE && only.is_power_of_two() => 1,
            _ => firsts.map(|first| ties(first).count_ones()).sum(),
        };
        let (mut first, mut later) = (0, rng.pick(count as usize));
        loop {
            let mut bits = ties(first);
            while bits != 0 {
                let Some(fewer) = later.checked_sub(1) else {
                    return Some(first + bits.trailing_zeros() as usize);
                };
                (later, bits) = (fewer, bits & (bits - 1));
            }
            first += STRIDE;
        }
    }
}
