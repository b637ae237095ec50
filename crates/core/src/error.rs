//! Why something could not be done.

use levelwright_base::{Advice, Diagnostic, Remedy, UnknownName};

/// The result of anything that reads or edits a game's files.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file could not be read, edited or written, or a level built.
///
/// Its text is complete: it names the file, the place, the cause and, where known, the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The folder, disc or archive failed.
    #[error(transparent)]
    Source(#[from] levelwright_vfs::Error),
    /// A name is not among the choices.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The request is understood, but cannot be carried out or would not be safe for the game.
    #[error("{0}")]
    Refused(Advice),
    /// A fault at a known place in a file. `check` reports it as it is, under its own code.
    #[error("{0}")]
    Finding(Box<Diagnostic>),
    /// Another error, with the field that it concerns.
    #[error("`{field}`: {cause}")]
    AtField {
        /// The dotted path.
        field: String,
        /// What is wrong there.
        cause: Box<Error>,
    },
    /// Another error, with the file that it concerns.
    #[error("{path}: {cause}")]
    InFile {
        /// The file, within its source.
        path: String,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// Several errors, one a line.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Several(Vec<Error>),
    /// A game crate's own error, which can be downcast.
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Wraps a game crate's own error.
    pub fn other(cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Other(Box::new(cause))
    }

    /// Refuses a request, with the reason and what to do instead.
    pub fn refused(reason: impl Into<Advice>) -> Self {
        Self::Refused(reason.into())
    }

    /// Names the file, unless the error already names one.
    #[must_use]
    pub fn in_file(self, path: impl Into<String>) -> Self {
        match self {
            Self::Finding(finding) if finding.path.is_empty() => finding.in_file(path).into(),
            Self::Finding(_) | Self::InFile { .. } | Self::Source(_) => self,
            _ => Self::InFile {
                path: path.into(),
                cause: Box::new(self),
            },
        }
    }

    /// Names the field, unless the error already names a place.
    #[must_use]
    pub fn at_field(self, field: impl Into<String>) -> Self {
        let field = field.into();
        match self {
            Self::AtField { .. } | Self::Finding(_) | Self::InFile { .. } => self,
            _ if field.is_empty() => self,
            _ => Self::AtField {
                field,
                cause: Box::new(self),
            },
        }
    }

    /// Says that the error, and any field that it names, lies inside `holder`.
    #[must_use]
    pub fn within(self, holder: &str) -> Self {
        match self {
            Self::AtField { field, cause } => cause.at_field(format!("{holder}.{field}")),
            _ => self.at_field(holder),
        }
    }

    /// Why a write was stopped, if it is one that the user can overrule.
    pub fn refusal(&self) -> Option<&levelwright_vfs::Refusal> {
        match self {
            Self::Source(error) => error.refusal(),
            Self::AtField { cause, .. } | Self::InFile { cause, .. } => cause.refusal(),
            Self::Unknown(_)
            | Self::Refused(_)
            | Self::Finding(_)
            | Self::Several(_)
            | Self::Other(_) => None,
        }
    }

    /// The means of following the advice that its text ends with.
    pub fn remedy(&self) -> Option<&Remedy> {
        match self {
            Self::Source(error) => error.remedy(),
            Self::Refused(advice) => advice.remedy.as_ref(),
            Self::Finding(finding) => finding.remedy.as_ref(),
            Self::AtField { cause, .. } | Self::InFile { cause, .. } => cause.remedy(),
            Self::Several(errors) => errors.last()?.remedy(),
            Self::Unknown(_) | Self::Other(_) => None,
        }
    }

    /// The error as `check` reports it: under its own code if it has one, else `unreadable`.
    pub fn into_diagnostic(self) -> Diagnostic {
        match self {
            Self::Finding(finding) => *finding,
            Self::AtField { field, cause } => cause.into_diagnostic().at_field(field),
            Self::InFile { path, cause } => cause.into_diagnostic().in_file(path),
            // The source's own text would name the file a second time.
            Self::Source(error) => Diagnostic::error("unreadable", error.kind().to_string()),
            other => Diagnostic::error("unreadable", other.to_string()),
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(finding: Diagnostic) -> Self {
        Self::Finding(Box::new(finding))
    }
}
