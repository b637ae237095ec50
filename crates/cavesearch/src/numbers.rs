//! Counts and rates as people type them, and as shells pass them on.

/// A bare number from here up is more likely a percentage that has lost its sign than a share.
const LEAST_DOUBTFUL_SHARE: f64 = 0.01;

/// Text that is not the number that was wanted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    /// It is not decimal digits, or there are too many.
    #[error("write a whole decimal number, such as 25000")]
    NotACount,
    /// Its separators do not set off thousands.
    #[error(
        "its digits are not in groups of three; PowerShell passes 1,000,000 as 1,0,0, so write 1000000 or 1_000_000"
    )]
    BadGroups,
    /// It is not a percentage.
    #[error("write a percentage below 100, such as 0.5% (in a .bat file, 0.5%%)")]
    NotARate,
    /// It could be a share or a percentage.
    #[error(
        "it has no percent sign, which a .bat file drops unless it is doubled; write {0}% (in a .bat file, {0}%%), or if it is a share of 1, write that as a percentage"
    )]
    NoPercentSign(String),
}

/// Reads a whole number. Commas or underscores may set off its thousands, and nothing else.
pub fn parse_count(text: &str) -> Result<u64, NumberError> {
    let groups: Vec<&str> = text.trim().split([',', '_']).collect();
    let digits = groups.concat();
    let count = digits.parse().map_err(|_| NumberError::NotACount)?;
    match groups[..] {
        [_] => Ok(count),
        [first, ref rest @ ..]
            if (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.iter().all(|group| group.len() == 3) =>
        {
            Ok(count)
        }
        _ => Err(NumberError::BadGroups),
    }
}

/// How often something may happen, written `0.5%`. A share below 0.01 may be written bare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    /// From 0 up to but not including 1.
    pub share: f64,
    /// Whether it would mean something else had it lost a percent sign on the way.
    pub is_bare: bool,
}

impl std::str::FromStr for Rate {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let number = text.trim().trim_end_matches('%').trim_end();
        let has_sign = text.contains('%');
        // Scaling the text rounds once, so that 0.1% is exactly what 1 in 1,000 comes to.
        let scale = if has_sign { "e-2" } else { "" };
        let share: f64 = (format!("{number}{scale}").parse()).map_err(|_| NumberError::NotARate)?;
        if !has_sign && (LEAST_DOUBTFUL_SHARE..100.0).contains(&share) {
            return Err(NumberError::NoPercentSign(number.to_owned()));
        }
        // Nothing is commoner than 100%, so that would make a gate that never fails.
        let is_bare = !has_sign && share > 0.0;
        ((0.0..1.0).contains(&share))
            .then_some(Self { share, is_bare })
            .ok_or(NumberError::NotARate)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_must_set_off_thousands() {
        for text in ["1000000", "1,000,000", "1_000_000", " 1000000 "] {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
        for text in [
            "1,0,0", "10,0", "1,50", "1,5", "1000,000", ",100", "1,", "0,100",
        ] {
            assert_eq!(parse_count(text), Err(NumberError::BadGroups), "{text}");
        }
        for text in ["", "1.000", "1e6", "0x10", "-1", "1 000"] {
            assert_eq!(parse_count(text), Err(NumberError::NotACount), "{text}");
        }
    }

    #[test]
    fn a_rate_that_may_have_lost_its_sign_is_refused() {
        let read = |text: &str| text.parse().map(|rate: Rate| (rate.share, rate.is_bare));
        for text in ["0.1%", "0.1%%", "0.1 %"] {
            assert_eq!(read(text), Ok((0.001, false)), "{text}");
        }
        assert_eq!(read("0"), Ok((0.0, false)));
        assert_eq!(read("0.005"), Ok((0.005, true)));
        for text in ["0.01", "0.1", "1", "50"] {
            assert_eq!(read(text), Err(NumberError::NoPercentSign(text.into())));
        }
        for text in ["100%", "100", "-1%", "0,1%", "%", "nan", "0.1Egg"] {
            assert_eq!(read(text), Err(NumberError::NotARate), "{text}");
        }
    }
}
