//! The one byte of a saved game that decides how towns look.

use std::path::Path;

use levelwright_core::{Error, Result};
use levelwright_vfs::Source;

/// The same in all four volumes.
const CRISIS_OFFSET: usize = 0x6772;
/// The longer of the two sizes of a slot.
const MAX_SLOT_LEN: u64 = 0x8d84;

/// Whether the saved game in a slot file shows towns in crisis.
pub(crate) fn in_crisis(source: &Source, slot: &Path) -> Result<bool> {
    let not_a_slot = || {
        Error::refused(
            "this is not a save slot, which has 34,096 or 36,228 bytes; \
             give one of the files dhdata01 to dhdata12 from the save's folder on the memory card",
        )
    };
    let byte = read_at_most(source, slot, MAX_SLOT_LEN).and_then(|bytes| {
        bytes
            .and_then(|bytes| bytes.get(CRISIS_OFFSET).copied())
            .ok_or_else(not_a_slot)
    });
    byte.map(|byte| byte != 0)
        .map_err(|cause| cause.in_file(slot.display().to_string()))
}

/// A file that the user names beside `source`, or `None` if it is a folder or longer than `limit`.
pub(crate) fn read_at_most(source: &Source, path: &Path, limit: u64) -> Result<Option<Vec<u8>>> {
    let (folder, name) = source.open_outside(path)?;
    if folder.is_folder(&name) {
        return Ok(None);
    }
    let file = folder.blob(&name)?;
    Ok((file.len() <= limit).then(|| file.to_vec()).transpose()?)
}
