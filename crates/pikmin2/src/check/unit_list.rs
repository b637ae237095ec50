//! A list's units and their doors.

use levelwright_core::Diagnostic;

use super::error;
use crate::caves::Folders;
use crate::files::unit_list::{Door, DoorLink, Unit};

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
        error("missing-unit", unit.text.span("name"), message).help(super::nearest_file(
            name,
            folders,
            &folders.units,
        ))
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
