//! Reads the lists that are never edited, and notes where the game's reader would stumble.

use levelwright_base::text::Mark;

use super::{Flaw, FlawKind, Real, Scanner, Span, Token};

/// Each method gives `None` once reading on would mean nothing.
pub(crate) struct Cursor<'a> {
    scanner: Scanner<'a>,
    last: Span,
    flaws: Vec<Flaw>,
    has_stumbled: bool,
}

impl<'a> Cursor<'a> {
    /// Starts on what [`narrow`](super::narrow) gave.
    pub fn new(mark: Option<Mark>, text: &'a [u8]) -> Self {
        Self {
            scanner: Scanner::new(text),
            last: 0..0,
            flaws: mark.map(Flaw::mark).into_iter().collect(),
            has_stumbled: false,
        }
    }

    /// Where the last token is.
    pub fn span(&self) -> Span {
        self.last.clone()
    }

    /// Notes a flaw at the last token. Only the first is of use, as the rest follow from it.
    pub fn stumble(&mut self, kind: FlawKind) {
        if !std::mem::replace(&mut self.has_stumbled, true) {
            let span = self.span();
            self.flaws.push(Flaw { span, kind });
        }
    }

    pub fn word(&mut self, field: &'static str) -> Option<&'a [u8]> {
        let Some(span) = self.scanner.next() else {
            self.stumble(FlawKind::EndsBefore { field });
            return None;
        };
        self.last = span.clone();
        Some(self.scanner.slice(span))
    }

    pub fn value<T: Token>(&mut self, field: &'static str) -> Option<T> {
        let value = T::read(self.word(field)?);
        if value.is_none() {
            self.stumble(FlawKind::NotANumber { field });
        }
        value
    }

    /// A list's count, of which a negative one means none.
    pub fn count(&mut self, list: &'static str) -> Option<usize> {
        let count: i32 = self.value(list)?;
        Some(count.try_into().unwrap_or(0))
    }

    /// Some numbers on which the rest does not depend, so a bad one counts as 0 and the reading goes on.
    pub fn numbers(&mut self, field: &'static str, count: usize) -> Option<Vec<f32>> {
        let number = |_| {
            let number = Real::read(self.word(field)?);
            if number.is_none() {
                self.stumble(FlawKind::NotANumber { field });
            }
            Some(number.map_or(0.0, |it| it.0))
        };
        (0..count).map(number).collect()
    }

    /// The flaws, which include any text that is left over but for the word `closing`.
    pub fn finish(mut self, closing: Option<&[u8]>) -> Vec<Flaw> {
        if let Some(span) = self.scanner.next() {
            let word = self.scanner.slice(span.clone());
            // Some files are padded with 0xFF.
            if word[0] != 0xFF && closing.is_none_or(|closing| !word.starts_with(closing)) {
                self.last = span;
                self.stumble(FlawKind::Surplus);
            }
        }
        self.flaws
    }
}
