//! Lists of seeds as text.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use levelwright_cavegen::{Seed, SeedError};

use super::Seeds;

const LONGEST_LINE: usize = 4096;
const LARGEST_BATCH: usize = 4096;
/// A list that is held whole takes four bytes a seed, and twice that while it is put in place.
const LONGEST_HELD: usize = 10_000_000;

/// Why a list of seeds could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ListError {
    /// The reader failed.
    #[error("could not read the list of seeds: {0}")]
    Read(#[from] io::Error),
    /// A line starts with something else.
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

/// Reads text with a seed at the start of each line. Blank lines are skipped, and so is what
/// follows a `#` or a tab, where searches put their other columns.
pub struct SeedList<R> {
    text: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    line_number: u64,
}

impl<R: Read> SeedList<R> {
    /// A list in UTF-8, or in UTF-16 with a byte-order mark.
    pub fn new(reader: R) -> Self {
        let decoder = DecodeReaderBytesBuilder::new().build(reader);
        Self {
            text: BufReader::with_capacity(1 << 16, decoder),
            line: Vec::new(),
            line_number: 0,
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
            self.line.clear();
            self.line_number += 1;
            let mut limited = self.text.by_ref().take(LONGEST_LINE as u64 + 1);
            match limited.read_until(b'\n', &mut self.line)? {
                0 => return Ok(false),
                1..=LONGEST_LINE => seeds.extend(self.seed_on_line()?),
                _ => return Err(ListError::LongLine(self.line_number)),
            }
            if !self.text.buffer().contains(&b'\n') {
                break;
            }
        }
        Ok(true)
    }

    fn seed_on_line(&self) -> Result<Option<Seed>, ListError> {
        let line = self.line_number;
        let mut columns = self.line.trim_ascii().split(|byte| b"#\t".contains(byte));
        let text = String::from_utf8_lossy(columns.next().unwrap_or_default().trim_ascii());
        match text.parse() {
            Ok(seed) => Ok(Some(seed)),
            Err(_) if text.is_empty() => Ok(None),
            Err(_)
                if text
                    .split([' ', ',', '\r'])
                    .filter(|word| word.parse::<Seed>().is_ok())
                    .count()
                    > 1 =>
            {
                Err(ListError::Crowded(line))
            }
            Err(cause) => Err(ListError::NotASeed { line, cause }),
        }
    }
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
    fn a_bad_line_is_named() {
        assert!(read(b"1\n\nzz\n").unwrap_err().contains("line 3"));
        assert!(read(b"1 2\n").unwrap_err().contains("more than one"));
        let endless = SeedList::new(io::repeat(b'0')).read_all();
        assert!(matches!(endless, Err(ListError::LongLine(1))));
    }
}
