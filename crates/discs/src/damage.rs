//! What is said of an image that is cut off or damaged.

use levelwright_base::{Diagnostic, first_few};
use levelwright_vfs::{Blob, Container, Error, Member, Result};

const COPY_AGAIN: &str = "copy or dump the disc again";

/// The error for an image that ends at `len`, before `what` does at `end`.
pub(crate) fn cut_off(what: &str, end: u64, len: u64) -> Error {
    Error::malformed(format!(
        "the disc image is cut off: {what} ends at byte {end}, but there are only {len}; {COPY_AGAIN}"
    ))
}

/// The error for a `wrapper` file that cannot be decoded.
pub(crate) fn damaged(wrapper: &str, cause: impl std::fmt::Display) -> Error {
    Error::malformed(format!(
        "the {wrapper} image is cut off or damaged ({cause}); {COPY_AGAIN}"
    ))
}

/// The part of a disc that holds `what`.
pub(crate) fn extent(raw: &Blob, what: &str, offset: u64, len: u64) -> Result<Blob> {
    if len == 0 {
        return Ok(Blob::zeros(0));
    }
    raw.slice(offset, len)
        .map_err(|_| cut_off(what, offset.saturating_add(len), raw.len()))
}

/// The oddity of a disc, some of whose `members` lie past the end of its image.
pub(crate) fn missing_files(disc: &dyn Container) -> Option<Diagnostic> {
    let is_missing =
        |(index, member): &(usize, &Member)| !member.is_folder && disc.read(*index).is_err();
    let missing: Vec<&str> = disc
        .members()
        .iter()
        .enumerate()
        .filter(is_missing)
        .map(|(_, it)| &*it.path)
        .collect();
    let message = || {
        format!(
            "the disc image is cut off, and lacks {}",
            first_few(&missing)
        )
    };
    (!missing.is_empty()).then(|| Diagnostic::error("disc-cut-off", message()).help(COPY_AGAIN))
}

/// Refuses to build on an image that lacks some of its files.
pub(crate) fn check_whole(disc: &dyn Container) -> Result<()> {
    missing_files(disc).map_or(Ok(()), |it| {
        Err(Error::malformed(format!("{}; {}", it.message, COPY_AGAIN)))
    })
}
