//! The kinds of file that hold groups, each described as a [`Layout`].

mod animations;
mod generators;
mod parameters;
mod pellets;

use levelwright_base::binary::{ReadError, Reader};
use levelwright_base::{Advice, Remedy};
use levelwright_core::{Bytes, Error, File, Hint, Recognition, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use animations::Animations;
pub use generators::Generators;
pub use parameters::Parameters;
pub use pellets::{PelletModels, Pellets};

use crate::group::{Group, Rules};
use crate::stream::Writer;
use crate::table::Schema;

/// Where a kind of file keeps its groups. Reading never fails: whatever cannot be placed is kept.
pub trait Layout: Serialize + DeserializeOwned + Clone + 'static {
    const ID: &'static str;
    const HINTS: &'static [Hint];

    fn recognise(file: File<'_>, head: &[u8]) -> Option<Recognition>;

    fn read(file: File<'_>, reader: &mut Reader<'_>, rules: &Rules<'_>) -> Self;

    fn write(&self, out: &mut Writer) -> Result<()>;

    /// Keeps references between records true after a change.
    fn settle(&mut self) -> Result<()> {
        Ok(())
    }

    /// What the game uses if this file is missing.
    fn absent(file: File<'_>) -> Option<Self>;

    fn groups(&self) -> Vec<Placed<'_>>;

    fn ending(&self) -> Ending<'_>;
}

/// A group, with its place in the document.
pub struct Placed<'a> {
    pub field: String,
    /// `None` in a file that is not recognised.
    pub schema: Option<&'static Schema>,
    pub group: &'a Group,
}

impl<'a> Placed<'a> {
    fn new(field: impl Into<String>, schema: &'static Schema, group: &'a Group) -> Self {
        Self {
            field: field.into(),
            schema: Some(schema),
            group,
        }
    }
}

/// How a file ends.
pub enum Ending<'a> {
    /// With all that the game reads, and then these bytes.
    Whole(&'a Bytes),
    /// Too soon, at the place described.
    CutOff(String),
}

/// How a file of records falls short of what it promises.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CutOff {
    /// It ends before its first record. All its bytes are kept as trailing ones.
    InHeader,
    /// Its count is this much more than the whole records that follow.
    MissingRecords(i32),
}

/// Reads as many of `count` records as are whole.
fn read_records<T>(
    reader: &mut Reader<'_>,
    count: i32,
    mut record: impl FnMut(&mut Reader<'_>) -> Result<T, ReadError>,
) -> (Vec<T>, Option<CutOff>) {
    let (mut records, mut missing) = (Vec::new(), count);
    while missing > 0
        && let Ok(next) = reader.attempt(&mut record)
    {
        records.push(next);
        missing -= 1;
    }
    (
        records,
        (missing != 0).then_some(CutOff::MissingRecords(missing)),
    )
}

/// The count to write before `len` records; `None` if the file ends before it has one.
fn stored_count(len: usize, cut_off: Option<CutOff>) -> Result<Option<i32>> {
    let missing = match cut_off {
        Some(CutOff::InHeader) if len > 0 => return Err(still_cut_off()),
        Some(CutOff::InHeader) => return Ok(None),
        Some(CutOff::MissingRecords(missing)) => missing,
        None => 0,
    };
    let count = i32::try_from(len)
        .ok()
        .and_then(|len| len.checked_add(missing));
    count.map(Some).ok_or_else(still_cut_off)
}

fn still_cut_off() -> Error {
    Error::refused(close_file(
        "the file is cut off before this place; first close it where it ends",
    ))
}

/// Advice that is followed by ending a cut-off file where it stops.
pub(crate) fn close_file(text: &str) -> Advice {
    let field = "cut_off".to_owned();
    Remedy::Remove { field }.to(text)
}

/// Writes records, naming the one at fault.
fn write_records<T>(
    list: &str,
    records: &[T],
    mut write: impl FnMut(&T) -> Result<()>,
) -> Result<()> {
    let numbered =
        |(at, record)| write(record).map_err(|error| error.within(&format!("{list}.{at}")));
    records.iter().enumerate().try_for_each(numbered)
}

fn records_ending(len: usize, cut_off: Option<CutOff>, trailing: &Bytes) -> Ending<'_> {
    match cut_off {
        Some(CutOff::InHeader) => Ending::CutOff("inside its header".to_owned()),
        Some(CutOff::MissingRecords(missing @ 1..)) => {
            let promised = len.saturating_add(missing.unsigned_abs() as usize);
            Ending::CutOff(format!(
                "after {len} of the {promised} records that it counts"
            ))
        }
        _ => Ending::Whole(trailing),
    }
}

/// By the file's name, or else by `mark` lying at `offset`.
fn by_name_or_mark(is_named: bool, head: &[u8], offset: usize, mark: &[u8]) -> Option<Recognition> {
    if is_named {
        return Some(Recognition::Name);
    }
    head.get(offset..)?
        .starts_with(mark)
        .then_some(Recognition::Content)
}

fn is_called(file: File<'_>, name: &str) -> bool {
    file.name().eq_ignore_ascii_case(name)
}
