//! The one byte of a saved game that decides how towns look.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use levelwright_core::{Error, Result};

/// The same in all four volumes.
const CRISIS_OFFSET: usize = 0x6772;
/// The longer of the two sizes of a slot.
const MAX_SLOT_LEN: u64 = 0x8d84;

/// Whether the saved game in a slot file shows towns in crisis.
pub(crate) fn in_crisis(slot: &Path) -> Result<bool> {
    let not_a_slot = || {
        Error::refused(
            "this is not a save slot, which has 34,096 or 36,228 bytes; \
             give one of the files dhdata01 to dhdata12 from the save's folder on the memory card",
        )
    };
    let byte = read_at_most(slot, MAX_SLOT_LEN).and_then(|bytes| {
        bytes
            .and_then(|bytes| bytes.get(CRISIS_OFFSET).copied())
            .ok_or_else(not_a_slot)
    });
    byte.map(|byte| byte != 0)
        .map_err(|cause| cause.in_file(slot.display().to_string()))
}

/// A file on this computer, or `None` if it is a folder or longer than `limit`.
pub(crate) fn read_at_most(path: &Path, limit: u64) -> Result<Option<Vec<u8>>> {
    if path.is_dir() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(Error::other)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}
