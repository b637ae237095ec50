//! How a measure's values are spread.

use std::collections::BTreeMap;

use levelwright_cavegen::Seed;
use serde::{Deserialize, Serialize};

/// Values are counted by their whole part, cut to this many figures, which bounds the memory.
const FIGURES: u32 = 4;
const MOST_BARS: i64 = 24;

/// A measure's value on one seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Reading {
    /// The seed.
    #[cfg_attr(feature = "ts", ts(type = "string"))]
    pub seed: Seed,
    /// The value.
    pub value: f64,
}

/// Counts of a measure's values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Histogram {
    counts: BTreeMap<i32, u64>,
    /// In hundredths, as a sum of floats would depend on the order of its terms.
    sum: i64,
    extremes: Option<[Reading; 2]>,
}

/// A [`Histogram`], made ready to show.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Spread {
    /// How many seeds had a value.
    pub count: u64,
    /// The mean.
    pub mean: f64,
    /// The middle value, less its fraction and any figures after the fourth.
    pub median: i64,
    /// The first seed with the lowest value.
    pub lowest: Reading,
    /// The first seed with the highest value.
    pub highest: Reading,
    /// Bars of one round width, from the lowest value to the highest.
    pub bars: Vec<Bar>,
}

/// How many seeds had a value in some range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Bar {
    /// The least value that counts.
    pub from: i64,
    /// The least value that belongs to the next bar.
    pub below: i64,
    /// How many seeds.
    pub count: u64,
}

/// The gap between the values that are told apart, at this size.
fn resolution(value: i64) -> i64 {
    let figures = value
        .unsigned_abs()
        .checked_ilog10()
        .map_or(1, |power| power + 1);
    10_i64.pow(figures.saturating_sub(FIGURES))
}

impl Histogram {
    pub(super) fn add(&mut self, reading: Reading) {
        let whole = reading.value.floor() as i32;
        // Cutting downwards keeps a negative value in the bar that it belongs to.
        let kept = whole.saturating_sub(whole.rem_euclid(resolution(whole.into()) as i32));
        *self.counts.entry(kept).or_default() += 1;
        self.sum = self
            .sum
            .saturating_add((reading.value * 100.0).round() as i64);
        self.widen([reading; 2]);
    }

    pub(super) fn absorb(&mut self, later: Self) {
        for (value, count) in later.counts {
            let total = self.counts.entry(value).or_default();
            *total = total.saturating_add(count);
        }
        self.sum = self.sum.saturating_add(later.sum);
        if let Some(extremes) = later.extremes {
            self.widen(extremes);
        }
    }

    fn widen(&mut self, [low, high]: [Reading; 2]) {
        let [lowest, highest] = self.extremes.get_or_insert([low, high]);
        if low.value < lowest.value {
            *lowest = low;
        }
        if high.value > highest.value {
            *highest = high;
        }
    }

    /// Its summary and bars, unless no seed had a value.
    pub fn spread(&self) -> Option<Spread> {
        let [lowest, highest] = self.extremes?;
        let count = self.counts.values().copied().fold(0, u64::saturating_add);
        let mut seen = 0_u64;
        let (&median, _) = self.counts.iter().find(|&(_, &here)| {
            seen = seen.saturating_add(here);
            seen >= count.div_ceil(2)
        })?;
        Some(Spread {
            count,
            mean: self.sum as f64 / 100.0 / count as f64,
            median: median.into(),
            lowest,
            highest,
            bars: self.bars()?,
        })
    }

    fn bars(&self) -> Option<Vec<Bar>> {
        let low = i64::from(*self.counts.first_key_value()?.0);
        let high = i64::from(*self.counts.last_key_value()?.0);
        let finest = resolution(low).max(resolution(high));
        let mut widths =
            (0..10).flat_map(|power| [1, 2, 5].map(|step| step * finest * 10_i64.pow(power)));
        let width =
            widths.find(|&width| high.div_euclid(width) - low.div_euclid(width) < MOST_BARS)?;
        let first = low.div_euclid(width);
        let mut bars: Vec<Bar> = (first..=high.div_euclid(width))
            .map(|index| Bar {
                from: index * width,
                below: (index + 1) * width,
                count: 0,
            })
            .collect();
        for (&value, &count) in &self.counts {
            let bar = &mut bars[(i64::from(value).div_euclid(width) - first) as usize];
            bar.count = bar.count.saturating_add(count);
        }
        Some(bars)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn histogram(first_seed: u32, values: &[f64]) -> Histogram {
        let mut histogram = Histogram::default();
        for (seed, &value) in (first_seed..).map(Seed::new).zip(values) {
            histogram.add(Reading { seed, value });
        }
        histogram
    }

    #[test]
    fn small_counts_get_a_bar_each_and_ties_go_to_the_first_seed() {
        let spread = histogram(0, &[3.0, 1.0, 1.0, 3.0, 3.0]).spread().unwrap();
        let bars: Vec<_> = spread
            .bars
            .iter()
            .map(|bar| (bar.from, bar.count))
            .collect();
        assert_eq!(bars, [(1, 2), (2, 0), (3, 3)]);
        assert_eq!((spread.mean, spread.median), (2.2, 3));
        assert_eq!(
            [spread.lowest.seed, spread.highest.seed],
            [1, 0].map(Seed::new)
        );
    }

    #[test]
    fn wide_values_get_round_bars() {
        let bars = histogram(0, &[120.5, 999.9, 1000.0, 21_234.0])
            .spread()
            .unwrap()
            .bars;
        assert_eq!(
            bars[0],
            Bar {
                from: 0,
                below: 1000,
                count: 2
            }
        );
        assert_eq!((bars[1].count, bars[21].count, bars.len()), (1, 1, 22));
    }

    #[test]
    fn a_value_at_the_edge_of_a_bar_is_counted_in_the_bar_that_holds_it() {
        let values = [-20_001.0, -20_000.0, -0.5, 0.0, 19_999.9, 20_000.0];
        for bar in histogram(0, &values).spread().unwrap().bars {
            let is_within = |value: &&f64| (bar.from as f64..bar.below as f64).contains(value);
            assert_eq!(bar.count, values.iter().filter(is_within).count() as u64);
        }
    }

    #[test]
    fn it_makes_no_difference_where_the_values_are_cut() {
        let values = [0.1, 7.7, 0.1, 1e5, 0.3, 1e5];
        for cut in 0..values.len() {
            let mut joined = histogram(0, &values[..cut]);
            joined.absorb(histogram(cut as u32, &values[cut..]));
            assert_eq!(joined, histogram(0, &values));
        }
    }
}
