//! A value that does not fit its type, and the field that holds it.

use std::fmt::Display;

use levelwright_base::UnknownName;
use serde::de::{self, Expected, Unexpected};

use crate::Error;

/// Boxed, as every field of every document has code that passes one on.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.reason)]
pub(super) struct Mismatch(Box<Fault>);

#[derive(Debug)]
struct Fault {
    reason: String,
    /// The path to the value, innermost step first. Each list or record adds one on the way out.
    steps: Vec<String>,
}

impl Mismatch {
    #[cold]
    fn new(reason: &dyn Display) -> Self {
        Self(Box::new(Fault {
            reason: reason.to_string(),
            steps: Vec::new(),
        }))
    }

    #[cold]
    pub fn in_field(mut self, name: &str) -> Self {
        self.0.steps.push(name.to_owned());
        self
    }

    #[cold]
    pub fn in_entry(self, index: usize) -> Self {
        self.in_field(&index.to_string())
    }

    pub fn into_error(self) -> Error {
        let Fault { reason, mut steps } = *self.0;
        steps.reverse();
        Error::refused(reason).at_field(steps.join("."))
    }
}

impl de::Error for Mismatch {
    fn custom<T: Display>(reason: T) -> Self {
        Self::new(&reason)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => Unexpected::Other("null"),
            other => other,
        };
        Self::custom(format_args!("expected {expected}, found {found}"))
    }

    fn unknown_variant(name: &str, choices: &'static [&'static str]) -> Self {
        Self::custom(UnknownName::new("value", name, choices))
    }

    fn unknown_field(name: &str, choices: &'static [&'static str]) -> Self {
        Self::custom(UnknownName::new("field", name, choices))
    }
}
