//! A round while the map still lacks rooms: `getNormalRandMapUnit`.

use super::{DoorId, Unit};
use crate::reference::Cave;
use crate::spec::UnitKind::{self, Corridor, DeadEnd, Room};

impl<'a> Cave<'a> {
    /// Picks an open door, and offers it one unit after another until one fits.
    pub(super) fn grow(&mut self) -> Option<Unit<'a>> {
        let open = self.open_doors();
        let door = self.random.pick(&open)?;
        for kind in self.draw_order_of_kinds(door) {
            if kind == Corridor {
                self.group_corridors(open.len());
            }
            for position in 0..self.queues.of(kind).len() {
                let unit = self.queues.of(kind)[position].clone();
                if let Some(fitted) = self.offer(&unit, door) {
                    return Some(fitted);
                }
            }
        }
        None
    }

    /// `setUnitKindOrder`
    fn draw_order_of_kinds(&mut self, door: DoorId) -> [UnitKind; 3] {
        let mut chance = self.spec.corridor_chance;
        if self.is_large {
            chance = 0.0;
        }
        if self.units[door.unit].spec.kind == Room {
            chance *= 2.0;
        }
        if self.random.chance(chance) {
            [Corridor, Room, DeadEnd]
        } else {
            [Room, Corridor, DeadEnd]
        }
    }

    /// `setUnitDoorSorting`: junctions come first when few doors are open, and last when many are.
    fn group_corridors(&mut self, open_doors: usize) {
        let mut door_counts: Vec<usize> = (1..=self.queues.most_doors()).collect();
        match open_doors {
            0..4 => door_counts.reverse(),
            4..10 => self.random.swap_shuffle(&mut door_counts),
            _ => {}
        }
        let group = |unit: &Unit| door_counts.iter().position(|&it| it == unit.doors.len());
        self.queues.of_mut(Corridor).sort_by_key(group);
    }
}
