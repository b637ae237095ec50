//! The boot executable, a 32-bit MIPS ELF file.

use object::read::elf::ElfFile32;
use object::{LittleEndian, Object, ObjectSection, ObjectSegment, ObjectSymbol};

/// Real executables have five.
const MAX_SEGMENTS: usize = 32;

pub(crate) struct Executable<'a> {
    pub elf: ElfFile32<'a, LittleEndian>,
    pub segments: Vec<Segment<'a>>,
}

/// Bytes that are loaded at an address.
#[derive(Clone, Copy)]
pub(crate) struct Segment<'a> {
    pub address: u32,
    pub file_offset: usize,
    pub bytes: &'a [u8],
}

impl<'a> Segment<'a> {
    /// The bytes from `address` on, if it is in this segment.
    pub fn from(&self, address: u32) -> Option<&'a [u8]> {
        let start = address.checked_sub(self.address)?;
        self.bytes
            .get(start as usize..)
            .filter(|rest| !rest.is_empty())
    }
}

impl<'a> Executable<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let elf = ElfFile32::parse(bytes).ok()?;
        let loaded = elf.segments().take(MAX_SEGMENTS).filter_map(|segment| {
            Some(Segment {
                address: segment.address() as u32,
                file_offset: segment.file_range().0 as usize,
                bytes: segment.data().ok()?,
            })
        });
        let segments = loaded.collect();
        Some(Self { elf, segments })
    }

    pub fn symbol(&self, name: &str) -> Option<u32> {
        self.elf
            .symbol_by_name(name)
            .map(|symbol| symbol.address() as u32)
    }

    /// The value of `$gp`, if the file records it.
    pub fn global_pointer(&self) -> Option<u32> {
        let recorded = || {
            let info = self.elf.section_by_name(".reginfo")?.data().ok()?;
            Some(u32::from_le_bytes(*info.get(20..)?.first_chunk()?))
        };
        self.symbol("_gp").or_else(recorded).filter(|&gp| gp != 0)
    }
}
