//! The labels that one copy of the game looks for: the built-in table, corrected by its `main.dol`.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use levelwright_base::order::{Order, by_key};
use levelwright_core::{Error, Result, Value};
use levelwright_vfs::{Blob, Source, limits};
use serde::Serialize;

use crate::dol::{self, Dol};
use crate::entry::{Datum, Label};
use crate::table::{Declaration, SCHEMAS, Schema, declared};

/// More than the console's memory holds.
const DOL_BYTES: u64 = 32 << 20;

/// A parameter that the game looks for.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct DeclaredLabel {
    /// What its group describes, such as `navi`; empty if the group is none that retail reads.
    pub group: String,
    /// The three characters that name it in a file.
    pub label: String,
    /// `f32`, `i32` or `string`; `None` where only the label could be found.
    #[serde(rename = "type")]
    pub kind: Option<&'static str>,
    /// Its value when a file leaves it out.
    pub default: Option<Value>,
    /// What it does; empty if that is not known. Meanings are model-labelled.
    pub meaning: String,
    /// The label that retail has in its place, if that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renamed_from: Option<String>,
}

impl DeclaredLabel {
    fn new(group: &str, declaration: &Declaration, retail: Option<&Declaration>) -> Self {
        Self {
            group: group.to_owned(),
            label: declaration.label.to_string(),
            kind: Some(declaration.kind.name()),
            default: declaration.default.as_ref().map(Datum::to_json),
            meaning: retail.map_or("", |retail| retail.meaning).to_owned(),
            renamed_from: retail
                .filter(|retail| retail.label != declaration.label)
                .map(|retail| retail.label.to_string()),
        }
    }
}

/// The labels of the retail game, each group once.
pub fn builtin_labels() -> Vec<DeclaredLabel> {
    let mut seen = HashSet::new();
    let schemas = SCHEMAS.iter().filter(|schema| seen.insert(schema.name));
    schemas
        .flat_map(|schema| {
            schema
                .declarations
                .iter()
                .map(|known| DeclaredLabel::new(schema.name, known, Some(known)))
        })
        .collect()
}

/// The labels that an executable looks for, in the order of its code. If its constructors cannot
/// be followed, these are the strings in it that are shaped like labels, with no group or type.
pub fn labels_in_dol(file: &[u8]) -> Result<Vec<DeclaredLabel>> {
    limits::check("the size of an executable", file.len() as u64, DOL_BYTES)?;
    let dol = Dol::parse(file)?;
    let mut labels = Vec::new();
    for (schema, group) in distinct(dol::groups(&dol)) {
        for (at, declaration) in group.iter().enumerate() {
            let retail = schema.and_then(|schema| counterpart(&group, at, schema));
            labels.push(DeclaredLabel::new(
                schema.map_or("", |schema| schema.name),
                declaration,
                retail,
            ));
        }
    }
    if labels.is_empty() {
        labels.extend(dol.scan().into_iter().map(|label| DeclaredLabel {
            group: String::new(),
            label: label.to_string(),
            kind: None,
            default: None,
            meaning: String::new(),
            renamed_from: None,
        }));
    }
    if labels.is_empty() {
        return Err(Error::refused(
            "this executable has no parameter labels; is it Pikmin's?",
        ));
    }
    Ok(labels)
}

/// Each group once, with the retail group that it is. A constructor is inlined wherever it is used,
/// and some uses overrule its defaults, so the copy that is most like retail's stands for all.
fn distinct(groups: Vec<Vec<Declaration>>) -> Vec<(Option<&'static Schema>, Vec<Declaration>)> {
    let copies = groups.into_iter().enumerate().map(|(order, group)| {
        let (score, schema) = closest_schema(&group).unzip();
        let spelling: Vec<_> = group.iter().map(|declaration| declaration.label).collect();
        (
            (schema.map(|schema| schema.name), spelling),
            (order, score, schema, group),
        )
    });
    let best = by_key(copies).into_iter().filter_map(|(_, copies)| {
        copies
            .into_iter()
            .min_by_key(|&(_, score, ..)| std::cmp::Reverse(score))
    });
    let mut groups = Vec::from_iter(best);
    groups.order_by_key(|&(order, ..)| order);
    groups
        .into_iter()
        .map(|(.., schema, group)| (schema, group))
        .collect()
}

/// The retail declaration that a traced one stands for: by its label, or else by its place.
fn counterpart<'a>(
    traced: &[Declaration],
    at: usize,
    schema: &'a Schema,
) -> Option<&'a Declaration> {
    let (own, in_place) = (&traced[at], schema.declarations.get(at));
    let is_gone =
        |retail: &&Declaration| retail.kind == own.kind && declared(traced, retail.label).is_none();
    let same = in_place.filter(|retail| retail.label == own.label);
    same.or_else(|| declared(&schema.declarations, own.label))
        .or(in_place.filter(is_gone))
}

/// The retail group that a traced one is most like, and how much, in hundredths. A label and a
/// default each count for half, so a group is still known with all of either changed.
fn closest_schema(traced: &[Declaration]) -> Option<(usize, &'static Schema)> {
    let likeness = |schema: &Schema| {
        let points = |at| {
            let (own, retail): (&Declaration, _) = (&traced[at], counterpart(traced, at, schema)?);
            (own.kind == retail.kind).then(|| {
                usize::from(own.label == retail.label) + usize::from(own.default == retail.default)
            })
        };
        (0..traced.len()).filter_map(points).sum::<usize>() * 50
            / traced.len().max(schema.declarations.len())
    };
    let near_in_size = SCHEMAS
        .iter()
        .filter(|schema| traced.len() <= schema.declarations.len() * 2);
    let scored = near_in_size.rev().map(|schema| (likeness(schema), schema));
    scored
        .filter(|&(score, _)| score >= 50)
        .max_by_key(|&(score, _)| score)
}

/// What one copy of the game declares. The default is the retail game.
#[derive(Default)]
pub struct Labels {
    /// The groups found in `main.dol`, by their file and name.
    traced: HashMap<(&'static str, &'static str), Vec<Declaration>>,
    /// Labels in `main.dol` that retail has nowhere, and whose group could not be told.
    unplaced: Vec<Label>,
}

impl Labels {
    /// The labels of the game that a source holds. Without a readable `main.dol` they are retail's.
    pub fn of_game(source: &Source) -> Arc<Self> {
        let dol = source
            .system_file("main.dol")
            .or_else(|| source.blob("main.dol").ok());
        dol.and_then(|dol| Self::remembered(source, &dol))
            .unwrap_or_default()
    }

    /// A check asks once for each file, so the last executable's labels are kept. It is known again
    /// by its place, its size and its end, where the labels and defaults lie.
    fn remembered(source: &Source, dol: &Blob) -> Option<Arc<Self>> {
        type Key = (String, u64, Vec<u8>);
        static LAST: Mutex<Option<(Key, Arc<Labels>)>> = Mutex::new(None);

        let tail = Some(dol.len())
            .filter(|&len| len <= DOL_BYTES)?
            .min(96 << 10);
        let key = (
            source.locate(""),
            dol.len(),
            dol.read(dol.len() - tail, tail).ok()?,
        );
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        if last.as_ref().is_none_or(|(known, _)| *known != key) {
            let labels = Dol::parse(&dol.to_vec().ok()?).map(|dol| Self::from_dol(&dol));
            *last = Some((key, Arc::new(labels.unwrap_or_default())));
        }
        last.as_ref().map(|(_, labels)| labels.clone())
    }

    fn from_dol(dol: &Dol<'_>) -> Self {
        let groups = dol::groups(dol);
        let mut unplaced = if groups.is_empty() {
            dol.scan()
        } else {
            Vec::new()
        };
        let mut placed = Vec::new();
        for group in &groups {
            match closest_schema(group) {
                Some((score, schema)) => placed.push((score, schema, group)),
                None => unplaced.extend(group.iter().map(|declaration| declaration.label)),
            }
        }
        unplaced.retain(|&label| {
            SCHEMAS
                .iter()
                .all(|schema| declared(&schema.declarations, label).is_none())
        });
        let traced = SCHEMAS.iter().filter_map(|schema| {
            // Several constructors have their own copy of the creature group; its defaults tell them apart.
            let copies = placed
                .iter()
                .filter(|(_, closest, _)| closest.name == schema.name);
            let (.., group) = copies.max_by_key(|(score, closest, _)| {
                (closest.declarations == schema.declarations, score)
            })?;
            Some(((schema.file, schema.name), with_meanings(group, schema)))
        });
        Self {
            traced: traced.collect(),
            unplaced: levelwright_base::order::distinct(unplaced),
        }
    }

    pub fn of<'a>(&'a self, schema: &'a Schema) -> &'a [Declaration] {
        self.traced
            .get(&(schema.file, schema.name))
            .unwrap_or(&schema.declarations)
    }

    /// Whether a hack added this label to some group or other.
    pub fn is_added(&self, label: Label) -> bool {
        self.unplaced.binary_search(&label).is_ok()
    }

    /// Whether there are such labels, so that what the game skips cannot be known.
    pub fn are_unplaced(&self) -> bool {
        !self.unplaced.is_empty()
    }

    pub fn are_from_dol(&self) -> bool {
        !self.traced.is_empty()
    }
}

fn with_meanings(traced: &[Declaration], schema: &Schema) -> Vec<Declaration> {
    let completed = |(at, own): (usize, &Declaration)| {
        let Some(retail) = counterpart(traced, at, schema) else {
            return own.clone();
        };
        // Other constructors overrule the global group's defaults, out of a trace's sight.
        let is_final = own.default.is_some() && schema.role != "global";
        let default = if is_final {
            &own.default
        } else {
            &retail.default
        };
        Declaration {
            default: default.clone(),
            meaning: retail.meaning,
            ..own.clone()
        }
    };
    let mut declarations: Vec<_> = traced.iter().enumerate().map(completed).collect();
    // A label that the trace lost, and that nothing took the place of, is more likely still there.
    let found: Vec<_> = (0..traced.len())
        .filter_map(|at| counterpart(traced, at, schema))
        .map(|retail| retail.label)
        .collect();
    declarations.extend(
        schema
            .declarations
            .iter()
            .filter(|retail| !found.contains(&retail.label))
            .cloned(),
    );
    declarations
}
