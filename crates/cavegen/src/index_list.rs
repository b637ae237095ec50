//! A list of indices that is filled without branching.

use std::ops::Deref;

/// Whether a unit is of some kind is as good as random, and a wrongly guessed branch costs more than
/// writing every index and only counting the wanted ones.
#[derive(Debug, Default)]
pub(crate) struct IndexList {
    /// Longer than `len`, once anything is pushed.
    slots: Vec<u32>,
    len: usize,
}

impl IndexList {
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn push_if(&mut self, index: u32, is_wanted: bool) {
        match self.slots.get_mut(self.len) {
            Some(slot) => *slot = index,
            None => self.slots.push(index),
        }
        self.len += usize::from(is_wanted);
    }

    #[inline]
    pub fn retain(&mut self, is_wanted: impl Fn(u32) -> bool) {
        for position in 0..std::mem::take(&mut self.len) {
            self.push_if(self.slots[position], is_wanted(self.slots[position]));
        }
    }

    pub fn remove(&mut self, position: usize) -> u32 {
        self.len -= 1;
        self.slots.remove(position)
    }
}

impl Deref for IndexList {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.slots[..self.len]
    }
}
