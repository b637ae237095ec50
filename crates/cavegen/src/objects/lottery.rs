//! Choices by weight, and choices among the best.

use std::hint::select_unpredictable;

use crate::rng::Rng;

/// Choices with weights, numbered in the order added.
#[derive(Debug, Default)]
pub(super) struct Lottery {
    running_sums: Vec<i32>,
    /// Whether no weight is negative, as only scores gone astray can make one.
    is_rising: bool,
}

impl Lottery {
    #[inline]
    pub fn refill(&mut self, weights: impl Iterator<Item = i32>) {
        self.running_sums.clear();
        let (mut sum, mut signs) = (0i32, 0);
        weights.for_each(|weight| {
            sum = sum.wrapping_add(weight);
            signs |= weight | sum;
            self.running_sums.push(sum);
        });
        self.is_rising = signs >= 0;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.running_sums.len()
    }

    /// The first choice whose running sum exceeds the roll. With no weight there is no draw.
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
}

/// The index of one of the highest values, chosen evenly. With no value there is no draw.
#[inline]
pub(super) fn pick_among_best(
    values: impl Iterator<Item = i32> + Clone,
    rng: &mut Rng,
) -> Option<usize> {
    let (mut best, mut first, mut ties) = (i32::MIN, 0, 0);
    for (index, value) in values.clone().enumerate() {
        let is_better = value > best;
        first = select_unpredictable(is_better, index, first);
        ties = select_unpredictable(is_better, 1, ties + usize::from(value == best));
        best = best.max(value);
    }
    match (ties > 0).then(|| rng.pick(ties))? {
        0 => Some(first),
        later => {
            let tied = values.enumerate().filter(|&(_, value)| value == best);
            tied.map(|(index, _)| index).nth(later)
        }
    }
}
