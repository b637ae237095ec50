//! Choices by weight, and choices among the best.

use crate::index_list::IndexList;
use crate::rng::Rng;

/// Tickets with weights, numbered in the order added.
#[derive(Debug, Default)]
pub(super) struct Lottery {
    running_sums: Vec<i32>,
    /// Whether no weight is negative, as only scores gone astray can make one.
    is_rising: bool,
    ties: IndexList,
}

impl Lottery {
    #[inline]
    pub fn refill(&mut self, weights: impl Iterator<Item = i32>) {
        self.running_sums.clear();
        let (mut sum, mut signs) = (0i32, 0);
        self.running_sums.extend(weights.map(|weight| {
            sum = sum.wrapping_add(weight);
            signs |= weight | sum;
            sum
        }));
        self.is_rising = signs >= 0;
    }

    /// The first ticket whose running sum exceeds the roll. With no weight there is no draw.
    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> Option<usize> {
        let total = self.running_sums.last().filter(|&&total| total != 0)?;
        let roll = rng.pick_weight(*total);
        if self.is_rising {
            // Counting has no branch to guess wrong, and the compiler does it in vectors.
            return Some(
                self.running_sums
                    .iter()
                    .map(|&sum| u32::from(sum <= roll))
                    .sum::<u32>() as usize,
            );
        }
        self.running_sums.iter().position(|&sum| sum > roll)
    }

    /// Takes away a ticket's weight.
    #[inline]
    pub fn withdraw(&mut self, ticket: usize) {
        let before = ticket
            .checked_sub(1)
            .map_or(0, |previous| self.running_sums[previous]);
        let weight = self.running_sums[ticket].wrapping_sub(before);
        for sum in &mut self.running_sums[ticket..] {
            *sum = sum.wrapping_sub(weight);
        }
    }

    /// The index of one of the highest values, chosen evenly. With no value there is no draw.
    #[inline]
    pub fn pick_among_best(
        &mut self,
        values: impl Iterator<Item = i32>,
        rng: &mut Rng,
    ) -> Option<usize> {
        self.running_sums.clear();
        self.running_sums.extend(values);
        let best = self.running_sums.iter().copied().max()?;
        self.ties.clear();
        for (index, &value) in (0..).zip(&self.running_sums) {
            self.ties.push_if(index, value == best);
        }
        Some(self.ties[rng.pick(self.ties.len())] as usize)
    }
}
