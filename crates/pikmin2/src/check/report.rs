//! The findings about one text file, each in its place.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use levelwright_base::text::Mark;
use levelwright_base::{Diagnostic, Severity};
use levelwright_core::{Error, Result};

use super::{lookalike, reading};
use crate::text::{self, Flaw, Span};

/// How many warnings, and how many errors, of one code a file lists. One more counts the rest.
const MAX_WARNINGS: usize = 500;
const MAX_ERRORS: usize = 10_000;

/// The codes of the limits that romhacks patch out.
const LIFTABLE: [&str; 2] = ["array-limit", "loop-limit"];

fn most_listed(severity: Severity) -> usize {
    match severity {
        Severity::Error => MAX_ERRORS,
        Severity::Warning | Severity::Note => MAX_WARNINGS,
    }
}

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
    /// The offset of each line feed.
    feeds: OnceCell<Vec<usize>>,
    lift_limits: bool,
    /// Spans count in the UTF-8 form of such a file, so they say nothing about the stored bytes.
    is_utf16: bool,
    findings: Vec<Diagnostic>,
    /// How many of each sort were found, listed or not.
    counts: BTreeMap<(Severity, &'static str), usize>,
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
            feeds: OnceCell::new(),
            lift_limits: false,
            is_utf16,
            counts: BTreeMap::new(),
            findings: Vec::new(),
            unreadable: None,
            out_of_step: None,
        };
        let mut cause = None;
        for flaw in flaws {
            if cause.is_none() {
                // A wrong count shows first, and leads to all that follows.
                cause = report.add_flaw(flaw);
            }
            if reading::is_fatal(flaw) {
                report.unreadable.clone_from(&cause);
            }
        }
        report
    }

    /// Gives back the finding if the game loses its way at this flaw.
    fn add_flaw(&mut self, flaw: &Flaw) -> Option<Diagnostic> {
        let mut finding = reading::explain(flaw, &self.text);
        let Some(mut offset) = reading::loses_step_at(flaw) else {
            self.add(finding);
            return None;
        };
        if finding.severity == Severity::Error
            && let Some((start, culprit)) = lookalike::first(&self.text, offset)
        {
            let is_before = |it: &Diagnostic| it.span.as_ref().is_none_or(|it| it.start < start);
            self.findings
                .retain(|it| it.severity == Severity::Error || is_before(it));
            (offset, finding) = (start, culprit);
        }
        self.add(finding.clone());
        self.out_of_step = Some(offset);
        Some(self.place(finding))
    }

    /// Leaves out the limits that romhacks patch out, if `lift_limits`.
    pub fn lifting_limits(self, lift_limits: bool) -> Self {
        Self {
            lift_limits,
            ..self
        }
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
        if let Some(span) = &finding.span {
            let feeds = self.feeds.get_or_init(|| {
                let offsets = 0..self.text.len();
                offsets.filter(|&at| self.text[at] == b'\n').collect()
            });
            finding.line = Some(1 + feeds.partition_point(|&feed| feed < span.start));
        }
        finding.span.take_if(|_| self.is_utf16);
        finding.in_file(&self.path)
    }

    pub fn add(&mut self, mut finding: Diagnostic) {
        if LIFTABLE.contains(&finding.code) {
            if self.lift_limits {
                return;
            }
            if let Some(help) = &finding.help {
                let help = format!("{help}; if the romhack patches this limit out, say so");
                finding = finding.help(crate::LIFT_LIMITS.to(help));
            }
        }
        let is_misread = self
            .out_of_step
            .is_some_and(|offset| is_past(&finding, offset));
        if is_misread {
            return;
        }
        let count = self
            .counts
            .entry((finding.severity, finding.code))
            .or_default();
        *count += 1;
        if *count <= most_listed(finding.severity) {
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

    /// The findings, as `check` gives them.
    pub fn into_findings(mut self) -> Vec<Diagnostic> {
        for ((severity, code), count) in self.counts {
            let most = most_listed(severity);
            if count > most {
                let message = format!(
                    "at least {} more like these are not listed, as the limit is {most} for one file",
                    count - most
                );
                let finding = Diagnostic::new(severity, code, message).in_file(&self.path);
                self.findings
                    .push(finding.help("mend those that are listed, and check again"));
            }
        }
        self.findings
    }

    /// The findings, for work that goes on in spite of them.
    pub fn into_warnings(self) -> Vec<Diagnostic> {
        let mut findings = self.into_findings();
        for finding in &mut findings {
            finding.severity = finding.severity.min(Severity::Warning);
        }
        findings
    }

    /// The findings, with an error only for a flaw that spoils the values that were read.
    pub fn into_misreadings(mut self) -> Vec<Diagnostic> {
        let spoils = self
            .findings
            .pop_if(|it| self.out_of_step.is_some() && it.severity == Severity::Error);
        self.into_warnings().into_iter().chain(spoils).collect()
    }
}

impl Extend<Diagnostic> for Report {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, findings: I) {
        findings.into_iter().for_each(|finding| self.add(finding));
    }
}
