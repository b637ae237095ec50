//! The game's text formats, each as the description of its records.

pub(crate) mod caveinfo;
pub(crate) mod entries;
mod format;
pub(crate) mod layout;
pub(crate) mod named;
pub(crate) mod route;
pub(crate) mod unit_list;
pub(crate) mod waterbox;

use levelwright_core::{Error, Result};
use levelwright_vfs::Source;

use crate::text::{self, Scanner};
pub(crate) use format::formats;

/// The bytes of a text file, unless there are too many.
pub(crate) fn read(source: &Source, path: &str) -> Result<Vec<u8>> {
    let blob = source.blob(path)?;
    check_size(blob.len()).map_err(|error| error.in_file(source.locate(path)))?;
    Ok(blob.to_vec()?)
}

pub(crate) fn check_size(size: u64) -> Result<()> {
    if size > text::MAX_SIZE {
        let limit = text::MAX_SIZE >> 20;
        return Err(Error::refused(format!(
            "a text file of {size} bytes is past the limit of {limit} MiB"
        )));
    }
    Ok(())
}

/// Whether a file starts with a caveinfo's parameter block, or an empty one and then a floor's.
pub(crate) fn looks_like_caveinfo(head: &[u8]) -> bool {
    let head = text::narrow(head).1;
    let mut tokens = Scanner::new(&head);
    match tokens.word() {
        Some(b"c000") => true,
        Some(b"_eof") => {
            tokens.value::<i32>().is_some()
                && tokens.word().is_some_and(|tag| tag.starts_with(b"f0"))
        }
        _ => false,
    }
}

/// Whether a file starts with a count, a version, a name, a size and a kind of unit.
pub(crate) fn looks_like_unit_list(head: &[u8]) -> bool {
    let head = text::narrow(head).1;
    let tokens = Scanner::new(&head);
    let numbers = tokens
        .clone()
        .map(|span| str::from_utf8(tokens.slice(span)).ok()?.parse::<u16>().ok());
    let start: Vec<_> = numbers.take(7).collect();
    matches!(
        start[..],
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

/// Implements `Record::text` for a struct with a `text` field.
macro_rules! text_field {
    () => {
        fn text(&mut self) -> &mut crate::text::Text {
            &mut self.text
        }
    };
}

/// Implements `Document` for a struct with a `saved_as` field.
macro_rules! document {
    ($name:ident) => {
        impl crate::text::Document for $name {
            fn saved_as(&mut self) -> &mut crate::text::SavedAs {
                &mut self.saved_as
            }
        }
    };
}

use {document, text_field};
