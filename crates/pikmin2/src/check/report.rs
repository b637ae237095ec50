//! The findings about one text file, each in its place.

use levelwright_core::{Diagnostic, Error, Result, Severity};

use super::reading;
use crate::text::{self, Flaw, Mark, Span};

/// More findings than this in one file are of no use to anyone.
pub(crate) const MAX_FINDINGS: usize = 500;

fn is_past(finding: &Diagnostic, offset: usize) -> bool {
    finding
        .span
        .as_ref()
        .is_some_and(|span| span.start > offset)
}

/// The findings about one file. It gives each its path and its line.
pub(crate) struct Report {
    path: String,
    text: Vec<u8>,
    /// Spans count in the UTF-8 form of such a file, so they say nothing about the stored bytes.
    is_utf16: bool,
    findings: Vec<Diagnostic>,
    /// The finding that makes what was read meaningless.
    unreadable: Option<Diagnostic>,
    /// Where the game starts to misread the file. What is found after that would only mislead.
    out_of_step: Option<usize>,
}

impl Report {
    /// Starts with the flaws that reading the file found.
    pub fn new<'a>(path: String, bytes: &[u8], flaws: impl IntoIterator<Item = &'a Flaw>) -> Self {
        let (mark, text) = text::narrow(bytes);
        let is_utf16 = mark.is_some_and(|mark| mark != Mark::Utf8);
        let mut report = Self {
            path,
            text: text.into_owned(),
            is_utf16,
            findings: Vec::new(),
            unreadable: None,
            out_of_step: None,
        };
        let mut cause = None;
        for flaw in flaws {
            let finding = report.place(reading::explain(flaw, &report.text));
            if cause.is_none() {
                // A wrong count shows first, and leads to all that follows.
                cause = reading::derails(flaw).then(|| finding.clone());
                report.findings.push(finding);
                report.out_of_step = reading::loses_step_at(flaw);
            }
            if reading::is_fatal(flaw) {
                report.unreadable.clone_from(&cause);
            }
        }
        report
    }

    pub fn is_in_step(&self) -> bool {
        self.out_of_step.is_none()
    }

    /// Notes that the game misreads the file from `offset`, and drops what was found there.
    pub(super) fn lose_step(&mut self, offset: usize) {
        let offset = self
            .out_of_step
            .map_or(offset, |earlier| earlier.min(offset));
        self.findings.retain(|finding| !is_past(finding, offset));
        self.out_of_step = Some(offset);
    }

    pub(super) fn text_at(&self, span: &Span) -> &[u8] {
        self.text.get(span.clone()).unwrap_or_default()
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.text
    }

    /// Leaves out the flaws that change nothing in the game.
    pub fn for_loading(path: String, bytes: &[u8], flaws: &[Flaw]) -> Self {
        Self::new(
            path,
            bytes,
            flaws.iter().filter(|flaw| !reading::is_harmless(flaw)),
        )
    }

    fn place(&self, mut finding: Diagnostic) -> Diagnostic {
        if let Some(span) = finding.span.clone() {
            finding = finding.at(&self.text, span);
        }
        finding.span.take_if(|_| self.is_utf16);
        finding.in_file(&self.path)
    }

    pub fn add(&mut self, finding: Diagnostic) {
        let is_misread = self
            .out_of_step
            .is_some_and(|offset| is_past(&finding, offset));
        if !is_misread && self.findings.len() < MAX_FINDINGS {
            self.findings.push(self.place(finding));
        }
    }

    /// A finding as the reason why the file cannot be used.
    pub fn fail(&self, finding: Diagnostic) -> Error {
        self.place(finding).into()
    }

    /// Fails if the game's reader would lose its way in the file.
    pub fn require_readable(&self) -> Result<()> {
        self.unreadable
            .clone()
            .map_or(Ok(()), |finding| Err(finding.into()))
    }

    /// Sums up all the findings in one note, which ends with `reason`.
    pub(super) fn play_down(&mut self, reason: &str) {
        let others = self.findings.len().saturating_sub(1);
        self.findings.truncate(1);
        for finding in &mut self.findings {
            finding.severity = Severity::Note;
            finding.help = Some(format!(
                "{reason}; under another name it gets this finding and {others} more in full"
            ));
        }
    }

    /// The findings, as `check` gives them.
    pub fn into_findings(self) -> Vec<Diagnostic> {
        self.findings
    }

    /// The findings, for work that goes on in spite of them.
    pub fn into_warnings(mut self) -> Vec<Diagnostic> {
        for finding in &mut self.findings {
            finding.severity = finding.severity.min(Severity::Warning);
        }
        self.findings
    }
}

impl Extend<Diagnostic> for Report {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, findings: I) {
        findings.into_iter().for_each(|finding| self.add(finding));
    }
}
