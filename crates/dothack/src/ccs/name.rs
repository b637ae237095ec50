//! Names as stored, and the labels by which chunks refer to each other.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use levelwright_core::Text;
use serde::{Deserialize, Deserializer, Serialize};

/// A fixed-width name less its trailing zeros. Whatever follows its terminator is kept.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Name(Text);

impl Name {
    pub fn from_field(field: &[u8]) -> Self {
        let len = field
            .iter()
            .rposition(|&byte| byte != 0)
            .map_or(0, |last| last + 1);
        Self(field[..len].into())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.split(|&byte| byte == 0).next().unwrap_or_default();
        f.write_str(&Text::decode(text))
    }
}

/// A row of the object table, by a label that no other row has.
///
/// The label is the row's name. Names repeat, so later rows of one name are `OBJ_a#2`, `OBJ_a#3`
/// and so on. Row 0, which means none, has no label. It is one pointer wide, as chunks hold many.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Id(Option<Arc<String>>);

impl<'de> Deserialize<'de> for Id {
    /// A reference is four bytes in the file, so those to one row must share their label.
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        const MOST_RECENT: usize = 1 << 14;
        thread_local! {
            static RECENT: RefCell<HashSet<Arc<String>>> = RefCell::default();
        }
        let shared = |label: String| {
            RECENT.with_borrow_mut(|recent| {
                if let Some(known) = recent.get(&label) {
                    return known.clone();
                }
                if recent.len() == MOST_RECENT {
                    recent.clear();
                }
                let label = Arc::new(label);
                recent.insert(label.clone());
                label
            })
        };
        Ok(Self(Option::deserialize(from)?.map(shared)))
    }
}

const DANGLING: &str = "#row";

impl Id {
    pub const NONE: Self = Self(None);

    /// The first row with this name, which is the one that a search by name finds.
    pub fn named(name: &str) -> Self {
        Self(Some(Arc::new(name.to_owned())))
    }

    /// The labels of a whole table, by row.
    pub fn labels<'a>(names: impl Iterator<Item = &'a Name>) -> Vec<Self> {
        let mut seen = HashMap::new();
        let label = |name: &Name| {
            let first = Self::named(&name.to_string());
            let nth = *seen
                .entry(first.clone())
                .and_modify(|n| *n += 1)
                .or_insert(1u32);
            match first.label().unwrap_or_default() {
                name if nth == 1 && !name.is_empty() && !name.contains('#') => first,
                name => Self::named(&format!("{name}#{nth}")),
            }
        };
        std::iter::once(Self::NONE)
            .chain(names.skip(1).map(label))
            .collect()
    }

    /// A row past the table's end.
    pub fn dangling(row: u32) -> Self {
        Self::named(&format!("{DANGLING}{row}"))
    }

    pub fn dangling_row(&self) -> Option<u32> {
        self.label()?.strip_prefix(DANGLING)?.parse().ok()
    }

    fn label(&self) -> Option<&str> {
        self.0.as_deref().map(String::as_str)
    }

    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    /// The name that the game knows the row by.
    pub fn name(&self) -> &str {
        let label = self.label().unwrap_or_default();
        label.rsplit_once('#').map_or(label, |(name, _)| name)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label().unwrap_or("nothing"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_gets_its_own_label() {
        let names =
            ["", "a", "a", "a#2", "", "#row7"].map(|name| Name::from_field(name.as_bytes()));
        let labels: Vec<_> = Id::labels(names.iter()).iter().map(Id::to_string).collect();
        assert_eq!(labels, ["nothing", "a", "a#2", "a#2#1", "#1", "#row7#1"]);
    }
}
