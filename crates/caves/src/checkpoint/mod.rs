//! Sweeps that outlive their process: checkpoints, and the shards that they make.
//!
//! A checkpoint is a [`Journal`] of answers under a [`Plan`], which can be kept in any stream of
//! bytes. With the feature `host`, `Checkpoint` keeps one in a file and `Shards` joins several.

mod error;
#[cfg(feature = "host")]
mod file;
mod fingerprint;
mod journal;
mod plan;
mod set;
#[cfg(feature = "host")]
mod shards;

pub use error::{CheckpointError, Difference, Fault};
#[cfg(feature = "host")]
pub use file::Checkpoint;
pub use fingerprint::Fingerprint;
pub use journal::{Journal, Record, Records, header_line};
pub use plan::{Plan, Task};
pub use set::check_set;
#[cfg(feature = "host")]
pub use shards::Shards;

/// Where part of an answer comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An earlier run.
    Saved,
    /// This run.
    Fresh,
}
