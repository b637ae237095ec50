//! A checkpoint in a file, which one sweep at a time adds to.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use levelwright_cavesearch::{Answer, Question, Seeds, Shard, Sweep};
use levelwright_core::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{
    CheckpointFault, Difference, Fingerprint, Journal, Origin, Plan, Record, Task, header_line,
};

/// Saves start often and grow rarer, so that a kill costs little and a long sweep's file stays small.
const SAVE_GAPS: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(30)];

/// A sweep that saves its answers as it goes, and takes up where the file leaves off.
///
/// However the process ends, no seed is lost or counted twice; at most 30 seconds' work is redone.
#[derive(Debug)]
pub struct Checkpoint {
    path: PathBuf,
    file: File,
    plan: Plan,
    seeds: Seeds,
}

impl Checkpoint {
    /// Opens or creates the file, and locks it. A file from any other sweep is refused untouched.
    pub fn open(
        path: &Path,
        task: Task,
        seeds: Seeds,
        shard: Shard,
        game: Fingerprint,
    ) -> Result<Self> {
        let plan = Plan::new(task, &seeds, shard, game);
        let file = open_for(&plan, path).map_err(|fault| fault.at(path))?;
        Ok(Self {
            path: path.to_owned(),
            file,
            plan,
            seeds,
        })
    }

    /// For a question that follows routes: [what those read](Fingerprint::of_terrain).
    #[must_use]
    pub fn on_terrain(mut self, terrain: Option<Fingerprint>) -> Self {
        self.plan = self.plan.on_terrain(terrain);
        self
    }

    /// The plan in a file, if there is one.
    pub fn plan_in(path: &Path) -> Option<Plan> {
        Some(Journal::open(File::open(path).ok()?).ok()?.plan)
    }

    /// As [`Sweep::ask_in_parts`], starting with the saved parts. `question` must be the task's.
    /// A file that was made under other [rules](Question::rules) is refused untouched.
    pub fn ask_in_parts<Q, B>(
        mut self,
        question: &Q,
        threads: Option<NonZeroUsize>,
        mut each: impl FnMut(Q::Answer, Origin) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>>
    where
        Q: Question<Answer: Clone + Serialize + DeserializeOwned>,
    {
        self.plan = self.plan.under(question.rules());
        let at_path = |fault: CheckpointFault| Error::from(fault.at(&self.path));
        let replayed = self.replay(|mut part| {
            question.complete(&mut part);
            each(part, Origin::Saved)
        });
        let done = match replayed.map_err(at_path)? {
            ControlFlow::Continue(done) => done,
            ControlFlow::Break(reason) => return Ok(ControlFlow::Break(reason)),
        };
        let mut saver = Saver::new(&self.file, question, done);
        let sweep = Sweep::of_shard(self.seeds.clone(), self.plan.shard(), done).threads(threads);
        let ending = sweep.ask_in_parts(question, |part| match saver.add(part.clone()) {
            Ok(()) => each(part, Origin::Fresh).map_break(Ok),
            Err(error) => ControlFlow::Break(Err(error)),
        });
        let ending = match ending.map_err(Error::other)? {
            ControlFlow::Continue(()) => saver.save().map(ControlFlow::Continue),
            ControlFlow::Break(Ok(reason)) => saver.save().map(|()| ControlFlow::Break(reason)),
            ControlFlow::Break(Err(error)) => Err(error),
        };
        ending.map_err(|error| at_path(error.into()))
    }

    /// Shows `each` the saved parts, readies the file for more, and returns how many seeds are done.
    fn replay<A: Answer + DeserializeOwned, B>(
        &self,
        mut each: impl FnMut(A) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B, u64>, CheckpointFault> {
        let mut file = &self.file;
        if file.metadata()?.len() == 0 {
            // Half a header would make the file nobody's checkpoint.
            append(file, &header_line(&self.plan)?)
                .or_else(|error| file.set_len(0).and(Err(error)))?;
        }
        file.rewind()?;
        let journal = Journal::open(file)?;
        match journal.plan.difference_in_footing(&self.plan) {
            Some(Difference::Rule(subject)) => return Err(CheckpointFault::OtherRules(subject)),
            Some(difference) => return Err(CheckpointFault::OtherSweep(difference)),
            None => {}
        }
        let mut records = journal.records();
        while let Some(part) = records.next_answer()? {
            if let ControlFlow::Break(reason) = each(part) {
                return Ok(ControlFlow::Break(reason));
            }
        }
        if records.done < self.plan.share() {
            file.set_len(records.end)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(b"\n")?;
        }
        Ok(ControlFlow::Continue(records.done))
    }
}

fn open_for(plan: &Plan, path: &Path) -> Result<File, CheckpointFault> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    // Some clusters' file systems have no locks, which is no reason not to run.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(CheckpointFault::InUse);
    }
    if file.metadata()?.len() > 0 {
        Journal::open(&file)?.plan.check_is(plan)?;
    }
    Ok(file)
}

fn append(mut file: &File, line: &[u8]) -> io::Result<()> {
    file.write_all(line)?;
    file.sync_data()
}

/// Gathers answers, and appends them from time to time.
struct Saver<'a, Q: Question> {
    file: &'a File,
    question: &'a Q,
    unsaved: Q::Answer,
    done: u64,
    started: Instant,
    due: Duration,
}

impl<'a, Q: Question<Answer: Serialize>> Saver<'a, Q> {
    fn new(file: &'a File, question: &'a Q, done: u64) -> Self {
        Self {
            file,
            question,
            unsaved: question.blank(),
            done,
            started: Instant::now(),
            due: SAVE_GAPS[0],
        }
    }

    fn add(&mut self, part: Q::Answer) -> io::Result<()> {
        self.unsaved.absorb(part);
        if self.started.elapsed() >= self.due || self.unsaved.is_bulky() {
            self.save()?;
        }
        Ok(())
    }

    fn save(&mut self) -> io::Result<()> {
        let answer = std::mem::replace(&mut self.unsaved, self.question.blank());
        if answer.tested() > 0 {
            self.done += answer.tested();
            let done = self.done;
            append(self.file, &Record { done, answer }.line()?)?;
        }
        let elapsed = self.started.elapsed();
        self.due = elapsed + (elapsed / 10).clamp(SAVE_GAPS[0], SAVE_GAPS[1]);
        Ok(())
    }
}
