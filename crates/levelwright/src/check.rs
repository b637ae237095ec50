//! Finding what the game would get wrong.

use std::collections::HashSet;

use levelwright_core::{Diagnostic, Error, File, Result, Severity};

use levelwright_vfs::{Oddity, path};

use crate::survey::Found;
use crate::{Project, games};

/// The outcome of [`Project::check`].
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Findings {
    /// In order of file and place. Their paths are within the project's source.
    pub diagnostics: Vec<Diagnostic>,
    /// How many files and containers of known formats were checked.
    pub files: usize,
}

impl Findings {
    /// How many are of this severity.
    pub fn count(&self, severity: Severity) -> usize {
        let all = self.diagnostics.iter();
        all.filter(|finding| finding.severity == severity).count()
    }
}

impl Project {
    /// Checks every supported file in the scope, and what holds between them.
    pub fn check(&self) -> Result<Findings> {
        let Findings {
            mut diagnostics,
            files,
        } = self.gather_findings()?;
        if files == 0 && diagnostics.is_empty() {
            return Err(self.nothing_supported());
        }
        // Several files may lead to the same fault in one that they share.
        let mut seen = HashSet::new();
        diagnostics.retain(|finding| seen.insert(finding.clone()));
        diagnostics.sort_by_cached_key(|finding| {
            let start = finding.span.as_ref().map(|span| span.start);
            (finding.path.to_lowercase(), finding.line, start)
        });
        Ok(Findings { diagnostics, files })
    }

    fn gather_findings(&self) -> Result<Findings> {
        let nested = self.nested();
        let checked: Vec<_> = self
            .survey(&nested, check_one)?
            .into_iter()
            .flatten()
            .collect();
        let mut findings = Findings {
            files: checked.len(),
            diagnostics: checked.concat(),
        };
        for game in games() {
            findings
                .diagnostics
                .append(&mut game.0.check(self.source(), self.scope()));
        }
        for (root, project) in &nested {
            let own = project.gather_findings()?;
            findings.files += own.files;
            findings
                .diagnostics
                .extend(own.diagnostics.into_iter().map(|finding| {
                    let path = path::join(root, &finding.path);
                    finding.in_file(path)
                }));
        }
        Ok(findings)
    }

    /// Why a survey found nothing to work on.
    pub(crate) fn nothing_supported(&self) -> Error {
        if self.source().is_file(self.scope())
            && let Err(error) = self.file(self.scope())
        {
            return error;
        }
        let reason = self.unknown_game();
        Error::refused(reason.unwrap_or_else(|| "no file here is of a known format".to_owned()))
            .in_file(self.source().locate(self.scope()))
    }
}

fn check_one(file: File<'_>, found: Found<'_>) -> Option<Vec<Diagnostic>> {
    let findings = match found {
        Found::Other => return None,
        Found::Known(format, bytes) => Ok(format.findings(file, bytes)),
        Found::Container(_) => oddities(file),
        Found::Unreadable(error) => Err(error),
    };
    Some(findings.unwrap_or_else(|error| vec![error.into_diagnostic().in_file(file.path)]))
}

fn oddities(file: File<'_>) -> Result<Vec<Diagnostic>> {
    let oddities = file.source.oddities(file.path)?.into_iter();
    Ok(oddities.map(|oddity| finding_of(file, oddity)).collect())
}

pub(crate) fn finding_of(file: File<'_>, oddity: Oddity) -> Diagnostic {
    let severity = if oddity.is_error {
        Severity::Error
    } else {
        Severity::Warning
    };
    let finding = Diagnostic::new(severity, oddity.code, oddity.message);
    finding.in_file(file.path).help(oddity.remedy)
}
