//! The console's memory with the overlay loaded over the executable.

use super::executable::{Executable, Segment};
use crate::tables::TableError;

pub(crate) const OVERLAY_MAGIC: &[u8; 4] = b"MWo3";
pub(crate) const OVERLAY_HEADER_LEN: usize = 0x40;
/// The console has 32 MiB of memory.
const MAX_OVERLAY_LEN: usize = 32 << 20;
/// Names in scene files have at most 32 bytes.
const MAX_NAME_LEN: usize = 32;

/// The overlay's load address and `$gp` on each of the four US discs.
const GLOBAL_POINTERS: [(u32, u32); 4] = [
    (0x0040_0800, 0x0037_faf0),
    (0x0041_3800, 0x0039_2a70),
    (0x0040_f200, 0x0038_ddf0),
    (0x0030_1b00, 0x0028_0770),
];

pub(super) struct Memory<'a> {
    /// The header is loaded too.
    pub overlay: Segment<'a>,
    text_len: u32,
    executable: &'a [Segment<'a>],
    pub global_pointer: Option<u32>,
}

impl<'a> Memory<'a> {
    pub fn new(
        overlay: &'a [u8],
        executable: Option<&'a Executable<'a>>,
    ) -> Result<Self, TableError> {
        let header = overlay
            .first_chunk::<OVERLAY_HEADER_LEN>()
            .filter(|header| header.starts_with(OVERLAY_MAGIC));
        let header = header.ok_or(TableError::NotOverlay)?.as_chunks().0;
        let [address, text_len, data_len] = [2, 3, 4].map(|word| u32::from_le_bytes(header[word]));
        crate::tables::within(MAX_OVERLAY_LEN, overlay.len(), "bytes in the overlay")?;
        let expected = OVERLAY_HEADER_LEN as u64 + u64::from(text_len) + u64::from(data_len);
        if expected > overlay.len() as u64 {
            return Err(TableError::CutOff {
                expected,
                len: overlay.len(),
            });
        }
        // Sums of an address and a table's length can then never overflow.
        if address >= 0xc000_0000 {
            return Err(TableError::NotOverlay);
        }
        let published = GLOBAL_POINTERS
            .iter()
            .find(|&&(load, _)| load == address)
            .map(|&(_, gp)| gp);
        Ok(Self {
            overlay: Segment {
                address,
                file_offset: 0,
                bytes: overlay,
            },
            text_len,
            executable: executable.map_or(&[], |elf| &elf.segments),
            global_pointer: executable
                .and_then(Executable::global_pointer)
                .or(published),
        })
    }

    fn bytes(&self, address: u32) -> Option<&'a [u8]> {
        self.overlay.from(address).or_else(|| {
            self.executable
                .iter()
                .find_map(|segment| segment.from(address))
        })
    }

    /// Up to `len` bytes from `address`, as words.
    pub fn words(&self, address: u32, len: u32) -> &'a [[u8; 4]] {
        let bytes = self.bytes(address).unwrap_or_default();
        bytes.get(..len as usize).unwrap_or(bytes).as_chunks().0
    }

    /// The overlay's code.
    pub fn text(&self) -> &'a [[u8; 4]] {
        self.words(
            self.overlay.address + OVERLAY_HEADER_LEN as u32,
            self.text_len,
        )
    }

    /// The name at `address`, if a short run of printable ASCII ends there with a zero.
    pub fn string(&self, address: u32) -> Option<&'a str> {
        let bytes = self.bytes(address)?;
        let len = bytes
            .iter()
            .take(MAX_NAME_LEN + 1)
            .position(|byte| !(b' '..=b'~').contains(byte))?;
        (len > 0 && bytes[len] == 0)
            .then(|| str::from_utf8(&bytes[..len]).ok())
            .flatten()
    }
}
