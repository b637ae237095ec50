//! What the steps that place objects should come to, worked out plainly from a finished layout.

use crate::clearance::{SHIP_CLEARANCE, exit_clearance};
use crate::{Category, Floor, Layout, Place, SpawnType, UnitKind, distance};

/// The game's scoring, one cheapest link at a time, from a layout alone. Returns the units' scores.
pub fn scores(floor: &Floor, layout: &Layout) -> Vec<i32> {
    let mut threats = vec![0; layout.units.len()];
    let mut seams: Vec<Vec<Option<i32>>> = layout
        .units
        .iter()
        .map(|unit| vec![None; unit.doors.len()])
        .collect();
    let (mut tolled, mut scores) = (Vec::new(), vec![-1; layout.units.len()]);
    for object in &layout.objects {
        match (object.category, object.place) {
            (Category::EasyEnemy, _) => threats[object.unit] += 2,
            (Category::HardEnemy, _) => threats[object.unit] += 10,
            (Category::SeamEnemy, Place::Door(door)) => {
                tolled.push((object.unit, usize::from(door)))
            }
            _ => {}
        }
    }
    let across =
        |(unit, door): (usize, usize)| layout.units[unit].doors[door].across.expect("a closed map");
    let toll = |door| {
        if tolled.contains(&door) || tolled.contains(&across(door)) {
            5
        } else {
            0
        }
    };
    let mut settle = |seams: &mut Vec<Vec<Option<i32>>>, door: (usize, usize), score: i32| {
        let (far, far_door) = across(door);
        (seams[door.0][door.1], seams[far][far_door]) = (Some(score), Some(score));
        if scores[far] < 0 || score + threats[far] < scores[far] {
            scores[far] = score + threats[far];
        }
    };
    for door in 0..seams[0].len() {
        settle(&mut seams, (0, door), threats[0] + 1 + toll((0, door)));
    }
    for _ in 0..floor.bounds.scoring_steps {
        let mut offers = Vec::new();
        for (index, unit) in layout.units.iter().enumerate() {
            for (door, score) in floor.spec.units[unit.index].doors.iter().zip(&seams[index]) {
                for link in door
                    .links
                    .iter()
                    .filter(|link| seams[index][link.door].is_none())
                {
                    let cost = (link.distance / 10.0) as i32
                        + if link.passes_enemies {
                            threats[index]
                        } else {
                            0
                        };
                    offers.extend(score.map(|score| {
                        (score + cost + toll((index, link.door)), (index, link.door))
                    }));
                }
            }
        }
        let Some(&(score, door)) = offers.iter().min_by_key(|offer| offer.0) else {
            break;
        };
        settle(&mut seams, door, score);
    }
    scores[0] = threats[0];
    scores
}

/// How many spots of a type are clear of the ship and the exits, and how many are not.
pub fn enemy_spots(floor: &Floor, layout: &Layout, spawn_type: SpawnType) -> (usize, usize) {
    let is_too_close = |position| {
        layout.objects.iter().any(|object| {
            let clearance = match object.category {
                Category::Ship => Some(SHIP_CLEARANCE),
                Category::Hole | Category::Geyser => exit_clearance(spawn_type),
                _ => None,
            };
            clearance.is_some_and(|limit| distance(position, object.position()) < limit)
        })
    };
    let rooms = layout.units.iter().filter(|it| it.kind == UnitKind::Room);
    let spots = rooms.flat_map(|room| {
        let spots = floor.spec.units[room.index].spots.iter();
        let of_type = spots.filter(|spot| spot.spawn_type == spawn_type as i32);
        of_type.map(|spot| room.to_world(spot.position))
    });
    let (too_close, clear): (Vec<_>, Vec<_>) = spots.partition(|&spot| is_too_close(spot));
    (clear.len(), too_close.len())
}
