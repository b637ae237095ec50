//! The floors of a run with their seeds, as typed or as a spreadsheet saves them.

use levelwright_base::Diagnostic;
use levelwright_cavegen::Seed;
use levelwright_core::{Error, Result};
use serde::Deserialize;

/// Over five times the retail game's story floors.
const MOST_SPLITS: usize = 600;

/// One floor of a run.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Split {
    /// Any name that the floor goes by.
    pub sublevel: String,
    /// The seed that it was built from.
    pub seed: Seed,
    /// Its line in the list, from 1.
    pub line: usize,
}

impl Split {
    /// The most bytes that a list may have.
    pub const LONGEST_LIST: usize = 1 << 20;

    /// Reads a list that has a floor and a seed on each line. A first row of headings may put them
    /// in any columns. A `#` starts a comment.
    pub fn read_list(file: &str, text: &str) -> Result<Vec<Self>> {
        let (mut splits, mut columns) = (Vec::new(), None);
        for (line, row) in (1..).zip(text.lines()) {
            let fault = |message: String| {
                let mut fault = Diagnostic::error("bad-split", message).in_file(file);
                fault.line = Some(line);
                fault.help("write a floor and its seed on each line, such as `SH-6 0x1234ABCD`")
            };
            let cells = cells(row.split('#').next().unwrap_or_default());
            if cells.iter().all(String::is_empty) {
                continue;
            }
            if columns.is_none() {
                columns = headings(&cells);
                if columns.is_some() {
                    continue;
                }
            }
            let wanted = columns.get_or_insert([0, 1]);
            let [Some(sublevel), Some(seed)] =
                wanted.map(|it| cells.get(it).filter(|it| !it.is_empty()))
            else {
                return Err(fault("this line lacks a floor or a seed".to_owned()).into());
            };
            if splits.len() == MOST_SPLITS {
                return Err(fault(format!("a run has {MOST_SPLITS} floors at most")).into());
            }
            splits.push(Self {
                sublevel: sublevel.clone(),
                seed: seed.parse().map_err(|error| fault(format!("{error}")))?,
                line,
            });
        }
        if splits.is_empty() {
            let reason = "this list is empty; write a floor and its seed on each line";
            return Err(Error::refused(reason).in_file(file));
        }
        Ok(splits)
    }
}

/// Without a tab, a semicolon or a comma, the last word is the seed.
fn cells(row: &str) -> Vec<String> {
    let Some(delimiter) = [b'\t', b';', b',']
        .into_iter()
        .find(|it| row.trim().as_bytes().contains(it))
    else {
        let (floor, seed) = (row.trim().rsplit_once(char::is_whitespace)).unwrap_or((row, ""));
        return [floor, seed]
            .map(|it| it.trim().trim_matches('"').to_owned())
            .into();
    };
    let mut reader = csv::ReaderBuilder::new();
    reader
        .has_headers(false)
        .delimiter(delimiter)
        .trim(csv::Trim::All);
    let mut records = reader.from_reader(row.as_bytes()).into_records().flatten();
    (records.next().iter().flatten().map(str::to_owned)).collect()
}

/// The columns of the floor and the seed, if these are headings.
fn headings(cells: &[String]) -> Option<[usize; 2]> {
    let column = |names: &[&str]| {
        (cells.iter()).position(|cell| names.iter().any(|it| cell.eq_ignore_ascii_case(it)))
    };
    let seed = column(&["seed", "rng"])?;
    Some([
        column(&["sublevel", "floor"]).unwrap_or(usize::from(seed == 0)),
        seed,
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<(String, u32)>, String> {
        let splits = Split::read_list("run.txt", text).map_err(|it| it.to_string())?;
        Ok(splits
            .into_iter()
            .map(|it| (it.sublevel, it.seed.get()))
            .collect())
    }

    #[test]
    fn a_list_reads_the_same_however_it_was_saved() {
        let expected = vec![
            ("Snagret Hole 6".to_owned(), 0xAB),
            ("EC-1".to_owned(), 0x12),
        ];
        for text in [
            "Snagret Hole 6 AB\nEC-1  0x12",
            "# my run\r\n\r\nSnagret Hole 6,0xAB,slow\r\nEC-1, 12 # good\r\n,,\r\n",
            "Time;Seed;Floor\n\"1;2\";AB;Snagret Hole 6\n3,5;12;EC-1\n",
            "floor seed\n\"Snagret Hole 6\"\tAB\nEC-1\t12\t\n",
        ] {
            assert_eq!(read(text), Ok(expected.clone()), "{text}");
        }
    }

    #[test]
    fn a_fault_is_placed_on_its_line() {
        assert!(read("EC-1 1\n\nEC-2").unwrap_err().starts_with("run.txt:3"));
        assert!(read("EC-1,1.2E+07").unwrap_err().starts_with("run.txt:1"));
        assert!(read("# nothing").unwrap_err().contains("empty"));
    }
}
