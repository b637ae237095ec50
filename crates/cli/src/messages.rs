//! Messages in a compiler's style. All but [`render_all`] go to standard error.

use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use levelwright::vfs::{Oddity, Source};
use levelwright::{Diagnostic, Severity, Text};

/// A finding that touches more bytes of text than this is shown by its line number alone.
const LONGEST_EXCERPT: usize = 4096;

/// Says what was done, or how far it has got.
pub fn status(message: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// Warns of something that does not stop the command.
pub fn warning(message: impl Display) {
    titled(Level::WARNING, &message.to_string());
}

/// Warns of something unusual about the container at `path`.
pub fn oddity(path: &str, oddity: &Oddity) {
    warning(format_args!(
        "{path}: {}; {}",
        oddity.message, oddity.remedy
    ));
}

/// Warns if `source` is a disc image that is cut off or trimmed.
pub fn disc_oddities(source: &Source) {
    let found = source.is_disc().then(|| source.oddities("").ok()).flatten();
    for it in found.unwrap_or_default() {
        oddity(&source.locate(""), &it);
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
    for cause in error.chain().map(ToString::to_string) {
        // Some errors repeat their cause in their own text.
        if !message.contains(&cause) {
            message += if message.is_empty() { "" } else { ": " };
            message += &cause;
        }
    }
    titled(Level::ERROR, &message);
}

fn titled(level: Level<'_>, message: &str) {
    let group = Group::with_title(level.primary_title(message));
    status(Renderer::styled().render(&[group]));
}

/// Each finding with its place, the text underlined and the remedy. The texts hold colour codes,
/// which `anstream` drops unless a terminal is there to show them.
pub fn render_all(source: &Source, findings: &[Diagnostic]) -> impl Iterator<Item = String> {
    findings
        .chunk_by(|a, b| a.path == b.path)
        .flat_map(|findings| {
            let path = &findings[0].path;
            let is_text = findings.iter().any(|finding| finding.line.is_some());
            let file = is_text.then(|| source.read(path).ok()).flatten();
            let shown = source.locate(path);
            findings
                .iter()
                .map(move |finding| render(finding, &shown, file.as_deref()))
        })
}

fn render(finding: &Diagnostic, path: &str, file: Option<&[u8]>) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut group = Group::with_title(level.primary_title(&finding.message).id(finding.code));
    let excerpt = file.zip(finding.span.clone()).and_then(excerpt);
    group = match (finding.line, excerpt) {
        (Some(line), Some((text, span))) => {
            let snippet = Snippet::source(text).path(path).line_start(line);
            group.element(snippet.annotation(AnnotationKind::Primary.span(span)))
        }
        (Some(line), None) => group.element(Origin::path(path).line(line)),
        (None, _) => group.element(Origin::path(path)),
    };
    if let Some(place) = binary_place(finding) {
        group = group.element(Level::NOTE.with_name("at").message(place));
    }
    if let Some(help) = &finding.help {
        group = group.element(Level::HELP.message(help));
    }
    Renderer::styled().render(&[group])
}

/// The field and offset, for a file that has no lines to show.
fn binary_place(finding: &Diagnostic) -> Option<String> {
    match (finding.line, &finding.field, &finding.span) {
        (Some(_), ..) | (_, None, None) => None,
        (_, Some(field), None) => Some(field.clone()),
        (_, None, Some(span)) => Some(format!("byte {:#x}", span.start)),
        (_, Some(field), Some(span)) => Some(format!("{field}, byte {:#x}", span.start)),
    }
}

/// The whole lines that a span touches, as UTF-8, and the span within them.
fn excerpt((file, span): (&[u8], Range<usize>)) -> Option<(String, Range<usize>)> {
    let is_newline = |&byte: &u8| byte == b'\n';
    let before = file.get(..span.start)?.rsplit(is_newline).next()?;
    let after = file.get(span.end..)?.split(is_newline).next()?;
    let after = after.strip_suffix(b"\r").unwrap_or(after);
    if before.len() + span.len() + after.len() > LONGEST_EXCERPT {
        return None;
    }
    let [before, marked, after] = [before, file.get(span)?, after].map(Text::decode);
    let span = before.len()..before.len() + marked.len();
    Some((format!("{before}{marked}{after}"), span))
}
