//! Choices by weight, and choices among the best.

use crate::rng::Rng;

/// Tickets with weights, numbered in the order added.
#[derive(Debug, Default)]
pub(super) struct Lottery {
    running_sums: Vec<i32>,
}

impl Lottery {
    #[inline]
    pub fn refill(&mut self, weights: impl Iterator<Item = i32>) {
        self.running_sums.clear();
        let mut sum = 0i32;
        self.running_sums.extend(weights.map(|weight| {
            sum = sum.wrapping_add(weight);
            sum
        }));
    }

    /// The first ticket whose running sum exceeds the roll. With no weight there is no draw.
    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> Option<usize> {
        let total = self.running_sums.last().filter(|&&total| total != 0)?;
        let roll = rng.pick_weight(*total);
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
}

/// The index of one of the highest values, chosen evenly. With no value there is no draw.
#[inline]
pub(super) fn pick_among_best(
    values: impl Iterator<Item = i32> + Clone,
    rng: &mut Rng,
) -> Option<usize> {
    let best = values.clone().max()?;
    let mut ties = values.enumerate().filter(|&(_, value)| value == best);
    let chosen = rng.pick(ties.clone().count());
    ties.nth(chosen).map(|(index, _)| index)
}
