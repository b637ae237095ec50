//! The table through which the game finds records by name.

use binrw::binrw;
use serde::{Deserialize, Serialize};

use crate::bytes::{Packed, Tables, Writer, exact_field, word};
use crate::error::Result;

const HEADER_SIZE: usize = 52;

/// The game's hash of a name. It is the ELF hash, but for a shift of 23 in place of 24.
pub fn name_hash(name: &str) -> u32 {
    name.chars().fold(0, |hash: u32, letter| {
        let hash = (hash << 4).wrapping_add(letter.into());
        let top = hash & 0xF000_0000;
        (hash ^ (top >> 23)) & !top
    })
}

#[binrw]
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HashEntry {
    pub hash: u32,
    pub index: u32,
}

/// Each list is sorted by hash.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Hashes {
    pub patches: Vec<HashEntry>,
    pub instances: Vec<HashEntry>,
    /// Or particle instances: the sources disagree.
    pub models: Vec<HashEntry>,
    pub lights: Vec<HashEntry>,
    pub splines: Vec<HashEntry>,
    pub cameras: Vec<HashEntry>,
    #[serde(with = "levelwright_core::raw", skip_serializing_if = "Vec::is_empty")]
    pub exact: Vec<u8>,
}

impl Packed for Hashes {
    exact_field!();

    fn decode(bytes: &[u8]) -> Result<Self> {
        let tables = Tables::new(bytes);
        let lists: [[u32; 2]; 6] = tables.one("the hash table", 4)?;
        let [patches, instances, models, lights, splines, cameras] = lists
            .map(|[count, offset]| tables.list("a list of the hash table", offset as usize, count));
        Ok(Self {
            patches: patches?,
            instances: instances?,
            models: models?,
            lights: lights?,
            splines: splines?,
            cameras: cameras?,
            exact: Vec::new(),
        })
    }

    fn encode(&self) -> Vec<u8> {
        let mut out = vec![0; HEADER_SIZE];
        let lists = [
            &self.patches,
            &self.instances,
            &self.models,
            &self.lights,
            &self.splines,
            &self.cameras,
        ];
        for (at, list) in (4..).step_by(8).zip(lists) {
            out.set_word(at, list.len());
            out.set_word(at + 4, out.len());
            out.put(list);
        }
        out.set_word(0, out.len());
        out
    }
}

impl HashEntry {
    /// Enters a name in its place in a sorted list.
    pub fn insert(list: &mut Vec<Self>, name: &str, index: usize) {
        let hash = name_hash(name);
        list.insert(
            list.partition_point(|entry| entry.hash <= hash),
            Self {
                hash,
                index: word(index),
            },
        );
    }
}
