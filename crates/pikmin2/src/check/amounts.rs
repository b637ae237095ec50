//! How much a floor asks for, against its own limits and the game's.

use levelwright_cavegen::SpawnType::{self, Easy, Hard, Plant, Seam, Special};

use super::{Report, error, warning};
use crate::files::caveinfo::Floor;
use crate::files::entries::Enemy;

const MAX_CARRIED: i64 = 128;
/// Each loop that places objects makes at most this many passes.
const MAX_PASSES: i64 = 100;
const MAX_WEIGHTED_ENEMIES: usize = 128;
const MAX_WEIGHTED_TREASURES: usize = 512;

fn minimums<'a>(entries: impl Iterator<Item = &'a Enemy>) -> i64 {
    entries.map(|entry| i64::from(entry.minimum)).sum()
}

pub(super) fn amounts(floor: &Floor, report: &mut Report) {
    let span = |field| floor.text.span(field);
    let treasures: i64 = floor
        .treasures
        .iter()
        .map(|entry| i64::from(entry.minimum))
        .sum();
    if treasures > floor.max_treasures.max(0).into() {
        let message = format!(
            "the treasures' minimums add up to {treasures}, but the game stops at {}",
            floor.max_treasures
        );
        report.add(
            warning("treasures-over-limit", span("max_treasures"), message)
                .help(format!("raise `f003` to {treasures}")),
        );
    }
    if floor.max_gates > 0 && floor.gates.iter().all(|gate| gate.weight <= 0) {
        report.add(
            warning(
                "gates-without-weight",
                span("max_gates"),
                "no gate entry has a weight, so no gate appears",
            )
            .help("add one, or set `f004` to 0"),
        );
    }
    array_limits(floor, report);
    loop_limits(floor, treasures, report);
}

fn of_type(floor: &Floor, spawn_type: SpawnType) -> impl Iterator<Item = &Enemy> {
    let entries = floor.enemies.iter();
    entries.filter(move |entry| entry.r#type.0 == spawn_type as i32)
}

fn array_limits(floor: &Floor, report: &mut Report) {
    let span = |field| floor.text.span(field);
    if minimums(floor.all_enemies().filter(|entry| entry.carrying.is_some())) > MAX_CARRIED {
        let message =
            format!("the game halts if over {MAX_CARRIED} enemies on a floor carry treasures");
        report.add(error("array-limit", span("enemies"), message).help("lower their minimums"));
    }
    if floor
        .treasures
        .iter()
        .filter(|entry| entry.weight > 0)
        .count()
        > MAX_WEIGHTED_TREASURES
    {
        let message = format!(
            "over {MAX_WEIGHTED_TREASURES} treasures with a filler weight overwrite the game's stack"
        );
        report.add(error("array-limit", span("treasures"), message).help("remove some"));
    }
    for spawn_type in [Easy, Hard, Seam, Plant, Special] {
        let weighted = of_type(floor, spawn_type).filter(|entry| entry.weight > 0);
        if weighted.count() > MAX_WEIGHTED_ENEMIES {
            let message = format!(
                "over {MAX_WEIGHTED_ENEMIES} entries of type {} with a filler weight overwrite the game's stack",
                spawn_type as i32
            );
            report.add(error("array-limit", span("enemies"), message).help("remove some"));
        }
    }
}

fn loop_limits(floor: &Floor, treasures: i64, report: &mut Report) {
    let span = |field| floor.text.span(field);
    let treasures = (
        "treasures".to_owned(),
        "treasures",
        treasures.min(floor.max_treasures.into()),
    );
    // A pass places a whole group of easy enemies.
    let enemies = [Hard, Seam, Plant, Special].map(|spawn_type| {
        let what = format!("entries of type {}", spawn_type as i32);
        (what, "enemies", minimums(of_type(floor, spawn_type)))
    });
    let wanted = [treasures].into_iter().chain(enemies);
    for (what, list, count) in wanted.filter(|&(.., count)| count > MAX_PASSES) {
        let message = format!(
            "the minimums of the {what} add up to {count}, but the retail game places at most {MAX_PASSES}"
        );
        report.add(warning("loop-limit", span(list), message).help("lower them"));
    }
}
