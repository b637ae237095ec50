//! Joins a game's caves, as `pikmin2` reads them, to the generator, the searches and the maps.
//!
//! [`Queries`] and [`add_to_audit`] turn a game's floors into questions for a sweep, and a
//! [`checkpoint`] keeps the answers. [`info`] explains a floor, a [`CaveMap`] draws its layouts, a
//! [`SavedGame`] says what the game withholds from them, and a [`Build`] makes the game play one.
//!
//! Only the feature `host` uses the file system or the clock.

mod audit;
pub mod checkpoint;
mod gecko;
pub mod info;
mod landings;
mod map;
mod queries;
mod withheld;

pub use audit::add_to_audit;
pub use gecko::{Build, GeckoError};
pub use landings::{Landings, Whereabouts};
pub use map::CaveMap;
pub use queries::Queries;
pub use withheld::{Absent, SavedGame, Withheld, Withholding};
