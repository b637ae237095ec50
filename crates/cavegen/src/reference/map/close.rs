//! A round in which no door could link: `getLoopEndMapUnit`.

use super::Unit;
use crate::reference::Cave;
use crate::spec::UnitKind::{Corridor, DeadEnd, Room};

impl<'a> Cave<'a> {
    /// Offers the first open door the units with the fewest doors first. No other door is tried, so one
    /// that nothing fits uses up every round that is left.
    pub(super) fn close(&mut self) -> Option<Unit<'a>> {
        let door = *self.open_doors().first()?;
        for kind in [DeadEnd, Corridor, Room] {
            for door_count in 1..=self.queues.most_doors() {
                let queue = self.queues.of(kind).iter();
                let group = queue.filter(|unit| unit.doors.len() == door_count);
                for unit in group.cloned().collect::<Vec<_>>() {
                    if let Some(fitted) = self.offer(&unit, door) {
                        return Some(fitted);
                    }
                }
            }
        }
        None
    }
}
