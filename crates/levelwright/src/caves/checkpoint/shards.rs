//! Joins the checkpoints of a sweep's shards.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::journal::Journal;
use super::{Fault, Plan, Task};
use crate::caves::Answer;
use crate::{Error, Result};

/// The finished checkpoints of every shard of one sweep.
#[derive(Debug)]
pub struct Shards {
    /// In order. There is at least one.
    files: Vec<(PathBuf, Plan)>,
}

/// As much of any answer as shows whether its shard has finished.
#[derive(Deserialize)]
struct Glance {
    #[serde(default)]
    seeds: Vec<IgnoredAny>,
}

/// A shard that came from another computer through PowerShell's `>` is UTF-16.
fn open(path: &Path) -> Result<Journal<impl Read + use<>>, Fault> {
    Journal::open(DecodeReaderBytes::new(File::open(path)?))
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
        let cause = Error::refused("no file in this folder is a checkpoint of a sweep");
        return Err(cause.in_file(folder.display().to_string()));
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
        check_set(&files).map_err(Error::refused)?;
        for (path, plan) in &files {
            if let Some(done) = shortfall(path).map_err(|fault| fault.at(path))? {
                return Err(Error::refused(format!(
                    "{}: shard {} is unfinished, at {done} of {} seeds; run its command again to finish it",
                    path.display(),
                    plan.shard(),
                    plan.share()
                )));
            }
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
        if self.files.iter().any(|(_, plan)| plan.rules.is_some()) {
            return Vec::new();
        }
        self.plan().task().outdated_meanings()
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

/// `files` are in the order of their shards.
fn check_set(files: &[(PathBuf, Plan)]) -> Result<(), String> {
    let (first_path, first) = files.first().ok_or("there are no files to merge")?;
    for (path, plan) in files {
        let other_rules = plan.rules().difference(first.rules()).map(|subject| {
            format!("under another rule for {subject}; run the shards of the earlier release again, into new files")
        });
        if let Some(difference) = plan.difference(first).or(other_rules) {
            return Err(format!(
                "{} does not belong with {}: it is {difference}",
                path.display(),
                first_path.display()
            ));
        }
    }
    if let Some([(one, plan), (other, _)]) = files
        .windows(2)
        .find(|pair| pair[0].1.shard() == pair[1].1.shard())
    {
        return Err(format!(
            "shard {} is repeated, in {} and {}",
            plan.shard(),
            one.display(),
            other.display()
        ));
    }
    let count = first.shard().count();
    let is_missing = |number: &u32| {
        files
            .binary_search_by_key(number, |(_, plan)| plan.shard().number())
            .is_err()
    };
    let named: Vec<_> = (1..=count)
        .filter(is_missing)
        .take(10)
        .map(|number| format!("{number}/{count}"))
        .collect();
    match count as usize - files.len() {
        0 => Ok(()),
        1 => Err(format!("shard {} is missing", named[0])),
        missing if missing == named.len() => {
            Err(format!("shards {} are missing", named.join(", ")))
        }
        missing => Err(format!(
            "{missing} shards are missing, starting with {}",
            named.join(", ")
        )),
    }
}

/// How many seeds a shard has done, if that is not enough. A search may stop at its limit.
fn shortfall(path: &Path) -> Result<Option<u64>, Fault> {
    let journal = open(path)?;
    let (plan, mut records, mut matches) = (journal.plan.clone(), journal.records::<Glance>(), 0);
    while let Some(glance) = records.next(|_| None)? {
        matches += glance.seeds.len() as u64;
    }
    let has_enough =
        matches!(plan.task(), Task::Search { limit: Some(limit), .. } if matches >= *limit);
    Ok((records.done < plan.share() && !has_enough).then_some(records.done))
}
