//! Gates: `RandGateUnit`.

use super::Site;
use crate::placement::Category;
use crate::reference::Cave;
use crate::reference::map::DoorId;
use crate::spec::{Mode, UnitKind};

/// The chance that the third rule is tried.
const ROOM_DOOR_CHANCE: f32 = 0.8;
/// A door with this score is never taken for a room's entrance.
const TOO_FAR: i32 = 128_000;

impl Cave<'_> {
    /// A pass always draws an entry, by plain weight. It then takes a free door by the first of four
    /// rules that gives one.
    pub(in crate::reference) fn place_gates(&mut self) {
        let weights = self.spec.gates.iter().map(|gate| gate.weight);
        let entries: Vec<(usize, i32)> = weights.enumerate().collect();
        self.make_passes(0, self.spec.max_gates, |cave, _| {
            let entry = cave.random.roll(&entries);
            let free = cave.free_doors();
            let door = (cave.door_of_a_full_alcove(&free))
                .or_else(|| cave.entrance_of_a_room(&free))
                .or_else(|| cave.room_door_near_the_start(&free))
                .or_else(|| cave.door_of_any_unit(&free));
            cave.put(Category::Gate, entry?, Site::door(door?));
            Some(1)
        });
    }

    /// `getItemSetCapDoor`: any alcove with an exit, a treasure or something that does not fall.
    fn door_of_a_full_alcove(&mut self, free: &[DoorId]) -> Option<DoorId> {
        let is_full = |alcove: usize| {
            self.objects_at(Site::centre(alcove)).any(|object| {
                use Category::{Geyser, Hole, Treasure};
                matches!(object.category, Hole | Geyser | Treasure)
                    || self.occupant(object).is_some_and(|entry| entry.fall == 0)
            })
        };
        let doors: Vec<DoorId> = (free.iter().copied())
            .filter(|door| self.units[door.unit].is_alcove() && is_full(door.unit))
            .collect();
        self.random.pick(&doors)
    }

    /// `getRoomMinScoreDoor`: the first room, other than the ship's, whose lowest-scored door is free.
    /// There is no draw.
    fn entrance_of_a_room(&self, free: &[DoorId]) -> Option<DoorId> {
        let has_ship = |room| self.spec.mode != Mode::Battle && room == self.starts[0].unit;
        (self.rooms().into_iter())
            .filter(|&room| !has_ship(room))
            .filter_map(|room| self.doors_of(room).min_by_key(|&id| self.door(id).score))
            .find(|&door| self.door(door).score < TOO_FAR && free.contains(&door))
    }

    /// `getRoomLowScoreDoor`: a room's door, the lower its score the likelier.
    fn room_door_near_the_start(&mut self, free: &[DoorId]) -> Option<DoorId> {
        if !self.random.chance(ROOM_DOOR_CHANCE) {
            return None;
        }
        let scored = (free.iter())
            .filter(|door| self.units[door.unit].spec.kind == UnitKind::Room)
            .map(|&door| (door, self.door(door).score));
        let top = scored.clone().map(|(_, score)| score).fold(0, i32::max);
        let doors: Vec<_> = scored.map(|(id, score)| (id, top + 1 - score)).collect();
        self.random.pick_by_weight(&doors)
    }

    /// `getRandomScoreDoor`: a room is likelier for having many doors, and a corridor for having few.
    fn door_of_any_unit(&mut self, free: &[DoorId]) -> Option<DoorId> {
        let weighted = free.iter().map(|&door| {
            let unit = &self.units[door.unit];
            let door_count = unit.doors.len() as i32;
            match unit.spec.kind {
                UnitKind::Corridor => (door, 10 / door_count),
                UnitKind::Room | UnitKind::DeadEnd => (door, door_count),
            }
        });
        self.random.pick_by_weight(&weighted.collect::<Vec<_>>())
    }
}
