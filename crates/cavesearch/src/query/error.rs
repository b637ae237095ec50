//! What is wrong with a query, and where.

use std::ops::Range;

use levelwright_base::{Remedy, did_you_mean};

/// A query that cannot be understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {message}")]
#[non_exhaustive]
pub struct QueryError {
    /// The bytes at fault. It is empty where something is lacking.
    pub span: Range<usize>,
    /// Where they start, in characters from 1.
    pub column: usize,
    /// What is wrong, with the suggestions if there are any.
    pub message: String,
    /// The means of following the advice that the message ends with.
    pub remedy: Option<Box<Remedy>>,
    /// Real names near a wrong one, best first.
    pub suggestions: Vec<String>,
}

impl QueryError {
    pub(super) fn new(text: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        let column = text.get(..span.start).unwrap_or(text).chars().count() + 1;
        Self {
            span,
            column,
            message: message.into(),
            remedy: None,
            suggestions: Vec::new(),
        }
    }

    pub(super) fn suggesting(mut self, suggestions: Vec<String>) -> Self {
        if let Some(hint) = did_you_mean(&suggestions) {
            self.message += &format!("; {hint}");
        }
        self.suggestions = suggestions;
        self
    }
}
