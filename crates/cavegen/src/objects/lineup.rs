//! A list that things are taken out of, at random places.

use std::ops::{Deref, DerefMut};

/// Slots that are moved in one copy. Most lists are shorter, so the copy needs no call and no guess.
pub(super) const STRIDE: usize = 16;

/// It keeps a stride of spare slots after its end.
#[derive(Debug)]
pub(super) struct Lineup<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Default for Lineup<T> {
    fn default() -> Self {
        Self {
            slots: vec![T::default(); 4 * STRIDE],
            len: 0,
        }
    }
}

impl<T: Copy + Default> Lineup<T> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// The slots after the end, for [`keep`](Self::keep) to add to the list.
    #[inline(always)]
    pub fn spare(&mut self, count: usize) -> &mut [T] {
        if self.len + count + STRIDE >= self.slots.len() {
            self.grow(count);
        }
        &mut self.slots[self.len..][..count]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.slots
            .resize(2 * (self.len + count + STRIDE), T::default());
    }

    #[inline(always)]
    pub fn keep(&mut self, count: usize) {
        self.len += count;
    }

    /// Adds the first so many of four items, but for those whose bits are set.
    #[inline(always)]
    pub fn add_four(&mut self, items: [T; 4], count: usize, unwanted: u32) {
        let slots = self.spare(4);
        if unwanted == 0 {
            slots.copy_from_slice(&items);
            return self.keep(count);
        }
        let (wanted, mut kept) = (!unwanted & ((1 << count) - 1), 0);
        for (place, item) in items.into_iter().enumerate() {
            slots[kept] = item;
            kept += (wanted >> place & 1) as usize;
        }
        self.keep(kept);
    }

    /// Adds those of some items that are wanted. It writes them all, which saves a branch.
    #[inline(always)]
    pub fn extend_if(&mut self, items: impl ExactSizeIterator<Item = (T, bool)>) {
        let (slots, mut kept) = (self.spare(items.len()), 0);
        for (item, is_wanted) in items {
            slots[kept] = item;
            kept += usize::from(is_wanted);
        }
        self.keep(kept);
    }

    #[inline(always)]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) {
        let count = items.len();
        for (slot, item) in self.spare(count).iter_mut().zip(items) {
            *slot = item;
        }
        self.keep(count);
    }

    #[inline(always)]
    pub fn refill(&mut self, items: impl ExactSizeIterator<Item = T>) {
        self.clear();
        self.extend(items);
    }

    /// Becomes a stretch of another.
    #[inline(always)]
    pub fn copy_of(&mut self, other: &Self, start: usize, len: usize) {
        self.clear();
        if len <= STRIDE {
            self.slots[..STRIDE].copy_from_slice(&other.slots[start..][..STRIDE]);
        } else {
            self.spare(len)
                .copy_from_slice(&other.slots[start..][..len]);
        }
        self.keep(len);
    }

    /// A stride of slots from an index on. Those past the end hold anything.
    #[inline(always)]
    pub fn window(&self, start: usize) -> [T; STRIDE] {
        *self.slots[start..].first_chunk().expect("spare slots")
    }

    #[inline(always)]
    pub fn remove(&mut self, index: usize) -> T {
        let item = self.slots[index];
        self.remove_with(index, |later| later);
        item
    }

    /// Removes an item, and changes each that comes after it.
    #[inline(always)]
    pub fn remove_with(&mut self, mut index: usize, change: impl Fn(T) -> T) {
        self.len -= 1;
        loop {
            let slots: &mut [T; STRIDE + 1] = self.slots[index..].first_chunk_mut().expect("spare");
            let later: [T; STRIDE] = std::array::from_fn(|it| change(slots[it + 1]));
            slots[..STRIDE].copy_from_slice(&later);
            index += STRIDE;
            if index >= self.len {
                break;
            }
        }
    }

    #[inline(always)]
    pub fn retain(&mut self, mut is_wanted: impl FnMut(T) -> bool) {
        let (slots, mut kept) = (&mut self.slots[..self.len], 0);
        for index in 0..slots.len() {
            let item = slots[index];
            slots[kept] = item;
            kept += usize::from(is_wanted(item));
        }
        self.len = kept;
    }
}

impl<T> Deref for Lineup<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}

impl<T> DerefMut for Lineup<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.slots[..self.len]
    }
}
