//! How often something happens, and how sure a sample can be of it.

use std::fmt;

use serde::Serialize;

use crate::sweep::{Seeds, Shard};

/// The normal distribution holds 95% of its weight within this many standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;

/// What the seeds that were tried can say of all seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// They were all of them.
    All,
    /// They were a fair sample.
    Sample,
    /// Nothing sure: neighbours have draws in common, and a list may have been picked for anything.
    Chosen,
}

impl Coverage {
    /// That of one shard of some seeds. `None` stands for a list.
    pub fn of(seeds: Option<&Seeds>, shard: Shard) -> Self {
        match seeds {
            Some(seeds) if seeds.is_exhaustive() && shard == Shard::WHOLE => Self::All,
            Some(Seeds::Sample(_)) => Self::Sample,
            _ => Self::Chosen,
        }
    }
}

/// A count out of a total. It displays as a percentage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Odds {
    /// How many seeds were tried.
    pub tested: u64,
    /// How many of them matched.
    pub matched: u64,
    /// The one over the other, or 0 if none was tried.
    pub rate: f64,
    /// Whether every seed was tried, so that the rate is no estimate.
    pub exact: bool,
    /// Wilson's 95% interval for the rate over all seeds, if a fair sample leaves that in doubt.
    pub interval: Option<[f64; 2]>,
}

impl Odds {
    /// The odds from a fair sample, or from all seeds if `exact`.
    pub fn new(matched: u64, tested: u64, exact: bool) -> Self {
        let rate = matched.min(tested) as f64 / tested.max(1) as f64;
        let interval = (!exact).then(|| wilson(rate, tested as f64));
        Self {
            tested,
            matched,
            rate,
            exact,
            interval,
        }
    }
}

/// Unlike the usual plus or minus, this holds for rare events and for none at all.
fn wilson(rate: f64, trials: f64) -> [f64; 2] {
    let square = Z_95 * Z_95;
    let centre = (rate * trials + square / 2.0) / (trials + square);
    let reach = Z_95 * (trials * rate * (1.0 - rate) + square / 4.0).sqrt() / (trials + square);
    [
        if rate == 0.0 { 0.0 } else { centre - reach },
        if rate == 1.0 { 1.0 } else { centre + reach },
    ]
}

/// A share from 0 to 1. It displays as a percentage of three or four figures, and as 0% or 100%
/// only when it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Percent(pub f64);

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = self.0 * 100.0;
        let decimals = match percent {
            ..=0.0 | 100.0.. => 0.0,
            99.99.. => -(100.0 - percent).log10().floor(),
            10.0.. => 2.0,
            0.1.. => 3.0,
            _ => 2.0 - percent.log10().floor(),
        };
        f.pad(&format!("{percent:.*}%", decimals as usize))
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Percent(self.rate).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_solves_wilsons_equation() {
        // Its ends are the rates from which the observed one lies 1.96 standard errors away.
        for (matched, tested) in [(81, 263), (1, 29), (1302, 100_000)] {
            let odds = Odds::new(matched, tested, false);
            for end in odds.interval.unwrap() {
                let error = (end * (1.0 - end) / tested as f64).sqrt();
                assert!(((odds.rate - end).abs() / error - 1.96).abs() < 1e-3);
            }
        }
        assert_eq!(Odds::new(0, 0, false).interval, Some([0.0, 1.0]));
        assert_eq!(Odds::new(1, 1 << 31, true).interval, None);
    }

    #[test]
    fn a_percentage_never_rounds_to_never_or_always() {
        let shown =
            [0.0, 4.657e-10, 0.01302, 0.5, 0.999_999_7, 1.0].map(|rate| Percent(rate).to_string());
        assert_eq!(
            shown,
            [
                "0%",
                "0.0000000466%",
                "1.302%",
                "50.00%",
                "99.99997%",
                "100%"
            ]
        );
    }
}
