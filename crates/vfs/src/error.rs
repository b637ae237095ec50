//! What can go wrong, and where.

use std::{fmt, io};

use levelwright_base::Remedy;
use levelwright_base::binary::ReadError;

use crate::Refusal;

/// The result of anything in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, with the path at which it happened.
#[derive(Debug)]
pub struct Error {
    path: Option<String>,
    kind: ErrorKind,
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Nothing has that name.
    #[error("no such file or folder{}", suggest(.nearest.as_deref()))]
    NotFound {
        /// A name close to the one asked for, in the same folder.
        nearest: Option<String>,
    },
    /// The mod folder that was to be read does not exist.
    #[error("there is no such mod folder{}", suggest(.nearest.as_deref()))]
    NoSuchMod {
        /// A name close to the one asked for, in the same folder.
        nearest: Option<String>,
    },
    /// A write is probably not the one that the user meant.
    #[error("{0}")]
    Refused(Box<Refusal>),
    /// A file was wanted.
    #[error("this is a folder; name a file inside it")]
    IsFolder,
    /// A path goes on through a file that holds no others.
    #[error("this is not a folder, a disc image or an archive of a known kind")]
    NotContainer,
    /// The bytes break the rules of their format.
    #[error("{0}")]
    Malformed(String),
    /// The request is understood, but cannot be carried out.
    #[error("{0}")]
    Unsupported(String),
    /// The input is past one of the stated [limits](crate::limits).
    #[error("{what} is {found}, past the limit of {limit}")]
    PastLimit {
        /// What was measured.
        what: &'static str,
        /// The measure.
        found: u64,
        /// The most that is accepted.
        limit: u64,
    },
    /// A write would have changed a disc image in place.
    #[error(
        "a disc image is never changed in place; write a new image under another name, or keep edits in a mod folder"
    )]
    DiscInPlace,
    /// A write would have changed a file that is marked read-only.
    #[error("the file is read-only; make it writable, or write a copy")]
    ReadOnly,
    /// A PS2 image was to be built from a folder.
    #[error(
        "a PS2 image is not built from a folder, as its files must keep their sectors; pack the folder as a mod of the image"
    )]
    Ps2FromFolder,
    /// A write would have lost what another program saved.
    #[error(
        "the file has changed on disk since it was read, so nothing was written; load it again"
    )]
    Changed,
    /// The operating system refused.
    #[error("{0}")]
    Io(io::Error),
}

fn suggest(name: Option<&str>) -> String {
    name.map(|name| format!("; did you mean `{name}`?"))
        .unwrap_or_default()
}

impl Error {
    /// An error for bytes that break their format's rules. The path is added by the caller.
    #[doc(hidden)]
    pub fn malformed(cause: impl fmt::Display) -> Self {
        ErrorKind::Malformed(cause.to_string()).into()
    }

    /// An error for something that cannot be done. The path is added by the caller.
    #[doc(hidden)]
    pub fn unsupported(cause: impl fmt::Display) -> Self {
        ErrorKind::Unsupported(cause.to_string()).into()
    }

    /// What went wrong.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// Where it went wrong, as the user would type it.
    pub fn path(&self) -> Option<&str> {
        self.path.as_deref()
    }

    /// Why the write was stopped, if it is one that [`Consent`](crate::Consent) can let through.
    pub fn refusal(&self) -> Option<&Refusal> {
        match &self.kind {
            ErrorKind::Refused(refusal) => Some(refusal),
            _ => None,
        }
    }

    /// The means of following the advice that its text ends with.
    pub fn remedy(&self) -> Option<&Remedy> {
        match self.kind {
            ErrorKind::DiscInPlace => Some(&Remedy::UseMod),
            ErrorKind::ReadOnly => Some(&Remedy::WriteCopy),
            ErrorKind::Ps2FromFolder => Some(&Remedy::PackMod),
            ErrorKind::NotFound { .. }
            | ErrorKind::NoSuchMod { .. }
            | ErrorKind::Refused(_)
            | ErrorKind::IsFolder
            | ErrorKind::NotContainer
            | ErrorKind::Malformed(_)
            | ErrorKind::Unsupported(_)
            | ErrorKind::PastLimit { .. }
            | ErrorKind::Changed
            | ErrorKind::Io(_) => None,
        }
    }

    /// Whether the cause is only that the path does not exist.
    pub fn is_not_found(&self) -> bool {
        matches!(self.kind, ErrorKind::NotFound { .. })
    }

    /// Names the place, unless a more exact one is known already.
    pub(crate) fn at(mut self, path: impl fmt::Display) -> Self {
        self.path.get_or_insert_with(|| path.to_string());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The top of a tree in memory has no name.
        match self.path.as_ref().filter(|path| !path.is_empty()) {
            Some(path) => write!(f, "{path}: {}", self.kind),
            None => self.kind.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<ReadError> for Error {
    fn from(cause: ReadError) -> Self {
        Self::malformed(cause)
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self { path: None, kind }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // One of ours may have travelled through another crate's `Read`.
        error
            .downcast()
            .unwrap_or_else(|error| ErrorKind::Io(error).into())
    }
}

/// Adds a place to the error of a result.
pub(crate) trait At<T> {
    fn at(self, path: impl fmt::Display) -> Result<T>;
}

impl<T, E: Into<Error>> At<T> for Result<T, E> {
    fn at(self, path: impl fmt::Display) -> Result<T> {
        self.map_err(|error| error.into().at(path))
    }
}
