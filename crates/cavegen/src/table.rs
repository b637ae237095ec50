//! Arrays that need no bounds check.
//!
//! A seed is mostly small reads and writes, and checking each index would be a third of its work. A
//! table has a slot for every `u16`, so the compiler can see that no index is out of range. Only the
//! first few slots are touched as a rule, and the system gives no memory to the rest.

use std::alloc::{Layout, handle_alloc_error};
use std::fmt;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use bytemuck::Zeroable;

/// The slots past the last index leave room for a window there. They also keep the first slots of
/// neighbouring tables from competing for one place in the cache.
const SLOTS: usize = (1 << 16) + 160;

/// Makes something that holds tables, without passing it through the stack.
///
/// Want of memory ends the program as it does for any other box. A panic would not do, since printing
/// its backtrace needs memory too, and hangs without it.
pub(crate) fn allocate<T: Zeroable>() -> Box<T> {
    bytemuck::try_zeroed_box().unwrap_or_else(|()| handle_alloc_error(Layout::new::<T>()))
}

/// Too large for the stack: it is made inside a box, by [`allocate`].
#[derive(Zeroable)]
pub(crate) struct Table<T>([T; SLOTS]);

impl<T: Copy> Table<T> {
    #[inline(always)]
    pub fn first(&self, len: u16) -> &[T] {
        &self.0[..len.into()]
    }

    #[inline(always)]
    pub fn first_mut(&mut self, len: u16) -> &mut [T] {
        &mut self.0[..len.into()]
    }

    /// `N` slots from an index on, to be read at once.
    #[inline(always)]
    pub fn window<const N: usize>(&self, start: u16) -> [T; N] {
        *self.0[start.into()..].first_chunk().expect("spare slots")
    }

    #[inline(always)]
    pub fn set_window<const N: usize>(&mut self, start: u16, values: [T; N]) {
        self.0[start.into()..][..N].copy_from_slice(&values);
    }

    /// Moves the `N` slots after an index down by one.
    #[inline(always)]
    pub fn shift_down<const N: usize>(&mut self, index: u16) {
        self.0[index.into()..][..=N].copy_within(1.., 0);
    }

    /// Sets the first `len` slots, and up to 31 more where that saves a branch.
    #[inline(always)]
    pub fn reset(&mut self, len: u16, value: T) {
        let mut start = 0;
        loop {
            // Hiding the index keeps this from becoming a call, which costs more than the stores.
            self.set_window(std::hint::black_box(start), [value; 32]);
            start += 32;
            if start >= len {
                break;
            }
        }
    }
}

impl<T> Index<u16> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u16) -> &T {
        &self.0[usize::from(index)]
    }
}

impl<T> IndexMut<u16> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u16) -> &mut T {
        &mut self.0[usize::from(index)]
    }
}

impl<T> fmt::Debug for Table<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").finish_non_exhaustive()
    }
}

/// A list in a [`Table`].
#[derive(Debug, Zeroable)]
pub(crate) struct List<T> {
    len: u16,
    slots: Table<T>,
}

impl<T: Copy> List<T> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn table(&self) -> &Table<T> {
        &self.slots
    }

    /// Sets the length, and gives the slots to be filled.
    #[inline(always)]
    pub fn with_len(&mut self, len: u16) -> &mut Table<T> {
        self.len = len;
        &mut self.slots
    }

    #[inline(always)]
    pub fn push_if(&mut self, item: T, is_wanted: bool) {
        self.filler().push_if(item, is_wanted);
    }

    /// For adding many: it has the length to itself, where the compiler can keep it in a register.
    #[inline(always)]
    pub fn filler(&mut self) -> Filler<'_, T> {
        Filler {
            len: self.len,
            list: self,
        }
    }

    #[inline(always)]
    pub fn retain(&mut self, is_wanted: impl Fn(T) -> bool) {
        for position in 0..std::mem::take(&mut self.len) {
            self.push_if(self.slots[position], is_wanted(self.slots[position]));
        }
    }
}

impl<T: Copy> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.slots.first(self.len)
    }
}

impl<T: Copy> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.slots.0[..self.len.into()]
    }
}

pub(crate) struct Filler<'l, T> {
    len: u16,
    list: &'l mut List<T>,
}

impl<T> Filler<'_, T> {
    /// Whether an item is wanted is often as good as random, and a wrongly guessed branch costs more
    /// than writing every item and only counting the wanted ones.
    #[inline(always)]
    pub fn push_if(&mut self, item: T, is_wanted: bool) {
        self.list.slots[self.len] = item;
        self.len += u16::from(is_wanted);
    }
}

impl<T> Drop for Filler<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.list.len = self.len;
    }
}
