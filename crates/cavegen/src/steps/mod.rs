//! Generation that stops as soon as a question is answered. It is what searches are built on, and it
//! changes with their shortcuts, so the `levelwright` crate leaves it out.
//!
//! # The shortcuts
//!
//! This crate's `tests` and those in `levelwright/tests/caves` hold each to the plain way on random
//! floors, and whole layouts to the [`reference`](mod@crate::reference).
//!
//! - A seed stops at the first phase that fixes the answer. Between floors, a sample decides what
//!   to try first (`cavesearch/query/plan`). Tested against whole layouts, on random queries.
//! - A map that has come up before is not built. The seed walks a tree of the choices that lead to
//!   it, eight seeds abreast (`map/tree`, `dealer`). Tested against building it.
//! - For such a map, the lists of places, the routes and the clauses' answers are looked up
//!   (`objects/notebook`, `cavesearch/routes/atlas`, `query/memo`). Tested against whole layouts, on
//!   long sweeps.
//! - Counts and distances are bounded before anything is placed, from the rooms' spots. A count of
//!   rooms does not choose the last one (`steps/forecast`, `whereabouts`, `map/last_room`). Tested
//!   against the final layouts.
//! - Draws that cannot matter are jumped over. Shuffles, scatter and plants wait until they are
//!   asked for (`rng` and each phase). Tested against a builder that makes every draw.
//! - Exits and enemies that the query does not read only spend their draws and add to the scores, and
//!   treasures stop after the last that it reads (`objects/unread`, `muster`). Tested against placing
//!   them.
//! - A queue is a vector of depths, and a shuffle looks its moves up in pairs. AVX2 is chosen at run
//!   time; other processors use their baseline vectors (`queue`). Tested against a plain list, with
//!   both sets of instructions.
//! - A fit is one AND for each eight cells, and what links or closes a door is looked up. The nearest
//!   open door is found sixteen doors at a time, and not sought again until a new door could be it
//!   (`grid`, `prepare/closing`, `map/open_doors`, `settled`). Tested against a builder that tests
//!   every unit.
//! - Doors, scores and cells are in arrays so large that no index needs checking, without `unsafe`
//!   (`table`, `map/size`). Tested likewise, and on maps that reach the limits.
//! - Scores spread in any order, and only when something reads them after enemies have changed them
//!   (`objects/scores`). Tested against settling one link at a time.
//! - To choose a seam, first choose its unit by total weight, then a door in it. Spots are measured
//!   four at a time, and not at all in a room that is far from the ship and the exits (`objects/seams`,
//!   `prepare/spot_set`). Tested against a draw over every door; measuring each spot.
//! - A route makes only the waypoints that it looks at, and is not sought if the straight distance
//!   is already too long (`cavesearch/routes`). Tested against the reference's routes.
//! - Whether a route is gated is told from which waypoints lead home (`cavesearch/routes/reach`).
//!   Tested against the route.
//! - A ranking drops a seed that would be too slow or too far even in straight lines
//!   (`cavesearch/time/bound`, `query/flight`). Tested against measuring it.
//! - For a map, ship and exits that come up again, each way that the treasures could stand is tried once.
//!   Nothing is placed if all give a clause the same answer, or if the best cannot win a ranking. When no
//!   map of a floor can, a ranking generates no more (`objects/prospects`, `cavesearch/query/outlook`).
//!   Tested against what is placed, against whole layouts, and against measuring every seed.

mod forecast;
mod memory;
mod read_out;
mod stepper;
mod whereabouts;
mod within_limits;

pub use crate::map::MapUnit;
pub use crate::math::turn_point;
pub use crate::objects::{Effort, Prospect, Read, Situation, Subjects, Unread};
pub use crate::placement::Placement;
pub use memory::Memory;
pub use stepper::{Phase, Stepper};
