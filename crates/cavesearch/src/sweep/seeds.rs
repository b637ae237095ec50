//! Which seeds a sweep tries, and in what order.

use std::fmt;
use std::num::NonZeroU32;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use levelwright_cavegen::Seed;
use serde::{Deserialize, Serialize};

/// Seeds in a fixed order. Counts above [`Seed::COUNT`] are taken as that.
///
/// ```
/// # use levelwright_cavegen::Seed;
/// # use levelwright_cavesearch::Seeds;
/// assert_eq!("10..20".parse(), Ok(Seeds::Range { first: Seed::new(0x10), count: 16 }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seeds {
    /// Consecutive numbers. After the last seed comes 0.
    Range {
        /// The first seed.
        first: Seed,
        /// How many.
        count: u32,
    },
    /// This many, spread over all seeds with none twice. They are the same in every run and every
    /// release, and a larger sample starts with a smaller one.
    Sample(u32),
    /// The states that the game's random number generator passes through.
    Sequence {
        /// The first state.
        first: Seed,
        /// How many.
        count: u32,
    },
    /// These, repeats included.
    List(Arc<[Seed]>),
}

impl Seeds {
    /// Every seed, from 0 up.
    pub const ALL: Self = Self::Range {
        first: Seed::new(0),
        count: Seed::COUNT,
    };

    /// How many there are.
    pub fn count(&self) -> u64 {
        match self {
            Self::Range { count, .. } | Self::Sample(count) | Self::Sequence { count, .. } => {
                Seed::COUNT.min(*count).into()
            }
            Self::List(seeds) => seeds.len() as u64,
        }
    }

    /// Whether every seed is among them exactly once.
    pub fn is_exhaustive(&self) -> bool {
        !matches!(self, Self::List(_)) && self.count() == u64::from(Seed::COUNT)
    }

    /// Appends the seeds at some places in the order, which must lie within it.
    pub(super) fn write(&self, places: Range<u64>, seeds: &mut Vec<Seed>) {
        let narrow = places.start as u32..places.end as u32;
        match self {
            Self::Range { first, .. } => {
                seeds.extend(narrow.map(|place| Seed::new(first.get().wrapping_add(place))));
            }
            Self::Sample(_) => seeds.extend(narrow.map(scramble)),
            Self::Sequence { first, .. } => {
                let mut state = first.step(narrow.start.into());
                seeds.extend(narrow.map(|_| {
                    let next = state.next();
                    std::mem::replace(&mut state, next)
                }));
            }
            Self::List(list) => seeds.extend(&list[places.start as usize..places.end as usize]),
        }
    }
}

/// Shuffles the 31-bit numbers. A fixed stride would not do, as the game's generator is linear and
/// would turn it into a pattern. Checkpoints rely on these constants.
fn scramble(place: u32) -> Seed {
    // Odd multipliers and shifted exclusive ors can each be undone, so no two places collide.
    let round =
        |bits: u32, multiplier: u32| (bits ^ bits >> 15).wrapping_mul(multiplier) % Seed::COUNT;
    let start = place.wrapping_add(0x1E37_79B9) % Seed::COUNT;
    let bits = [0x2C1B_3C6D, 0x297A_2D39, 0x45D9_F3B5]
        .into_iter()
        .fold(start, round);
    Seed::new(bits ^ bits >> 15)
}

/// Text that is not a range of seeds or a shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RangeError {
    /// It is not two seeds with `..` between them.
    #[error("write two hexadecimal seeds as FIRST..END, such as 0..10000; END is left out")]
    NotARange,
    /// Its end comes before its start.
    #[error("the range ends before it starts; the end of all seeds is 80000000")]
    Backward,
    /// It is not a number, a slash and a number at least as great.
    #[error("write a shard as I/N, with I from 1 to N, such as 3/8")]
    NotAShard,
}

impl FromStr for Seeds {
    type Err = RangeError;

    /// Reads `FIRST..END`.
    fn from_str(text: &str) -> Result<Self, RangeError> {
        let number = |text: &str| {
            let text = text.trim().to_ascii_lowercase();
            let number = u64::from_str_radix(text.strip_prefix("0x").unwrap_or(&text), 16).ok();
            number
                .filter(|&number| number <= 1 << 32)
                .ok_or(RangeError::NotARange)
        };
        let (first, end) = text.split_once("..").ok_or(RangeError::NotARange)?;
        let (first, end) = (number(first)?, number(end)?);
        let seed = |number: u64| Seed::new(number as u32);
        let count = match (seed(first).get(), seed(end).get()) {
            // Bit 31 changes no layout, so a longer range would only try every seed again.
            _ if first <= end => (end - first).min(Seed::COUNT.into()) as u32,
            (low, high) if low < high => high - low,
            _ => return Err(RangeError::Backward),
        };
        Ok(Self::Range {
            first: seed(first),
            count,
        })
    }
}

/// One of several equal stretches of a sweep, written `3/8`. In order, they make the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    number: NonZeroU32,
    count: NonZeroU32,
}

impl Shard {
    /// The only shard of a sweep that is not split.
    pub const WHOLE: Self = Self {
        number: NonZeroU32::MIN,
        count: NonZeroU32::MIN,
    };

    /// Which one it is, from 1.
    pub fn number(self) -> u32 {
        self.number.get()
    }

    /// How many there are.
    pub fn count(self) -> u32 {
        self.count.get()
    }

    /// Its places in an order of `total` seeds.
    pub fn places(self, total: u64) -> Range<u64> {
        let edge = |shards: u32| {
            (u128::from(total) * u128::from(shards) / u128::from(self.count())) as u64
        };
        edge(self.number() - 1)..edge(self.number())
    }
}

impl FromStr for Shard {
    type Err = RangeError;

    fn from_str(text: &str) -> Result<Self, RangeError> {
        let (number, count) = text.split_once('/').ok_or(RangeError::NotAShard)?;
        match (number.parse(), count.parse()) {
            (Ok(number), Ok(count)) if number <= count => Ok(Self { number, count }),
            _ => Err(RangeError::NotAShard),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = RangeError;

    fn try_from(text: String) -> Result<Self, RangeError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn numbers(seeds: &Seeds, places: Range<u64>) -> Vec<u32> {
        let mut list = Vec::new();
        seeds.write(places, &mut list);
        list.into_iter().map(Seed::get).collect()
    }

    #[test]
    fn a_range_ignores_bit_31_unless_it_marks_the_end_of_all_seeds() {
        let range = |first, count| {
            Ok(Seeds::Range {
                first: Seed::new(first),
                count,
            })
        };
        assert_eq!("0..80000000".parse(), Ok(Seeds::ALL));
        assert_eq!("0x80000010..0X80000020".parse(), range(16, 16));
        assert_eq!("80000010..20".parse(), range(16, 16));
        assert_eq!("7FFFFFFE..80000002".parse(), range(0x7FFF_FFFE, 4));
        for (text, first) in [("10000000..90000010", 0x1000_0000), ("0..FFFFFFFF", 0)] {
            assert_eq!(text.parse(), range(first, Seed::COUNT), "{text}");
        }
        assert_eq!("5..5".parse(), range(5, 0));
        assert_eq!("20..10".parse::<Seeds>(), Err(RangeError::Backward));
        for text in ["10", "..", "1..g", "0..200000000"] {
            assert_eq!(text.parse::<Seeds>(), Err(RangeError::NotARange), "{text}");
        }
    }

    #[test]
    fn a_range_goes_on_from_zero_after_the_last_seed() {
        let seeds = Seeds::Range {
            first: Seed::new(0x7FFF_FFFF),
            count: Seed::COUNT,
        };
        let end = seeds.count();
        assert_eq!(numbers(&seeds, 0..3), [0x7FFF_FFFF, 0, 1]);
        assert_eq!(numbers(&seeds, end - 1..end), [0x7FFF_FFFE]);
    }

    #[test]
    fn a_sequence_can_be_joined_anywhere() {
        let seeds = Seeds::Sequence {
            first: Seed::new(0),
            count: 10,
        };
        let draws: Vec<_> = numbers(&seeds, 2..4)
            .iter()
            .map(|state| state >> 16)
            .collect();
        // The second and third values of the C library's `rand` from state 0.
        assert_eq!(draws, [21468, 9988]);
    }

    #[test]
    fn the_sample_is_even_in_its_high_and_low_bits_and_repeats_no_seed() {
        let sample = numbers(&Seeds::Sample(64_000), 0..64_000);
        assert_eq!(sample.iter().collect::<HashSet<_>>().len(), sample.len());
        for shift in [0, 13, 27] {
            let mut buckets = [0; 16];
            sample
                .iter()
                .for_each(|seed| buckets[(seed >> shift) as usize % 16] += 1);
            assert!(
                buckets.iter().all(|count| (3750..4250).contains(count)),
                "{buckets:?}"
            );
        }
    }

    #[test]
    fn the_sample_stays_the_same_from_release_to_release() {
        assert_eq!(numbers(&Seeds::Sample(2), 0..2), [0x1171_2FD0, 0x059C_6D43]);
    }

    #[test]
    fn shards_meet_end_to_end() {
        for total in [0, 5, 1000, 1 << 31] {
            let mut end = 0;
            for number in 1..=7 {
                let places = format!("{number}/7")
                    .parse::<Shard>()
                    .unwrap()
                    .places(total);
                assert_eq!(places.start, end);
                end = places.end;
            }
            assert_eq!(end, total);
        }
        for text in ["0/4", "5/4", "1/0", "1", "a/b"] {
            assert_eq!(text.parse::<Shard>(), Err(RangeError::NotAShard), "{text}");
        }
    }
}
