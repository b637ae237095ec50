//! A list's units and their doors.

use levelwright_base::Diagnostic;
use levelwright_cavegen::{Direction, Limit, MOST_DOORS, SpawnType, StrayDoor, UnitKind};
use levelwright_core::File;

use super::doors;
use super::members::Members;
use super::{Report, error, past_limit, warning};
use crate::caves::Folders;
use crate::files::unit_list::{Door, DoorLink, Unit, UnitList};

pub(crate) fn unit_list(list: &UnitList, file: File<'_>, report: &mut Report) {
    if let Some(excess) = past_limit("units", list.units.len(), list.text.span("units")) {
        return report.add(excess);
    }
    for unit in &list.units {
        shape(unit, report);
        unit.doors
            .iter()
            .enumerate()
            .take(MOST_DOORS)
            .for_each(|(index, own)| door(unit, index, own, report));
    }
    corridors(list, report);
    let Some(folders) = Folders::of_file(file) else {
        return;
    };
    let (mut is_complete, mut has_start) = (report.is_in_step(), false);
    for unit in &list.units {
        if let Some(missing) = missing_unit(unit, &folders) {
            is_complete = false;
            report.add(missing);
            continue;
        }
        report.extend(missing_model(unit, &folders));
        match &*Members::of(&unit.name, file, &folders) {
            Ok(own) => {
                doors::in_list(unit, own, file, &folders, report);
                let mut types = own.layout.spots.iter().map(|spot| spot.r#type.0);
                has_start |= unit.kind.0 == UnitKind::Room as i32
                    && types.any(|it| it == SpawnType::Start as i32);
            }
            Err(damage) => {
                is_complete = false;
                report.add(damage.spoils(&format!("`{}`", unit.name), unit.text.span("name")));
            }
        }
    }
    if is_complete && !has_start {
        let message =
            "no room in this list has a start spot, so the game builds no map and crashes";
        report.add(
            error("no-start", list.text.span("units"), message)
                .help("add a room whose layout.txt has a start spot (type 7)"),
        );
    }
}

fn shape(unit: &Unit, report: &mut Report) {
    let name = &unit.name;
    if !(0..=UnitKind::Corridor as i32).contains(&unit.kind.0) {
        report.add(unknown_kind(unit));
    }
    if unit.width < 1 || unit.depth < 1 {
        let message = format!(
            "`{name}` is {} by {} cells, so other units are placed through it",
            unit.width, unit.depth
        );
        report.add(
            error("bad-unit", unit.text.span("width"), message).help("make each side at least 1"),
        );
    }
    if unit.doors.len() > MOST_DOORS {
        let message = format!("`{name}` has more doors than Levelwright's limit of {MOST_DOORS}");
        report.add(error("past-limit", unit.text.span("doors"), message).help("split it"));
    } else if unit.doors.len() > Limit::UNIT_DOORS {
        let message = format!(
            "a unit of over {} doors overwrites the game's stack",
            Limit::UNIT_DOORS
        );
        report.add(error("array-limit", unit.text.span("doors"), message).help("split it in two"));
    }
    let prefix = UnitKind::ITEM_PREFIX;
    if name.to_ascii_lowercase().starts_with(prefix) && !name.starts_with(prefix) {
        let message = format!(
            "only a name that starts with `{prefix}` in lower case can hold objects, so `{name}` stays empty"
        );
        report.add(
            warning("name-case", unit.text.span("name"), message).help("write it in lower case"),
        );
    }
}

fn door(unit: &Unit, index: usize, door: &Door, report: &mut Report) {
    if (0..=Direction::West as i32).contains(&door.direction.0) {
        report.extend(stray_door(unit, index));
    } else {
        report.add(unknown_direction(door));
    }
    for link in door
        .links
        .iter()
        .filter(|link| unit.door_index(link).is_none())
    {
        report.add(link_to_no_door(unit, link));
    }
    let mut links = unit.doors.iter().flat_map(|other| &other.links);
    if unit.doors.len() > 1 && !links.any(|link| unit.door_index(link) == Some(index)) {
        let message = "no link leads to this door, so what lies beyond it may get no score, and exits and treasures go astray";
        report.add(
            warning("unscored-doors", door.text.span("index"), message)
                .help("link the unit's other doors to it"),
        );
    }
}

fn corridors(list: &UnitList, report: &mut Report) {
    let pieces = |cells: i32, must_be_straight: bool| {
        list.units.iter().filter(move |unit| {
            let [first, second] = &unit.doors[..] else {
                return false;
            };
            unit.kind.0 == UnitKind::Corridor as i32
                && i32::from(unit.width) * i32::from(unit.depth) == cells
                && (!must_be_straight || first.direction.0.abs_diff(second.direction.0) == 2)
        })
    };
    let limits = [
        (
            pieces(1, true),
            Limit::STRAIGHTS,
            "straight corridors of one cell",
        ),
        (
            pieces(2, true),
            Limit::STRAIGHTS,
            "straight corridors of two cells",
        ),
        (
            pieces(1, false),
            Limit::LINK_PIECES / 4,
            "two-door corridors of one cell",
        ),
    ];
    for (mut units, most, what) in limits {
        if let Some(unit) = units.nth(most) {
            let message = format!(
                "the retail game has room for {most} {what}; this one overwrites its stack"
            );
            report.add(
                error("array-limit", unit.text.span("name"), message)
                    .help("remove some from the list"),
            );
        }
    }
}

/// Folders that hold only unpacked texts are common among tools, and have no models at all.
fn missing_model(unit: &Unit, folders: &Folders) -> Option<Diagnostic> {
    let folder = folders.unit(&unit.name);
    let model = format!("{folder}/arc.szs/view.bmd");
    let archive = format!("{folder}/arc.szs");
    // A damaged archive is reported as that.
    let is_damaged = || folders.root.is_file(&archive) && folders.root.list(&archive).is_err();
    (folders.root.is_file(&format!("{folder}/texts.szs"))
        && !folders.root.exists(&model)
        && !is_damaged())
    .then(|| {
        let message = format!(
            "there is no {}, so the game halts",
            folders.root.locate(&model)
        );
        error("missing-unit", unit.text.span("name"), message)
            .help("add the unit's model")
            .following_from(folders.root.locate(&model))
    })
}

pub(crate) fn missing_unit(unit: &Unit, folders: &Folders) -> Option<Diagnostic> {
    let name = &unit.name;
    (!folders
        .root
        .exists(&format!("{}/texts.szs", folders.unit(name))))
    .then(|| {
        let message = format!(
            "there is no {}/texts.szs, so the game halts",
            folders.root.locate(&folders.unit(name))
        );
        error("missing-unit", unit.text.span("name"), message)
            .help(super::nearest_file(name, folders, &folders.units))
            .following_from(
                folders
                    .root
                    .locate(&format!("{}/texts.szs", folders.unit(name))),
            )
    })
}

pub(crate) fn unknown_kind(unit: &Unit) -> Diagnostic {
    error(
        "bad-unit",
        unit.text.span("kind"),
        format!("the game has no kind of unit numbered {}", unit.kind.0),
    )
    .help("use 0 for a dead end, 1 for a room or 2 for a corridor")
}

pub(crate) fn unknown_direction(door: &Door) -> Diagnostic {
    let message = format!(
        "a door's direction is {}, so the game reads outside its tables",
        door.direction.0
    );
    error("bad-door", door.text.span("direction"), message)
        .help("use 0 for -z, 1 for +x, 2 for +z or 3 for -x")
}

/// A door that has no place of its own on a side of its unit.
pub(crate) fn stray_door(unit: &Unit, index: usize) -> Option<Diagnostic> {
    let (name, door) = (&unit.name, &unit.doors[index]);
    let places = unit.doors.iter().map(|it| (it.direction.0, it.offset));
    let size = [unit.width, unit.depth].map(i32::from);
    let (message, help) = match StrayDoor::find(size, places, index)? {
        StrayDoor::OffSide(side) => {
            let message = format!(
                "offset {} is not on this side of {side} cells, so the game joins the door to thin air wherever it places `{name}`",
                door.offset
            );
            (message, "count cells from 0")
        }
        StrayDoor::Twin => {
            let message = format!(
                "an earlier door of `{name}` is in the same place, so the game joins both to one neighbour"
            );
            (message, "remove one")
        }
    };
    Some(error("bad-door", door.text.span("offset"), message).help(help))
}

pub(crate) fn link_to_no_door(unit: &Unit, link: &DoorLink) -> Diagnostic {
    let message = format!(
        "`{}` has no door {}, so the game reads outside its tables when it scores the map",
        unit.name, link.door
    );
    error("bad-door", link.text.span("door"), message).help(format!(
        "use a door from 0 to {}",
        unit.doors.len().saturating_sub(1)
    ))
}
