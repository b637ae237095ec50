//! Messages, which go to standard error.

use std::fmt::Display;
use std::io::Write;

use annotate_snippets::{Group, Level, Renderer};
use levelwright::Diagnostic;
use levelwright::vfs::Source;

use crate::remedies;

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

/// Says what could not be done.
pub fn error(message: &str) {
    titled(Level::ERROR, message);
}

fn titled(level: Level<'_>, message: &str) {
    let group = Group::with_title(level.primary_title(message));
    status(Renderer::styled().render(&[group]));
}
