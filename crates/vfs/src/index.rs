//! A flat map of paths that can be asked about as a tree, in any case.

use std::collections::BTreeMap;
use std::ops::Bound;

use crate::path;

/// Values by path. A path that ends in `/` stands for a folder, so that it can be empty.
#[derive(Clone, Debug)]
pub(crate) struct Index<T>(BTreeMap<String, (String, T)>);

/// A name in a folder, as it was first spelt, with its value if it is a file.
pub(crate) type Child<'a, T> = (&'a str, Option<&'a T>);

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Index<T> {
    pub fn insert(&mut self, path: String, value: T) {
        self.0.insert(path.to_ascii_lowercase(), (path, value));
    }

    pub fn remove(&mut self, path: &str) {
        self.0.remove(&path.to_ascii_lowercase());
    }

    pub fn get(&self, path: &str) -> Option<&T> {
        self.0
            .get(&path.to_ascii_lowercase())
            .map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.values().map(|(path, value)| (path.as_str(), value))
    }

    /// The file or folder `name` in `folder`.
    pub fn child(&self, folder: &str, name: &str) -> Option<Child<'_, T>> {
        if self.0.is_empty() {
            return None;
        }
        let key = path::join(folder, name).to_ascii_lowercase();
        let (spelt, value) = match self.0.get(&key) {
            Some((spelt, value)) => (spelt, Some(value)),
            None => (&self.under(&key).next()?.0, None),
        };
        Some((&spelt[key.len() - name.len()..key.len()], value))
    }

    /// All that lies directly in `folder`.
    pub fn children(&self, folder: &str) -> Vec<Child<'_, T>> {
        let mut children: Vec<Child<'_, T>> = Vec::new();
        for (spelt, value) in self.under(folder) {
            let rest = path::below(spelt, folder).unwrap_or_default();
            let child = rest
                .split_once('/')
                .map_or((rest, Some(value)), |(name, _)| (name, None));
            let is_repeat = children
                .last()
                .is_some_and(|last| last.0.eq_ignore_ascii_case(child.0));
            if !rest.is_empty() && !is_repeat {
                children.push(child);
            }
        }
        children
    }

    fn under(&self, folder: &str) -> impl Iterator<Item = &(String, T)> + use<'_, T> {
        let mut prefix = folder.to_ascii_lowercase();
        if !prefix.is_empty() {
            prefix.push('/');
        }
        self.0
            .range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded))
            .take_while(move |(key, _)| key.starts_with(&prefix))
            .map(|(_, entry)| entry)
    }
}
