//! The groups that a queue can be sorted into.

use super::{Lanes, MOST_VECTORS, WIDTH};

/// A key for each unit, which its four lanes share.
#[derive(Debug)]
pub(crate) struct Groups {
    pub(super) keys: Lanes,
    /// How many lanes have each key. This and the rest only serve queues that fit in vectors.
    pub(super) sizes: [i8; 256],
    /// All ones for the lanes of the group that has the most.
    pub(super) largest: Lanes,
    /// Each unit of another group, with all ones for the lanes of that group.
    pub(super) smaller: Vec<(usize, Lanes)>,
}

impl Groups {
    pub fn new(unit_keys: &[u8]) -> Self {
        let packed = &unit_keys[..unit_keys.len().min(MOST_VECTORS * WIDTH / 4 - 1)];
        let mut sizes = [0; 256];
        for &key in packed {
            sizes[usize::from(key)] += 4;
        }
        let members = |key: u8| {
            let is_member = packed.iter().flat_map(|&other| [other == key; 4]);
            Lanes::new(is_member.map(|it| u8::from(it) * u8::MAX), 0)
        };
        let largest = (0..=u8::MAX).max_by_key(|&key| sizes[usize::from(key)]);
        let smaller = (packed.iter().enumerate()).filter(|&(_, &key)| Some(key) != largest);
        Self {
            keys: Lanes::new(unit_keys.iter().flat_map(|&key| [key; 4]), 0),
            sizes,
            largest: members(largest.unwrap_or(0)),
            smaller: smaller.map(|(unit, &key)| (unit, members(key))).collect(),
        }
    }
}
