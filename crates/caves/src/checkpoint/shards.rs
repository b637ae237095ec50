//! Joins the checkpoints of a sweep's shards.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use levelwright_base::order::Order;
use levelwright_base::text::Decoding;
use levelwright_cavesearch::Answer;
use serde::de::DeserializeOwned;

use super::set::check_set;
use super::{CheckpointError, CheckpointFault, Journal, Plan};

type Result<T, E = CheckpointError> = std::result::Result<T, E>;
type Opener = dyn Fn(&Path) -> io::Result<Box<dyn Read>> + Send;

/// The finished checkpoints of every shard of one sweep.
pub struct Shards {
    /// In order. There is at least one.
    files: Vec<(PathBuf, Plan)>,
    open: Box<Opener>,
}

/// A shard that came from another computer through PowerShell's `>` is UTF-16.
pub(super) fn journal<R: Read>(
    file: io::Result<R>,
) -> Result<Journal<Decoding<R>>, CheckpointFault> {
    Journal::open(Decoding::new(file?))
}

impl Shards {
    /// Takes the checkpoints in any order, and refuses missing, repeated, mismatched or unfinished
    /// shards. `open` reads the one of a name from its start, as often as it is called.
    pub fn new(
        names: Vec<PathBuf>,
        open: impl Fn(&Path) -> io::Result<Box<dyn Read>> + Send + 'static,
    ) -> Result<Self> {
        let mut files = Vec::new();
        for name in names {
            let plan = journal(open(&name)).map_err(|fault| fault.at(&name))?.plan;
            files.push((name, plan));
        }
        files.order_by_key(|(_, plan)| plan.shard());
        check_set(&files)?;
        for (name, _) in &files {
            (journal(open(name)).and_then(Journal::check_finished))
                .map_err(|fault| fault.at(name))?;
        }
        let open = Box::new(open);
        Ok(Self { files, open })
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
            let mut records = journal((self.open)(path))
                .map_err(|fault| fault.at(path))?
                .records();
            while let Some(part) = records.next_answer().map_err(|fault| fault.at(path))? {
                if let ControlFlow::Break(reason) = each(part) {
                    return Ok(ControlFlow::Break(reason));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
