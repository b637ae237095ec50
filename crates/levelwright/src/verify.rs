//! Showing that nothing is lost from a user's own files.

use levelwright_core::{Comparison, File, Result};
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
        self.files.iter().all(|file| file.verdict == Verdict::Same)
            && self.comparisons.iter().all(|it| it.agrees() || !it.binding)
    }
}

/// One file, dumped and built again in memory.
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
}

/// How a file came back from a round trip.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "result", content = "detail", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing was lost.
    Same,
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
    let (format, difference) = match found {
        Found::Other => return None,
        Found::Unreadable(error) => ("", Err(error)),
        Found::Container(format) => (
            format,
            file.source.round_trip(file.path).map_err(Into::into),
        ),
        Found::Known(format, bytes) => {
            let rebuilt = format.round_trip(file, bytes);
            (
                format.id(),
                rebuilt.map(|rebuilt| difference(bytes, &rebuilt)),
            )
        }
    };
    let verdict = match difference {
        Ok(difference) => difference.map_or(Verdict::Same, Verdict::Different),
        Err(error) => Verdict::Unreadable(error.into_diagnostic().in_file("").to_string()),
    };
    Some(RoundTrip {
        path: file.path.to_owned(),
        format: format.to_owned(),
        verdict,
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
