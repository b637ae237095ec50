//! A place in a file's bytes, and what goes wrong in reading there.

use std::io::Cursor;

use binrw::{BinRead, BinResult, Endian};

use super::{Numbers, list, numbers};

type Result<T> = std::result::Result<T, ReadError>;

/// Why bytes could not be read. The caller adds the file's path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    /// The bytes run out.
    #[error(
        "the file is cut off or damaged: {what} at {offset:#x} would end past {end:#x}, where the data ends"
    )]
    CutOff {
        /// What was to be read.
        what: &'static str,
        /// Where it starts.
        offset: usize,
        /// Where the file ends, or the section that should hold it.
        end: usize,
    },
    /// The bytes hold what the format forbids.
    #[error("the file is damaged: in {what} at {offset:#x}, {reason}")]
    Invalid {
        /// What was to be read.
        what: &'static str,
        /// Where it starts.
        offset: usize,
        /// What is wrong with it.
        reason: String,
    },
}

/// Anything that `binrw` reads without arguments.
pub trait Record: for<'a> BinRead<Args<'a> = ()> {}

impl<T: for<'a> BinRead<Args<'a> = ()>> Record for T {}

/// The bytes from some offset to the end of their file or section.
///
/// Methods that take `&mut self` move past what they read, or stay put if they fail.
/// The others look elsewhere, by offsets that count from here.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    rest: &'a [u8],
    offset: usize,
    /// Less than `offset` once that has been sent past the end.
    end: usize,
    endian: Endian,
    what: &'static str,
}

impl<'a> Reader<'a> {
    /// The start of big-endian bytes.
    pub fn big(bytes: &'a [u8]) -> Self {
        Self::new(bytes, Endian::Big)
    }

    /// The start of little-endian bytes.
    pub fn little(bytes: &'a [u8]) -> Self {
        Self::new(bytes, Endian::Little)
    }

    fn new(bytes: &'a [u8], endian: Endian) -> Self {
        Self {
            rest: bytes,
            offset: 0,
            end: bytes.len(),
            endian,
            what: "a record",
        }
    }

    /// Says what lies here, for errors: "the header".
    #[must_use]
    pub fn named(self, what: &'static str) -> Self {
        Self { what, ..self }
    }

    /// The place `offset` bytes on. Past the end, every read fails.
    #[must_use]
    #[inline]
    pub fn at(self, offset: usize) -> Self {
        Self {
            rest: self.rest.get(offset..).unwrap_or_default(),
            offset: self.offset.saturating_add(offset),
            ..self
        }
    }

    /// How far this is from the start of the file.
    pub fn offset(self) -> usize {
        self.offset
    }

    /// All that is left.
    pub fn rest(self) -> &'a [u8] {
        self.rest
    }

    /// The record `offset` bytes on.
    pub fn get<T: Record>(self, offset: usize) -> Result<T> {
        self.at(offset).read()
    }

    /// An entry of a table of numbers that starts here.
    pub fn entry<T: Record + Numbers>(self, index: impl Into<usize>) -> Result<T> {
        self.get(index.into().saturating_mul(size_of::<T>()))
    }

    /// The next record.
    pub fn read<T: Record>(&mut self) -> Result<T> {
        self.read_with(())
    }

    /// The next record, of a type that imports arguments.
    pub fn read_with<T: BinRead>(&mut self, args: T::Args<'_>) -> Result<T> {
        self.parse(|input, endian| T::read_options(input, endian, args))
    }

    /// The next `count` records.
    pub fn list<T: Record>(&mut self, count: u32) -> Result<Vec<T>> {
        self.parse(|input, endian| list(count)(input, endian, ()))
    }

    /// [`Self::list`] for bulk data.
    pub fn numbers<T: Numbers>(&mut self, count: u32) -> Result<Vec<T>> {
        self.parse(|input, endian| numbers(count)(input, endian, ()))
    }

    /// The next `len` bytes.
    #[inline]
    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8]> {
        let bytes = self.rest.get(..len).filter(|_| self.offset <= self.end);
        let bytes = bytes.ok_or_else(|| self.cut_off())?;
        *self = self.at(len);
        Ok(bytes)
    }

    /// A reader that is confined to the next `len` bytes.
    #[inline]
    pub fn section(&mut self, len: usize) -> Result<Self> {
        let start = *self;
        Ok(Self {
            rest: self.bytes(len)?,
            end: self.offset,
            ..start
        })
    }

    /// The bytes before the next zero, which must be among the next `most`.
    pub fn c_string(&mut self, most: usize) -> Result<&'a [u8]> {
        match self.rest.iter().take(most).position(|&byte| byte == 0) {
            Some(len) => Ok(&self.bytes(len + 1)?[..len]),
            None if self.rest.len() < most => Err(self.cut_off()),
            None => Err(self.invalid(format!("the text has no end within {most} bytes"))),
        }
    }

    /// Reads something whole, or stays put.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Ok(value)
    }

    /// The error for what starts here and has no end.
    pub fn cut_off(self) -> ReadError {
        ReadError::CutOff {
            what: self.what,
            offset: self.offset,
            end: self.end,
        }
    }

    fn invalid(self, reason: String) -> ReadError {
        ReadError::Invalid {
            what: self.what,
            offset: self.offset,
            reason,
        }
    }

    fn parse<T>(
        &mut self,
        parser: impl FnOnce(&mut Cursor<&'a [u8]>, Endian) -> BinResult<T>,
    ) -> Result<T> {
        let mut input = Cursor::new(self.rest);
        let value = parser(&mut input, self.endian).map_err(|error| self.explain(&error))?;
        // Padding is skipped by seeking, which does not notice the end.
        self.bytes(input.position().try_into().unwrap_or(usize::MAX))?;
        Ok(value)
    }

    #[cold]
    fn explain(self, error: &binrw::Error) -> ReadError {
        match error.root_cause() {
            cause if cause.is_eof() => self.cut_off(),
            binrw::Error::AssertFail { message, .. } => self.invalid(message.clone()),
            cause => self.invalid(cause.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &[u8] = b"\0\x01ab\0cd";

    #[test]
    fn a_section_ends_where_it_was_told_and_counts_from_the_start_of_the_file() {
        let mut file = Reader::big(FILE);
        assert_eq!(file.read(), Ok(1u16));
        let mut section = file.section(3).unwrap().named("the names");
        assert_eq!(file.rest(), b"cd");
        assert_eq!(
            section.read::<u32>().unwrap_err().to_string(),
            "the file is cut off or damaged: the names at 0x2 would end past 0x5, where the data ends"
        );
        assert_eq!(section.c_string(8), Ok(&b"ab"[..]));
        assert_eq!(section.rest(), b"");
    }

    #[test]
    fn nothing_can_be_read_past_the_end() {
        let file = Reader::little(FILE);
        assert_eq!(file.at(7).bytes(0), Ok(&[][..]));
        for offset in [8, usize::MAX] {
            let error = file.at(offset).cut_off();
            assert_eq!(file.at(offset).bytes(0), Err(error.clone()));
            assert_eq!(file.get::<u8>(offset), Err(error));
        }
        assert!(file.entry::<u32>(usize::MAX).is_err());
        assert!(file.at(5).c_string(8).is_err() && file.at(1).c_string(3).is_err());
    }

    #[test]
    fn a_failed_attempt_leaves_the_reader_where_it_was() {
        let mut file = Reader::big(FILE);
        let words = file.attempt(|it| Ok([it.read::<u32>()?, it.read()?]));
        assert!(words.is_err());
        assert_eq!(file.offset(), 0);
    }

    #[test]
    fn a_broken_rule_is_reported_in_the_formats_own_words() {
        #[derive(Debug, BinRead)]
        #[br(assert(self_0 < 3, "form {} is unknown", self_0))]
        struct Form(#[expect(dead_code)] u8);

        let error = Reader::big(FILE).named("a track").get::<Form>(2);
        assert_eq!(
            error.unwrap_err().to_string(),
            "the file is damaged: in a track at 0x2, form 97 is unknown"
        );
    }
}
