//! Joins the checkpoints of a sweep's shards.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use levelwright_base::text::Decoding;
use levelwright_cavesearch::Answer;
use serde::de::DeserializeOwned;

use super::{CheckpointError, Fault, Journal, Plan, check_set};

type Result<T, E = CheckpointError> = std::result::Result<T, E>;

/// The finished checkpoints of every shard of one sweep.
#[derive(Debug)]
pub struct Shards {
    /// In order. There is at least one.
    files: Vec<(PathBuf, Plan)>,
}

/// A shard that came from another computer through PowerShell's `>` is UTF-16.
fn open(path: &Path) -> Result<Journal<impl Read + use<>>, Fault> {
    Journal::open(Decoding::new(File::open(path)?))
}

fn checkpoints_in(folder: &Path) -> Result<Vec<(PathBuf, Plan)>> {
    let unlisted = |error| Fault::Io(error).at(folder);
    let mut files = Vec::new();
    for entry in folder.read_dir().map_err(unlisted)? {
        let entry = entry.map_err(unlisted)?;
        let path = entry.path();
        // A hidden file may be an editor's or a copier's duplicate of a shard.
        if !path.is_file() || entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        match open(&path) {
            Ok(journal) => files.push((path, journal.plan)),
            Err(Fault::NotACheckpoint) => {}
            Err(fault) => return Err(fault.at(&path)),
        }
    }
    if files.is_empty() {
        return Err(Fault::EmptyFolder.at(folder));
    }
    Ok(files)
}

impl Shards {
    /// Takes the files in any order, and refuses missing, repeated, mismatched or unfinished shards.
    /// A folder stands for the checkpoints in it, whatever else it holds.
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            if path.is_dir() {
                files.append(&mut checkpoints_in(path)?);
            } else {
                files.push((
                    path.clone(),
                    open(path).map_err(|fault| fault.at(path))?.plan,
                ));
            }
        }
        files.sort_by_key(|(_, plan)| plan.shard());
        check_set(&files)?;
        for (path, _) in &files {
            (open(path).and_then(Journal::check_finished)).map_err(|fault| fault.at(path))?;
        }
        Ok(Self { files })
    }

    /// What the sweep was of.
    pub fn plan(&self) -> &Plan {
        &self.files[0].1
    }

    /// The phrases that may have meant something else when the shards were made, with what each did.
    pub fn outdated_meanings(&self) -> Vec<String> {
        // One shard that records its rules vouches for all, as they would not merge otherwise.
        let meanings = self.files.iter().map(|(_, plan)| plan.outdated_meanings());
        meanings.min_by_key(Vec::len).unwrap_or_default()
    }

    /// Gives `each` the saved answers in the order of the seeds, until it breaks. `A` must be the
    /// kind of answer that the task has. A search's first matches, up to its limit, are the whole
    /// sweep's; later ones may have gaps.
    pub fn read<A: Answer + DeserializeOwned, B>(
        &self,
        mut each: impl FnMut(A) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>> {
        for (path, _) in &self.files {
            let mut records = open(path).map_err(|fault| fault.at(path))?.records();
            while let Some(part) = records.next_answer().map_err(|fault| fault.at(path))? {
                if let ControlFlow::Break(reason) = each(part) {
                    return Ok(ControlFlow::Break(reason));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The answer over all shards, unless they had no seeds.
    pub fn total<A: Answer + DeserializeOwned>(&self) -> Result<Option<A>> {
        let mut total: Option<A> = None;
        let _: ControlFlow<()> = self.read(|part| {
            match &mut total {
                Some(total) => total.absorb(part),
                None => total = Some(part),
            }
            ControlFlow::Continue(())
        })?;
        Ok(total)
    }
}
