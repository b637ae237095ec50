//! An estimate of how long a layout takes to play. `docs/time.md` describes the model, and credits
//! the figures that are not the game's own.
//!
//! A [`Strategy`] says how a floor is played, and by which [`Squad`]. The `timing` works out what
//! each entry of the floor costs under it. The `stopwatch` then finds one layout's routes and what
//! is on them, and its `errands` give the seconds, with or without what is not worth fetching. A
//! ranking first asks the `bound` whether a layout has any chance.

mod bound;
mod errands;
mod estimate;
mod field;
mod squad;
mod stopwatch;
mod strategy;
mod timing;

pub(crate) use bound::Bound;
pub use estimate::{Estimate, Parts, Unfinished};
pub use field::Field;
pub use squad::{Colour, Growth, Squad};
pub(crate) use stopwatch::Stopwatch;
pub use strategy::{Goal, Strategy};
pub(crate) use timing::Timing;
