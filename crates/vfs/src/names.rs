//! Names as containers store them, and as they appear in paths.
//!
//! A stored name is Shift-JIS and may hold anything. Whatever would not survive as one name on
//! every system appears as `%XX`, so that extracting is safe and packing gives the bytes back.

use std::ffi::OsStr;
use std::path::{Component, Path};

use levelwright_base::text::{latin1, shift_jis};

use crate::{Error, Result};

/// The name of the journal that is kept while host files are written.
pub(crate) const JOURNAL: &str = ".levelwright-journal";
/// How the name of a file ends until that write is done.
pub(crate) const STAGED: &str = ".levelwright-new";

/// A stored name as it appears in paths.
pub fn decode(stored: &[u8]) -> String {
    match shift_jis::decode_exactly(stored) {
        Some(text) => escape(&text, |c, rest| c == '%' && escaped_byte(rest).is_some()),
        None => escape(&latin1::decode(stored), |c, _| c == '%' || !c.is_ascii()),
    }
}

/// The inverse of [`decode`].
pub fn encode(name: &str) -> Result<Vec<u8>> {
    let mut stored = Vec::new();
    for (index, part) in name.split('%').enumerate() {
        let text = match escaped_byte(part) {
            _ if index == 0 => part,
            Some(byte) if byte != 0 => {
                stored.push(byte);
                &part[2..]
            }
            _ => {
                stored.push(b'%');
                part
            }
        };
        let Some(bytes) = shift_jis::encode(text) else {
            return Err(Error::unsupported(format!(
                "the name `{name}` has a character that Shift-JIS, the game's encoding, lacks; rename it"
            )));
        };
        stored.extend_from_slice(&bytes);
    }
    Ok(stored)
}

/// `name` with nothing left in it that could lead out of a folder or that Windows refuses.
pub fn portable(name: &str) -> String {
    escape(name, |_, _| false)
}

/// Whether joining `name` to a folder gives something directly inside it. `C:` would not.
pub(crate) fn is_plain(name: &str) -> bool {
    Path::new(name)
        .components()
        .eq([Component::Normal(OsStr::new(name))])
}

/// Whether a new file can have this name. Windows would take `nul.txt` for a device, and `map:1`
/// for a hidden stream of the file `map`.
pub(crate) fn can_be_made(name: &str) -> bool {
    is_plain(name) && (!cfg!(windows) || portable(name) == name)
}

/// Whether `name` is that of a journal or a staged file, on a system that ignores case too.
pub(crate) fn is_reserved(name: &str) -> bool {
    let ending = name.get(name.len().saturating_sub(STAGED.len())..);
    name.eq_ignore_ascii_case(JOURNAL) || ending.is_some_and(|it| it.eq_ignore_ascii_case(STAGED))
}

/// Escapes what is unsafe, and the characters for which `also` holds, given the text after them.
fn escape(name: &str, also: impl Fn(char, &str) -> bool) -> String {
    let mut escaped = String::with_capacity(name.len());
    for (index, c) in name.char_indices() {
        let rest = &name[index + c.len_utf8()..];
        let is_unsafe = c.is_ascii_control()
            || r#"/\:*?"<>|"#.contains(c)
            || (rest.is_empty() && (matches!(c, '.' | ' ') || is_reserved(name)))
            || (index == 0 && is_windows_device(name));
        if is_unsafe || also(c, rest) {
            escaped.push_str(&format!("%{:02X}", u32::from(c)));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

fn escaped_byte(text: &str) -> Option<u8> {
    let digits = text
        .get(..2)
        .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    u8::from_str_radix(digits, 16).ok()
}

/// Windows opens a device for these names, in any folder and with any extension.
fn is_windows_device(name: &str) -> bool {
    let base = name
        .split('.')
        .next()
        .unwrap_or(name)
        .trim_end()
        .to_ascii_uppercase();
    let port = base.strip_prefix("COM").or(base.strip_prefix("LPT"));
    matches!(&*base, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|digit| digit.chars().count() == 1 && "0123456789¹²³".contains(digit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stored_name_of_two_bytes_comes_back() {
        for first in 1..=u8::MAX {
            for second in 1..=u8::MAX {
                let name = decode(&[first, second]);
                assert_eq!(encode(&name).unwrap(), [first, second], "{name}");
                assert_eq!(portable(&name), name);
            }
        }
    }

    #[test]
    fn japanese_is_shown_as_text_even_when_a_byte_looks_like_a_backslash() {
        assert_eq!(decode(b"\x95\x5c.txt"), "表.txt");
    }

    #[test]
    fn names_that_a_system_treats_specially_are_escaped() {
        for (stored, shown) in [
            ("..", ".%2E"),
            ("C:", "C%3A"),
            ("a\\b/c", "a%5Cb%2Fc"),
            ("nul.txt", "%6Eul.txt"),
            ("COM1", "%43OM1"),
            (".Levelwright-Journal", ".Levelwright-Journa%6C"),
            ("%41", "%2541"),
            ("100%", "100%"),
            ("comet", "comet"),
        ] {
            assert_eq!(decode(stored.as_bytes()), shown);
            assert_eq!(encode(shown).unwrap(), stored.as_bytes());
        }
    }
}
