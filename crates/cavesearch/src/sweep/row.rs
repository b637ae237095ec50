//! Finds the seed among the columns of a list's row.

use levelwright_cavegen::Seed;

use super::ListError;
use super::heading::Heading;

/// Finds the seed in row after row of a list, as [`SeedList`](super::SeedList) describes.
#[derive(Default)]
pub struct SeedColumn {
    /// Whether a row has had something else in front of its seed. A row with no seed would then
    /// seem to start with one.
    has_leading_columns: bool,
    /// Whether a seed has been read.
    has_begun: bool,
    heading: Option<Heading>,
    /// Why a row that was taken for headings, though it names no seeds, is no seed either.
    doubt: Option<ListError>,
}

impl SeedColumn {
    /// `None` for a blank row, a comment or headings.
    pub fn seed_in(&mut self, row: &str, line: u64) -> Result<Option<Seed>, ListError> {
        if let (Ok(seed), false) = (row.trim_matches(' ').parse(), self.has_leading_columns) {
            self.has_begun = true;
            return Ok(Some(seed));
        }
        if row.contains('#')
            && !self.has_begun
            && let Some(heading) = Heading::with_number_sign(row)
        {
            self.go_by(heading);
            return Ok(None);
        }
        let row = row.split('#').next().unwrap_or_default();
        let words = row.split(|it: char| it.is_whitespace() || ",;\"\u{FEFF}".contains(it));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let Some(&first) = words.first() else {
            return Ok(None);
        };
        if let Some(heading) = self.as_heading(row, &words) {
            let cause = first
                .parse::<Seed>()
                .err()
                .filter(|_| heading.column.is_none());
            self.doubt = cause.map(|cause| ListError::NotASeed { line, cause });
            self.go_by(heading);
            return Ok(None);
        }
        self.has_begun = true;
        let word = match self.heading.as_ref().and_then(|it| it.seed_cell(row)) {
            Some("") => return Err(ListError::EmptyCell(line)),
            Some(cell) => cell,
            None => self.choose(&words, line)?.unwrap_or(first),
        };
        self.has_leading_columns |= word != first;
        (word.parse().map(Some)).map_err(|cause| ListError::NotASeed { line, cause })
    }

    /// At the end of the list: mere words, with no seed under them, were no headings.
    pub fn finish(&mut self) -> Result<(), ListError> {
        (self.doubt.take().filter(|_| !self.has_begun)).map_or(Ok(()), Err)
    }

    fn go_by(&mut self, heading: Heading) {
        self.has_leading_columns = heading.width > 1 && heading.column != Some(0);
        self.heading = Some(heading);
    }

    /// Headings have nothing that could be meant for a seed. Unless they name the seeds' column,
    /// they must also come first and have no digit.
    fn as_heading(&self, row: &str, words: &[&str]) -> Option<Heading> {
        let has_digit = |text: &str| text.contains(|it: char| it.is_ascii_digit());
        let is_seedlike =
            |word: &&str| Likeness::of(word) > Some(Likeness::Short) || may_be_a_mangled_seed(word);
        if words.iter().any(is_seedlike) {
            return None;
        }
        let heading = Heading::new(row);
        let is_number = |cell: &&str| has_digit(cell) && Likeness::of(cell).is_some();
        let is_heading = match heading.column {
            Some(_) => !heading.cells(row).iter().any(is_number),
            None => !(self.has_begun || has_digit(row)) && Likeness::of(words[0]).is_none(),
        };
        // Under headings, a lone word that is no seed is a slip.
        let is_first = self.heading.as_ref().is_none_or(|it| it.column.is_none());
        (is_heading && (is_first || heading.column.is_some())).then_some(heading)
    }

    /// The word that is meant for the seed, if any can be.
    fn choose<'a>(&self, words: &[&'a str], line: u64) -> Result<Option<&'a str>, ListError> {
        let likest = words.iter().filter_map(|word| Likeness::of(word)).max();
        let mut alike = words.iter().filter(|word| Likeness::of(word) == likest);
        let (Some(likeness), Some(&chosen)) = (likest, alike.next()) else {
            return Ok(None);
        };
        let has_rival = (words.iter()).any(|&word| word != chosen && may_be_a_mangled_seed(word));
        // Headings that do not settle the column still show that a date or a count may be there.
        let is_one_of_several = self.heading.as_ref().is_some_and(|it| it.width > 1)
            && (words.iter()).any(|&word| word != chosen && Likeness::of(word).is_some());
        let is_clear = match (likeness, alike.next()) {
            (Likeness::Sure | Likeness::Long, Some(_)) => return Err(ListError::Crowded(line)),
            (Likeness::Sure, None) => true,
            (Likeness::Long, None) => !(has_rival || is_one_of_several),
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
