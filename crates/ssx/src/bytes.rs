//! Reading and writing little-endian records that point at each other.

use std::cell::Cell;
use std::io::Cursor;

use binrw::BinWrite;
use levelwright_base::binary::{Numbers, Reader, Record, write_numbers};
use levelwright_base::text::latin1;

use crate::error::{Error, Result};

/// Fixed-size records, whose size in memory is their size in the file, at any offset.
pub(crate) struct Tables<'a> {
    file: Reader<'a>,
    /// Bytes that may still be read. Tables that point at the same data again and again would
    /// otherwise take time and memory out of all proportion to the file.
    budget: Cell<usize>,
}

impl<'a> Tables<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            file: Reader::little(bytes),
            budget: Cell::new(bytes.len().saturating_mul(8).saturating_add(4096)),
        }
    }

    pub fn section(&self, what: &'static str, offset: usize, size: usize) -> Result<Reader<'a>> {
        let section = self.file.named(what).at(offset).section(size)?;
        let left = self.budget.get().checked_sub(size);
        self.budget
            .set(left.ok_or_else(|| Error::damaged(format!("{what} overlaps many others")))?);
        Ok(section)
    }

    pub fn slice(&self, what: &'static str, offset: usize, size: usize) -> Result<&'a [u8]> {
        self.section(what, offset, size).map(Reader::rest)
    }

    pub fn one<T: Record>(&self, what: &'static str, offset: usize) -> Result<T> {
        Ok(self.section(what, offset, size_of::<T>())?.read()?)
    }

    /// The offset of an empty list may be anything.
    pub fn list<T: Record>(&self, what: &'static str, offset: usize, count: u32) -> Result<Vec<T>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let size = size_of::<T>().saturating_mul(count as usize);
        Ok(self.section(what, offset, size)?.list(count)?)
    }
}

/// An offset counted from `base`. One that overflows is past the end of any file.
pub(crate) fn from(base: usize, offset: u32) -> usize {
    base.saturating_add(offset as usize)
}

/// A count or offset as files store it. Every input is far smaller than 4 GiB.
pub(crate) fn word(value: usize) -> u32 {
    u32::try_from(value).unwrap_or(u32::MAX)
}

/// The record that a signed index names, if there is one.
pub(crate) fn pick<T>(list: &[T], index: impl TryInto<usize>) -> Option<&T> {
    list.get(index.try_into().ok()?)
}

pub(crate) trait Writer {
    fn put<T: for<'a> BinWrite<Args<'a> = ()>>(&mut self, value: &T);
    /// As `put`, in one piece.
    fn put_numbers<T: Numbers>(&mut self, numbers: &[T]);
    /// Fills in a word that was written before its value was known.
    fn set_word(&mut self, offset: usize, value: usize);
    fn align(&mut self, multiple: usize);
}

impl Writer for Vec<u8> {
    fn put<T: for<'a> BinWrite<Args<'a> = ()>>(&mut self, value: &T) {
        let end = self.len() as u64;
        let mut cursor = Cursor::new(self);
        cursor.set_position(end);
        value
            .write_le(&mut cursor)
            .expect("plain records always fit in a vector");
    }

    fn put_numbers<T: Numbers>(&mut self, numbers: &[T]) {
        let end = self.len() as u64;
        let mut cursor = Cursor::new(self);
        cursor.set_position(end);
        write_numbers(&numbers, &mut cursor, binrw::Endian::Little, ())
            .expect("numbers always fit in a vector");
    }

    fn set_word(&mut self, offset: usize, value: usize) {
        self[offset..offset + 4].copy_from_slice(&word(value).to_le_bytes());
    }

    fn align(&mut self, multiple: usize) {
        self.resize(self.len().next_multiple_of(multiple), 0);
    }
}

/// A record whose parts could be laid out in more ways than one.
///
/// We write one layout. A record that was read in another keeps its bytes in `exact`, and those
/// are written back for as long as they say what the fields say.
pub(crate) trait Packed: Sized {
    fn decode(bytes: &[u8]) -> Result<Self>;
    fn encode(&self) -> Vec<u8>;
    fn exact(&self) -> &[u8];
    fn set_exact(&mut self, bytes: Vec<u8>);

    fn read(bytes: &[u8]) -> Result<Self> {
        let mut record = Self::decode(bytes)?;
        if record.encode() != bytes {
            record.set_exact(bytes.to_vec());
        }
        Ok(record)
    }

    fn write(&self) -> Vec<u8> {
        let (encoded, exact) = (self.encode(), self.exact());
        let unchanged =
            !exact.is_empty() && Self::decode(exact).is_ok_and(|was| was.encode() == encoded);
        if unchanged { exact.to_vec() } else { encoded }
    }
}

/// Implements [`Packed`]'s accessors for a struct with an `exact` field.
macro_rules! exact_field {
    () => {
        fn exact(&self) -> &[u8] {
            &self.exact
        }

        fn set_exact(&mut self, bytes: Vec<u8>) {
            self.exact = bytes;
        }
    };
}
pub(crate) use exact_field;

/// Names in these files are bytes in no stated encoding; as Latin-1 every one of them survives.
pub(crate) fn to_latin1(text: &str) -> Result<Vec<u8>> {
    latin1::encode(text).map_err(|letter| {
        Error::refused(format!("`{letter}` in `{text}` is not a Latin-1 character"))
    })
}
