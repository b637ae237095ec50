//! What is asked of the name of a result whose bytes do not say what it is.

use super::Refusal;
use crate::{Blob, Result, Source, path};

/// How a result may be saved, beyond what holds for every write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Terms {
    /// Nothing more is asked.
    #[default]
    Usual,
    /// Its name must have this extension, as plain text could else replace any of the user's notes.
    Extension(&'static str),
    /// It is for the user to change, so a file of that name with other contents is their work.
    Template,
}

impl Source {
    /// Refuses a name that no result on these `terms` may have.
    pub(crate) fn admit_name(&self, absolute: &str, terms: Terms) -> Result<()> {
        let refusal = match terms {
            Terms::Extension(extension) => {
                let is_right = path::extension(absolute).eq_ignore_ascii_case(extension);
                (!is_right).then_some(Refusal::OtherExtension { extension })
            }
            Terms::Usual | Terms::Template => None,
        };
        self.refuse(refusal, absolute)
    }

    /// Refuses to write `content` against its `terms`.
    pub(crate) fn admit_terms(&self, absolute: &str, content: &Blob, terms: Terms) -> Result<()> {
        self.admit_name(absolute, terms)?;
        let is_changed = terms == Terms::Template
            && self.is_file(absolute)
            && !self.blob(absolute)?.same_as(content)?;
        self.refuse(is_changed.then_some(Refusal::Exists), absolute)
    }
}
