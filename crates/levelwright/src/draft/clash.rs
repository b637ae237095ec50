//! Edits that no longer fit their file, set aside for the user to keep or drop.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use levelwright_core::{Action, Edit, Error, Field, Gone, Value, json};
use serde::Serialize;

use super::ledger::Version;
use super::step::{self, Intent, Step};

/// Why intents were not carried out.
#[derive(Debug)]
pub(super) enum Misfit {
    /// A value is not the one that they expected to replace.
    Changed,
    /// A record that they name has been removed.
    Gone(Gone),
    /// The file cannot be read, or its format refuses them.
    Refused(Error),
}

/// An edit that is set aside.
#[derive(Debug, Clone)]
pub(crate) struct Clash {
    pub(super) number: u64,
    /// Steps that stand or fall together, as they change one value, or one record that is gone.
    pub(super) steps: Vec<Step>,
    pub(super) gone: Option<Field>,
    refusal: Option<String>,
    /// Whether it is made after all, should its file change to fit it.
    pub(super) may_heal: bool,
}

/// An edit that is set aside, as the user is asked about it.
#[doc(hidden)]
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ClashReport {
    /// What names it in a command.
    pub number: u64,
    /// The edited file.
    pub path: String,
    /// What the edit would do, beside what the file has.
    pub fields: Vec<Disagreement>,
    /// Whether it can still be made.
    pub can_keep: bool,
    /// Why the file refused it, if it did.
    pub refusal: Option<String>,
}

/// One field of a [`ClashReport`].
#[doc(hidden)]
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Disagreement {
    /// Where it is, or else where it was.
    pub field: Field,
    /// The user's value, or what they did.
    pub mine: String,
    /// The file's value, or what became of it.
    pub theirs: String,
}

impl fmt::Display for ClashReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an edit no longer fits, as the file has changed")?;
        for Disagreement {
            field,
            mine,
            theirs,
        } in &self.fields
        {
            write!(f, "; `{field}`: {mine} in the edit, {theirs} in the file")?;
        }
        Ok(())
    }
}

impl Clash {
    pub(super) fn new(step: Step, misfit: Misfit) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let (gone, refusal) = match misfit {
            Misfit::Changed => (None, None),
            Misfit::Gone(Gone(record)) => (Some(record), None),
            Misfit::Refused(error) => (None, Some(error.to_string())),
        };
        Self {
            number: NEXT.fetch_add(1, Ordering::Relaxed),
            steps: vec![step],
            gone,
            refusal,
            may_heal: true,
        }
    }

    pub(super) fn with_gone(self, gone: Option<Field>) -> Self {
        Self { gone, ..self }
    }

    pub(super) fn last(&self) -> &Step {
        self.steps.last().expect("a clash has a step")
    }

    /// Whether `later` is about the same thing, so that only its outcome matters.
    pub(super) fn is_continued_by(&self, later: &Self) -> bool {
        let is_same_record = self.gone.is_some() && self.gone == later.gone;
        let is_within = self.own_record().is_some() && later.own_record().is_some();
        self.is_overruled_by(later.last()) && self.gone == later.gone
            || self.last().path == later.last().path && is_same_record && is_within
    }

    /// Whether a step gives a value to every field that this would.
    pub(super) fn is_overruled_by(&self, later: &Step) -> bool {
        let is_overruled = |own: &Intent| {
            own.replaces()
                && (later.intents.iter()).any(|it| it.replaces() && it.field == own.field)
        };
        self.last().path == later.path && self.last().intents.iter().all(is_overruled)
    }

    /// What keeping it does: the edit whatever it replaces, or its record added again as it was left.
    pub(super) fn remedy(&self) -> Option<Vec<Intent>> {
        let step = self.last();
        if self.gone.is_none() {
            let forced = |it: &Intent| Edit::new(it.field.clone(), it.action.clone()).into();
            return Some(step.intents.iter().map(forced).collect());
        }
        let record = self.own_record()?;
        let (list, _) = record.split_last()?;
        let value = step.after.values(&[record]).pop()??;
        Some(vec![
            Edit::set(format!("{list}.{}", Field::END), value).into(),
        ])
    }

    /// The record that is gone, if that is the edited one and not one that it only refers to.
    fn own_record(&self) -> Option<&Field> {
        let is_edited = |record: &&Field| {
            let mut intents = self.last().intents.iter();
            intents.any(|it| it.field.steps().starts_with(&record.steps()))
        };
        self.gone.as_ref().filter(is_edited)
    }

    /// The [remedy](Self::remedy) by places in the file as it `now` is.
    pub(super) fn edits(&self, now: &Version) -> Option<Vec<Edit>> {
        step::edits_for(now, &self.remedy()?, &self.last().added).ok()
    }

    pub(super) fn report(&self, now: Option<&Version>) -> ClashReport {
        let mut fields = Vec::<Disagreement>::new();
        for step in &self.steps {
            let addresses = Vec::from_iter(step.intents.iter().map(|it| &it.field));
            let values = now.map_or(vec![None; addresses.len()], |now| now.values(&addresses));
            for ((intent, edit), value) in step.intents.iter().zip(&step.edits).zip(values) {
                let place = now.and_then(|now| now.ids.field(&intent.field).ok());
                let theirs = match (now, value) {
                    (None, _) => "cannot be read".to_owned(),
                    _ if place.is_none() => "removed".to_owned(),
                    _ if self.gone.is_some() => {
                        "a record that it depends on was removed".to_owned()
                    }
                    (Some(now), Some(value)) => {
                        let value = changed_part(value, intent.was.as_ref());
                        let links = now.file.links();
                        let shown = (now.ids).value_with_places(&intent.field, value, links);
                        shown.map_or_else(|gone| gone.to_string(), |it| json::brief(&it))
                    }
                    (_, None) => "none".to_owned(),
                };
                let field = place.unwrap_or_else(|| edit.field.clone());
                fields.retain(|earlier| earlier.field != field);
                let mine = in_words(&edit.action);
                fields.push(Disagreement {
                    field,
                    mine,
                    theirs,
                });
            }
        }
        ClashReport {
            number: self.number,
            path: self.last().path.clone(),
            fields,
            can_keep: now.is_some_and(|now| self.edits(now).is_some()),
            refusal: self.refusal.clone(),
        }
    }
}

/// Whether every value is the one that its intent expects, or already the one that it gives.
pub(super) fn fit(version: &Version, intents: &[Intent]) -> bool {
    let checked = Vec::from_iter(intents.iter().filter(|it| it.was.is_some()));
    let values = version.values(&Vec::from_iter(checked.iter().map(|it| &it.field)));
    checked.iter().zip(values).all(|(intent, value)| {
        let wanted = match &intent.action {
            Action::Set(wanted) => Some(wanted),
            _ => None,
        };
        let mut allowed = intent.was.iter().chain(wanted);
        // A dump leaves out an optional field that has no value.
        allowed.any(|it| is_same(it, value.as_ref().unwrap_or(&Value::Null)))
    })
}

/// JavaScript does not tell 3 from 3.0.
pub(super) fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            let is_in_b = |(name, a)| b.get(name).is_some_and(|b| is_same(a, b));
            a.len() == b.len() && a.iter().all(|(name, a): (&String, _)| is_in_b((name, a)))
        }
        _ => a == b,
    }
}

/// Of a record, the fields that differ from what it `was`.
fn changed_part(mut value: Value, was: Option<&Value>) -> Value {
    if let (Value::Object(fields), Some(was)) = (&mut value, was) {
        fields.retain(|name, field| !is_same(field, &was[name]));
    }
    value
}

fn in_words(action: &Action) -> String {
    match action {
        Action::Set(value) | Action::Insert(value) => json::brief(value),
        Action::Copy => "copied".to_owned(),
        Action::Remove => "removed".to_owned(),
        Action::Reset => "its default".to_owned(),
        Action::MoveBefore(_) => "moved".to_owned(),
    }
}
