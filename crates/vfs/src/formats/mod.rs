//! The containers that belong to no one game.

mod bytes;
mod compression;
mod rarc;

use crate::{Blob, Container, ContainerFormat, Place, Result};

/// The console that a disc image is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Disc {}

pub(crate) fn is_disc(_file: &Blob) -> Result<bool> {
    Ok(false)
}

/// An opened container, and what kind of disc it is if it is one.
pub(crate) type Opened = (Box<dyn Container>, Option<Disc>);

/// Opens `file` by the first format that knows its content.
pub(crate) fn open(
    file: &Blob,
    place: Place<'_>,
    registered: &[&dyn ContainerFormat],
) -> Result<Option<Opened>> {
    let built_in: [&dyn ContainerFormat; 1] = [&rarc::Format];
    for format in built_in.iter().chain(registered) {
        if let Some(container) = format.open(file, place)? {
            return Ok(Some((container, None)));
        }
    }
    Ok(None)
}
