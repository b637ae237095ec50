//! Unsaved edits in a form that outlasts the program.
//!
//! The form is one line of JSON, and then the edited files as they were before the first edit. With
//! those, each edit finds its record even if another program has since changed the file, just as it
//! would have had the program never stopped.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::{Error, Result};
use crate::vfs::{Blob, Changes};
use crate::{Draft, Edit, Project, draft};

const FORMAT: &str = "levelwright.unsaved";
const SCHEMA: u32 = 1;

/// Where a front keeps unsaved edits between runs.
pub trait RecoveryStore: Send {
    /// Replaces what is kept, wholly or not at all.
    fn keep(&mut self, project: &Project, recovery: &Recovery) -> io::Result<()>;

    /// Drops what is kept, as nothing is unsaved.
    fn clear(&mut self) -> io::Result<()>;
}

/// Unsaved edits, with the files that they were made on.
#[derive(Debug)]
pub struct Recovery {
    steps: Vec<StoredStep>,
    /// What keeping each clash would do, after all the steps.
    clashes: Vec<StoredStep>,
    /// `None` for a file that did not exist.
    originals: Vec<(String, Option<Blob>)>,
}

/// What was brought back from an earlier run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Restored {
    /// How many unsaved steps.
    pub steps: usize,
    /// The edited files that have changed on disk since, as the user would type them.
    pub changed: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    schema: u32,
    steps: Vec<StoredStep>,
    #[serde(default)]
    clashes: Vec<StoredStep>,
    /// The path and length of each file that follows.
    originals: Vec<(String, Option<u64>)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct StoredStep {
    path: String,
    edits: Vec<Edit>,
}

impl Recovery {
    /// `None` if nothing is unsaved.
    pub(super) fn of(draft: &Draft) -> Option<Self> {
        let stored = |path: &str, edits| StoredStep {
            path: path.to_owned(),
            edits,
        };
        let steps = draft.unsaved().iter();
        let steps = Vec::from_iter(steps.map(|it| stored(&it.path, it.edits.clone())));
        let (mut files, mut clashes) = (draft::combined(draft.unsaved()), Vec::new());
        for (path, now, edits) in draft.remedies() {
            files.expect(now.file.path(), now.file.bytes().map(Vec::from));
            clashes.push(stored(path, edits));
        }
        (!steps.is_empty() || !clashes.is_empty()).then(|| Self {
            steps,
            clashes,
            originals: files.expected().to_vec(),
        })
    }

    /// Writes what [`Self::read`] reads.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let originals = self.originals.iter();
        let lengths = originals.map(|(path, file)| (path.clone(), file.as_ref().map(Blob::len)));
        let header = Header {
            format: FORMAT.to_owned(),
            schema: SCHEMA,
            steps: self.steps.clone(),
            clashes: self.clashes.clone(),
            originals: lengths.collect(),
        };
        writeln!(out, "{}", serde_json::to_string(&header)?)?;
        for file in self.originals.iter().flat_map(|(_, file)| file) {
            io::copy(&mut file.reader(), &mut out)?;
        }
        Ok(())
    }

    /// Reads what [`Self::write`] wrote.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let damaged = || Error::refused("the file is damaged, or is from a later Levelwright");
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let (line, mut rest) = parts.next().zip(parts.next()).ok_or_else(damaged)?;
        let header = serde_json::from_slice::<Header>(line).ok();
        let header = header.filter(|it| it.format == FORMAT && it.schema == SCHEMA);
        let Header {
            steps,
            clashes,
            originals: lengths,
            ..
        } = header.ok_or_else(damaged)?;
        let mut take = |length: u64| {
            let file = usize::try_from(length)
                .ok()
                .and_then(|it| rest.split_off(..it));
            file.map(|file| Blob::from(file.to_vec()))
                .ok_or_else(damaged)
        };
        let originals = (lengths.into_iter())
            .map(|(path, length)| Ok((path, length.map(&mut take).transpose()?)))
            .collect::<Result<_>>()?;
        Ok(Self {
            steps,
            clashes,
            originals,
        })
    }

    /// Each edit in words, with its file, for the user to make again by hand.
    pub fn edits(&self) -> impl Iterator<Item = String> {
        (self.steps.iter().chain(&self.clashes))
            .flat_map(|step| (step.edits.iter()).map(|edit| format!("{}: {edit}", step.path)))
    }

    pub(super) fn replay(&self, project: Project) -> Result<(Draft, Option<Restored>)> {
        let mut originals = Changes::new();
        for (path, file) in &self.originals {
            let bytes = file.as_ref().map(Blob::to_vec).transpose()?;
            originals.expect(path, bytes.clone());
            if let Some(bytes) = bytes {
                originals.write(path, bytes);
            }
        }
        let steps = self
            .steps
            .iter()
            .map(|it| (it.path.as_str(), &it.edits[..]));
        let mut draft = Draft::resumed(project.clone(), &originals, steps)?;
        for StoredStep { path, edits } in &self.clashes {
            // One that its file refuses is no edit to lose.
            draft.resume_clash(path, edits.clone()).ok();
        }

        let source = project.source();
        // The program may have stopped between saving the edits and dropping them.
        let edited = draft::combined(draft.unsaved());
        if (edited.iter()).all(|(path, file)| draft::holds(source, path, Some(file))) {
            draft.start_over();
        }
        let changed = (self.originals.iter())
            .filter(|(path, file)| !draft::holds(source, path, file.as_ref()))
            .map(|(path, _)| source.locate(path));
        let changed = changed.collect();
        draft.move_onto(project);
        let steps = draft.unsaved().len() + draft.clashes().len();
        Ok((draft, (steps > 0).then_some(Restored { steps, changed })))
    }
}
