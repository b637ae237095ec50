//! The two rewrites of a map that has no open door. Neither tests whether its piece fits.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use fearless_simd::dispatch;

use super::grid::Grid;
use super::{MapBuilder, MapUnit};
use crate::Direction;
use crate::UnitKind::{Corridor, DeadEnd};
use crate::index_list::IndexList;
use crate::prepare::Piece;

/// What the rewrites look through. It is brought up to date only when one is due.
#[derive(Debug, Default)]
pub(super) struct Rewrites {
    /// How many of the map's units the lists cover.
    listed: usize,
    /// The dead ends that stand.
    dead_ends: IndexList,
    /// The one-cell straight corridors placed.
    short_straights: IndexList,
    /// For each cell of the grid, the last unit whose least corner was there. Never cleared, so to be
    /// checked against the map.
    unit_at: Vec<u32>,
    /// The lanes that a replacement is picked from.
    straights: Vec<usize>,
}

impl Rewrites {
    #[inline]
    pub fn clear(&mut self) {
        self.listed = 0;
        self.dead_ends.clear();
        self.short_straights.clear();
    }

    fn catch_up(&mut self, units: &[MapUnit], grid: &Grid) {
        self.unit_at.resize(grid.len(), 0);
        for (index, unit) in (self.listed as u32..).zip(&units[self.listed..]) {
            if !unit.is_removed {
                self.unit_at[grid.index(unit.origin)] = index;
                self.dead_ends.push_if(index, unit.kind() == DeadEnd);
                self.short_straights
                    .push_if(index, unit.piece.is_short_straight);
            }
        }
        self.listed = units.len();
    }
}

impl<'f> MapBuilder<'f> {
    /// Either opens doors for more rounds, or finishes the map.
    #[inline(never)]
    pub(super) fn rewrite(&mut self) {
        self.rewrites.catch_up(&self.map.units, &self.grid);
        self.reopen_dead_end();
        if self.open.is_empty() {
            self.merge_straights();
            self.rounds_left = 0;
        }
    }

    /// `changeCapToRootLoopMapUnit`: the first dead end that backs onto a corridor becomes a passage,
    /// and the corridor makes way for a junction.
    fn reopen_dead_end(&mut self) {
        let straights = &self.deck.short_straights;
        if straights.is_empty() {
            return;
        }
        let found = self
            .rewrites
            .dead_ends
            .iter()
            .enumerate()
            .find_map(|(position, &index)| {
                let unit = &self.map.units[index as usize];
                let facing = unit.piece.doors.first()?.direction;
                Some((position, facing, self.corridor_behind(unit, facing)?))
            });
        let Some((position, facing, corridor)) = found else {
            return;
        };
        let dead_end = self.rewrites.dead_ends.remove(position) as usize;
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
        let index =
            (self.rewrites.unit_at[self.grid.index(behind)] as usize).min(self.map.units.len() - 1);
        let unit = &self.map.units[index];
        ((unit.origin == behind) & (unit.kind() == Corridor) & !unit.is_removed).then_some(index)
    }

    /// `changeTwoToOneMapUnit`: each two short straights in a row become one long one.
    ///
    /// The game starts again from the first unit after each merge. A merge makes no new pair, so one
    /// pass finds the same ones. It also leaves the same cells and doors, so the grid stays as it is.
    fn merge_straights(&mut self) {
        if self.deck.long_straights.is_empty() || self.rewrites.short_straights.len() < 2 {
            return;
        }
        self.list_in_queue_order(&self.deck.long_straights);
        for position in 0..self.rewrites.short_straights.len() {
            let first = self.rewrites.short_straights[position] as usize;
            // A removed unit's doors lead back to itself.
            let [at_door_0, at_door_1] = [0, 1].map(|door| {
                let door = self.map.units[first].first_door as usize + door;
                let other = self.map.doors[self.map.partner(door)].unit as usize;
                select_unpredictable(self.map.units[other].piece.is_short_straight, other, first)
            });
            let second = select_unpredictable(at_door_0 == first, at_door_1, at_door_0);
            if second != first {
                self.merge([first, second]);
            }
        }
    }

    fn merge(&mut self, pair: [usize; 2]) {
        let [first, second] = pair.map(|index| self.map.units[index]);
        let facing = if first.origin.x() == second.origin.x() {
            Direction::North
        } else {
            Direction::East
        };
        let piece = self.pick_straight(facing);
        let merged = self.map.append(piece, first.origin.least(second.origin));
        for (id, door) in merged.doors().zip(&piece.doors) {
            let half =
                select_unpredictable(first.origin == merged.origin + door.cell, &first, &second);
            let replaced =
                half.doors().start + usize::from(half.piece.doors[0].direction != door.direction);
            self.map.join(id, self.map.partner(replaced));
        }
        for (index, half) in pair.into_iter().zip([first, second]) {
            self.map.units[index].is_removed = true;
            for door in [0, 1].map(|door| half.first_door as usize + door) {
                self.map.join(door, door);
            }
        }
        self.update_queue(Corridor);
    }

    /// Notes the lanes of some straights in their present queue order, for [`Self::pick_straight`].
    #[inline]
    fn list_in_queue_order(&mut self, straights: &[usize]) {
        self.rewrites.straights.clear();
        self.rewrites.straights.extend(straights.iter().copied());
        let queue = &mut self.queues[Corridor as usize];
        self.rewrites.straights.sort_unstable_by_key(|&lane| {
            Reverse(dispatch!(self.level, simd => queue.depth(simd, lane)))
        });
    }

    /// One of the listed straights, turned so that its first door faces a given way.
    #[inline]
    fn pick_straight(&mut self, facing: Direction) -> &'f Piece {
        let lane = self.rewrites.straights[self.rng.pick(self.rewrites.straights.len())];
        let upright = self.piece(Corridor, lane);
        &self.floor.pieces[4 * upright.unit + usize::from(upright.turn + facing as u8) % 4]
    }
}
