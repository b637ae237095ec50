//! Findings about a file, in the shape a compiler gives them.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use crate::{Advice, Remedy};

/// How much a finding matters. The graver is the greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing; nothing is wrong.
    Note,
    /// The game runs, but probably not as the author meant.
    Warning,
    /// The game crashes, hangs or misreads the file.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One finding: what the game will do, where, and how to mend it.
///
/// ```
/// use levelwright_base::Diagnostic;
///
/// let text = b"0\n3 # boxes\n";
/// let finding = Diagnostic::error("count-mismatch", "the game reads 3 boxes, but the file has none")
///     .at(text, 2..3)
///     .help("change the count to 0");
/// assert_eq!(finding.line, Some(2));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A stable kebab-case name, by which a user can silence it.
    pub code: &'static str,
    /// The file, within its source. A format leaves it empty to mean the file in hand.
    pub path: String,
    /// The line in a text file, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The bytes at fault, as offsets into the file as it is stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Range<usize>>,
    /// The field at fault, as `get` and `set` name it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// What the game will do.
    pub message: String,
    /// How to mend it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The means of following the help.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<Remedy>,
    /// The file that holds the cause, as the user would type it, if it is not this one.
    #[serde(skip)]
    pub follows_from: Option<String>,
}

impl Diagnostic {
    /// A finding about the whole of the file in hand.
    pub fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Self {
        Self {
            severity,
            code,
            path: String::new(),
            line: None,
            span: None,
            field: None,
            message: message.into(),
            help: None,
            remedy: None,
            follows_from: None,
        }
    }

    /// A finding of [`Severity::Error`].
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    /// A finding of [`Severity::Warning`].
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    /// A finding of [`Severity::Note`].
    pub fn note(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, message)
    }

    /// Names the file.
    #[must_use]
    pub fn in_file(mut self, path: impl Into<String>) -> Self {
        self.path = path.into();
        self
    }

    /// Points at bytes of a text file, and works out their line.
    #[must_use]
    pub fn at(mut self, text: &[u8], span: Range<usize>) -> Self {
        let before = text.iter().take(span.start);
        self.line = Some(1 + before.filter(|&&byte| byte == b'\n').count());
        self.at_bytes(span)
    }

    /// Points at bytes of a binary file.
    #[must_use]
    pub fn at_bytes(mut self, span: Range<usize>) -> Self {
        self.span = Some(span);
        self
    }

    /// Points at a field.
    #[must_use]
    pub fn at_field(mut self, field: impl Into<String>) -> Self {
        self.field = Some(field.into());
        self
    }

    /// Says that it only repeats a fault of another file, which has the same code there. A report
    /// gives each cause once: in that file if it can, and else in the first that it affects.
    #[must_use]
    pub fn following_from(mut self, located: impl Into<String>) -> Self {
        self.follows_from = Some(located.into());
        self
    }

    /// Says how to mend it.
    #[must_use]
    pub fn help(mut self, help: impl Into<Advice>) -> Self {
        let Advice { text, remedy } = help.into();
        (self.help, self.remedy) = (Some(text), remedy);
        self
    }

    /// The file and the line, as far as they are known: `route.txt:12`.
    pub fn place(&self) -> String {
        match (self.path.as_str(), self.line) {
            (path, None) => path.to_owned(),
            ("", Some(line)) => format!("line {line}"),
            (path, Some(line)) => format!("{path}:{line}"),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place();
        if !place.is_empty() {
            write!(f, "{place}: ")?;
        }
        if let Some(field) = &self.field {
            write!(f, "`{field}`: ")?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}
