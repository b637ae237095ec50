//! Messages, which go to standard error.

use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use levelwright::Diagnostic;
use levelwright::vfs::Source;

use crate::{refusals, remedies};

/// Says what was done, or how far it has got.
pub fn status(message: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// Warns of something that does not stop the command.
pub fn warning(message: impl Display) {
    titled(Level::WARNING, &message.to_string());
}

/// Warns of a finding in a line, whatever its severity.
pub fn finding(finding: &Diagnostic) {
    warning(remedies::finding(finding));
}

/// Warns if `source` is a disc image that is cut off or trimmed.
pub fn disc_oddities(source: &Source) {
    let found = source.is_disc().then(|| source.oddities("").ok()).flatten();
    for it in found.unwrap_or_default() {
        finding(&it.in_file(source.locate("")));
    }
}

/// A fault in text that the user typed, which [`failure`] underlines.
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

/// Says why the command could not do its job.
pub fn failure(error: &anyhow::Error) {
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
        None => titled(Level::ERROR, &message),
    }
}

fn titled(level: Level<'_>, message: &str) {
    let group = Group::with_title(level.primary_title(message));
    status(Renderer::styled().render(&[group]));
}
