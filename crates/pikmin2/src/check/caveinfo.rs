//! A cave's floors.

use levelwright_core::Diagnostic;

use super::error;
use crate::caves::Folders;
use crate::files::caveinfo::{CaveInfo, Floor};

pub(crate) fn floor_without_record(info: &CaveInfo, number: u32) -> Diagnostic {
    let message = format!("no record serves floor {number}, so the game crashes on reaching it");
    error(
        "floor-without-record",
        info.text.span("floor_count"),
        message,
    )
    .help(format!(
        "give a record an `f000` to `f001` that includes {}, or lower `c000`",
        number - 1
    ))
}

pub(crate) fn missing_unit_list(floor: &Floor, folders: &Folders) -> Option<Diagnostic> {
    let name = &floor.unit_list;
    (!folders.root.is_file(&folders.unit_list(name))).then(|| {
        let message = format!(
            "there is no unit list `{name}` in {}, so the game halts",
            folders.root.locate(&folders.unit_lists)
        );
        error("missing-unit-list", floor.text.span("unit_list"), message).help(super::nearest_file(
            name,
            folders,
            &folders.unit_lists,
        ))
    })
}
