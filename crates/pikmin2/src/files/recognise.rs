//! Tells the kinds of text file apart.

use levelwright_core::{File, Recognition};
use levelwright_vfs::path;

use crate::text::{self, Scanner};

/// For files that may have any name. One that is too damaged to tell still opens in its folder.
pub(super) fn by_content(file: File<'_>, has_shape: bool, folder: &str) -> Option<Recognition> {
    let is_at_home = || {
        path::name(path::parent(file.path)).eq_ignore_ascii_case(folder)
            && file.has_extension("txt")
    };
    has_shape
        .then_some(Recognition::Content)
        .or_else(|| is_at_home().then_some(Recognition::Guess))
}

/// For files that are only numbers. A renamed copy shows by the retail comments at its top.
pub(super) fn by_name(
    file: File<'_>,
    head: &[u8],
    stem: &str,
    comments: &str,
) -> Option<Recognition> {
    if !file.has_extension("txt") {
        return None;
    }
    let own = file.stem().to_ascii_lowercase();
    let head = text::narrow(head).1;
    let top = String::from_utf8_lossy(head.get(..64).unwrap_or(&head));
    if own == stem {
        Some(Recognition::Name)
    } else if top
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .contains(comments)
    {
        Some(Recognition::Content)
    } else {
        own.contains(stem).then_some(Recognition::Guess)
    }
}

/// Whether a file starts with a parameter block of a cave, or of a floor after an empty one.
pub(crate) fn looks_like_caveinfo(head: &[u8]) -> bool {
    let head = text::narrow(head).1;
    let mut tokens = Scanner::new(&head);
    let words: Vec<_> = std::iter::from_fn(|| tokens.word()).take(80).collect();
    match words[..] {
        [b"c000", ..] => true,
        [b"_eof", _, tag, ..] => tag.starts_with(b"f0"),
        _ => {
            words.iter().take(8).any(|&word| word == b"_eof")
                && words
                    .windows(2)
                    .any(|pair| matches!(pair, [b"f008", b"-1"]))
        }
    }
}

/// The first tokens, each as a number if it is one and nothing else.
fn numbers<T: std::str::FromStr>(head: &[u8], count: usize) -> Vec<Option<T>> {
    let head = text::narrow(head).1;
    let mut tokens = Scanner::new(&head);
    let words = std::iter::from_fn(|| tokens.word()).take(count);
    words
        .map(|word| str::from_utf8(word).ok()?.parse().ok())
        .collect()
}

/// Whether a file starts with a count, a version, a name, a size and a kind of unit.
pub(crate) fn looks_like_unit_list(head: &[u8]) -> bool {
    matches!(
        numbers::<u16>(head, 7)[..],
        [
            Some(1..),
            Some(0..=1),
            None,
            Some(1..),
            Some(1..),
            Some(0..=2),
            Some(_)
        ]
    )
}

/// Whether a file is a version, a count and that many boxes.
pub(super) fn looks_like_waterboxes(head: &[u8]) -> bool {
    match &numbers::<f32>(head, 200)[..] {
        [Some(0.0), Some(count), corners @ ..] => {
            corners.len() as f32 == count * 6.0 && corners.iter().all(Option::is_some)
        }
        _ => false,
    }
}
