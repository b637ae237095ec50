//! Seeds: states of the game's random number generator.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rng::Jump;

/// The state of the game's random number generator, without bit 31, which no draw can see.
///
/// ```
/// # use levelwright_cavegen::Seed;
/// let seed: Seed = "0x1234abcd".parse()?;
/// assert_eq!(seed.to_string(), "0x1234ABCD");
/// assert_eq!(seed.distance_to(seed.step(1_000_000)), 1_000_000);
/// # Ok::<(), levelwright_cavegen::SeedError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seed(u32);

impl Seed {
    /// How many seeds there are. They form one cycle.
    pub const COUNT: u32 = 1 << 31;

    /// The seed for a state. Bit 31 is dropped.
    #[inline]
    pub const fn new(state: u32) -> Self {
        Self(state % Self::COUNT)
    }

    /// The seed as a number below [`COUNT`](Self::COUNT).
    #[inline]
    pub const fn get(self) -> u32 {
        self.0
    }

    /// The state after one call.
    #[inline]
    pub const fn next(self) -> Self {
        Self::new(Jump::ONE.apply(self.0))
    }

    /// The state after some calls, or before them if `calls` is negative, in logarithmic time.
    pub fn step(self, calls: i64) -> Self {
        let forward = calls.rem_euclid(Self::COUNT.into()) as u32;
        Self::new(Jump::over(forward).apply(self.0))
    }

    /// What the call that led to this state returned: its upper 15 bits.
    pub fn last_draw(self) -> u32 {
        self.0 >> 16
    }

    /// How many calls lead from this state to `target`, in logarithmic time.
    pub fn distance_to(self, target: Self) -> u32 {
        // A jump of 2^k calls keeps the k low bits of the state and flips the next.
        let (mut state, mut jump, mut calls) = (self.0, Jump::ONE, 0);
        for bit in (0..31).map(|k| 1 << k) {
            if (state ^ target.0) & bit != 0 {
                state = jump.apply(state);
                calls |= bit;
            }
            jump = jump.then(jump);
        }
        calls
    }
}

/// Text that is not a seed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a seed: write up to eight hexadecimal digits, such as 0x1234ABCD")]
pub struct SeedError(String);

impl FromStr for Seed {
    type Err = SeedError;

    fn from_str(text: &str) -> Result<Self, SeedError> {
        let digits = ["0x", "0X"]
            .iter()
            .find_map(|prefix| text.strip_prefix(prefix))
            .unwrap_or(text);
        match u32::from_str_radix(digits, 16) {
            Ok(state) if !digits.starts_with('+') => Ok(Self::new(state)),
            _ => Err(SeedError(text.to_owned())),
        }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010X}", self.0)
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_are_hexadecimal_with_or_without_a_prefix_and_lose_bit_31() {
        assert_eq!("baba2233".parse(), Ok(Seed(0x3ABA_2233)));
        assert_eq!("0X10".parse(), Ok(Seed(16)));
        for text in ["", "0x", "+1", "123456789", "seed"] {
            assert!(text.parse::<Seed>().is_err(), "{text}");
        }
    }

    #[test]
    fn stepping_back_uses_the_multipliers_inverse() {
        let before = 0x0123_4567u32
            .wrapping_sub(0x3039)
            .wrapping_mul(0xEEB9_EB65);
        assert_eq!(Seed(0x0123_4567).step(-1), Seed::new(before));
    }

    #[test]
    fn distance_counts_single_calls() {
        let start = Seed(0x2AE7_15C1);
        let mut seed = start;
        for calls in 0..5000 {
            assert_eq!(start.distance_to(seed), calls);
            assert_eq!(start.step(calls.into()), seed);
            seed = seed.next();
        }
        assert_eq!(seed.distance_to(start), Seed::COUNT - 5000);
    }
}
