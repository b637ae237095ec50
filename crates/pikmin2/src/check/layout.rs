//! A unit's spots.

use levelwright_cavegen::SpawnType::{
    self, Easy, Exit, Hard, Plant, Seam, Special, Start, Treasure,
};

use super::{Report, error, warning};
use crate::files::layout::Layout;

const MAX_GROUP: i32 = 16;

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

pub(crate) fn layout(layout: &Layout, report: &mut Report) {
    for spot in &layout.spots {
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
