//! What can go wrong in reading or editing a course.

use levelwright_base::binary::ReadError;

/// A file that cannot be read, or an edit that cannot be made. The caller adds the file's path.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes do not start as the format does.
    #[error("this is not {0}")]
    NotThisFormat(&'static str),
    /// The file is from another console's release.
    #[error(
        "this is a file of the {0} release of SSX Tricky, whose layout differs; only the PlayStation 2 release is supported"
    )]
    OtherPlatform(&'static str),
    /// A table reaches past the bytes that should hold it.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The file's structure contradicts itself.
    #[error("{0}; the file is damaged")]
    Damaged(String),
    /// The input is larger than any real one by far.
    #[error("{what} is {found}, over the limit of {limit}")]
    Limit {
        /// What was counted.
        what: &'static str,
        /// How many there are.
        found: usize,
        /// How many are allowed.
        limit: usize,
    },
    /// The game could not be trusted with the result of this edit, so nothing was changed.
    #[error("edit refused: {0}")]
    Refused(String),
    /// An error inside one record of a list.
    #[error("{list}.{index}: {cause}")]
    In {
        /// The list's name in a dump.
        list: &'static str,
        /// The record's place in the list.
        index: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// An error in one field.
    #[error("{field}: {cause}")]
    At {
        /// The field's dotted path in a dump.
        field: String,
        /// What is wrong with it.
        cause: Box<Error>,
    },
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn damaged(message: impl Into<String>) -> Self {
        Self::Damaged(message.into())
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::Refused(message.into())
    }

    pub(crate) fn at(self, field: impl Into<String>) -> Self {
        Self::At {
            field: field.into(),
            cause: Box::new(self),
        }
    }

    pub(crate) fn within(self, list: &'static str, index: usize) -> Self {
        Self::In {
            list,
            index,
            cause: Box::new(self),
        }
    }
}

pub(crate) fn limit(what: &'static str, found: usize, limit: usize) -> Result<()> {
    if found > limit {
        Err(Error::Limit { what, found, limit })
    } else {
        Ok(())
    }
}

/// Maps over a list, naming the record at fault.
pub(crate) fn each<T, U>(
    list: &'static str,
    items: impl IntoIterator<Item = T>,
    mut convert: impl FnMut(T) -> Result<U>,
) -> Result<Vec<U>> {
    let numbered = items.into_iter().enumerate();
    numbered
        .map(|(index, item)| convert(item).map_err(|error| error.within(list, index)))
        .collect()
}

impl From<Error> for levelwright_core::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::In { list, index, cause } => {
                Self::other(*cause).at_field(format!("{list}.{index}"))
            }
            Error::At { field, cause } => Self::other(*cause).at_field(field),
            other => Self::other(other),
        }
    }
}
