//! A round in which no door can link: `getLoopEndMapUnit`.

use super::MapBuilder;
use crate::UnitKind::{Corridor, DeadEnd, Room};

impl MapBuilder<'_> {
    /// Builds on the first open door, with a piece that has as few doors as can be.
    pub(super) fn close(&mut self) {
        let door = self.open[0];
        let front = self.grid.at(door.front);
        for kind in [DeadEnd, Corridor, Room] {
            for group in &self.deck.door_groups[kind as usize] {
                let is_ruled_out =
                    |&id: &u16| front.has_any(self.piece(id).ruled_out_by[door.direction as usize]);
                if group.pieces.iter().all(is_ruled_out) {
                    self.rng.skip(group.doors * group.pieces.len());
                } else if self.offer_queue(kind, door, |piece| piece.doors.len() == group.doors) {
                    return;
                }
            }
        }
    }
}
