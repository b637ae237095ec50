//! Why something was left out, read from how its step of generation ended.

use levelwright_cavegen::{Category, Ending, FloorSpec, Layout, Place, SpawnType, Tally, UnitKind};

use super::Cause;
use super::demand::Demand;

/// Why an entry fell short of its minimum, or did not appear as filler.
pub(super) fn cause(
    spec: &FloorSpec,
    layout: &Layout,
    demand: &Demand,
    has_filler_slots: bool,
) -> Cause {
    let Some(category) = demand.category else {
        return Cause::NeverPlaced;
    };
    let tally = layout
        .tallies
        .iter()
        .find(|tally| tally.category == category);
    let (placed, minimums) = (tally.map_or(0, |tally| tally.placed), demand.queued_in_all);
    if demand.minimum == 0 && placed > minimums {
        return Cause::NeverDrawn;
    }
    let needed = if demand.minimum == 0 {
        minimums.saturating_add(1)
    } else {
        demand.queued
    };
    match tally {
        Some(tally) if tally.ending == Ending::NoPlace || is_in_dead_ends(category) => {
            want_of_places(spec, layout, tally, needed)
        }
        Some(tally) if tally.ending == Ending::EmptyGroup => Cause::EmptyGroup,
        Some(tally) if tally.ending == Ending::OutOfPasses => Cause::LimitReached,
        // Only battle mode meets a quota and not a minimum: its Onions' groups come out of turn.
        Some(_) if demand.minimum > 0 && category != Category::Treasure => Cause::CrowdedOut,
        // The slots for filler enemies are drawn among their types first.
        _ if demand.minimum == 0 && category != Category::Treasure && has_filler_slots => {
            Cause::NeverDrawn
        }
        _ => Cause::LimitReached,
    }
}

/// Why the hole, the geyser or a gate was left out.
pub(super) fn cause_for_fixture(layout: &Layout, tally: &Tally) -> Cause {
    let rivals = match tally.category {
        Category::Gate => placed(layout, Category::SeamEnemy),
        Category::Geyser => placed(layout, Category::Hole),
        _ => 0,
    };
    if tally.ending == Ending::OutOfPasses {
        Cause::LimitReached
    } else if i64::from(tally.placed) + i64::from(rivals) + tally.too_close as i64
        >= tally.wanted.into()
    {
        Cause::CrowdedOut
    } else {
        Cause::TooFewSpots
    }
}

fn placed(layout: &Layout, category: Category) -> i32 {
    let tally = layout
        .tallies
        .iter()
        .find(|tally| tally.category == category);
    tally.map_or(0, |tally| tally.placed)
}

fn is_in_dead_ends(category: Category) -> bool {
    matches!(category, Category::GroundDeadEnd | Category::FallingDeadEnd)
}

/// The step ran out of places before it had placed `needed`. It was crowded out if the places that
/// it lost to other steps would have made up the difference.
fn want_of_places(spec: &FloorSpec, layout: &Layout, tally: &Tally, needed: i32) -> Cause {
    let lost = match tally.category {
        category if is_in_dead_ends(category) => alcoves(spec, layout).saturating_sub(tally.places),
        Category::Treasure => exits_in_alcoves(spec, layout),
        _ => tally.too_close,
    };
    // Groups and pairs put several in one place.
    let placed = tally.placed.max(0) as usize;
    let each = placed.div_ceil(tally.places.max(1)).max(1);
    if lost > 0 && placed + lost * each >= needed.max(0) as usize {
        Cause::CrowdedOut
    } else if is_in_dead_ends(tally.category)
        || (tally.category == Category::Treasure && !has_treasure_spots(spec, layout))
    {
        Cause::TooFewDeadEnds
    } else {
        Cause::TooFewSpots
    }
}

fn alcoves(spec: &FloorSpec, layout: &Layout) -> usize {
    let units = layout.units.iter();
    units
        .filter(|unit| spec.units[unit.index].is_alcove())
        .count()
}

fn exits_in_alcoves(spec: &FloorSpec, layout: &Layout) -> usize {
    let exits = layout
        .objects
        .iter()
        .filter(|object| matches!(object.category, Category::Hole | Category::Geyser));
    exits
        .filter(|exit| {
            exit.place == Place::Centre && spec.units[layout.units[exit.unit].index].holds_items()
        })
        .count()
}

fn has_treasure_spots(spec: &FloorSpec, layout: &Layout) -> bool {
    let rooms = layout
        .units
        .iter()
        .filter(|unit| unit.kind == UnitKind::Room);
    let mut spots = rooms.flat_map(|room| &spec.units[room.index].spots);
    spots.any(|spot| spot.spawn_type == SpawnType::Treasure as i32)
}
