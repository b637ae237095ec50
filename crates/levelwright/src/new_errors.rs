//! The errors that a write would add to those that `check` finds.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt;
use std::hash::Hash;

use levelwright_base::order::distinct;
use levelwright_base::{Diagnostic, Severity};
use levelwright_core::Copies;
use levelwright_vfs::{Label, Proposal, Refusal, Rules, Source, path};

use crate::gate::GameRules;
use crate::{Project, causes, games};

/// Why a write was [refused](Refusal::Breaks): it would break the game.
///
/// ```
/// use levelwright::vfs::Consent;
/// use levelwright::{Edit, NewErrors, Project};
///
/// let project = Project::demo()?;
/// let path = "user/Mukki/mapunits/arc/room_washtub_tile/texts.szs/route.txt";
/// let edit = Edit::set("waypoints", serde_json::json!([]));
/// let changes = project.file(path)?.edit(&[edit])?.changes;
/// let refused = project.source().commit(&changes).unwrap_err();
///
/// let mut consent = Consent::default();
/// consent.allowed = refused.refusal().and_then(NewErrors::of).unwrap().codes();
/// project.with_consent(consent).source().commit(&changes)?;
/// # Ok::<(), levelwright::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct NewErrors {
    /// The errors, of which there is at least one. Their paths are within `source`.
    pub errors: Vec<Diagnostic>,
    /// The files as they would have been.
    pub source: Source,
}

impl NewErrors {
    /// The errors behind a refusal, if that is what it is for.
    pub fn of(refusal: &Refusal) -> Option<&Self> {
        let Refusal::Breaks(cause) = refusal else {
            return None;
        };
        cause.downcast_ref()
    }

    /// The codes that a [`Consent`](crate::vfs::Consent) has to allow for the write to pass.
    pub fn codes(&self) -> Vec<String> {
        let codes = distinct(self.errors.iter().map(|error| error.code));
        codes.into_iter().map(str::to_owned).collect()
    }

    pub(crate) fn brought_by(proposal: &Proposal<'_>, rules: &GameRules) -> Option<Self> {
        let Proposal {
            before,
            after,
            files,
            ..
        } = *proposal;
        match files {
            // A copy of a demo file is for the user's own game, of which the demo says nothing.
            [(path, _)] if rules.is_demo && proposal.is_for_copy => {
                let name = path::name(path);
                let alone = |top: &Source| {
                    let file = Source::from_blobs(top.blob(path).map(|blob| (name, blob)));
                    file.with_consent(top.consent().clone())
                };
                let files = [(name.to_owned(), Label::default())];
                Self::between(&alone(before), &alone(after), &files, rules)
            }
            _ => Self::between(before, after, files, rules),
        }
    }

    fn between(
        before: &Source,
        after: &Source,
        files: &[(String, Label)],
        rules: &GameRules,
    ) -> Option<Self> {
        let (mut reach, mut errors) = (Reach::new(rules), Vec::new());
        for (path, label) in files {
            if before.exists(path) || rules.is_in_game(after, path) {
                reach.add(after, path);
            } else if !label.new_errors.is_empty() {
                // Outside a game, a new file may be a faithful copy of a broken one. Only its
                // maker can tell.
                let own = reach.errors_in(after, path, None).into_iter();
                errors.extend(own.filter(|error| label.new_errors.contains(&error.code)));
            }
        }
        let is_allowed = |error: &Diagnostic| before.consent().allows(error.code);
        let mut found = reach.errors(after);
        found.retain(|error| !is_allowed(error));
        if !found.is_empty() {
            found = without(found, reach.errors(before));
        }
        errors.retain(|error| !is_allowed(error));
        errors.append(&mut found);
        causes::give_once(&mut errors, after);
        (!errors.is_empty()).then(|| Self {
            errors,
            source: after.clone(),
        })
    }
}

impl fmt::Display for NewErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nothing was written, as this would break the game")?;
        if let Some(first) = self.errors.first() {
            let place = self.source.locate(&first.path);
            write!(f, ": {}", first.clone().in_file(place))?;
        }
        match self.errors.len() {
            0 | 1 => Ok(()),
            count => write!(f, " (and {} more)", count - 1),
        }
    }
}

impl std::error::Error for NewErrors {}

/// The files in which a write may show, by their paths from the top of the tree.
struct Reach<'a> {
    rules: &'a GameRules,
    written: Vec<String>,
    /// The names of those that depend on them, by folder. A folder's files share much of the work.
    dependents: BTreeMap<String, BTreeSet<String>>,
}

impl<'a> Reach<'a> {
    fn new(rules: &'a GameRules) -> Self {
        Self {
            rules,
            written: Vec::new(),
            dependents: BTreeMap::new(),
        }
    }

    fn add(&mut self, top: &Source, written: &str) {
        self.written.push(written.to_owned());
        let Some(project) = Project::in_tree(top, written) else {
            return;
        };
        let games = games().iter();
        for dependent in games.flat_map(|game| game.0.dependents(project.opened_file())) {
            let folder = self.dependents.entry(path::parent(&dependent).to_owned());
            folder
                .or_default()
                .insert(path::name(&dependent).to_owned());
        }
    }

    fn errors(&self, top: &Source) -> Vec<Diagnostic> {
        let written = self.written.iter().map(|it| self.errors_in(top, it, None));
        let dependents = self.dependents.iter().map(|(folder, names)| {
            match names.first().filter(|_| names.len() == 1) {
                Some(only) => self.errors_in(top, &path::join(folder, only), None),
                None => self.errors_in(top, folder, Some(names)),
            }
        });
        let mut errors: Vec<_> = written.chain(dependents).flatten().collect();
        // Several files may lead to the same fault in one that they share.
        let mut seen = HashSet::new();
        errors.retain(|error| {
            // An archive and its unpacked folder are two ways to one file.
            let folder = path::parent(&error.path);
            let holder = path::join(path::parent(folder), path::stem(folder));
            seen.insert(
                error
                    .clone()
                    .in_file(path::join(&holder, path::name(&error.path))),
            )
        });
        errors
    }

    /// The errors in a file or folder, or in those of the folder's files that are `named`.
    fn errors_in(
        &self,
        top: &Source,
        scope: &str,
        named: Option<&BTreeSet<String>>,
    ) -> Vec<Diagnostic> {
        let Some(project) = Project::in_tree(top, scope).filter(|_| top.exists(scope)) else {
            return Vec::new();
        };
        let project = project
            .with_unplayed(true)
            .with_lifted_limits(self.rules.lift_limits);
        let (source, scope) = (project.source(), project.scope());
        let left_out = named.map_or_else(Vec::new, |named| {
            let all = source.list(scope).unwrap_or_default().into_iter();
            let others = all.filter(|entry| !named.contains(entry.name()));
            others.map(|entry| entry.path).collect()
        });
        let mut findings = project.gather_findings(&left_out).map_or_else(
            |error| vec![error.into_diagnostic().in_file(scope)],
            |findings| findings.diagnostics,
        );
        // A file that the game never reads does it no harm, but a write that makes one is in vain.
        findings.retain(|it| it.severity == Severity::Error || it.code == Copies::SHADOWED);
        for error in &mut findings {
            error.severity = Severity::Error;
            error.path = source.path_from_top(&error.path);
        }
        findings
    }
}

/// Takes one of `found` away for each of `known`. An edit may move an old error to another line or
/// record, or mend a part of it. So what does not match exactly is matched by its words, and then
/// by its place.
fn without(found: Vec<Diagnostic>, known: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let exact = |it: &Diagnostic| {
        (
            it.code,
            it.path.clone(),
            it.field.clone(),
            it.message.clone(),
        )
    };
    let loose = |it: &Diagnostic| {
        let words = it.message.replace(|c: char| c.is_ascii_digit(), "");
        (it.code, it.path.to_lowercase(), words)
    };
    let (found, known) = unmatched(found, known, exact);
    let (found, known) = unmatched(found, known, loose);
    unmatched(found, known, |it| {
        (it.code, it.path.clone(), it.line, it.field.clone())
    })
    .0
}

/// What is left of two lists once their entries with equal keys are paired off.
fn unmatched<K: Eq + Hash>(
    mut found: Vec<Diagnostic>,
    known: Vec<Diagnostic>,
    key: impl Fn(&Diagnostic) -> K,
) -> (Vec<Diagnostic>, Vec<Diagnostic>) {
    let mut by_key = HashMap::<K, Vec<Diagnostic>>::new();
    for error in known {
        by_key.entry(key(&error)).or_default().push(error);
    }
    found.retain(|error| by_key.get_mut(&key(error)).and_then(Vec::pop).is_none());
    (found, by_key.into_values().flatten().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn links(waypoints: &[u32]) -> Vec<Diagnostic> {
        let link = |at| Diagnostic::error("bad-link", format!("waypoint {at} links to nothing"));
        waypoints.iter().map(link).collect()
    }

    #[test]
    fn an_old_error_may_move_but_not_multiply() {
        assert_eq!(without(links(&[2]), links(&[3])), []);
        assert_eq!(without(links(&[1, 3]), links(&[3])), links(&[1]));
        assert_eq!(without(links(&[1]), links(&[])), links(&[1]));
    }
}
