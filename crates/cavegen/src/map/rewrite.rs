//! The two rewrites of a map that has no open door. Neither tests whether its piece fits.

use super::{MapBuilder, MapUnit};
use crate::prepare::Piece;
use crate::{Direction, UnitKind};

impl<'f> MapBuilder<'f> {
    /// `changeCapToRootLoopMapUnit`: the first dead end that backs onto a corridor becomes a passage,
    /// and the corridor makes way for a junction.
    pub(super) fn reopen_dead_end(&mut self) {
        let straights = &self.deck.short_straights;
        if straights.is_empty() {
            return;
        }
        let found = self.map.units.iter().enumerate().find_map(|(index, unit)| {
            let is_dead_end = unit.kind() == UnitKind::DeadEnd && !unit.is_removed;
            let facing = is_dead_end.then(|| unit.piece.doors.first())??.direction;
            Some((index, facing, self.corridor_behind(unit, facing)?))
        });
        let Some((dead_end, facing, corridor)) = found else {
            return;
        };
        self.remove(dead_end);
        self.remove(corridor);
        self.list_in_queue_order(straights);
        let passage = self.pick_straight(facing);
        self.place(passage, self.map.units[dead_end].origin);
    }

    /// The corridor whose least corner is one step behind a dead end's.
    #[inline]
    fn corridor_behind(&self, dead_end: &MapUnit, facing: Direction) -> Option<usize> {
        let behind = dead_end.origin.towards(facing.opposite());
        let index = self.corridor_at[self.grid.index(behind)] as usize;
        let unit = self.map.units.get(index)?;
        (unit.origin == behind && unit.kind() == UnitKind::Corridor && !unit.is_removed)
            .then_some(index)
    }

    /// `changeTwoToOneMapUnit`: each two short straights in a row become one long one.
    ///
    /// The game starts again from the first unit after each merge. A merge makes no new pair, so one
    /// pass finds the same ones. It also leaves the same cells and doors, so the grid stays as it is.
    pub(super) fn merge_straights(&mut self) {
        if self.deck.long_straights.is_empty() {
            return;
        }
        self.list_in_queue_order(&self.deck.long_straights);
        for first in 0..self.map.units.len() {
            let unit = self.map.units[first];
            if !unit.piece.is_short_straight || unit.is_removed {
                continue;
            }
            let mut neighbours = unit
                .doors()
                .map(|door| self.map.doors[self.map.partner(door)].unit as usize);
            if let Some(second) = neighbours
                .find(|&other| other != first && self.map.units[other].piece.is_short_straight)
            {
                self.merge([first, second]);
            }
        }
    }

    fn merge(&mut self, pair: [usize; 2]) {
        let [first, second] = pair.map(|index| self.map.units[index]);
        let facing = if first.origin.x == second.origin.x {
            Direction::North
        } else {
            Direction::East
        };
        let piece = self.pick_straight(facing);
        let merged = self.append(piece, first.origin.least(second.origin));
        for (id, door) in merged.doors().zip(&piece.doors) {
            let half = if first.origin == merged.origin + door.cell {
                first
            } else {
                second
            };
            let replaced =
                half.doors().start + usize::from(half.piece.doors[0].direction != door.direction);
            self.map.join(id, self.map.partner(replaced));
        }
        for index in pair {
            self.map.units[index].is_removed = true;
        }
        for door in first.doors().chain(second.doors()) {
            self.map.join(door, door);
        }
        self.update_queue(UnitKind::Corridor);
    }

    /// Notes some upright straights in their present queue order, for [`Self::pick_straight`].
    fn list_in_queue_order(&mut self, straights: &[u16]) {
        self.spare.clear();
        if let [only] = straights {
            self.spare.push(*only);
        } else {
            let queue = self.queues[UnitKind::Corridor as usize].order();
            self.spare
                .extend(queue.iter().filter(|id| straights.contains(id)));
        }
    }

    /// One of the listed straights, turned so that its first door faces a given way.
    fn pick_straight(&mut self, facing: Direction) -> &'f Piece {
        let upright = self.spare[self.rng.pick(self.spare.len())];
        let unturned = upright - upright % 4;
        self.piece(unturned + (upright + facing as u16) % 4)
    }
}
