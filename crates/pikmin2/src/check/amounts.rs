//! How much a floor asks for, against its own limits and the game's.

use levelwright_cavegen::{Category, Fault, Mode};

use super::{Report, error, warning};
use crate::files::caveinfo::FloorRecord;

/// Reports those of a record's faults that have a code. `cave info` tells of the others, which the
/// retail game has too.
pub(super) fn amounts(floor: &FloorRecord, mode: Mode, report: &mut Report) {
    let span = |field| floor.text.span(field);
    let list = |category| match category {
        Category::Treasure => span("treasures"),
        _ => span("enemies"),
    };
    for fault in floor.spec(mode).faults() {
        let message = fault.to_string();
        report.add(match fault {
            Fault::UnusedType { entry, .. } => warning(
                "unused-type",
                floor.enemies[entry].text.span("type"),
                message,
            )
            .help("use 0, 1, 5, 6 or 8"),
            Fault::TooManyTreasures { minimums, .. } => {
                warning("treasures-over-limit", span("max_treasures"), message).help(format!(
                    "raise the number of treasures (`f003`) to {minimums}"
                ))
            }
            Fault::GatesWithoutWeight => {
                warning("gates-without-weight", span("max_gates"), message)
                    .help("add one, or set the number of gates (`f004`) to 0")
            }
            Fault::TooManyCarriers => {
                error("array-limit", span("enemies"), message).help("lower their minimums")
            }
            Fault::TooManyWeighted(category) => {
                error("array-limit", list(category), message).help("remove some")
            }
            Fault::TooManyPasses(category, _) => {
                warning("loop-limit", list(category), message).help("lower them")
            }
            Fault::EnemiesOff
            | Fault::FillerUnused
            | Fault::PosiesRemoved
            | Fault::NoSpot { .. }
            | Fault::TreasuresOff
            | Fault::TooFewTreasures { .. }
            | Fault::GatesOff
            | Fault::NoAlcove => continue,
        });
    }
}
