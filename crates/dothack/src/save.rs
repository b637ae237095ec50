//! The one byte of a saved game that decides how towns look.

use levelwright_core::{Error, OptionFile, Result};

/// The same in all four volumes.
const CRISIS_OFFSET: usize = 0x6772;
/// The longer of the two sizes of a slot.
pub(crate) const MAX_SLOT_LEN: u64 = 0x8d84;

pub(crate) const NOT_A_SLOT: &str = "this is not a save slot, which has 34,096 or 36,228 bytes; \
    give one of the files dhdata01 to dhdata12 from the save's folder on the memory card";

/// Whether the saved game in a slot file shows towns in crisis.
pub(crate) fn in_crisis(slot: &OptionFile) -> Result<bool> {
    match slot.bytes.get(CRISIS_OFFSET) {
        Some(&byte) if slot.bytes.len() as u64 <= MAX_SLOT_LEN => Ok(byte != 0),
        _ => Err(Error::refused(NOT_A_SLOT).in_file(&slot.name)),
    }
}
