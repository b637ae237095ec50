//! Showing that nothing is lost from a user's own files.

use levelwright_core::{Comparison, Error, File, Kept, Result};
use levelwright_vfs::path;
use serde::Serialize;

use crate::survey::Found;
use crate::{Project, games};

/// The outcome of [`Project::verify`].
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Verification {
    /// Every supported file and container.
    pub files: Vec<RoundTrip>,
    /// How many other files were passed over.
    pub skipped: usize,
    /// What the games compared with published figures.
    pub comparisons: Vec<Comparison>,
}

impl Verification {
    /// Whether every file came back the same, and every binding figure agrees.
    pub fn passed(&self) -> bool {
        self.files
            .iter()
            .all(|file| matches!(file.verdict, Verdict::Same | Verdict::Kept(_)))
            && self.comparisons.iter().all(|it| it.agrees() || !it.binding)
    }
}

/// One file, dumped as JSON text and built again from that, in memory.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RoundTrip {
    /// Its path within the project's source.
    pub path: String,
    /// The name of its format; empty if it could not be opened at all.
    pub format: String,
    /// How it came back.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The parts that were carried through as raw bytes.
    #[serde(skip_serializing_if = "Kept::is_empty")]
    pub kept: Kept,
}

/// How a file came back from a round trip.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "result", content = "detail", rename_all = "lowercase")]
pub enum Verdict {
    /// All of it was understood, and nothing was lost.
    Same,
    /// Nothing was lost, but the share described was merely kept, which shows nothing about it.
    Kept(String),
    /// It was read and written, but differs as described.
    Different(String),
    /// It could not be read or written, for this reason.
    Unreadable(String),
}

impl Project {
    /// Round-trips every supported file and container in the scope. Nothing is written.
    pub fn verify(&self) -> Result<Verification> {
        let report = self.gather_round_trips()?;
        if report.files.is_empty() {
            return Err(self.nothing_supported());
        }
        Ok(report)
    }

    fn gather_round_trips(&self) -> Result<Verification> {
        let nested = self.nested();
        let all = self.survey(&nested, round_trip)?;
        let comparisons = games()
            .iter()
            .flat_map(|game| game.0.comparisons(self.source(), self.scope()));
        let mut report = Verification {
            skipped: all.iter().filter(|file| file.is_none()).count(),
            files: all.into_iter().flatten().collect(),
            comparisons: comparisons.collect(),
        };
        for (root, project) in &nested {
            let mut own = project.gather_round_trips()?;
            own.files
                .iter_mut()
                .for_each(|file| file.path = path::join(root, &file.path));
            report.files.append(&mut own.files);
            report.comparisons.append(&mut own.comparisons);
            report.skipped += own.skipped;
        }
        Ok(report)
    }
}

fn round_trip(file: File<'_>, found: Found<'_>) -> Option<RoundTrip> {
    let mut kept = Kept::default();
    let (format, verdict) = match found {
        Found::Other => return None,
        Found::Unreadable(error) => ("", Err(error)),
        Found::Container(format) => {
            let difference = file.source.round_trip(file.path).map_err(Into::into);
            (
                format,
                difference.map(|it| it.map_or(Verdict::Same, Verdict::Different)),
            )
        }
        Found::Known(format, bytes) => {
            let verdict = format.trial(file, bytes).map(|(rebuilt, raw)| {
                kept = raw;
                match difference(bytes, &rebuilt) {
                    Some(how) => Verdict::Different(how),
                    None if kept.is_empty() => Verdict::Same,
                    None => Verdict::Kept(format!(
                        "{} of its {} bytes are merely kept",
                        kept.bytes().min(bytes.len()),
                        bytes.len()
                    )),
                }
            });
            (format.id(), verdict)
        }
    };
    let unreadable =
        |error: Error| Verdict::Unreadable(error.into_diagnostic().in_file("").to_string());
    Some(RoundTrip {
        path: file.path.to_owned(),
        format: format.to_owned(),
        verdict: verdict.unwrap_or_else(unreadable),
        kept,
    })
}

fn difference(original: &[u8], rebuilt: &[u8]) -> Option<String> {
    (original != rebuilt).then(|| {
        let same = original
            .iter()
            .zip(rebuilt)
            .take_while(|(a, b)| a == b)
            .count();
        let (old, new) = (original.len(), rebuilt.len());
        format!("the rebuilt file differs from byte {same:#x} ({old} bytes read, {new} written)")
    })
}
