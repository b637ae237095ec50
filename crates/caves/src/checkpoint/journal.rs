//! What is stored: a line of JSON for the plan, then one for each stretch of seeds answered.
//!
//! Lines are only ever appended, so the worst that a kill can do is leave the last one unfinished.

use std::io::{self, BufRead, BufReader};

use levelwright_base::text::Mark;
use levelwright_cavesearch::Answer;
use levelwright_core::json::Tree;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::de::IoRead;
use serde_json::{Deserializer, StreamDeserializer, Value};

use super::{CheckpointFault, Plan, Task};

const FORMAT: &str = "levelwright.sweep";
/// A sweep that depends on a corrected meaning takes the later schema, which a release that would
/// pass over its `rules` refuses. The two are otherwise the same.
const SCHEMAS: [u64; 2] = [1, 2];
/// Keeps a large file of other JSON, given by mistake, from being read into memory.
const LONGEST_HEADER: u64 = 1 << 20;

#[derive(Serialize)]
struct Header<'a> {
    format: &'a str,
    schema: u64,
    #[serde(flatten)]
    plan: &'a Plan,
}

/// The answer for one stretch of seeds.
#[derive(Serialize, Deserialize)]
pub struct Record<A> {
    /// How many of the shard's seeds this and the lines before it cover.
    pub done: u64,
    /// What was learnt from the stretch.
    pub answer: A,
}

impl<A: Serialize> Record<A> {
    /// The line to append.
    pub fn line(&self) -> io::Result<Vec<u8>> {
        line(self)
    }
}

/// As much of any answer as shows whether its shard has finished.
#[derive(Deserialize)]
struct Glance {
    #[serde(default)]
    seeds: Vec<IgnoredAny>,
}

/// The line that a checkpoint starts with.
pub fn header_line(plan: &Plan) -> io::Result<Vec<u8>> {
    line(&Header {
        format: FORMAT,
        schema: SCHEMAS[usize::from(!plan.rules().is_empty())],
        plan,
    })
}

fn line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(value)?;
    bytes.push(b'\n');
    Ok(bytes)
}

/// A checkpoint whose plan has been read.
pub struct Journal<R> {
    /// What the sweep is of.
    pub plan: Plan,
    rest: BufReader<R>,
    offset: u64,
}

impl<R: io::Read> Journal<R> {
    /// Reads the first line.
    pub fn open(file: R) -> Result<Self, CheckpointFault> {
        let mut rest = BufReader::new(file);
        let mark = match Mark::of(rest.fill_buf()?) {
            None => 0,
            Some(mark @ Mark::Utf8) => mark.bytes().len(),
            Some(Mark::Utf16Le | Mark::Utf16Be) => return Err(CheckpointFault::Utf16),
        };
        rest.consume(mark);
        let mut values = Deserializer::from_reader(io::Read::take(&mut rest, LONGEST_HEADER))
            .into_iter::<Value>();
        let header = values
            .next()
            .and_then(Result::ok)
            .filter(|header| header["format"] == FORMAT);
        let (header, offset) = (
            header.ok_or(CheckpointFault::NotACheckpoint)?,
            (mark + values.byte_offset()) as u64,
        );
        match header["schema"].as_u64() {
            Some(schema) if SCHEMAS.contains(&schema) => {}
            Some(later) if later > SCHEMAS[1] => return Err(CheckpointFault::Schema(later)),
            _ => {
                return Err(CheckpointFault::Damaged(
                    "its `schema` should be 1 or 2".to_owned(),
                ));
            }
        }
        let plan = Tree::from(&header)
            .to_excerpt()
            .map_err(|error| CheckpointFault::Damaged(error.to_string()))?;
        Ok(Self { plan, rest, offset })
    }

    /// Refuses a shard that has seeds still to try. A search may stop at its limit.
    pub fn check_finished(self) -> Result<(), CheckpointFault> {
        let (plan, mut records, mut matches) = (self.plan.clone(), self.records::<Glance>(), 0);
        while let Some(glance) = records.next(|_| None)? {
            matches += glance.seeds.len() as u64;
        }
        let has_enough =
            matches!(plan.task(), Task::Search { limit: Some(limit), .. } if matches >= *limit);
        if records.done < plan.share() && !has_enough {
            return Err(CheckpointFault::Unfinished {
                shard: plan.shard(),
                done: records.done,
                share: plan.share(),
            });
        }
        Ok(())
    }

    /// The lines that follow. `A` must be the kind of answer that the task has.
    pub fn records<A: DeserializeOwned>(self) -> Records<R, A> {
        Records {
            values: Deserializer::from_reader(self.rest).into_iter(),
            share: self.plan.share(),
            start: self.offset,
            end: self.offset,
            done: 0,
        }
    }
}

/// The answers of a [`Journal`], one at a time.
pub struct Records<R: io::Read, A> {
    values: StreamDeserializer<'static, IoRead<BufReader<R>>, Record<A>>,
    share: u64,
    start: u64,
    /// Where the last whole record ends.
    pub end: u64,
    /// How many seeds the records so far cover.
    pub done: u64,
}

impl<R: io::Read, A: DeserializeOwned> Records<R, A> {
    /// The next answer, which must carry on from the last.
    pub fn next_answer(&mut self) -> Result<Option<A>, CheckpointFault>
    where
        A: Answer,
    {
        self.next(|answer| Some(answer.tested()))
    }

    /// An unfinished line counts as the end.
    fn next(&mut self, tested: impl Fn(&A) -> Option<u64>) -> Result<Option<A>, CheckpointFault> {
        let record = match self.values.next() {
            Some(Ok(record)) => record,
            Some(Err(error)) if error.is_io() => return Err(CheckpointFault::Io(error.into())),
            Some(Err(error)) if !error.is_eof() => {
                return Err(CheckpointFault::Damaged(error.to_string()));
            }
            _ => return Ok(None),
        };
        let follows = tested(&record.answer)
            .is_none_or(|tested| self.done.checked_add(tested) == Some(record.done));
        if !follows || record.done > self.share {
            return Err(CheckpointFault::Damaged(format!(
                "a line is lost or repeated after {} seeds",
                self.done
            )));
        }
        self.done = record.done;
        self.end = self.start + self.values.byte_offset() as u64;
        Ok(Some(record.answer))
    }
}
