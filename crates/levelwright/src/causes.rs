//! One fault can spoil many files. A report gives it once.

use std::collections::{HashMap, HashSet};

use levelwright_base::Diagnostic;
use levelwright_vfs::{Source, path};

/// Drops each finding that [follows from](Diagnostic::following_from) another. Where the cause
/// itself is not among them, those of the first file that it affects stay.
pub(crate) fn give_once(findings: &mut Vec<Diagnostic>, source: &Source) {
    let places: HashSet<_> = findings
        .iter()
        .map(|it| (it.code, it.path.clone(), it.follows_from.clone()))
        .collect();
    let mut by_code: HashMap<_, Vec<_>> = HashMap::new();
    for (code, path, cause) in places {
        let place = (source.locate(&path), cause);
        by_code.entry(code).or_default().push(place);
    }
    let mut speakers = HashMap::new();
    findings.retain(|finding| {
        let Some(cause) = &finding.follows_from else {
            return true;
        };
        let speaker = speakers.entry((finding.code, cause.to_lowercase()));
        let speaker = speaker.or_insert_with(|| {
            let is_cause = |(path, own): &(String, Option<String>)| {
                own.as_ref() != Some(cause)
                    && path::below(path, cause)
                        .or(path::below(cause, path))
                        .is_some()
            };
            (!by_code[finding.code].iter().any(is_cause)).then(|| finding.path.clone())
        });
        speaker.as_ref() == Some(&finding.path)
    });
}
