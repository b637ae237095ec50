//! Characters that pass for a space, a minus or a digit. Japanese keyboards type them, and web
//! pages and word processors put them in.

use levelwright_base::Diagnostic;
use levelwright_core::Text;

use super::{error, reading};
use crate::text::Scanner;

/// What a character is called, and what to type in its place.
fn describe(letter: char) -> Option<(&'static str, &'static str)> {
    const SPACE: &str = "type an ordinary space in its place";
    const PLAIN: &str = "type it again with the keyboard set to half-width letters";
    Some(match letter {
        '\u{3000}' => ("full-width space", SPACE),
        '\u{A0}' | '\u{202F}' => ("no-break space", SPACE),
        '\u{2000}'..='\u{200A}' => ("typographic space", SPACE),
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => ("invisible character", "delete it"),
        '\u{2212}' | '\u{FF0D}' => ("Unicode minus sign", "type `-` in its place"),
        '\u{2010}'..='\u{2015}' | '\u{30FC}' => ("dash", "type `-` in its place"),
        '\u{FF01}'..='\u{FF5E}' => ("full-width character", PLAIN),
        _ => return None,
    })
}

/// The first lookalike of a token that is otherwise ASCII, so not a name in Japanese.
fn stray(token: &[u8]) -> Option<char> {
    let token = Text::decode(token);
    let mut foreign = token.chars().filter(|letter| !letter.is_ascii());
    let first = foreign.clone().next()?;
    foreign.all(|it| describe(it).is_some()).then_some(first)
}

/// Such as `full-width space (U+3000)`, if the token has one.
pub(super) fn name_in(token: &[u8]) -> Option<String> {
    let letter = stray(token)?;
    Some(format!(
        "{} (U+{:04X})",
        describe(letter)?.0,
        u32::from(letter)
    ))
}

/// The first token up to `offset` that a lookalike spoils: where it starts, and the finding.
pub(super) fn first(text: &[u8], offset: usize) -> Option<(usize, Diagnostic)> {
    let mut tokens = Scanner::new(text).take_while(|span| span.start <= offset);
    tokens.find_map(|span| {
        let token = &text[span.clone()];
        let (name, (_, remedy)) = (name_in(token)?, describe(stray(token)?)?);
        // Reading stops at a space that merely follows a number, and nothing is lost.
        let decoded = Text::decode(token);
        if decoded.trim_end().parse::<f64>().is_ok() {
            return None;
        }
        let message = format!(
            "the game does not know the {name} in `{}`, and misreads the file from here",
            reading::shown(token)
        );
        let finding = error("lookalike-character", span.clone(), message);
        Some((span.start, finding.help(remedy)))
    })
}
