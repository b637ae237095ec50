//! Finds the seed among the columns of a list's row.

use levelwright_cavegen::Seed;

use super::ListError;

/// Reads row after row.
#[derive(Default)]
pub(super) struct Rows {
    /// Whether a row has had something else in front of its seed. A row with no seed would then
    /// seem to start with one.
    has_leading_columns: bool,
}

impl Rows {
    /// `None` for a blank row, a comment or headings.
    pub fn seed_in(&mut self, row: &str, line: u64) -> Result<Option<Seed>, ListError> {
        if let (Ok(seed), false) = (row.trim_matches(' ').parse(), self.has_leading_columns) {
            return Ok(Some(seed));
        }
        let row = row.split('#').next().unwrap_or_default();
        let words = row.split(|it: char| it.is_whitespace() || ",;\"\u{FEFF}".contains(it));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let Some(&first) = words.first() else {
            return Ok(None);
        };
        if let Some(column) = heading_of_seeds(&words) {
            self.has_leading_columns |= column > 0;
            return Ok(None);
        }
        let word = self.choose(&words, line)?.unwrap_or(first);
        self.has_leading_columns |= word != first;
        (word.parse().map(Some)).map_err(|cause| ListError::NotASeed { line, cause })
    }

    /// The word that is meant for the seed, if any can be.
    fn choose<'a>(&self, words: &[&'a str], line: u64) -> Result<Option<&'a str>, ListError> {
        let likest = words.iter().filter_map(|word| Likeness::of(word)).max();
        let mut alike = words.iter().filter(|word| Likeness::of(word) == likest);
        let (Some(likeness), Some(&chosen)) = (likest, alike.next()) else {
            return Ok(None);
        };
        let has_rival = (words.iter()).any(|&word| word != chosen && may_be_a_mangled_seed(word));
        let is_clear = match (likeness, alike.next()) {
            (Likeness::Sure | Likeness::Long, Some(_)) => return Err(ListError::Crowded(line)),
            (Likeness::Sure, None) => true,
            (Likeness::Long, None) => !has_rival,
            (Likeness::Short, None) => {
                chosen == words[0]
                    && !(has_rival || self.has_leading_columns || is_like_a_floor(chosen))
            }
            (Likeness::Short, Some(_)) => false,
        };
        is_clear
            .then_some(Some(chosen))
            .ok_or(ListError::Unclear(line))
    }
}

/// How much a word looks like a seed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// As do the floor `EC2`, a rank, a time and a word such as `bad`.
    Short,
    /// Eight decimal digits, as a date or a number of calls can have too.
    Long,
    /// It has `0x`, or eight digits with a letter among them.
    Sure,
}

impl Likeness {
    fn of(word: &str) -> Option<Self> {
        // Even if it is mistyped, so that no other column takes its place.
        if word.starts_with("0x") || word.starts_with("0X") {
            return Some(Self::Sure);
        }
        word.parse::<Seed>().ok().map(|_| match word.len() {
            8.. if word.bytes().all(|byte| byte.is_ascii_digit()) => Self::Long,
            8.. => Self::Sure,
            _ => Self::Short,
        })
    }
}

/// Whether a word is letters and then a number, as `EC2` is.
fn is_like_a_floor(word: &str) -> bool {
    let cave = word.trim_end_matches(|it: char| it.is_ascii_digit());
    (2..word.len()).contains(&cave.len()) && cave.bytes().all(|it| it.is_ascii_alphabetic())
}

/// As one that has a slip in it, or that a spreadsheet has cut short or turned into `1.23E+14`.
fn may_be_a_mangled_seed(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_hexdigit).count();
    let is_plain = word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    word.contains("E+") || (is_plain && digits >= 6 && word.len() <= digits + 1)
}

/// Which word names a column of seeds, if the row has nothing that could be meant for one.
fn heading_of_seeds(words: &[&str]) -> Option<usize> {
    let is_data =
        |word: &&str| word.contains(|it: char| it.is_ascii_digit()) || may_be_a_mangled_seed(word);
    let names_seeds =
        |word: &&str| word.eq_ignore_ascii_case("seed") || word.eq_ignore_ascii_case("seeds");
    (words.iter().position(names_seeds)).filter(|_| !words.iter().any(is_data))
}
