//! Bounds on input, all far above what the games hold. Anything past one is refused at once.

use crate::{ErrorKind, Result};

/// The most bytes that one file may take in memory, decompressed. Ranged reads have no such bound.
pub const FILE_BYTES: u64 = 512 << 20;
/// The most files and folders in one archive or disc.
pub const MEMBERS: u64 = 200_000;
/// The most files and folders that one walk or extraction visits.
pub const WALK: u64 = 2_000_000;
/// How many containers may lie one inside another.
pub const NESTING: u64 = 8;
/// The most bytes in the path of a member within its container.
pub const PATH_BYTES: u64 = 1024;
/// The size of the largest disc image, uncompressed: a little over a dual-layer DVD.
pub const DISC_BYTES: u64 = 10 << 30;

/// Refuses `found` if it is above `limit`. `what` begins the message: "the number of members".
pub fn check(what: &'static str, found: u64, limit: u64) -> Result<()> {
    if found > limit {
        return Err(ErrorKind::PastLimit { what, found, limit }.into());
    }
    Ok(())
}

/// `value` as a 32-bit field. `what` begins the message if it does not fit.
pub fn fit32(what: &'static str, value: u64) -> Result<u32> {
    check(what, value, u32::MAX.into()).map(|()| value as u32)
}
