//! The groups that a queue can be sorted into, and the orders that they can come in.

use super::{Lanes, MOST_VECTORS, WIDTH};
use crate::rng::Rng;
use crate::spec::MOST_DOORS;

/// With up to this many keys, the outcome of every shuffle is worked out beforehand.
const MOST_TABULATED_KEYS: usize = 5;

/// The order of the groups with keys from 1 up. The group with key 0 is always at the front.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ranking {
    Ascending,
    Descending,
    /// Ascending, then swap shuffled with these draws.
    Shuffled(Rng),
}

/// For each lane, how many lanes are in the groups behind its own.
pub(super) type Offsets = [[u8; WIDTH]; MOST_VECTORS];

/// A key for each unit, which its four lanes share.
#[derive(Debug)]
pub(crate) struct Groups {
    pub(super) unit_keys: Vec<u8>,
    /// The highest key that a [`Ranking`] orders.
    keys: usize,
    /// How many lanes have each key. This and the rest only serve queues that fit in vectors.
    sizes: [u8; 256],
    /// All ones for the lanes of the group that has the most.
    pub(super) largest: Lanes,
    /// Each unit of another group, with all ones for the lanes of that group.
    pub(super) smaller: Vec<(usize, Lanes)>,
    /// Those of the ascending ranking, of the descending one, and of any other that is tabulated.
    offsets: Vec<Offsets>,
    /// Which of them a shuffle gives, by its picks as the digits of a number.
    by_picks: Vec<u8>,
}

impl Groups {
    pub fn new(unit_keys: Vec<u8>, keys: usize) -> Self {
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
        let mut groups = Self {
            keys,
            sizes,
            largest: members(largest.unwrap_or(0)),
            smaller: smaller.map(|(unit, &key)| (unit, members(key))).collect(),
            offsets: Vec::new(),
            by_picks: Vec::new(),
            unit_keys,
        };
        groups.tabulate();
        groups
    }

    fn tabulate(&mut self) {
        let fixed = [Ranking::Ascending, Ranking::Descending];
        self.offsets = fixed.map(|it| self.offsets_of(&self.order(it))).into();
        let keys = self.keys;
        if keys > MOST_TABULATED_KEYS {
            return;
        }
        for picks in 0..keys.pow(keys as u32) {
            let mut order = self.order(Ranking::Ascending);
            for position in 0..keys {
                order.swap(
                    position,
                    picks / keys.pow((keys - 1 - position) as u32) % keys,
                );
            }
            let offsets = self.offsets_of(&order);
            let known = self.offsets.iter().position(|other| *other == offsets);
            self.by_picks
                .push(known.unwrap_or(self.offsets.len()) as u8);
            self.offsets.extend(known.is_none().then_some(offsets));
        }
    }

    /// How many keys a [`Ranking`] orders, and so how many draws a shuffled one takes.
    #[inline(always)]
    pub fn keys(&self) -> usize {
        self.keys
    }

    /// The keys from 1 up in the order of a ranking, and then the ones that it does not order.
    #[inline]
    pub(super) fn order(&self, ranking: Ranking) -> [u8; MOST_DOORS] {
        let mut order = std::array::from_fn(|index| index as u8 + 1);
        match ranking {
            Ranking::Ascending => {}
            Ranking::Descending => order[..self.keys].reverse(),
            Ranking::Shuffled(mut rng) => rng.swap_shuffle(&mut order[..self.keys]),
        }
        order
    }

    /// The offsets of a ranking, if they are tabulated.
    #[inline(always)]
    pub(super) fn look_up(&self, ranking: Ranking) -> Option<&Offsets> {
        let index = match ranking {
            Ranking::Ascending => 0,
            Ranking::Descending => 1,
            Ranking::Shuffled(_) if self.keys > MOST_TABULATED_KEYS => return None,
            Ranking::Shuffled(mut rng) => {
                let picks = (0..self.keys).fold(0, |all, _| all * self.keys + rng.pick(self.keys));
                self.by_picks[picks]
            }
        };
        self.offsets.get(usize::from(index))
    }

    #[inline(never)]
    pub(super) fn offsets_of(&self, order: &[u8; MOST_DOORS]) -> Offsets {
        let (mut by_key, mut behind) = ([0; 256], 0);
        for &key in order[..self.keys].iter().rev() {
            by_key[usize::from(key)] = behind;
            behind += self.sizes[usize::from(key)];
        }
        by_key[0] = behind;
        let mut offsets = [[0; WIDTH]; MOST_VECTORS];
        let units = offsets.as_flattened_mut().as_chunks_mut().0;
        for (lanes, &key) in units.iter_mut().zip(&self.unit_keys) {
            *lanes = [by_key[usize::from(key)]; 4];
        }
        offsets
    }
}
