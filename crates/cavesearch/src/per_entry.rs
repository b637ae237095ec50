//! A value for each of a floor's entries.

use levelwright_cavegen::{Category, Entry, Floor};

const CATEGORIES: usize = Category::Gate as usize + 1;

#[derive(Clone, Debug)]
pub(crate) struct PerEntry<T>([Vec<T>; CATEGORIES]);

impl<T: Clone + Default> PerEntry<T> {
    pub fn new(floor: &Floor, mut value_of: impl FnMut(&Entry) -> T) -> Self {
        let mut lists = [const { Vec::new() }; CATEGORIES];
        for entry in floor.entries() {
            let list = &mut lists[entry.category as usize];
            list.resize(list.len().max(entry.index + 1), T::default());
            list[entry.index] = value_of(&entry);
        }
        Self(lists)
    }

    /// It must be one of [`Floor::entries`].
    #[inline]
    pub fn of(&self, category: Category, entry: usize) -> &T {
        &self.0[category as usize][entry]
    }
}
