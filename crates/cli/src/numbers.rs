//! The one way in which every flag reads a whole number.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use indicatif::HumanCount;
use levelwright::api::caves::parse_count;
use levelwright::caves::Seed;

/// A number in a range.
pub fn within<T: TryFrom<u64>>(text: &str, range: RangeInclusive<u64>) -> Result<T, String> {
    let number = parse_count(text).map_err(|error| error.to_string())?;
    let fitting = range.contains(&number).then(|| number.try_into().ok());
    let [least, most] = [range.start(), range.end()].map(|&end| HumanCount(end));
    (fitting.flatten()).ok_or_else(|| format!("write a number from {least} to {most}"))
}

/// How many seeds, which is at most all of them.
pub fn seeds(text: &str) -> Result<u32, String> {
    within(text, 0..=Seed::COUNT.into())
}

pub fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let count: usize = within(text, 1..=u32::MAX.into())?;
    NonZeroUsize::try_from(count).map_err(|error| error.to_string())
}

pub fn port(text: &str) -> Result<u16, String> {
    within(text, 0..=u16::MAX.into())
}

/// A number that may have a minus sign.
pub fn signed(text: &str) -> Result<i64, String> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    within(digits, 0..=i64::MAX.unsigned_abs()).map(|size: i64| sign * size)
}
