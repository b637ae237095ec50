//! The files that hold a GameCube disc.
//!
//! `nod` decodes the compressed ones and writes RVZ. But it unpacks 2 MiB around whatever is read,
//! which is most of the time that a short command takes, so GCZ and the usual kind of RVZ are read
//! here a block at a time.

use std::sync::Mutex;

use levelwright_base::binary::Reader;
use levelwright_vfs::disc::{Console, Image, WriteSeek};
use levelwright_vfs::{Blob, Error, Result, limits};
use nod::common::{Compression, Format};
use nod::read::{DiscOptions, DiscReader};
use nod::write::{DiscWriter, FormatOptions, ProcessOptions};

use super::{gcz, rvz};
use crate::damage::cut_off;
use crate::foreign::{Decoded, decode};

pub(super) const MAGIC: (usize, u32) = (0x1C, 0xC233_9F3D);
const WII_MAGIC: (usize, u32) = (0x18, 0x5D1C_9EA3);
/// Dolphin's own default, which it can read while a game runs.
const RVZ_COMPRESSION: Compression = Compression::Zstandard(5);
const BLOCK_BYTES: u64 = 64 << 20;

/// The kind of image that `file` is.
pub(crate) fn detect(file: &Blob) -> Result<Option<&'static str>> {
    let head = file.head(32)?;
    // An extracted disc's `boot.bin` or `ISO.hdr` starts as an image does.
    let is_header_alone = [super::BOOT_BYTES, super::APPLOADER_AT].contains(&file.len());
    Ok(match head.first_chunk() {
        Some(b"RVZ\x01") => Some("RVZ"),
        Some(b"WIA\x01") => Some("WIA"),
        Some(b"CISO") => Some("CISO"),
        Some(b"WBFS") => Some("WBFS"),
        Some([0x01, 0xC0, 0x0B, 0xB1]) => Some("GCZ"),
        _ => ((has(&head, MAGIC) || has(&head, WII_MAGIC)) && !is_header_alone).then_some("ISO"),
    })
}

pub(super) fn has(header: &[u8], (offset, magic): (usize, u32)) -> bool {
    Reader::big(header).get(offset) == Ok(magic)
}

pub(crate) fn open(file: &Blob) -> Result<Option<Image>> {
    let Some(wrapper) = detect(file)? else {
        return Ok(None);
    };
    let raw = if wrapper == "ISO" {
        file.clone()
    } else {
        decompress(file, wrapper)?
    };
    refuse_wii(&raw.head(32)?)?;
    Ok(Some(Image {
        console: Console::GameCube,
        wrapper,
        raw,
    }))
}

fn refuse_wii(header: &[u8]) -> Result<()> {
    if has(header, WII_MAGIC) {
        return Err(Error::unsupported(
            "this is a Wii disc, and only GameCube and PS2 images are read; extract its data partition with Dolphin (Properties, Filesystem) and open that folder",
        ));
    }
    Ok(())
}

fn decompress(file: &Blob, wrapper: &'static str) -> Result<Blob> {
    check_header(file, wrapper)?;
    if wrapper == "GCZ" {
        return gcz::open(file);
    }
    let reader = decode(wrapper, || {
        DiscReader::new_from_cloneable_read(file.reader(), &DiscOptions::default())
    })?;
    let len = reader.disc_size();
    limits::check("the disc's size in bytes", len, limits::DISC_BYTES)?;
    if wrapper == "RVZ"
        && let Some(raw) = rvz::open(file, len)?
    {
        return Ok(raw);
    }
    Ok(Blob::new(
        Decoded {
            wrapper,
            stream: Mutex::new(reader),
        },
        len,
    ))
}

/// Names the cause where `nod` would not, and bounds the sizes that it would allocate on trust.
fn check_header(file: &Blob, wrapper: &str) -> Result<()> {
    let head = file.head(0x8020)?;
    let field = |head: Reader<'_>, offset| {
        let word = head.get::<u32>(offset).map(u64::from);
        word.map_err(|_| cut_off("its header", offset as u64 + 4, file.len()))
    };
    let be = |offset| field(Reader::big(&head), offset);
    let le = |offset| field(Reader::little(&head), offset);
    let (block, stated_len, disc_header_at) = match wrapper {
        "RVZ" | "WIA" => {
            limits::check("the size of the image's header", be(0x0C)?, 1 << 16)?;
            for count_or_size in [0xD8, 0xFC, 0x108, 0x10C, 0x118] {
                limits::check(
                    "the size of a table in the image",
                    be(count_or_size)?,
                    1 << 22,
                )?;
            }
            (be(0x54)?, be(0x2C)? << 32 | be(0x30)?, 0x58)
        }
        "GCZ" => (
            le(0x18)?,
            (le(0x0C)? << 32 | le(0x08)?).saturating_add(32 + 12 * le(0x1C)?),
            0,
        ),
        "CISO" => (le(4)?, 0x8000, 0x8000),
        _ => {
            let shifts = le(8)?.to_le_bytes();
            let [sector, block, ..] = shifts.map(|shift| 1_u64 << shift.min(32));
            (block, sector, sector as usize)
        }
    };
    refuse_wii(head.get(disc_header_at..).unwrap_or_default())?;
    if stated_len > file.len() {
        return Err(cut_off(
            &format!("the {wrapper} file"),
            stated_len,
            file.len(),
        ));
    }
    if block == 0 {
        return Err(Error::malformed(format!(
            "the {wrapper} image is damaged: its blocks have no size"
        )));
    }
    limits::check("the size of the image's blocks", block, BLOCK_BYTES)
}

pub(crate) fn write_rvz(raw: &Blob, out: &mut dyn WriteSeek) -> Result<()> {
    let failed = |error| match error {
        nod::Error::Io(_, error) => Error::from(error),
        other => Error::unsupported(format!("cannot write the RVZ image: {other}")),
    };
    // RVZ stores whole 32 KiB sectors.
    let raw = raw.patched([(raw.len().next_multiple_of(0x8000), Blob::zeros(0))])?;
    let reader = DiscReader::new_from_cloneable_read(raw.reader(), &DiscOptions::default())
        .map_err(failed)?;
    let format = FormatOptions {
        compression: RVZ_COMPRESSION,
        ..FormatOptions::new(Format::Rvz)
    };
    let processor_threads = std::thread::available_parallelism().map_or(1, usize::from);
    let options = ProcessOptions {
        processor_threads,
        ..ProcessOptions::default()
    };
    let writer = DiscWriter::new(reader, &format).map_err(failed)?;
    let finished = writer
        .process(|data, _, _| out.write_all(&data), &options)
        .map_err(failed)?;
    out.rewind()?;
    Ok(out.write_all(&finished.header)?)
}
