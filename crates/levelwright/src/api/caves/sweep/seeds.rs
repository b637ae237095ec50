//! Which seeds a request asks to have tried.

use std::io::Read;

use serde::Deserialize;

use crate::caves::Seed;

/// The seeds for a sweep to try. Counts above [`Seed::COUNT`] are taken as that.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "order", rename_all = "snake_case")]
pub enum SeedChoice {
    /// Consecutive numbers. After the last seed comes 0.
    Range {
        /// The first.
        #[cfg_attr(feature = "ts", ts(type = "string"))]
        first: Seed,
        /// How many.
        count: u32,
    },
    /// Consecutive numbers from a random seed, or from where the checkpoint's first run began.
    Random {
        /// A seed that the caller has drawn.
        #[cfg_attr(feature = "ts", ts(type = "string"))]
        drawn: Seed,
        /// How many, in place of the kind's usual number.
        count: Option<u32>,
    },
    /// Seeds spread over all of them, the same ones every time.
    Sample {
        /// How many.
        count: u32,
    },
    /// The states that the game's random number generator passes through.
    Sequence {
        /// The first.
        #[cfg_attr(feature = "ts", ts(type = "string"))]
        first: Seed,
        /// How many.
        count: u32,
    },
    /// The seeds in some text, one a line, which are tried as they arrive.
    #[serde(skip)]
    Stream(Box<dyn Read + Send>),
}
