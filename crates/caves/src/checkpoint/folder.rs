//! Finds shards among the computer's files.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::shards::journal;
use super::{CheckpointError, CheckpointFault, Shards};

impl Shards {
    /// As [`Self::new`], from files. A folder stands for the checkpoints in it, whatever else it holds.
    pub fn open(paths: &[PathBuf]) -> Result<Self, CheckpointError> {
        let mut files = Vec::new();
        for path in paths {
            if path.is_dir() {
                files.append(&mut checkpoints_in(path)?);
            } else {
                files.push(path.clone());
            }
        }
        Self::new(files, |path| Ok(Box::new(File::open(path)?)))
    }
}

fn checkpoints_in(folder: &Path) -> Result<Vec<PathBuf>, CheckpointError> {
    let unlisted = |error| CheckpointFault::Io(error).at(folder);
    let mut files = Vec::new();
    for entry in folder.read_dir().map_err(unlisted)? {
        let entry = entry.map_err(unlisted)?;
        let path = entry.path();
        // A hidden file may be an editor's or a copier's duplicate of a shard.
        if !path.is_file() || entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if !matches!(
            journal(File::open(&path)),
            Err(CheckpointFault::NotACheckpoint)
        ) {
            files.push(path);
        }
    }
    if files.is_empty() {
        return Err(CheckpointFault::EmptyFolder.at(folder));
    }
    Ok(files)
}
