//! The files that hold a PS2 disc: ISO, a CD's raw BIN, CHD and CSO.

use std::io::{Read, Seek};
use std::ops::Range;
use std::sync::Mutex;

use chd::metadata::{KnownMetadata, MetadataTag};
use levelwright_vfs::disc::{Console, Image};
use levelwright_vfs::{Blob, Error, ReadAt, Result, limits};

use super::{SECTOR, cso};
use crate::blocks::{paged, read_blocks};
use crate::damage::damaged;
use crate::foreign::{Decoded, decode};

/// What the first volume descriptor, in sector 16, holds after its type.
const STANDARD: &[u8] = b"CD001";
const CD_SYNC: [u8; 12] = [
    0, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0,
];
const CD_FRAME: u64 = 2352;
/// Where a sector's data starts in its frame: alone, in mode 1, in mode 2, and in mode 2 with no header.
const DATA_OFFSETS: [u64; 4] = [0, 16, 24, 8];
const HUNK_BYTES: u64 = 16 << 20;
const MAP_HEADER_BYTES: u64 = 16;
const MAP_CODES: u64 = 16;
/// A CHD's tracks are described among its first few entries.
const MOST_METADATA: usize = 256;

pub(crate) fn detect(file: &Blob) -> Result<Option<&'static str>> {
    let head = file.head(32)?;
    Ok(if head.starts_with(b"MComprHD") {
        Some("CHD")
    } else if cso::detect(&head) {
        Some("CSO")
    } else if head.starts_with(&CD_SYNC) {
        sectors(file, CD_FRAME)?.map(|_| "BIN")
    } else {
        sectors(file, SECTOR)?.map(|_| "ISO")
    })
}

pub(crate) fn open(file: &Blob) -> Result<Option<Image>> {
    let Some(wrapper) = detect(file)? else {
        return Ok(None);
    };
    file.keep_open();
    let (frames, frame) = match wrapper {
        "CHD" => open_chd(&paged(wrapper, file))?,
        "CSO" => (cso::open(&paged(wrapper, file))?, SECTOR),
        "BIN" => (paged(wrapper, file), CD_FRAME),
        _ => (file.clone(), SECTOR),
    };
    let raw = sectors(&frames, frame)?.ok_or_else(|| {
        Error::unsupported(format!(
            "this {wrapper} image holds no ISO 9660 file system, so it is not a PS2 disc"
        ))
    })?;
    Ok(Some(Image {
        console: Console::Ps2,
        wrapper,
        raw,
    }))
}

/// The data of `frames` of `frame` bytes each, if it is an ISO 9660 volume.
fn sectors(frames: &Blob, frame: u64) -> Result<Option<Blob>> {
    for offset in DATA_OFFSETS
        .into_iter()
        .filter(|offset| offset + SECTOR <= frame)
    {
        let mark = 16 * frame + offset + 1;
        if frames.clip(mark..mark + STANDARD.len() as u64).to_vec()? == STANDARD {
            let trimmed = || {
                Blob::new(
                    Frames {
                        frames: frames.clone(),
                        frame,
                        offset,
                    },
                    frames.len() / frame * SECTOR,
                )
            };
            return Ok(Some(if frame == SECTOR {
                frames.clone()
            } else {
                trimmed()
            }));
        }
    }
    Ok(None)
}

/// The decompressed bytes, and the size of the frame that each sector takes in them.
fn open_chd(file: &Blob) -> Result<(Blob, u64)> {
    let header = decode("CHD", || {
        chd::header::Header::try_read_header(&mut file.reader())
    })?;
    if header.has_parent() {
        return Err(Error::unsupported(
            "this CHD holds only differences from another; join the two with `chdman copy`",
        ));
    }
    let (len, hunk) = (header.logical_bytes(), u64::from(header.hunk_size()));
    limits::check("the disc's size in bytes", len, limits::DISC_BYTES)?;
    limits::check("the size of the image's blocks", hunk, HUNK_BYTES)?;
    limits::check(
        "the number of the image's blocks",
        header.hunk_count().into(),
        limits::DISC_BYTES / SECTOR,
    )?;
    if let chd::header::Header::V5Header(v5) = &header
        && header.is_compressed()
    {
        let start = v5.map_offset.saturating_add(MAP_HEADER_BYTES);
        check_code_lengths(&file.clip(start..u64::MAX).head(2 * MAP_CODES)?)?;
    }
    let mut image = decode("CHD", || chd::Chd::open(file.reader(), None))?;
    let track = decode("CHD", || first_track(&mut image, file))?;
    // A CD's frames are followed by 96 bytes of subcode. Anything else is stored plainly.
    let frame =
        Some(header.unit_bytes().into()).filter(|unit| [CD_FRAME, CD_FRAME + 96].contains(unit));
    let frames = Blob::new(
        Decoded {
            wrapper: "CHD",
            stream: Mutex::new(chd::read::ChdReader::new(image)),
        },
        len,
    );
    Ok(match (frame, track) {
        (Some(frame), Some(track)) => (frames.clip(track.start * frame..track.end * frame), frame),
        _ => (frames, frame.unwrap_or(SECTOR)),
    })
}

/// A compressed map of blocks starts with the lengths of its Huffman codes, four bits each, among
/// which 1 starts a run. `chd` panics on a run that goes past the last code.
fn check_code_lengths(map: &[u8]) -> Result<()> {
    let mut nibbles = map.iter().flat_map(|byte| [byte >> 4, byte & 0xF]);
    let mut next = || nibbles.next().map_or(0, u64::from);
    let mut codes = 0;
    while codes < MAP_CODES {
        let is_run = next() == 1 && next() != 1;
        codes += if is_run { 3 + next() } else { 1 };
    }
    if codes > MAP_CODES {
        return Err(damaged("CHD", "its map of blocks has too many codes"));
    }
    Ok(())
}

/// The frames of a CD's data track. After them come padding and any audio.
fn first_track(
    image: &mut chd::Chd<impl Read + Seek>,
    file: &Blob,
) -> chd::Result<Option<Range<u64>>> {
    let mut entries = image.metadata_refs().flatten().take(MOST_METADATA);
    let Some(entry) = entries.find(|entry| KnownMetadata::is_cdrom(entry.metatag())) else {
        return Ok(None);
    };
    let text = entry.read(&mut file.reader())?.value;
    Ok(track_frames(&String::from_utf8_lossy(&text)))
}

/// From a track's description, such as `TRACK:1 TYPE:MODE1 FRAMES:203 PREGAP:0 PGTYPE:MODE1`.
fn track_frames(text: &str) -> Option<Range<u64>> {
    let value = |key| (text.split([' ', '\0'])).find_map(|field| field.strip_prefix(key));
    let number = |key| value(key)?.parse::<u32>().ok().map(u64::from);
    // A `V` says that the gap before the track is stored too.
    let has_gap = value("PGTYPE:").is_some_and(|kind| kind.starts_with('V'));
    let (start, end) = (number("PREGAP:").filter(|_| has_gap), number("FRAMES:")?);
    Some(start.unwrap_or(0).min(end)..end)
}

struct Frames {
    frames: Blob,
    frame: u64,
    offset: u64,
}

impl ReadAt for Frames {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        read_blocks(offset, buffer, SECTOR, |sector, within, part| {
            self.frames
                .read_into(sector * self.frame + self.offset + within, part)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_code_lengths_ends_with_the_last_code() {
        // A length, an escaped 1, and a run of 3 + 11 or 3 + 12.
        assert!(check_code_lengths(&[0x21, 0x11, 0x0B]).is_ok());
        assert!(check_code_lengths(&[0x21, 0x11, 0x0C]).is_err());
    }

    #[test]
    fn a_track_is_its_frames_less_a_stored_gap() {
        for (text, frames) in [
            ("TRACK:1 TYPE:MODE1 SUBTYPE:NONE FRAMES:203\0", Some(0..203)),
            ("FRAMES:203 PREGAP:150 PGTYPE:MODE1\0", Some(0..203)),
            ("FRAMES:353 PREGAP:150 PGTYPE:VMODE1\0", Some(150..353)),
            ("", None),
        ] {
            assert_eq!(track_frames(text), frames);
        }
    }
}
