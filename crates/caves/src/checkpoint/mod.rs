//! Sweeps that outlive their process: checkpoints, and the shards that they make.
//!
//! A checkpoint is a [`Journal`] of answers under a [`Plan`], which can be kept in any stream of
//! bytes, and [`Shards`] joins several. With the feature `host`, `Checkpoint` keeps one in a file.

mod error;
#[cfg(feature = "host")]
mod file;
mod fingerprint;
#[cfg(feature = "host")]
mod folder;
mod journal;
mod plan;
mod set;
mod shards;

pub use error::{CheckpointError, CheckpointFault, Difference};
#[cfg(feature = "host")]
pub use file::Checkpoint;
pub use fingerprint::Fingerprint;
pub use journal::{Journal, Record, Records, header_line};
pub use plan::{Plan, Task};
pub use shards::Shards;

/// Where part of an answer comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An earlier run.
    Saved,
    /// This run.
    Fresh,
}
