//! The labels that a `main.dol` looks for.
//!
//! The executable has no table of them. Each group's constructor calls one routine for each
//! parameter, and then stores its default, so the constructors have to be followed.

mod machine;
mod trace;

use levelwright_base::binary::Reader;
use levelwright_base::order::distinct;
use levelwright_core::{Error, Result};

pub use trace::groups;

use crate::entry::Label;

const SECTIONS: usize = 18;
const CODE_SECTIONS: usize = 7;

/// An executable, as it lies in the console's memory.
pub struct Dol<'a> {
    sections: Vec<Section<'a>>,
}

struct Section<'a> {
    address: u32,
    bytes: &'a [u8],
    is_code: bool,
}

impl<'a> Dol<'a> {
    /// Reads the sections of a `main.dol`.
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let header = Reader::big(file).read::<[[u32; SECTIONS]; 3]>().ok();
        let section = |at: usize| {
            let [offset, address, size] = header?.map(|table| table[at]);
            let (offset, size) = (offset as usize, size as usize);
            let bytes = if size == 0 {
                &[]
            } else {
                file.get(offset..)?.get(..size)?
            };
            (size == 0 || address >= 0x8000_0000).then_some(Section {
                address,
                bytes,
                is_code: at < CODE_SECTIONS,
            })
        };
        let sections = (0..SECTIONS).map(section).collect::<Option<Vec<_>>>();
        // Sections that overlapped could make a small file cost as much as a large one.
        let fits = |sections: &Vec<Section<'_>>| {
            (1..=file.len()).contains(&sections.iter().map(|section| section.bytes.len()).sum())
        };
        let sections = sections
            .filter(fits)
            .ok_or_else(|| Error::refused("this is not a GameCube executable, or it is cut off"))?;
        Ok(Self { sections })
    }

    /// The bytes from an address to the end of its section.
    fn at(&self, address: u32) -> Option<&'a [u8]> {
        self.sections.iter().find_map(|section| {
            let rest = section
                .bytes
                .get(address.checked_sub(section.address)? as usize..)?;
            (!rest.is_empty()).then_some(rest)
        })
    }

    /// The word at an address.
    pub fn word(&self, address: u32) -> Option<u32> {
        Reader::big(self.at(address)?).read().ok()
    }

    fn string(&self, address: u32) -> Option<&'a [u8]> {
        let bytes = self.at(address)?;
        Some(&bytes[..bytes.iter().take(256).position(|&byte| byte == 0)?])
    }

    /// Each word of the code or of the data, with its address.
    fn words(&self, of_code: bool) -> impl Iterator<Item = (u32, u32)> {
        self.sections
            .iter()
            .filter(move |section| section.is_code == of_code)
            .flat_map(|section| {
                let addresses = (0u32..).map(|at| section.address.wrapping_add(at.wrapping_mul(4)));
                addresses.zip(
                    section
                        .bytes
                        .as_chunks()
                        .0
                        .iter()
                        .map(|&word| u32::from_be_bytes(word)),
                )
            })
    }

    /// The strings in the data that are shaped like labels, for when no constructor can be followed.
    pub fn scan(&self) -> Vec<Label> {
        let labels = self.words(false).filter_map(|(_, word)| label(word));
        distinct(
            labels.filter(|label| {
                matches!(&label.0, [b'a'..=b'z', b'0'..=b'9', b'0'..=b'9'] | b"spd")
            }),
        )
    }
}

/// A label is kept as a string of three characters, and passed around as that one word.
fn label(word: u32) -> Option<Label> {
    let [letters @ .., end] = word.to_be_bytes();
    Some(Label(letters)).filter(|label| end == 0 && label.is_readable())
}
