//! Findings about a file, drawn as a compiler draws them.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use levelwright::vfs::Source;
use levelwright::{Diagnostic, Severity};
use levelwright_core::Text;

use crate::remedies;

/// A finding that touches more bytes of text than this is shown by its line number alone.
const LONGEST_EXCERPT: usize = 4096;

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

/// A finding as JSON gives it: with the path that the user would type.
pub fn located(source: &Source, finding: &Diagnostic) -> Diagnostic {
    remedies::finding(finding).in_file(source.locate(&finding.path))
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
    if let Some(help) = remedies::finding(finding).help {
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
