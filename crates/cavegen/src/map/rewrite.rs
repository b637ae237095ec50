//! The two rewrites of a map that has no open door. Neither tests whether its piece fits.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use super::{MapBuilder, MapUnit};
use crate::grid::{Cell, Sides, Slot};
use crate::prepare::{Piece, Traits};
use crate::spec::Direction;
use crate::spec::UnitKind::Corridor;
use crate::table::{self, List};
use crate::vectors::with_baseline;

#[derive(Debug)]
pub(super) struct Rewrites {
    /// How many of the map's units the lists cover. They are brought up to date when a rewrite is due.
    listed: usize,
    lists: Box<Lists>,
}

/// What the rewrites look through.
#[derive(Debug, Zeroable)]
struct Lists {
    dead_ends: List<u16>,
    /// Those that have since been removed are still listed.
    short_straights: List<u16>,
}

impl Rewrites {
    pub fn new() -> Self {
        Self {
            listed: 0,
            lists: table::allocate(),
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.listed = 0;
    }
}

impl Lists {
    #[inline(never)]
    fn catch_up(&mut self, units: &[MapUnit], listed: usize) {
        if listed == 0 {
            self.dead_ends.clear();
            self.short_straights.clear();
        }
        let (mut dead_ends, mut straights) =
            (self.dead_ends.filler(), self.short_straights.filler());
        for (index, unit) in (listed as u16..).zip(&units[listed..]) {
            dead_ends.push_if(index, unit.traits.has(Traits::DEAD_END));
            straights.push_if(index, unit.traits.has(Traits::SHORT_STRAIGHT));
        }
    }
}

impl<'f> MapBuilder<'f> {
    /// Either opens doors for more rounds, or finishes the map.
    #[inline(never)]
    pub(super) fn rewrite(&mut self) {
        let listed = std::mem::replace(&mut self.rewrites.listed, self.map.units.len());
        self.rewrites.lists.catch_up(&self.map.units, listed);
        self.reopen_dead_end();
        if self.open.is_empty() {
            self.merge_straights();
            self.rounds_left = 0;
        }
    }

    /// `changeCapToRootLoopMapUnit`: the first dead end that backs onto a corridor becomes a passage,
    /// and the corridor makes way for a junction.
    fn reopen_dead_end(&mut self) {
        if self.dealer.deck.straights(false).is_empty() {
            return;
        }
        let found = self.rewrites.lists.dead_ends.iter().find_map(|&index| {
            let unit = self.map.unit(index);
            let facing = unit.piece.doors.first()?.direction;
            let corridor = self.corridor_at(unit.origin.towards(facing.opposite()))?;
            Some((index, facing, corridor))
        });
        let Some((dead_end, facing, corridor)) = found else {
            return;
        };
        (self.rewrites.lists.dead_ends).retain(|other| other != dead_end);
        self.remove(dead_end);
        self.remove(corridor);
        self.list_straights(false);
        let passage = self.pick_straight(facing);
        self.place(passage, self.map.unit(dead_end).origin);
    }

    /// The corridor whose least corner is at a cell.
    #[inline]
    fn corridor_at(&self, cell: Cell) -> Option<u16> {
        if self.grid.at(Slot::of(cell)) != Sides::FILLED {
            return None;
        }
        let mut units = self.map.units.iter();
        let index = units.rposition(|unit| unit.origin == cell && unit.stands())? as u16;
        (self.map.unit(index).traits.has(Traits::CORRIDOR)).then_some(index)
    }

    /// `changeTwoToOneMapUnit`: each two short straights in a row become one long one.
    ///
    /// The game starts again from the first unit after each merge. A merge makes no new pair, so one
    /// pass finds the same ones. It also leaves the same cells and doors, so the grid stays as it is.
    fn merge_straights(&mut self) {
        let count = self.rewrites.lists.short_straights.len();
        if self.dealer.deck.straights(true).is_empty() || count < 2 {
            return;
        }
        self.list_straights(true);
        for position in 0..count {
            let first = self.rewrites.lists.short_straights[position];
            // A removed unit's doors lead back to itself.
            let [at_door_0, at_door_1] = [0, 1].map(|number| {
                let door = self.map.unit(first).first_door + number;
                let other = self.map.owner(self.map.partner(door));
                let is_straight = self.map.unit(other).traits.has(Traits::SHORT_STRAIGHT);
                select_unpredictable(is_straight, other, first)
            });
            let second = select_unpredictable(at_door_0 == first, at_door_1, at_door_0);
            if second != first {
                self.merge([first, second]);
            }
        }
    }

    fn merge(&mut self, pair: [u16; 2]) {
        let [first, second] = pair.map(|index| *self.map.unit(index));
        let is_upright = first.origin.x() == second.origin.x();
        let facing = select_unpredictable(is_upright, Direction::North, Direction::East);
        let piece = self.pick_straight(facing);
        let merged = self.map.append(piece, first.origin.least(second.origin));
        for (id, door) in merged.doors().zip(&piece.doors) {
            let half =
                select_unpredictable(first.origin == merged.origin + door.cell, &first, &second);
            let replaced =
                half.first_door + u16::from(half.piece.doors[0].direction != door.direction);
            self.map.join(id, self.map.partner(replaced));
        }
        for (index, half) in pair.into_iter().zip([first, second]) {
            self.map.strike_out(index);
            for door in [half.first_door, half.first_door + 1] {
                self.map.join(door, door);
            }
        }
        self.dealer.shuffle(Corridor);
    }

    #[inline(never)]
    fn list_straights(&mut self, are_long: bool) {
        with_baseline!(simd => self.dealer.list_straights(simd, are_long));
    }

    /// One of the listed straights, turned so that its first door faces a given way.
    #[inline]
    fn pick_straight(&mut self, facing: Direction) -> &'f Piece {
        let lane = self.dealer.pick_straight();
        let upright = &self.dealer.deck.pile(Corridor).pieces[lane];
        &self.floor.pieces[4 * upright.unit + usize::from(upright.turn + facing as u8) % 4]
    }
}
