//! Splits bytes into tokens as the game's `Stream` does.

use std::ops::Range;

use levelwright_base::text::Mark;

use super::Token;

const UTF8_MARK: &[u8] = Mark::Utf8.bytes();

/// A range of bytes in a file.
pub(crate) type Span = Range<usize>;

/// Whether `byte` ends a token. Braces are only separators: they carry no structure.
#[inline]
pub(crate) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'{' | b'}' | b'#' | 0 | b'\r' | b'\n')
}

#[inline]
pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// A cursor over a file's tokens.
#[derive(Clone)]
pub(crate) struct Scanner<'a> {
    bytes: &'a [u8],
    position: usize,
    depth: isize,
}

impl<'a> Scanner<'a> {
    /// Starts at the first token. A byte-order mark is passed over, though the game trips on it.
    pub fn new(bytes: &'a [u8]) -> Self {
        let mark = if bytes.starts_with(UTF8_MARK) {
            UTF8_MARK.len()
        } else {
            0
        };
        Self {
            bytes,
            position: mark,
            depth: 0,
        }
    }

    /// A cursor at `position`, which must not be inside a comment.
    pub(super) fn moved_to(&self, position: usize) -> Self {
        Self { position, ..*self }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// Opening braces passed, less closing ones.
    pub(super) fn depth(&self) -> isize {
        self.depth
    }

    pub fn slice(&self, span: Span) -> &'a [u8] {
        self.bytes.get(span).unwrap_or_default()
    }

    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.position).copied()
    }

    #[inline]
    fn pass_while(&mut self, skip: impl Fn(u8) -> bool) {
        let rest = self.bytes.get(self.position..).unwrap_or_default();
        self.position += rest
            .iter()
            .position(|&byte| !skip(byte))
            .unwrap_or(rest.len());
    }

    /// Passes blanks and comments, and gives the brace or the token's first byte after them.
    pub fn upcoming(&mut self) -> Option<u8> {
        loop {
            match self.peek()? {
                b'#' => self.pass_while(|byte| !is_line_end(byte)),
                byte @ (b'{' | b'}') => return Some(byte),
                byte if is_separator(byte) => self.position += 1,
                byte => return Some(byte),
            }
        }
    }

    /// Passes the next brace and gives it, unless a token or the end comes first.
    pub fn brace(&mut self) -> Option<u8> {
        let brace = self.upcoming().filter(|byte| matches!(byte, b'{' | b'}'))?;
        self.depth += if brace == b'{' { 1 } else { -1 };
        self.position += 1;
        Some(brace)
    }

    /// The next token's bytes.
    pub fn word(&mut self) -> Option<&'a [u8]> {
        self.next().map(|span| self.slice(span))
    }

    /// The next token's value; `None` at the end, or if it is not of that type.
    pub fn value<T: Token>(&mut self) -> Option<T> {
        T::read(self.word()?)
    }

    /// The next token as a list's count, of which a negative one means none.
    pub fn count_of_entries(&mut self) -> Option<usize> {
        self.value::<i32>()
            .map(|count| usize::try_from(count).unwrap_or(0))
    }

    /// Drops what the game drops after an unknown tag's size: the separator that ended the
    /// size (a whole comment, if that is what it was), then everything through the next CR or LF.
    pub(super) fn skip_unknown_value(&mut self) {
        if self.peek() == Some(b'#') {
            self.pass_while(|byte| !is_line_end(byte));
        }
        self.position = self.bytes.len().min(self.position + 1);
        self.pass_while(|byte| !is_line_end(byte));
    }

    /// Passes the rest of this line, if it holds only blanks and a comment.
    pub(super) fn finish_line(&mut self) {
        let mut ahead = self.clone();
        ahead.pass_while(|byte| matches!(byte, b' ' | b'\t'));
        if ahead.peek() == Some(b'#') {
            ahead.pass_while(|byte| !is_line_end(byte));
        }
        if !self.is_at_line_start() && ahead.peek().is_none_or(is_line_end) {
            for end in [b'\r', b'\n'] {
                ahead.position += usize::from(ahead.peek() == Some(end));
            }
            *self = ahead;
        }
    }

    pub(super) fn is_at_line_start(&self) -> bool {
        self.slice(0..self.position)
            .last()
            .is_none_or(|&byte| is_line_end(byte))
    }

    /// Passes closing braces until as many are open as at `depth`, or something else comes.
    pub(super) fn close_braces(&mut self, depth: isize) {
        while self.depth > depth && self.clone().upcoming() == Some(b'}') {
            self.brace();
        }
    }
}

impl Iterator for Scanner<'_> {
    type Item = Span;

    fn next(&mut self) -> Option<Span> {
        while self.brace().is_some() {}
        let start = self.position;
        self.pass_while(|byte| !is_separator(byte));
        (self.position > start).then_some(start..self.position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(bytes: &[u8]) -> Vec<&[u8]> {
        Scanner::new(bytes).map(|span| &bytes[span]).collect()
    }

    #[test]
    fn braces_and_comments_only_separate() {
        assert_eq!(
            words(b"{f000} 4 300# x y\r}}a"),
            [&b"f000"[..], b"4", b"300", b"a"]
        );
    }

    #[test]
    fn a_shift_jis_second_byte_splits_a_token_as_in_the_game() {
        // The katakana "bo" is 0x83 0x7B, and 0x7B is an opening brace.
        assert_eq!(words(b"a\x83\x7Bb #\x83\x7Bc"), [&b"a\x83"[..], b"b"]);
    }
}
