//! `get` and `set`: FIELD paths, and what every later command makes of an edited file.
//!
//! Mutating a large file's bytes mostly moves a vertex. Here an input is a walk down the file's
//! dump and an odd value to put there, so every field is as likely as its siblings.

use std::sync::LazyLock;

use levelwright::{Action, Edit, Value};
use levelwright_core::json;
use serde_json::json;

use crate::case::{Step, pick};
use crate::exercise::{check, inspect};
use crate::game::{self, GAME};
use crate::pikmin2_models::export_unit;
use crate::{dothack, floors, pikmin1, pikmin2_models, ssx, told};

const FLOOR_STEPS: &[Step] = &[
    floors::generate,
    floors::search,
    floors::audit,
    floors::draw,
];

/// A file of each format that can be written, with what may be done after an edit to it.
pub(crate) const FILES: &[(&str, &[Step])] = &[
    (pikmin1::CAPTAIN, &[inspect]),
    (pikmin1::PELLETS, &[inspect]),
    (pikmin1::MODELS, &[inspect]),
    (pikmin1::ANIMATIONS, &[inspect]),
    (pikmin1::GENERATORS, &[inspect]),
    (game::CAVE, FLOOR_STEPS),
    (game::UNIT_LIST, FLOOR_STEPS),
    (game::LAYOUT, FLOOR_STEPS),
    (game::ROUTE, FLOOR_STEPS),
    (game::WATERBOX, &[floors::audit]),
    (pikmin2_models::MODEL, &[export_unit]),
    (pikmin2_models::TEXTURE, &[inspect]),
    (pikmin2_models::GRID, &[export_unit]),
    (pikmin2_models::MAPCODE, &[export_unit]),
    (ssx::COURSE, &[ssx::export_course]),
    (ssx::SKY, &[ssx::export_course]),
    (ssx::GRID, &[check]),
    (ssx::BEHAVIOUR, &[ssx::export_course]),
    (ssx::NAMES, &[ssx::export_course]),
    (ssx::TEXTURES, &[inspect]),
    (dothack::TOWN, &[dothack::export_town]),
    (dothack::WATER, &[dothack::export_town]),
];

static DUMPS: LazyLock<Vec<Value>> =
    LazyLock::new(|| FILES.iter().map(|(path, _)| game::dump(path)).collect());

static ODD_VALUES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let powers = [7, 8, 15, 16, 24, 31, 32].map(|power| 1_i64 << power);
    let integers = powers.into_iter().flat_map(|it| [it - 1, it, -it]);
    let others = json!([
        0, -1, 1, 2, 3, 5, 64, 100, 1000, 0.5, 1e-40, 1e7, 3e38, -3e38, null, true, "", [], {},
        {"f32_bits": "7fc00000"}, {"f32_bits": "7f800000"}
    ]);
    let others = others.as_array().unwrap().clone();
    integers.map(Value::from).chain(others).collect()
});

/// After the file and the step come edits: as JSON if they start with `[`, or else as walks.
pub fn run(input: &[u8]) {
    let [file, step, rest @ ..] = input else {
        return;
    };
    let (path, steps) = pick(FILES, *file);
    let edits: Vec<Edit> = if rest.starts_with(b"[") {
        serde_json::from_slice(rest).unwrap_or_default()
    } else {
        let (dump, mut choices) = (pick(&DUMPS, *file), rest.iter().copied());
        std::iter::from_fn(|| walk(dump, &mut choices))
            .take(4)
            .collect()
    };
    let (Some(first), file) = (edits.first(), GAME.file(path).unwrap()) else {
        return;
    };
    match told(file.edit(&edits)) {
        Some(revision) => pick(steps, *step)(&GAME.with_changes(&revision.changes).unwrap(), path),
        None => drop(told(file.get(first.field.clone()))),
    }
}

/// The edit that the next `choices` spell.
fn walk(dump: &Value, choices: &mut impl Iterator<Item = u8>) -> Option<Edit> {
    let (kind, value) = (choices.next()?, choices.next()?);
    let (mut steps, mut holders, mut here) = (Vec::new(), Vec::new(), dump);
    loop {
        let parts: Vec<(String, &Value)> = match here {
            Value::Array(list) => (0..).map(|at: u32| at.to_string()).zip(list).collect(),
            Value::Object(record) => record.keys().cloned().zip(record.values()).collect(),
            _ => Vec::new(),
        };
        if parts.is_empty() {
            break;
        }
        let (step, part) = pick(&parts, choices.next()?).clone();
        steps.push(step);
        holders.push(here);
        here = part;
    }
    let action = match kind % 8 {
        0 => Action::Remove,
        1 => Action::Copy,
        _ => return Some(Edit::set(steps.join("."), pick(&ODD_VALUES, value).clone())),
    };
    // These take an entry of one of the lists on the way.
    let lists: Vec<_> = (0..holders.len())
        .filter(|&at| holders[at].is_array())
        .collect();
    if !lists.is_empty() {
        steps.truncate(pick(&lists, value) + 1);
    }
    Some(Edit::new(steps.join("."), action))
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (file, dump) in (0..).zip(DUMPS.iter()) {
        for field in 2..dump.as_object().unwrap().len() as u8 {
            let choices = [2, 21, field, 1, 1, 1, 1, 1, 1, 1];
            seeds.push([&[file, field], &choices[..]].concat());
            if let Some(edit) = walk(dump, &mut choices.into_iter()) {
                let text = json::to_value(&[edit]).unwrap().to_string();
                seeds.push([&[file, field], text.as_bytes()].concat());
            }
        }
    }
    seeds
}
