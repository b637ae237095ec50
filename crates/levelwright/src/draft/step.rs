//! One step of a draft: its edits as they were made, and as they were meant.

use std::cell::OnceCell;
use std::sync::Arc;

use levelwright_base::Diagnostic;
use levelwright_core::json::Tree;
use levelwright_core::{Action, Edit, Field, Gone, Id, Identities, Result, Value};
use levelwright_vfs::{Blob, Changes};
use serde::{Deserialize, Deserializer};

use super::ledger::Version;
use crate::Project;

/// An edit that names its record by [identity](levelwright_core::Identities), and says what it
/// expects to replace. It means the same whatever happens to the rest of the file.
#[doc(hidden)]
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Intent {
    /// The field's address.
    pub field: Field,
    /// What to do there. A link's target, and the end of a move, may be ids too.
    pub action: Action,
    /// The value that is to be replaced or removed.
    #[serde(default, deserialize_with = "even_null")]
    #[cfg_attr(feature = "ts", ts(optional, type = "unknown"))]
    pub was: Option<Value>,
}

fn even_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

impl From<Edit> for Intent {
    fn from(Edit { field, action }: Edit) -> Self {
        let was = None;
        Self { field, action, was }
    }
}

impl Intent {
    /// Whether it takes the place of a value, so that it matters what that is.
    pub(super) fn replaces(&self) -> bool {
        matches!(self.action, Action::Set(_) | Action::Reset | Action::Remove)
            && self.field.steps().last() != Some(&Field::END)
    }
}

/// Edits to one file that are undone together.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Step {
    /// The edited file, within the project's source.
    pub path: String,
    /// What was asked for.
    pub edits: Vec<Edit>,
    /// What the user should know about the result.
    pub warnings: Vec<Diagnostic>,
    pub(super) changes: Changes,
    pub(super) intents: Vec<Intent>,
    /// The ids of the entries that it adds, which they keep when it is made again.
    pub(super) added: Vec<Id>,
    pub(super) before: Arc<Version>,
    pub(super) after: Arc<Version>,
}

impl Step {
    /// Every file that the step writes: its own, then those that had to change with it.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.changes.iter().map(|(path, _)| path)
    }

    /// The addresses of the entries that it adds.
    pub(crate) fn additions(&self) -> Vec<Field> {
        let found = self.added.iter().filter_map(|&id| self.after.ids.find(id));
        found.collect()
    }

    /// Works out what edits to `before`, which is the file at `path` in `view`, would do.
    pub(super) fn new(
        view: &Project,
        path: &str,
        before: Arc<Version>,
        edits: Vec<Edit>,
        added: &[Id],
    ) -> Result<Self> {
        let revision = before.file.edit(&edits)?;
        let file = (before.file).reread_in(&view.source().with_changes(&revision.changes)?)?;
        let mut tracker = Tracker::new(&before, added);
        let mut intents = Vec::from_iter(edits.iter().map(|edit| tracker.intent_of(edit)));
        let mut replacing = Vec::from_iter(intents.iter_mut().filter(|it| it.replaces()));
        let values = before.values(&Vec::from_iter(replacing.iter().map(|it| &it.field)));
        for (intent, value) in replacing.iter_mut().zip(values) {
            intent.was = value;
        }
        let ids = match tracker.dump.get() {
            Some(Some(old)) => {
                (before.ids).after_edits(old, &file.dump_tree()?, file.links(), &tracker.ids)
            }
            _ => before.ids.clone(),
        };
        Ok(Self {
            path: path.to_owned(),
            edits,
            warnings: revision.warnings,
            changes: revision.changes,
            intents,
            added: tracker.added,
            after: Arc::new(Version { file, ids }),
            before,
        })
    }

    /// Whether it leaves its files as they were.
    pub(super) fn is_idle(&self) -> bool {
        let is_unchanged = |(path, new): (&str, &Blob)| {
            let mut old = self.changes.expected().iter();
            old.any(|(it, old)| {
                it == path
                    && old
                        .as_ref()
                        .is_some_and(|it| it.same_as(new).unwrap_or(false))
            })
        };
        self.changes.iter().all(is_unchanged)
    }
}

/// The edits that carry out `intents` on a version of their file.
pub(super) fn edits_for(
    version: &Version,
    intents: &[Intent],
    added: &[Id],
) -> Result<Vec<Edit>, Gone> {
    let mut tracker = Tracker::new(version, added);
    intents.iter().map(|it| tracker.edit_of(it)).collect()
}

/// Keeps ids in step through a run of edits, each of which may move what the next one names.
struct Tracker<'a> {
    before: &'a Version,
    ids: Identities,
    spare: std::slice::Iter<'a, Id>,
    added: Vec<Id>,
    /// Made only once an edit may change a list, as it is dear for a large file.
    dump: OnceCell<Option<Tree>>,
}

impl<'a> Tracker<'a> {
    fn new(before: &'a Version, spare: &'a [Id]) -> Self {
        Self {
            before,
            ids: before.ids.clone(),
            spare: spare.iter(),
            added: Vec::new(),
            dump: OnceCell::new(),
        }
    }

    fn intent_of(&mut self, edit: &Edit) -> Intent {
        let (mut field, mut action) = (self.ids.address(&edit.field), edit.action.clone());
        if let Action::MoveBefore(next) = &edit.action {
            action = self.ids.move_with_id(&edit.field, next);
        }
        if self.follow(edit)
            && let Some((list, _)) = field.split_last()
        {
            field = format!("{list}.{}", Field::END).into();
        }
        // A new entry's own links are in the new order.
        if let Action::Set(value) | Action::Insert(value) = &mut action {
            *value = (self.ids).value_with_ids(&edit.field, value.take(), self.before.file.links());
        }
        Edit { field, action }.into()
    }

    fn edit_of(&mut self, intent: &Intent) -> Result<Edit, Gone> {
        let mut edit = Edit::new(self.ids.field(&intent.field)?, intent.action.clone());
        if let Action::MoveBefore(next) = &intent.action {
            edit.action = self.ids.move_with_place(&edit.field, next)?;
        }
        self.follow(&edit);
        if let Action::Set(value) | Action::Insert(value) = &mut edit.action {
            let links = self.before.file.links();
            *value = (self.ids).value_with_places(&edit.field, value.take(), links)?;
        }
        Ok(edit)
    }

    /// Gives whether the edit adds to the end of a list by naming the place past it.
    fn follow(&mut self, edit: &Edit) -> bool {
        let Some((list, step)) = edit.field.split_last() else {
            return false;
        };
        let is_plain = |value: &Value| !value.is_array() && !value.is_object();
        if matches!(&edit.action, Action::Set(value) if is_plain(value)) && step != Field::END {
            return false;
        }
        let dump = self.dump.get_or_init(|| self.before.file.dump_tree().ok());
        // A list within an entry that this step added has no past to follow.
        let Ok(list) = self.before.ids.field(&self.ids.address(&list)) else {
            return false;
        };
        let len = dump.as_ref().map_or(0, |dump| list.count(dump));
        let (known, was_there) = (
            self.added.len(),
            step.parse().is_ok_and(|at: usize| at < len),
        );
        self.ids.follow(edit, len, || {
            *(self.added).push_mut(self.spare.next().copied().unwrap_or_else(Id::unused))
        });
        self.added.len() > known && !was_there && edit.action != Action::Copy
    }
}
