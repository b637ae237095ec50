//! Splits a query into words and symbols.

use std::ops::Range;

use winnow::Parser;
use winnow::combinator::{alt, delimited, not, preceded, repeat};
use winnow::error::EmptyError;
use winnow::stream::{LocatingSlice, Location};
use winnow::token::{none_of, take_till, take_while};

use super::QueryError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Quoted,
    Symbol,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'t> {
    pub kind: Kind,
    /// Without its quotes.
    pub text: &'t str,
    pub span: Range<usize>,
}

impl Token<'_> {
    /// Whether this is one of some keywords or symbols. A quoted name never is.
    pub fn is(&self, choices: &[&str]) -> bool {
        self.kind != Kind::Quoted
            && choices
                .iter()
                .any(|choice| self.text.eq_ignore_ascii_case(choice))
    }
}

type Input<'t> = LocatingSlice<&'t str>;

/// The tokens, the last of which is [`Kind::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, QueryError> {
    let mut input = LocatingSlice::new(text);
    let mut tokens = Vec::new();
    loop {
        let _: Result<_, EmptyError> = take_while(0.., is_blank).parse_next(&mut input);
        let start = input.current_token_start();
        if input.is_empty() {
            tokens.push(Token {
                kind: Kind::End,
                text: "",
                span: start..start,
            });
            return Ok(tokens);
        }
        let ((kind, token), span) =
            (token.with_span().parse_next(&mut input)).map_err(|EmptyError| {
                QueryError::new(text, start..text.len(), "this quote is never closed")
            })?;
        tokens.push(Token {
            kind,
            text: token,
            span,
        });
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{FEFF}'
}

fn token<'t>(input: &mut Input<'t>) -> Result<(Kind, &'t str), EmptyError> {
    let quoted = |open: char, close: char| delimited(open, take_till(0.., close), close);
    let letter = preceded(
        not("->"),
        none_of(|it| is_blank(it) || "&|()<>=!+*/\"".contains(it)),
    );
    let word = preceded(
        not(alt(('\'', '“'))),
        repeat::<_, _, (), _, _>(1.., letter).take(),
    );
    alt((
        alt((quoted('"', '"'), quoted('\'', '\''), quoted('“', '”')))
            .map(|text| (Kind::Quoted, text)),
        alt(("->", "<=", ">=", "!=", "==", "&&", "||")).map(|text| (Kind::Symbol, text)),
        word.map(|text| (Kind::Word, text)),
        take_while(1, |it| "&|()<>=!+*/".contains(it)).map(|text| (Kind::Symbol, text)),
    ))
    .parse_next(input)
}
