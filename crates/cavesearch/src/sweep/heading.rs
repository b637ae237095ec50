//! A list's row of headings, and the column that it gives to the seed.

/// What a column of seeds is called, if no heading has the word "seed".
const OTHER_NAMES: [&str; 3] = ["rng", "rng state", "state"];

/// How the rows under some headings are laid out.
pub(super) struct Heading {
    /// `None` if only spaces part the columns.
    separator: Option<char>,
    /// How many columns there are.
    pub width: usize,
    /// The column of seeds, if just one is named so.
    pub column: Option<usize>,
}

impl Heading {
    /// Reads a row as headings, whether or not it is meant so.
    pub fn new(row: &str) -> Self {
        let separator = ['\t', ';', ','].into_iter().find(|&it| row.contains(it));
        let cells = match row.trim().to_lowercase().as_str() {
            "rng seed" | "rng state" => vec![row.trim()],
            _ => cells(row, separator),
        };
        let names: Vec<_> = cells.iter().map(|cell| cell.to_lowercase()).collect();
        let tests: [fn(&str) -> bool; 3] = [
            says_seed,
            |name| !name.contains(char::is_numeric) && name.split([' ', '_', '(']).any(says_seed),
            |name| OTHER_NAMES.contains(&name),
        ];
        let column = tests.into_iter().find_map(|test| {
            let mut named = (0..names.len()).filter(|&index| test(&names[index]));
            named.next().map(|first| (first, named.next().is_none()))
        });
        Self {
            separator,
            width: cells.len(),
            column: column.and_then(|(first, is_alone)| is_alone.then_some(first)),
        }
    }

    /// Reads headings that have a `#` among them, as in `Run #,Seed`, and would pass for a comment.
    pub fn with_number_sign(row: &str) -> Option<Self> {
        let heading = Self::new(row);
        let is_plain = heading.separator.is_some()
            && !row.contains(char::is_numeric)
            && says_seed(&heading.seed_cell(row)?.to_lowercase());
        is_plain.then_some(heading)
    }

    /// A row's cells, without their quotes.
    pub fn cells<'a>(&self, row: &'a str) -> Vec<&'a str> {
        cells(row, self.separator)
    }

    /// What a row has under the seeds' heading, unless its columns do not line up with these.
    pub fn seed_cell<'a>(&self, row: &'a str) -> Option<&'a str> {
        let cells = self.cells(row);
        // Spaces leave no trace of an empty cell, so a short row may lack any of them.
        let lines_up =
            cells.len() == self.width || (cells.len() < self.width && self.separator.is_some());
        cells.get(self.column?).copied().filter(|_| lines_up)
    }
}

fn says_seed(word: &str) -> bool {
    matches!(word, "seed" | "seeds")
}

fn cells(row: &str, separator: Option<char>) -> Vec<&str> {
    let mut is_quoted = false;
    let cells = row.split(|it: char| {
        is_quoted ^= it == '"';
        !is_quoted && separator.map_or(it.is_whitespace(), |own| it == own)
    });
    cells
        .filter(|cell| separator.is_some() || !cell.is_empty())
        .map(|cell| cell.trim_matches(|it: char| it.is_whitespace() || "\"\u{FEFF}".contains(it)))
        .collect()
}
