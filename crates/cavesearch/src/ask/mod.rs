//! The questions that a query can be put to: which seeds match, how many, and which are best.

mod best;
mod histogram;
mod marks;
mod odds;
mod search;
mod stats;

pub use best::{Best, Order, Ranking};
pub use histogram::{Bar, Histogram, Reading, Spread};
pub use marks::Marks;
pub use odds::{Coverage, Odds, Percent};
pub use search::Matches;
pub use stats::{Counts, Stats};
