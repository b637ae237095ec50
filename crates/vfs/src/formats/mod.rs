//! The containers that belong to no one game.

mod blocks;
mod bytes;
pub(crate) mod compression;
mod foreign;
pub(crate) mod gamecube;
mod gzip;
pub(crate) mod ps2;
pub(crate) mod rarc;

use levelwright_base::{Diagnostic, first_few};

use crate::{Blob, Container, ContainerFormat, Error, Member, Place, Result};

/// The console that a disc image is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Disc {
    GameCube,
    Ps2,
}

/// A disc's own bytes, out of whatever file held them.
pub(crate) struct Image {
    pub disc: Disc,
    /// The kind of file: `ISO`, `RVZ`.
    pub wrapper: &'static str,
    pub raw: Blob,
}

impl Image {
    pub fn detect(file: &Blob) -> Result<bool> {
        Ok(ps2::image::detect(file)?.is_some() || gamecube::image::detect(file)?.is_some())
    }

    pub fn open(file: &Blob) -> Result<Option<Self>> {
        // CSO and the GameCube's CISO share their magic, and only the former has a second mark.
        ps2::image::open(file)?.map_or_else(|| gamecube::image::open(file), |image| Ok(Some(image)))
    }
}

/// An opened container, and what kind of disc it is if it is one.
pub(crate) type Opened = (Box<dyn Container>, Option<Disc>);

/// Opens `file` by the first format that knows its content.
pub(crate) fn open(
    file: &Blob,
    place: Place<'_>,
    registered: &[&dyn ContainerFormat],
) -> Result<Option<Opened>> {
    if let Some(archive) = rarc::Format.open(file, place)? {
        return Ok(Some((archive, None)));
    }
    if let Some(image) = Image::open(file)? {
        let disc = image.disc;
        let container: Box<dyn Container> = match disc {
            Disc::GameCube => Box::new(gamecube::GameCube::new(image)?),
            Disc::Ps2 => Box::new(ps2::Ps2::new(image)?),
        };
        return Ok(Some((container, Some(disc))));
    }
    // A game's own archive may be made of gzip streams.
    for format in registered
        .iter()
        .copied()
        .chain([&gzip::Format as &dyn ContainerFormat])
    {
        if let Some(container) = format.open(file, place)? {
            return Ok(Some((container, None)));
        }
    }
    Ok(None)
}

const COPY_AGAIN: &str = "copy or dump the disc again";

/// The error for an image that ends at `len`, before `what` does at `end`.
fn cut_off(what: &str, end: u64, len: u64) -> Error {
    Error::malformed(format!(
        "the disc image is cut off: {what} ends at byte {end}, but there are only {len}; {COPY_AGAIN}"
    ))
}

/// The error for a `wrapper` file that cannot be decoded.
fn damaged(wrapper: &str, cause: impl std::fmt::Display) -> Error {
    Error::malformed(format!(
        "the {wrapper} image is cut off or damaged ({cause}); {COPY_AGAIN}"
    ))
}

/// The part of a disc that holds `what`.
fn extent(raw: &Blob, what: &str, offset: u64, len: u64) -> Result<Blob> {
    if len == 0 {
        return Ok(Blob::zeros(0));
    }
    raw.slice(offset, len)
        .map_err(|_| cut_off(what, offset.saturating_add(len), raw.len()))
}

/// The oddity of a disc, some of whose `members` lie past the end of its image.
fn missing_files(disc: &dyn Container) -> Option<Diagnostic> {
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
fn check_whole(disc: &dyn Container) -> Result<()> {
    missing_files(disc).map_or(Ok(()), |it| {
        Err(Error::malformed(format!("{}; {}", it.message, COPY_AGAIN)))
    })
}
