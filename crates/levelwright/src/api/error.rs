//! Errors as a front receives them.

use std::fmt::Display;

use serde::Serialize;

use crate::scene::{ExportError, UnknownLayer};
use crate::{Diagnostic, NewErrors, Remedy, vfs};

/// The result of a request or a command.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request or a command was not carried out.
#[derive(Debug, Clone, Serialize, thiserror::Error)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "Failure"))]
#[error("{message}")]
pub struct Error {
    /// The place and the cause.
    pub message: String,
    /// The means of following the advice that the message ends with.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub remedy: Option<Remedy>,
    /// What a front can do about it.
    #[serde(flatten)]
    pub kind: ErrorKind,
}

/// The errors that a front tells apart.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ErrorKind {
    /// The request is understood, but the files or the values do not allow it.
    Refused,
    /// There is no such request, or it has the wrong fields.
    Malformed,
    /// The request reaches outside the project.
    Forbidden,
    /// The request names a record that has been removed.
    Gone,
    /// Saving would break the game.
    NewErrors {
        /// The errors that `check` would then find.
        errors: Vec<Diagnostic>,
    },
}

impl Error {
    /// An error of any kind.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        let message = message.to_string();
        Self {
            message,
            remedy: None,
            kind,
        }
    }

    /// An error of the kind [`ErrorKind::Refused`].
    pub fn refused(message: impl Display) -> Self {
        Self::new(ErrorKind::Refused, message)
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        let kind = match (&error, error.refusal().and_then(NewErrors::of)) {
            (_, Some(new)) => ErrorKind::NewErrors {
                errors: new
                    .errors
                    .iter()
                    .map(|it| located(it, &new.source))
                    .collect(),
            },
            _ => ErrorKind::Refused,
        };
        Self {
            remedy: error.remedy().cloned(),
            ..Self::new(kind, error)
        }
    }
}

fn located(finding: &Diagnostic, source: &vfs::Source) -> Diagnostic {
    finding.clone().in_file(source.locate(&finding.path))
}

impl From<levelwright_core::Gone> for Error {
    fn from(gone: levelwright_core::Gone) -> Self {
        Self::new(ErrorKind::Gone, gone)
    }
}

impl From<vfs::Error> for Error {
    fn from(error: vfs::Error) -> Self {
        crate::Error::from(error).into()
    }
}

impl From<super::caves::Error> for Error {
    fn from(error: super::caves::Error) -> Self {
        match error {
            super::caves::Error::Game(error) => error.into(),
            error => Self::refused(error),
        }
    }
}

/// Errors that a front can only show.
macro_rules! refusals {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::refused(error)
            }
        }
    )*};
}

refusals!(ExportError, UnknownLayer);
#[cfg(feature = "png")]
refusals!(crate::maps::PictureError);
