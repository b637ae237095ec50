//! Lists of seeds as text.

use std::io::{self, BufRead, BufReader, Read};

use levelwright_base::text::Decoding;
use levelwright_cavegen::{Seed, SeedError};

use super::Seeds;
use super::row::SeedColumn;

const LONGEST_LINE: usize = 4096;
const LARGEST_BATCH: usize = 4096;
/// A list that is held whole takes four bytes a seed, and twice that while it is put in place.
const LONGEST_HELD: usize = 10_000_000;

/// Why a list of seeds could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ListError {
    /// The reader failed.
    #[error("could not read the list of seeds: {0}")]
    Read(#[from] io::Error),
    /// A line has no seed.
    #[error("line {line} of the list of seeds: {cause}")]
    NotASeed {
        /// The line, from 1.
        line: u64,
        /// What is there.
        cause: SeedError,
    },
    /// A line has a second seed, which would be passed over.
    #[error("line {0} of the list of seeds has more than one; put each on a line of its own")]
    Crowded(u64),
    /// A line has several columns, and none is plainly the seed.
    #[error(
        "line {0} of the list of seeds: it is not clear which column is the seed, if any is; write it with 0x"
    )]
    Unclear(u64),
    /// A line has nothing under the heading of the seeds.
    #[error(
        "line {0} of the list of seeds has nothing in the seeds' column; fill it in or remove the line"
    )]
    EmptyCell(u64),
    /// A line goes on too long.
    #[error(
        "line {0} of the list of seeds is over {LONGEST_LINE} bytes; put one seed on each line"
    )]
    LongLine(u64),
    /// The list is too long to hold in memory.
    #[error(
        "the list has over {LONGEST_HELD} seeds, the most that can be checkpointed or sharded; split it"
    )]
    TooLong,
}

/// Reads text with a seed on each line. Blank lines are skipped, and so are a row of headings and what
/// follows a `#`. Among several columns, the seed is the one headed `Seed` or `RNG`, or else the one
/// that has `0x` or all eight digits.
pub struct SeedList<R> {
    text: BufReader<Decoding<R>>,
    line: Vec<u8>,
    line_number: u64,
    /// Whether the last line ended in a CR, so that an LF next belongs to it.
    is_after_cr: bool,
    rows: SeedColumn,
}

impl<R: Read> SeedList<R> {
    /// A list in UTF-8, or in UTF-16 with a byte-order mark.
    pub fn new(reader: R) -> Self {
        Self {
            text: BufReader::with_capacity(1 << 16, Decoding::new(reader)),
            line: Vec::new(),
            line_number: 0,
            is_after_cr: false,
            rows: SeedColumn::default(),
        }
    }

    /// Reads it all, up to ten million seeds. [`Sweep::streaming`](super::Sweep::streaming) has no limit.
    pub fn read_all(mut self) -> Result<Seeds, ListError> {
        let mut seeds = Vec::new();
        while self.read_batch(&mut seeds)? {
            if seeds.len() > LONGEST_HELD {
                return Err(ListError::TooLong);
            }
        }
        Ok(Seeds::List(seeds.into()))
    }

    /// Appends the seeds that have arrived, waiting only for the first line. False at the end.
    pub(super) fn read_batch(&mut self, seeds: &mut Vec<Seed>) -> Result<bool, ListError> {
        for _ in 0..LARGEST_BATCH {
            if !self.read_line()? {
                self.rows.finish()?;
                return Ok(false);
            }
            let text = String::from_utf8_lossy(&self.line);
            seeds.extend(self.rows.seed_in(&text, self.line_number)?);
            let rest = self.text.buffer();
            let skipped = usize::from(self.is_after_cr && rest.starts_with(b"\n"));
            if !rest[skipped..].iter().any(is_line_end) {
                break;
            }
        }
        Ok(true)
    }

    /// Reads up to a CR, an LF or both, and waits for nothing after that. False at the end.
    fn read_line(&mut self) -> Result<bool, ListError> {
        self.line.clear();
        self.line_number += 1;
        if std::mem::take(&mut self.is_after_cr) && self.text.fill_buf()?.starts_with(b"\n") {
            self.text.consume(1);
        }
        loop {
            let buffer = self.text.fill_buf()?;
            let end = buffer.iter().position(is_line_end);
            let length = end.unwrap_or(buffer.len());
            if buffer.is_empty() {
                return Ok(!self.line.is_empty());
            }
            self.line.extend(&buffer[..length]);
            self.is_after_cr = buffer.get(length) == Some(&b'\r');
            self.text.consume(length + usize::from(end.is_some()));
            if self.line.len() > LONGEST_LINE {
                return Err(ListError::LongLine(self.line_number));
            }
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &[u8]) -> Result<Seeds, String> {
        SeedList::new(text)
            .read_all()
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_list_reads_the_same_however_it_was_saved() {
        let clean = read(b"0x1A\n2b\n");
        assert_eq!(clean, Ok(Seeds::List([0x1A, 0x2B].map(Seed::new).into())));
        let messy = "\u{FEFF}# mine\r\n\r\n 0x1A\t512\r\n\t2b # good";
        let utf16: Vec<u8> = messy.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(messy.as_bytes()), clean);
        assert_eq!(read(&utf16), clean);
    }

    #[test]
    fn the_seed_is_found_among_other_columns() {
        for row in [
            "EC2\t0x2AE715C1",
            "EC2\t2AE715C1\t41.5",
            "1,\"FC4\",2ae715c1",
            "SH-6; 0x2AE715C1; 20240131",
            "0x2AE715C1\t130\t12345678\twarning: 286 doors could take a seam enemy",
            "DD5\u{A0}0x2AE715C1",
            "Floor,Seed,Time\nEC2,2AE715C1,1:02",
            r#"{"seed":"0x2AE715C1","calls":12345678}"#,
        ] {
            let expected = Seeds::List([Seed::new(0x2AE7_15C1)].into());
            assert_eq!(read(row.as_bytes()), Ok(expected), "{row}");
        }
        for (row, cause) in [
            ("EC2\t2AE715CZ", "not clear which"),
            ("EC2\t1F", "not clear which"),
            ("EC2\t0x2AE715CZ\t12345678", "`0x2AE715CZ` is not a seed"),
            ("0x2AE715C1\t0x1234ABCD", "more than one;"),
            ("EC2\t", "not clear which"),
            ("1\tEC2\t0x2AE715C1\n2\tSH6\t", "line 2"),
            ("Floor,Seed\nEC2", "not clear which"),
            ("1\t2AE715CZ", "not clear which"),
            ("1\t1.23E+14", "not clear which"),
            ("2AE715C\t20240131", "not clear which"),
            ("seed 2AE715CZ", "is not a seed"),
            ("1.23E+14", "`1.23E+14` is not a seed"),
        ] {
            assert!(read(row.as_bytes()).unwrap_err().contains(cause), "{row}");
        }
    }

    #[test]
    fn headings_say_which_column_has_the_seed() {
        for text in [
            "Date,Seed\n20240101,1234",
            "Seed,Calls\n1234,12345678",
            "seed\tdist\n1234\t55",
            "seed dist\n1234   55",
            "Floor\tRNG\nEC2\t1234",
            "RNG seed\n1234",
            "Run #,Seed\n20240101,1234",
            "# Date,Seed\n20240101,1234",
            "# fast, seed of the day\n1234",
            "Layout\n1234",
            "Floor,Value\nEC2,0x1234",
            "Floor name;Note;Seed (hex);Try 2\nHole of Beasts 1;;1234\n;;;",
            "\"Note\",\"Seed\",\"Next seed\"\n\"good, 2 gates\",\"1234\",0x55",
            "\tSeed\n1\t1234",
            "Seed\nEC2\t0x1234",
            "Seed,Date\nDate,Seed\n20240101,1234",
        ] {
            let expected = Seeds::List([Seed::new(0x1234)].into());
            assert_eq!(read(text.as_bytes()), Ok(expected), "{text}");
        }
        for (text, cause) in [
            ("Date,Seed\n20240101,", "nothing in the seeds' column"),
            ("Date,Seed\n20240101,12Z4", "`12Z4` is not a seed"),
            ("Date,Value\n20240101,1234", "not clear which"),
            ("Calls,Seed\n1,000,1234", "not clear which"),
            ("Seed Calls Note\n1A2B3 12345678", "not clear which"),
            ("Seed\nnone", "line 2"),
            ("no match\n", "`no` is not a seed"),
        ] {
            assert!(read(text.as_bytes()).unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    fn every_kind_of_line_end_ends_one_row() {
        for end in ["\r", "\n", "\r\n"] {
            let text = ["0x1\t5", "2\tgood", "3 # three", ""].join(end);
            let expected = Seeds::List([1, 2, 3].map(Seed::new).into());
            assert_eq!(read(text.as_bytes()), Ok(expected), "{end:?}");
            let error = read(format!("{text}zz").as_bytes()).unwrap_err();
            assert!(error.contains("line 4"), "{error}");
        }
    }

    #[test]
    fn a_bad_line_is_named() {
        assert!(read(b"1\n\nzz\n").unwrap_err().contains("line 3"));
        assert!(read(b"1 2\n").unwrap_err().contains("not clear which"));
        let endless = SeedList::new(io::repeat(b'0')).read_all();
        assert!(matches!(endless, Err(ListError::LongLine(1))));
    }
}
