//! Saying why a command could not do its job.

use std::fmt::Display;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::messages::{self, status};
use crate::{refusals, remedies};

/// A fault in text that the user typed, which [`report`] underlines.
#[derive(Debug)]
pub struct Pointed {
    pub message: String,
    pub text: String,
    pub span: Range<usize>,
}

impl Display for Pointed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Pointed {}

/// Gives an error with its causes, and the ways on.
pub fn report(error: &anyhow::Error) {
    if let Some(Pointed {
        message,
        text,
        span,
    }) = error.downcast_ref()
    {
        let snippet = Snippet::source(text).annotation(AnnotationKind::Primary.span(span.clone()));
        let group = Level::ERROR.primary_title(message).element(snippet);
        return status(Renderer::styled().render(&[group]));
    }
    let mut message = String::new();
    for cause in error.chain().map(remedies::error) {
        // Some errors repeat their cause in their own text.
        if !message.contains(&cause) {
            message += if message.is_empty() { "" } else { ": " };
            message += &cause;
        }
    }
    match refusals::behind(error) {
        Some(refusal) => refusals::explain(&message, refusal),
        None => messages::error(&message),
    }
}
