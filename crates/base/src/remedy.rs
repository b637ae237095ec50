//! Advice, and the means of following it, which each front has its own words for.

use std::fmt;

use serde::Serialize;

/// What to do about something, as a whole sentence that names no flag and no control.
///
/// ```
/// use levelwright_base::{Diagnostic, Remedy};
///
/// let reset = Remedy::Reset { field: "computed".into() };
/// let finding = Diagnostic::warning("stale", "the planes are stale")
///     .help(reset.to("work them out again"));
/// assert_eq!(finding.to_string(), "the planes are stale; work them out again");
/// assert!(finding.remedy.is_some());
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Advice {
    /// It ends with the thing to do, so that a front can go on: "with `--format`".
    pub text: String,
    /// The means of doing it.
    pub remedy: Option<Remedy>,
}

/// A means of following [`Advice`]. The command line names its flag, and the studio its control.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "means", rename_all = "snake_case")]
pub enum Remedy {
    /// Edit the file's fields.
    Edit,
    /// Give a field a value.
    Set {
        /// The dotted path.
        field: String,
        /// The value, as JSON.
        value: String,
    },
    /// Leave a field out, so that it has its default or is worked out again.
    Reset {
        /// The dotted path.
        field: String,
    },
    /// Take an entry out of its list.
    Remove {
        /// The dotted path.
        field: String,
    },
    /// Add a copy of an entry to its list.
    Copy {
        /// The dotted path.
        field: String,
    },
    /// Give a field a picture from a PNG file.
    ImportPicture {
        /// The dotted path.
        field: String,
    },
    /// Give one of a game's options.
    GiveOption {
        /// Its name, such as `tables`.
        name: &'static str,
    },
    /// Let a write through in spite of errors of one code.
    Allow {
        /// The code.
        code: &'static str,
    },
    /// Open another game.
    OpenGame,
    /// Say which format a file is of.
    NameFormat,
    /// List the levels.
    ListLevels,
    /// List a container's files.
    ListFiles,
    /// List a game's caves.
    ListCaves,
    /// List the parameters that Pikmin looks for.
    ListLabels,
    /// Check a file.
    Check,
    /// Audit a floor.
    Audit,
    /// Dump a file.
    Dump,
    /// Build a file from its dump.
    Build,
    /// Pack an archive or a disc image from a folder.
    Pack,
    /// Take back what was moved in an exported model.
    BuildFromGltf,
    /// Write one file over another, which may be in an archive.
    Replace {
        /// The file to keep, as the user would type it.
        from: String,
        /// The file to lose.
        to: String,
    },
    /// Write to a mod folder.
    UseMod,
    /// Write to another file.
    WriteCopy,
    /// Write an archive afresh.
    Repack,
    /// Build a mod into a copy of a disc image.
    PackMod,
}

impl Remedy {
    /// The advice that this is the means of following.
    pub fn to(self, text: impl Into<String>) -> Advice {
        Advice {
            text: text.into(),
            remedy: Some(self),
        }
    }
}

impl<Text: Into<String>> From<Text> for Advice {
    fn from(text: Text) -> Self {
        Self {
            text: text.into(),
            remedy: None,
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
