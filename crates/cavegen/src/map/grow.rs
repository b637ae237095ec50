//! A round while the map lacks rooms: `getNormalRandMapUnit`.

use super::MapBuilder;
use crate::UnitKind::{Corridor, DeadEnd, Room};

impl MapBuilder<'_> {
    /// Builds on a random open door, if anything fits there.
    pub(super) fn grow(&mut self) {
        let door = self.open[self.rng.pick(self.open.len())];
        let mut corridor_chance = if self.is_large {
            0.0
        } else {
            self.floor.spec.corridor_chance
        };
        if self.map.units[door.unit as usize].piece.is_room() {
            corridor_chance *= 2.0;
        }
        let kinds = if self.rng.chance(corridor_chance) {
            [Corridor, Room, DeadEnd]
        } else {
            [Room, Corridor, DeadEnd]
        };
        for kind in kinds {
            if kind == Corridor {
                self.regroup_corridors();
            }
            if self.offer_queue(kind, door, |_| true) {
                return;
            }
        }
    }

    /// `setUnitDoorSorting`: junctions go first when open doors are scarce, and last when there are
    /// plenty.
    fn regroup_corridors(&mut self) {
        let mut door_counts: [u8; 64] = std::array::from_fn(|index| index as u8 + 1);
        let door_counts = &mut door_counts[..self.deck.most_doors];
        match self.open.len() {
            ..4 => door_counts.reverse(),
            4..10 => self.rng.swap_shuffle(door_counts),
            10.. => {}
        }
        // A corridor with no door is never moved, and so ends up at the front.
        let mut rank_of = [0; 65];
        for (rank, &doors) in (1..).zip(&*door_counts) {
            rank_of[usize::from(doors)] = rank;
        }
        let pieces = &self.floor.pieces;
        self.queues[Corridor as usize].regroup(|id| rank_of[pieces[usize::from(id)].doors.len()]);
    }
}
