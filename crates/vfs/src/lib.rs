//! Folders, disc images, archives and compression as one tree.
//!
//! A [`Source`] reads by paths that go on through containers and match in any case. [`Changes`] are
//! written back through those containers as one transaction.
//!
//! ```
//! use levelwright_vfs::{Changes, Source};
//!
//! // `Source::open("pikmin2.rvz")` gives a disc in the same way.
//! let game = Source::from_memory([("unit/texts.d/waterbox.txt", "0 { 0 }\n")]);
//! assert_eq!(game.read("Unit/texts.szs/waterbox.txt")?, b"0 { 0 }\n");
//!
//! let mut changes = Changes::new();
//! changes.write("unit/texts.szs/route.txt", "0\n");
//! game.commit(&changes)?;
//! assert_eq!(game.list("unit/texts.szs")?.len(), 2);
//! # Ok::<(), levelwright_vfs::Error>(())
//! ```
//!
//! A game adds a container of its own by implementing [`ContainerFormat`] and [`Container`].

mod blob;
mod container;
pub mod disc;
mod error;
mod formats;
mod game;
mod host;
mod index;
mod inspect;
pub mod limits;
mod mods;
pub mod names;
mod node;
pub mod path;
mod resolve;
mod source;
mod walk;
mod wrapper;
mod write;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use blob::{Blob, ReadAt};
pub use container::{Container, ContainerFormat, Edits, Member, Place, Rebuilt};
pub use error::{Error, ErrorKind, Result};
pub use formats::bytes;
pub use source::{Deferred, Source};
pub use walk::Entry;
pub use wrapper::Codec;
pub use write::gate::{
    Consent, Kind, Likelier, Product, Proposal, Recognised, Refusal, Rules, slip,
};
pub use write::{Changes, ExtractOptions, Label, PackFormat, PackOptions, Packed};

/// Our locks guard caches and streams that are positioned before each use, so a panic on another
/// thread leaves nothing half done in them.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
