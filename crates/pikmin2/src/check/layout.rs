//! A unit's spots.

use std::cell::LazyCell;

use levelwright_cavegen::SpawnType::{
    self, Easy, Exit, Hard, Plant, Seam, Special, Start, Treasure,
};

use levelwright_base::Diagnostic;
use levelwright_core::File;
use levelwright_scene::glam::Vec2;
use levelwright_vfs::path;

use super::{Report, error, warning, waterbox};
use crate::Collision;
use crate::files::doors::unit_of;
use crate::files::layout::{Layout, Spot};

const MAX_GROUP: i32 = levelwright_cavegen::Limit::GROUP_SIZE as i32;

/// How many spots of each type the game's lists of candidates hold.
const MAX_SPOTS: [(SpawnType, usize); 7] = [
    (Start, 16),
    (Easy, 128),
    (Hard, 128),
    (Special, 128),
    (Exit, 512),
    (Plant, 512),
    (Treasure, 512),
];

/// Whether the game could hold one more spot of this type.
pub(crate) fn has_room_for(layout: &Layout, kind: SpawnType) -> bool {
    let same = layout.spots.iter().filter(|it| it.r#type.0 == kind as i32);
    let count = same.count();
    (MAX_SPOTS.iter()).any(|&(listed, most)| listed == kind && count < most)
}

pub(crate) fn layout(layout: &Layout, file: File<'_>, report: &mut Report) {
    report.extend(outside(layout, file));
    for spot in &layout.spots {
        if spot.min_group > spot.max_group && spot.max_group >= 0 {
            let message = format!(
                "the least group, {}, is above the most, {}; the game never places more than the most",
                spot.min_group, spot.max_group
            );
            report.add(
                warning("swapped-group", spot.text.span("min_group"), message)
                    .help("lower `min_group`, or raise `max_group`"),
            );
        }
        let number = spot.r#type.0;
        if matches!(SpawnType::from_number(number), None | Some(Seam)) {
            let message = format!("the game puts nothing on a spot of type {number}");
            report.add(
                warning("unused-type", spot.text.span("type"), message)
                    .help("use 0, 1, 2, 4, 6, 7 or 8"),
            );
        }
        if number == Easy as i32 && spot.max_group > MAX_GROUP {
            let message =
                format!("a group of over {MAX_GROUP} enemies overwrites the game's stack");
            report.add(
                warning("array-limit", spot.text.span("max_group"), message)
                    .help(format!("lower it to {MAX_GROUP}")),
            );
        }
    }
    for (spawn_type, most) in MAX_SPOTS {
        let number = spawn_type as i32;
        if let Some(spot) = layout
            .spots
            .iter()
            .filter(|spot| spot.r#type.0 == number)
            .nth(most)
        {
            let message = format!(
                "the game has room for {most} spots of type {number}; this one overwrites its stack"
            );
            report.add(
                error("array-limit", spot.text.span("type"), message)
                    .help(format!("keep at most {most}")),
            );
        }
    }
}

/// The spots that are past the unit's cells: the most that a list gives it, or else as many as its
/// collision needs.
fn outside(layout: &Layout, file: File<'_>) -> Option<Diagnostic> {
    let listed =
        unit_of(file, "layout.txt").map(|(folders, name)| (folders.listings_for(name, file), name));
    let listings = listed.as_ref().map_or(&[][..], |(all, name)| all.of(name));
    let collision = LazyCell::new(|| {
        Collision::load(file.source, path::parent(file.path), &mut Vec::new()).ok()
    });
    let sizes = listings.iter().map(|it| it.unit.half_size());
    let half_size = sizes
        .reduce(Vec2::max)
        .or_else(|| waterbox::half_size(&Vec::from_iter(collision.as_ref()?.faces())))?;
    // Romhacks make whole areas into units of a few cells, with no door or one that is only for show.
    let may_overhang = listings.iter().all(|it| it.unit.doors.len() < 2);
    let has_floor = |at: Vec2| {
        collision
            .as_ref()
            .is_some_and(|it| it.floor_at(at.x, at.y).is_some())
    };
    let is_outside = |spot: &&Spot| {
        let is_within = spot.place().abs().cmple(half_size + 1.0).all();
        !(is_within || may_overhang && has_floor(spot.place()))
    };
    let mut spots = layout.spots.iter().filter(is_outside);
    let spot = spots.next()?;
    let beyond = spot.place().abs() - half_size;
    let (field, beyond, edge) = if beyond.x > beyond.y {
        ("x", beyond.x, half_size.x)
    } else {
        ("z", beyond.y, half_size.y)
    };
    let others = match spots.count() {
        0 => String::new(),
        more => format!(" (and {more} more are outside it)"),
    };
    let message = format!(
        "the spot is {beyond:.0} past the unit's edge{others}, so what stands on it is in another unit or over the void"
    );
    let help = format!("keep {field} between -{edge} and {edge}, as 0 is the unit's middle");
    Some(warning("spot-outside-unit", spot.text.span(field), message).help(help))
}
