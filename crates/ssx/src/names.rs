//! The `.map` file: the names of a course's records. Tools read it; the game does not.

use std::borrow::Cow;

use levelwright_base::text::{Mark, latin1};
use serde::{Deserialize, Serialize};

use crate::bytes::to_latin1;
use crate::error::Result;
use crate::pbd::name_hash;

pub(crate) const NAME_COLUMNS: usize = 82;

pub(crate) const MODELS: &str = "MODELS";
pub(crate) const PATCHES: &str = "PATCHES";
pub(crate) const INSTANCES: &str = "INTERNAL INSTANCES";
pub(crate) const PARTICLE_INSTANCES: &str = "PARTICLE INSTANCES";
pub(crate) const SPLINES: &str = "SPLINES";
pub(crate) const LIGHTS: &str = "LIGHTS";
pub(crate) const CAMERAS: &str = "CAMERAS";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Names {
    /// The text, split at line feeds.
    lines: Vec<String>,
    /// Set if an editor saved it as UTF-16.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    utf16: Option<ByteOrder>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    fn mark(self) -> Mark {
        match self {
            Self::Little => Mark::Utf16Le,
            Self::Big => Mark::Utf16Be,
        }
    }
}

/// Text that can be written back as the same bytes: sound UTF-16 after its mark, or else Latin-1.
fn decode(bytes: &[u8]) -> (Option<ByteOrder>, Cow<'_, str>) {
    let mut orders = [ByteOrder::Little, ByteOrder::Big].into_iter();
    let wide = orders.find_map(|order| Some((Some(order), order.mark().decode(bytes)?)));
    wide.unwrap_or_else(|| (None, latin1::decode(bytes)))
}

pub(crate) fn is_map(head: &[u8]) -> bool {
    let (_, text) = decode(head);
    text.contains("### MAP FILE") || text.contains("### MODELS BEGIN")
}

impl Names {
    pub fn read(bytes: &[u8]) -> Self {
        let (utf16, text) = decode(bytes);
        Self {
            lines: text.split('\n').map(str::to_owned).collect(),
            utf16,
        }
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        let text = self.lines.join("\n");
        match self.utf16 {
            None => to_latin1(&text),
            Some(order) => Ok(order.mark().encode(&text)),
        }
    }

    /// The names of a block's first `count` records. Custom levels can lack rows.
    pub fn list(&self, block: &str, count: usize) -> Vec<Option<String>> {
        let mut names = vec![None; count];
        for (name, index) in self.lines[self.block(block).unwrap_or_default()]
            .iter()
            .filter_map(|line| row(line))
        {
            if let Some(slot @ None) = names.get_mut(index) {
                *slot = Some(name.to_owned());
            }
        }
        names
    }

    /// Adds rows to the end of a block, in place of any that have the same indices.
    pub fn add(&mut self, block: &str, rows: &[(usize, String)]) {
        let Some(lines) = self.block(block) else {
            return;
        };
        let ending = if self.lines[lines.start - 1].ends_with('\r') {
            "\r"
        } else {
            ""
        };
        let mut body = self.lines[lines.clone()].to_vec();
        body.retain(|line| {
            row(line)
                .is_none_or(|(_, index)| rows.binary_search_by_key(&index, |row| row.0).is_err())
        });
        let last_row = body
            .iter()
            .rposition(|line| row(line).is_some())
            .map(|last| last + 1);
        let at = last_row
            .or(body.iter().position(|line| line.trim().is_empty()))
            .unwrap_or(body.len());
        let line = |(index, name): &(usize, String)| {
            format!(
                "{name:<NAME_COLUMNS$}{index:<10}{:<10}{:<10x}{ending}",
                1,
                name_hash(name)
            )
        };
        body.splice(at..at, rows.iter().map(line));
        self.lines.splice(lines, body);
    }

    /// The lines between a block's markers.
    fn block(&self, name: &str) -> Option<std::ops::Range<usize>> {
        let (begin, end) = (format!("### {name} BEGIN"), format!("### {name} END"));
        let start = 1 + self.lines.iter().position(|line| line.trim() == begin)?;
        let length = self.lines[start..]
            .iter()
            .position(|line| line.trim() == end);
        Some(start..length.map_or(self.lines.len(), |length| start + length))
    }
}

/// A row's name and index. Names can hold spaces, so the other columns are taken from the right.
fn row(line: &str) -> Option<(&str, usize)> {
    let line = Some(line.trim_end()).filter(|line| !line.starts_with('#'))?;
    let mut rest = line.strip_suffix("SCROLL").unwrap_or(line);
    let mut column = || {
        let (before, last) = rest.trim_end().rsplit_once([' ', '\t'])?;
        rest = before;
        Some(last)
    };
    let (_hash, _uses, index) = (column()?, column()?, column()?);
    Some((rest.trim(), index.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_saved_as_utf16_gives_its_names_and_its_bytes_back() {
        let text = "\u{FEFF}### MAP FILE\r\n### MODELS BEGIN\r\nMdl_Tree 0 1 2422ff8\r\n";
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(unit).collect();
            assert!(is_map(&bytes));
            let names = Names::read(&bytes);
            assert_eq!(names.list(MODELS, 1), [Some("Mdl_Tree".to_owned())]);
            assert_eq!(names.write().unwrap(), bytes);
        }
    }
}
