//! Where an animation's records put lights. The records are kept as bytes, so this only reads them.
//!
//! StudioCCS and piney_apples agree on these layouts. No real file has been read with them here.

use std::io::Cursor;

use binrw::{BinRead, binread};

use super::Other;
use super::anime::{MaybeTrack, read_track};

const DISTANT: u16 = 0x0603;
const OMNI: u16 = 0x0609;

/// The first tracks of a light's record. Its strength and fall-off follow.
#[binread]
#[br(little, import(is_distant: bool))]
pub(crate) struct LightTracks {
    #[br(calc = is_distant)]
    pub is_distant: bool,
    /// The light's row of the object table.
    pub row: u32,
    #[br(temp)]
    flags: u32,
    #[br(parse_with = read_track, args(if is_distant { 0 } else { flags }))]
    pub position: MaybeTrack<[f32; 3]>,
    /// Degrees.
    #[br(parse_with = read_track, args(if is_distant { flags >> 3 } else { 0 }))]
    pub rotation: MaybeTrack<[f32; 3]>,
    #[br(parse_with = read_track, args(flags >> 6))]
    pub color: MaybeTrack<[u8; 4]>,
}

impl LightTracks {
    /// Gives `None` for a record of another kind, or one that is cut short.
    pub fn of(record: &Other) -> Option<Self> {
        let mut input = Cursor::new(&record.data[..]);
        matches!(record.code, DISTANT | OMNI)
            .then(|| Self::read_args(&mut input, (record.code == DISTANT,)).ok())?
    }
}
