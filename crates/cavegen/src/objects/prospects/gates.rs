//! Which seams could have gates.

use super::{Effort, Prospect};
use crate::map::Map;
use crate::objects::Board;
use crate::placement::{Category, Place, Placement};
use crate::prepare::Traits;
use crate::spec::SpawnType;

/// Every choice among so many seams is looked at. No corridor then has so many doors that their
/// weight for a gate, `10 / doors`, comes to none.
const MOST_SEAMS: usize = 10;

impl<'f> Board<'f> {
    /// A gate is given by the side of its seam that has more doors.
    pub(super) fn with_gates(
        &self,
        map: &Map<'f>,
        ways: &[Prospect],
        entry: u16,
        effort: &mut Effort,
    ) -> Option<Vec<Prospect>> {
        let door_count = |door: u16| map.unit(map.owner(door)).door_count;
        let doors = map.units.iter().flat_map(|unit| unit.doors());
        let seams = Vec::from_iter(doors.filter(|&door| {
            let other = map.partner(door);
            (door_count(door), other) > (door_count(other), door)
        }));
        if seams.len() > MOST_SEAMS {
            return None;
        }

        // A gate always finds a seam while any is free of enemies.
        let wanted = self.floor.spec.max_gates.max(0) as usize;
        let enemies = self.floor.most_enemies(SpawnType::Seam) as usize;
        let counts = wanted.min(seams.len().saturating_sub(enemies))..=wanted;
        // The first go to the alcoves that hold something, and there may be enough for all of those.
        let alcoves = Vec::from_iter(
            (map.item_units().iter().copied())
                .filter(|&it| map.unit(it).traits.has(Traits::DEAD_END)),
        );
        let alcove_doors: usize = alcoves.iter().map(|&it| map.unit(it).doors().len()).sum();
        let serves_all = enemies == 0 && wanted >= alcove_doors;

        let (has_exit, mut all) = (self.exit_test(), Vec::new());
        for way in ways {
            let is_full = |door: u16| {
                let unit = map.owner(door);
                alcoves.contains(&unit) && (has_exit(unit) || way.iter().any(|it| it.unit == unit))
            };
            let sure = (0..).zip(&seams).fold(0u32, |bits, (place, &door)| {
                let is_sure = serves_all && (is_full(door) || is_full(map.partner(door)));
                bits | u32::from(is_sure) << place
            });
            effort.spend(1 + (1 << seams.len()) / 16)?;
            for chosen in 0u32..1 << seams.len() {
                if chosen & sure == sure && counts.contains(&(chosen.count_ones() as usize)) {
                    effort.spend(2)?;
                    let gated = (0..).zip(&seams).filter(|(it, _)| chosen >> it & 1 == 1);
                    let gates = gated.map(|(_, &door)| {
                        let (unit, number) = map.locate(door);
                        Placement::single(Category::Gate, entry, unit, Place::Door(number))
                    });
                    all.push(way.iter().copied().chain(gates).collect());
                }
            }
        }
        Some(all)
    }
}
