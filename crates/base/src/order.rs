//! Sorting that is compiled once.
//!
//! The standard sorts and B-trees are compiled afresh for every type and key, at a fifth of a second
//! each. These share one sort, and are for all lists but those whose sorting shows in a profile.

use std::cmp::Ordering;

/// Stable sorts of a slice.
pub trait Order<T> {
    /// As [`slice::sort_by`].
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As [`slice::sort_by_key`].
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        for (at, &from) in swaps.iter().enumerate() {
            self.swap(at, from);
        }
    }
}

/// For each place in turn, the place to swap it with.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..len);
    places.sort_by(|&a, &b| compare(a, b));
    for at in 0..len {
        // What lay before this place has been swapped away by now.
        while places[at] < at {
            places[at] = places[places[at]];
        }
    }
    places
}

/// Each item once, in order.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.order_by(T::cmp);
    items.dedup();
    items
}

/// Each key once, in order, with its values as they came.
pub fn by_key<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut pairs = Vec::from_iter(pairs);
    pairs.order_by(|a, b| a.0.cmp(&b.0));
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.last_mut() {
            Some((last, values)) if *last == key => values.push(value),
            _ => groups.push((key, vec![value])),
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_ends_as_the_standard_stable_sort_leaves_it() {
        for digits in 0..6_u32.pow(6) {
            let mut list = Vec::from_iter((0..6).map(|at| (digits / 6_u32.pow(at) % 6, at)));
            let mut expected = list.clone();
            expected.sort_by_key(|&(key, _)| key);
            list.order_by_key(|&(key, _)| key);
            assert_eq!(list, expected);
        }
    }

    #[test]
    fn equal_keys_come_together() {
        assert_eq!(distinct([3, 1, 3, 2, 1]), [1, 2, 3]);
        let groups = by_key([(2, 'c'), (1, 'b'), (2, 'a')]);
        assert_eq!(groups, [(1, vec!['b']), (2, vec!['c', 'a'])]);
    }
}
