//! The parts of a file that come back the same only because they are copied.

use serde::Serialize;

use crate::json::{Node, Tree};

/// What is carried through as raw bytes, without being understood. Empty if all is understood.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Kept(Vec<KeptPart>);

/// All the raw bytes of one kind.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct KeptPart {
    /// What they are: a few words, or a field of the dump with `*` for each place in a list.
    pub what: String,
    /// How many records or stretches.
    pub count: usize,
    /// Their size in all.
    pub bytes: usize,
}

impl Kept {
    /// Each kind, in order of name.
    pub fn parts(&self) -> &[KeptPart] {
        &self.0
    }

    /// Whether everything is understood.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The size of it all.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|part| part.bytes).sum()
    }

    /// Counts one more record or stretch.
    pub fn add(&mut self, what: &str, bytes: usize) {
        self.add_many(what, 1, bytes);
    }

    /// Counts all that `other` does.
    pub fn append(&mut self, other: &Self) {
        for part in &other.0 {
            self.add_many(&part.what, part.count, part.bytes);
        }
    }

    /// Gives fields the words that users know them by.
    #[must_use]
    pub fn renamed(mut self, names: &[(&str, &str)]) -> Self {
        for part in std::mem::take(&mut self.0) {
            let name = names.iter().find(|(field, _)| *field == part.what);
            let what = name.map_or(part.what.as_str(), |(_, name)| name);
            self.add_many(what, part.count, part.bytes);
        }
        self
    }

    fn add_many(&mut self, what: &str, count: usize, bytes: usize) {
        match self.0.binary_search_by(|part| part.what.as_str().cmp(what)) {
            Ok(at) => {
                self.0[at].count += count;
                self.0[at].bytes += bytes;
            }
            Err(at) => {
                let what = what.to_owned();
                self.0.insert(at, KeptPart { what, count, bytes });
            }
        }
    }

    /// The raw bytes of a dump. Zeros are padding.
    pub(crate) fn of(dump: &Tree) -> Self {
        let mut kept = Self::default();
        kept.gather(dump.root(), &mut Vec::new());
        kept
    }

    fn gather<'a>(&mut self, node: Node<'a>, steps: &mut Vec<&'a str>) {
        if let Some(digits) = node
            .as_raw()
            .filter(|it| it.bytes().any(|digit| digit != b'0'))
        {
            self.add(&steps.join("."), digits.len() / 2);
        }
        for part in node.parts() {
            steps.push(part.name.unwrap_or("*"));
            self.gather(part.value, steps);
            steps.pop();
        }
    }
}

impl<W: AsRef<str>> FromIterator<(W, usize)> for Kept {
    fn from_iter<I: IntoIterator<Item = (W, usize)>>(stretches: I) -> Self {
        let mut kept = Self::default();
        kept.extend(stretches);
        kept
    }
}

impl<W: AsRef<str>> Extend<(W, usize)> for Kept {
    fn extend<I: IntoIterator<Item = (W, usize)>>(&mut self, stretches: I) {
        for (what, bytes) in stretches {
            self.add(what.as_ref(), bytes);
        }
    }
}
