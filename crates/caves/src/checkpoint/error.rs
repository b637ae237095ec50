//! Why a checkpoint cannot be carried on, or shards cannot be joined.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use levelwright_cavesearch::Shard;

/// What is wrong with one checkpoint.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointFault {
    /// It cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other file.
    #[error("this is not a checkpoint of a sweep")]
    NotACheckpoint,
    /// It can be merged, but not added to.
    #[error(
        "this file is UTF-16, so it is not a checkpoint that a sweep can add to; name another file, or save it as UTF-8"
    )]
    Utf16,
    /// It is of this later schema.
    #[error("this checkpoint has schema {0}, which needs a later release of Levelwright")]
    Schema(u64),
    /// A line of it makes no sense.
    #[error("the checkpoint is damaged: {0}; delete it, or its lines from there on")]
    Damaged(String),
    /// It is locked.
    #[error("another sweep is using this checkpoint; give each its own file")]
    InUse,
    /// It has another plan.
    #[error("this checkpoint is {0}; repeat the command that made it, or name another file")]
    OtherSweep(Difference),
    /// Something in the question meant something else when it was made.
    #[error(
        "this checkpoint was made under another rule for {0}, so its results cannot be mixed with new ones; \
         name another file to start again"
    )]
    OtherRules(String),
    /// It is a shard with seeds still to try.
    #[error(
        "shard {shard} is unfinished, at {done} of {share} seeds; run its command again to finish it"
    )]
    Unfinished {
        /// Which.
        shard: Shard,
        /// How many seeds it has tried.
        done: u64,
        /// How many it has in all.
        share: u64,
    },
    /// It is a folder without any.
    #[error("no file in this folder is a checkpoint of a sweep")]
    EmptyFolder,
}

impl CheckpointFault {
    /// Names the file.
    pub fn at(self, path: &Path) -> CheckpointError {
        CheckpointError::File {
            path: path.to_owned(),
            fault: self,
        }
    }
}

/// How one plan differs from another. It displays as the end of "it is ...".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    /// The floors are not the same, or were not loaded in the same way.
    Game,
    /// Its question, its seeds or its shard is another.
    Of {
        /// What it has.
        own: String,
        /// What was wanted.
        wanted: String,
    },
    /// This meant something else when it was made.
    Rule(String),
}

impl Difference {
    pub(super) fn of(own: impl fmt::Display, wanted: impl fmt::Display) -> Self {
        Self::Of {
            own: own.to_string(),
            wanted: wanted.to_string(),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game => f.write_str("from other game data, or has another mode or other limits"),
            Self::Of { own, wanted } if own == wanted => {
                write!(f, "of {own}, but not the same one")
            }
            Self::Of { own, wanted } => write!(f, "of {own}, not {wanted}"),
            Self::Rule(subject) => write!(
                f,
                "under another rule for {subject}; run the shards of the earlier release again, into new files"
            ),
        }
    }
}

/// What is wrong with a checkpoint or with a set of shards, and in which files.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    /// One file is at fault.
    #[error("{}: {fault}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: CheckpointFault,
    },
    /// No file was given.
    #[error("there are no files to merge")]
    NoShards,
    /// A shard is of another sweep than the first.
    #[error("{} does not belong with {}: it is {difference}", path.display(), first.display())]
    Stranger {
        /// Its file.
        path: PathBuf,
        /// That of the first.
        first: PathBuf,
        /// How it differs.
        difference: Difference,
    },
    /// A shard was given twice.
    #[error("shard {shard} is repeated, in {} and {}", paths[0].display(), paths[1].display())]
    Repeated {
        /// Which.
        shard: Shard,
        /// Its two files.
        paths: [PathBuf; 2],
    },
    /// Some shards were not given.
    #[error("{}", missing(*count, first))]
    Missing {
        /// How many.
        count: usize,
        /// The first few, such as `3/8`.
        first: Vec<String>,
    },
}

fn missing(count: usize, first: &[String]) -> String {
    let named = first.join(", ");
    match count {
        1 => format!("shard {named} is missing"),
        _ if count == first.len() => format!("shards {named} are missing"),
        _ => format!("{count} shards are missing, starting with {named}"),
    }
}

impl From<CheckpointError> for levelwright_core::Error {
    fn from(error: CheckpointError) -> Self {
        Self::other(error)
    }
}
