//! Refuses floors that the game would read wild memory for, and ones past our own limits.

use crate::rules::Amount;
use crate::spec::{FloorSpec, MOST_DOORS, Mode, SpawnType, UnitSpec};

const MOST_UNITS: usize = 4096;
const MOST_ENTRIES: usize = 4096;
pub(crate) const LONGEST_SIDE: i32 = 64;
pub(crate) const FARTHEST_PRESET_CELL: i32 = 128;
const MOST_SPOTS: usize = 4096;
const MOST_OBJECTS: i64 = 100_000;
const LARGEST_GROUP: i64 = 1024;

/// Why a floor cannot be generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FloorError {
    /// A number is far beyond anything that the game could hold.
    #[error("{what} is {found}, which exceeds Levelwright's limit of {most}: lower it")]
    PastLimit {
        /// The setting or list.
        what: String,
        /// Its value or length.
        found: i64,
        /// The most allowed.
        most: i64,
    },
    /// A unit's size or links make no sense.
    #[error("unit {unit}: {problem}: mend it in the unit list")]
    BadUnit {
        /// The unit's name.
        unit: String,
        /// What is wrong with it.
        problem: String,
    },
}

fn at_most(
    what: &str,
    found: impl TryInto<i64>,
    most: impl TryInto<i64>,
) -> Result<(), FloorError> {
    let (found, most) = (
        found.try_into().unwrap_or(i64::MAX),
        most.try_into().unwrap_or(i64::MAX),
    );
    if found > most {
        return Err(FloorError::PastLimit {
            what: what.to_owned(),
            found,
            most,
        });
    }
    Ok(())
}

pub(super) fn validate(spec: &FloorSpec) -> Result<(), FloorError> {
    at_most("the number of units", spec.units.len(), MOST_UNITS)?;
    let enemies = spec.enemies.iter().chain(&spec.dead_end_objects);
    let amounts: Vec<i64> = (enemies.map(|entry| entry.amount))
        .chain(spec.treasures.iter().map(|entry| entry.amount))
        .chain(spec.gates.iter().map(|entry| entry.weight))
        .map(|amount| i64::from(amount).abs())
        .collect();
    at_most("the number of entries", amounts.len(), MOST_ENTRIES)?;
    at_most(
        "the sum of the entries' amounts",
        amounts.iter().sum::<i64>(),
        10 * MOST_OBJECTS,
    )?;
    at_most(
        "the number of enemies (`f002`)",
        spec.max_enemies,
        MOST_OBJECTS,
    )?;

    let minimums: i64 = spec
        .enemies
        .iter()
        .map(|entry| i64::from(Amount::unpack(entry.amount).minimum).abs())
        .sum();
    let most_enemies = minimums + i64::from(spec.max_enemies.max(0));
    if spec.mode == Mode::Battle {
        at_most(
            "the sum of the enemies' minimums",
            minimums,
            2 * LARGEST_GROUP,
        )?;
    }
    for unit in &spec.units {
        validate_unit(unit)?;
        for spot in unit
            .spots
            .iter()
            .filter(|spot| spot.spawn_type == SpawnType::Easy as i32)
        {
            let largest = most_enemies
                .min(spot.max_group.into())
                .max(-i64::from(spot.min_group.min(spot.max_group)));
            at_most(
                &format!("the size of a group in {}", unit.name),
                largest,
                LARGEST_GROUP,
            )?;
        }
    }
    for map in spec.presets.iter().flat_map(|presets| &presets.maps) {
        at_most("the number of units in a preset map", map.len(), MOST_UNITS)?;
        for unit in map {
            let reach = unit.x.unsigned_abs().max(unit.z.unsigned_abs());
            at_most("a cell of a preset map", reach, FARTHEST_PRESET_CELL)?;
        }
    }
    Ok(())
}

fn validate_unit(unit: &UnitSpec) -> Result<(), FloorError> {
    let name = &unit.name;
    let refuse = |problem: String| {
        Err(FloorError::BadUnit {
            unit: name.clone(),
            problem,
        })
    };
    at_most(
        &format!("the longer side of {name}"),
        unit.width.max(unit.depth),
        LONGEST_SIDE,
    )?;
    at_most(
        &format!("the number of doors in {name}"),
        unit.doors.len(),
        MOST_DOORS,
    )?;
    at_most(
        &format!("the number of spots in {name}"),
        unit.spots.len(),
        MOST_SPOTS,
    )?;
    if unit.width < 1 || unit.depth < 1 {
        return refuse(format!(
            "its size is {} by {} cells",
            unit.width, unit.depth
        ));
    }
    for (index, door) in unit.doors.iter().enumerate() {
        at_most(
            &format!("the offset of door {index} of {name}"),
            door.offset.unsigned_abs(),
            FARTHEST_PRESET_CELL,
        )?;
        at_most(
            &format!("the number of links from a door of {name}"),
            door.links.len(),
            MOST_DOORS,
        )?;
        for link in &door.links {
            if link.door >= unit.doors.len() {
                return refuse(format!(
                    "door {index} links to door {}, which it lacks",
                    link.door
                ));
            }
            // The game keeps whole tens, so anything above -10 costs nothing.
            if link.distance.is_nan() || link.distance <= -10.0 {
                return refuse(format!(
                    "a link from door {index} has the length {}",
                    link.distance
                ));
            }
        }
    }
    Ok(())
}
