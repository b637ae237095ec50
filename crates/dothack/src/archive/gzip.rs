//! One member of `DATA.BIN`: a gzip stream. The game's own have a name like `town01.cmp` in their
//! headers; other tools write any name, or none.

use std::io::{self, BufReader, Read, Seek, Write};

use flate2::bufread::GzDecoder;
use flate2::{Compression, GzBuilder};
use levelwright_vfs::{Blob, Error, Result, limits, path};

use crate::ccs::{Ccs, NAMED_LEN};
use crate::disc::is_scene_name;

const MAGIC: [u8; 3] = [0x1f, 0x8b, 0x08];
const HAS_NAME: u8 = 0x08;
const FIXED_HEADER_LEN: usize = 10;
const MAX_NAME_LEN: usize = 64;
/// The console has 32 MiB of memory.
pub(super) const MAX_INFLATED: u64 = 64 << 20;

pub(crate) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC)
}

/// The member's name, if `sector` starts a member: that in its header, or that of its scene file.
pub(super) fn member_name(sector: &[u8]) -> Option<String> {
    let stated = name(sector);
    let is_retail = |name: &&str| path::extension(name).eq_ignore_ascii_case("cmp");
    let by_content = || {
        let mut head = [0; NAMED_LEN];
        GzDecoder::new(sector).read_exact(&mut head).ok()?;
        let own = Ccs::own_name(&head)?;
        let agrees =
            |name: &&str| is_scene_name(name) && path::stem(name).eq_ignore_ascii_case(&own);
        let stem = if own.is_empty() {
            "scene".into()
        } else {
            path::portable(&own)
        };
        Some(
            stated
                .filter(agrees)
                .map_or_else(|| format!("{stem}.cmp"), str::to_owned),
        )
    };
    is_gzip(sector).then_some(())?;
    let retail = stated.filter(is_retail).map(str::to_owned);
    retail.or_else(by_content).or(stated.map(str::to_owned))
}

/// The name in the header that `bytes` start with, if it has one and nothing else.
pub(super) fn name(bytes: &[u8]) -> Option<&str> {
    let rest = bytes
        .get(FIXED_HEADER_LEN..)
        .filter(|_| is_gzip(bytes) && bytes[MAGIC.len()] == HAS_NAME)?;
    let len = rest
        .iter()
        .take(MAX_NAME_LEN)
        .position(|byte| !byte.is_ascii_graphic() || b"/\\".contains(byte))?;
    (len > 0 && rest[len] == 0).then(|| str::from_utf8(&rest[..len]).ok())?
}

/// Inflates the stream that `stored` starts with, and gives its stored length too.
pub(super) fn inflate(stored: &Blob) -> Result<(Vec<u8>, u64)> {
    let damaged = |cause: io::Error| {
        Error::malformed(format!("its gzip stream is damaged or cut off ({cause})"))
    };
    let mut decoder = GzDecoder::new(BufReader::new(stored.reader()));
    let mut bytes = Vec::new();
    decoder
        .by_ref()
        .take(MAX_INFLATED + 1)
        .read_to_end(&mut bytes)
        .map_err(damaged)?;
    limits::check(
        "the inflated size of a member",
        bytes.len() as u64,
        MAX_INFLATED,
    )?;
    Ok((
        bytes,
        decoder.into_inner().stream_position().map_err(damaged)?,
    ))
}

pub(crate) fn deflate(name: Option<&str>, bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = name
        .into_iter()
        .fold(GzBuilder::new(), GzBuilder::filename)
        .write(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}

/// The inflated size from a stream's trailer, and how many zeros end the trailer. `tail` is the
/// stream's last bytes, up to the last that is not zero.
///
/// The size's own high zeros run into the padding, so this takes the shortest reading that is whole
/// words and no less than deflate could have made `stored_len` from. That is right for any file
/// that shrank less than 200-fold.
pub(super) fn inflated_size(tail: &[u8], stored_len: u64) -> Option<(u64, u64)> {
    let least = stored_len.saturating_sub((FIXED_HEADER_LEN + MAX_NAME_LEN + 16) as u64) * 7 / 8;
    (1..=4).find_map(|len| {
        let bytes = tail.get(tail.len().checked_sub(len)?..)?;
        let size = bytes
            .iter()
            .rev()
            .fold(0, |size, &byte| size << 8 | u64::from(byte));
        (size >= least.max(64) && size % 4 == 0).then_some((size, 4 - len as u64))
    })
}
