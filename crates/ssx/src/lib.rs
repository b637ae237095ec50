//! SSX Tricky's courses, as the PlayStation 2 release stores them.
//!
//! [`SsxTricky`] gives the rest of Levelwright the game's formats, archives and levels. A course is
//! edited through the fields of its dump, and the files beside it are kept in step:
//!
//! ```
//! use levelwright_core::{Edit, File, Game};
//! use levelwright_ssx::SsxTricky;
//! use levelwright_vfs::Source;
//!
//! # let files = levelwright_testkit::demo("ssx");
//! let disc = Source::from_memory(files).with_formats(SsxTricky.containers());
//! let course = File::new(&disc, "data/models/larch.big/data/models/larch.pbd");
//! let pbd = SsxTricky.formats().into_iter().find(|format| format.id() == "ssx.pbd").unwrap();
//!
//! let edit = Edit::set("instances.4.position", vec![0, 9000, 3300]);
//! let revision = pbd.rewrite(course, Some(&disc.read(course.path)?), &[edit])?;
//! assert!(revision.changes.iter().any(|(path, _)| path.ends_with("larch.ltg")));
//! disc.commit(&revision.changes)?;
//! # Ok::<(), levelwright_core::Error>(())
//! ```

// The files, field for field.
mod big;
mod ltg;
mod names;
mod pbd;
mod refpack;
mod ssf;
mod ssh;

// What they mean.
mod bezier;
mod bounds;
mod course;
mod near;
mod neighbours;
mod surface;

// What is done with them.
mod check;
mod edit;
mod export;
mod formats;
mod game;
mod hints;
mod moves;

mod bytes;
mod error;

pub use error::Error;
pub use game::SsxTricky;
pub use moves::{Moves, compare_with_gltf, moves_from_gltf};
pub use pbd::{Pbd, name_hash};
