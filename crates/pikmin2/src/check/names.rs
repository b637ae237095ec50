//! The enemies and treasures that a floor names.

use levelwright_base::{Diagnostic, nearest};

use super::{Report, error, warning};
use crate::files::caveinfo::FloorRecord;
use crate::files::entries::Enemy;
use crate::text::Span;
use crate::{Species, Treasures};

/// `TekiInfo::read` copies each half of a name to a buffer of 128 bytes.
const MAX_NAME: usize = 127;

pub(crate) fn names(floor: &FloorRecord, table: &Treasures, report: &mut Report) {
    for entry in floor.all_enemies() {
        report.extend(enemy(entry));
        let carried = entry.carrying.as_ref();
        report
            .extend(carried.and_then(|name| treasure(name, entry.text.span("name"), true, table)));
    }
    for entry in &floor.treasures {
        report.extend(treasure(&entry.name, entry.text.span("name"), false, table));
    }
}

fn enemy(entry: &Enemy) -> Option<Diagnostic> {
    let (name, span) = (&entry.name, entry.text.span("name"));
    if entry
        .carrying
        .iter()
        .chain([name])
        .any(|half| half.len() > MAX_NAME)
    {
        return Some(
            error(
                "name-too-long",
                span,
                "a name of over 127 bytes overruns the game's buffer",
            )
            .help("shorten it"),
        );
    }
    let Some(species) = Species::find(name) else {
        let message = format!("the retail game has no enemy `{name}`, and crashes on it");
        let stem = name.split('_').next().unwrap_or_default();
        return Some(warning("unknown-enemy", span, message).help(suggestion(
            stem,
            Species::all().iter().map(|known| known.name),
        )));
    };
    if species.is_base() {
        let message =
            format!("`{name}` is only a base for other enemies, and the game crashes on it");
        Some(
            error("base-enemy", span, message)
                .help("name one of its kinds, such as `BluePom` or `UmiMushi`"),
        )
    } else if entry.carrying.is_some() && species.name != name {
        let message = format!(
            "the game parts an enemy from its treasure only if the enemy's case is exact, and crashes on `{name}_…`"
        );
        Some(error("name-case", span, message).help(format!("write `{}`", species.name)))
    } else {
        None
    }
}

fn treasure(name: &str, span: Span, is_carried: bool, table: &Treasures) -> Option<Diagnostic> {
    table.all().first()?;
    let effect = if is_carried {
        "the enemy will carry nothing"
    } else {
        "the game halts on it"
    };
    let finding = if is_carried { warning } else { error };
    Some(match (table.find(name), table.find_in_any_case(name)) {
        (Some(found), Some(meant)) if meant.name == name && found.name != name => {
            let message = format!(
                "the game takes the first treasure that starts with `{name}`, which is `{}`",
                found.name
            );
            warning("treasure-prefix", span, message).help(format!(
                "put `{name}` before it in the treasure table, or rename one"
            ))
        }
        (Some(_), _) => return None,
        (None, Some(meant)) => finding(
            "name-case",
            span,
            format!("a treasure's case must be exact, so `{name}` is unknown and {effect}"),
        )
        .help(format!("write `{}`", meant.name)),
        (None, None) => finding(
            "unknown-treasure",
            span,
            format!("this game's table has no treasure `{name}`, so {effect}"),
        )
        .help(suggestion(
            name,
            table.all().iter().map(|known| &*known.name),
        )),
    })
}

fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    match nearest(name, known).first() {
        Some(near) => format!("did you mean `{near}`?"),
        None => "if a romhack adds it, use that romhack's files".to_owned(),
    }
}
