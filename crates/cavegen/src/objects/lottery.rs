//! Choices by weight, and choices among the best.

use std::hint::select_unpredictable;

use crate::rng::Rng;

/// The first index whose running sum exceeds the roll. With no weight there is no draw.
///
/// Only scores gone astray can make a weight negative.
#[inline]
pub(super) fn pick_by_weight(weights: &[i32], rng: &mut Rng) -> Option<usize> {
    let total = weights.iter().fold(0, |sum: i32, &it| sum.wrapping_add(it));
    let roll = (total != 0).then(|| rng.pick_weight(total))?;
    // Counting has no branch to guess wrong.
    let (mut sum, mut peak, mut passed) = (0i32, i32::MIN, 0);
    for &weight in weights {
        sum = sum.wrapping_add(weight);
        peak = peak.max(sum);
        passed += usize::from(peak <= roll);
    }
    (passed < weights.len()).then_some(passed)
}

/// The index of one of the highest values, chosen evenly. With no value there is no draw.
#[inline]
pub(super) fn pick_among_best(values: &[i32], rng: &mut Rng) -> Option<usize> {
    let (mut best, mut first, mut ties) = (i32::MIN, 0, 0);
    for (index, &value) in values.iter().enumerate() {
        let is_better = value > best;
        first = select_unpredictable(is_better, index, first);
        ties = select_unpredictable(is_better, 1, ties + usize::from(value == best));
        best = best.max(value);
    }
    let mut later = (ties > 0).then(|| rng.pick(ties))? as isize;
    if ties > 1 {
        for &value in &values[first + 1..] {
            first += usize::from(later > 0);
            later -= isize::from(value == best);
        }
    }
    Some(first)
}
