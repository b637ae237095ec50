//! The three queues that units are taken from, and how their order changes.
//!
//! A queue holds each unit of its kind four times, once in each turn. Placing a unit copies it, so a
//! queue never runs out. The first that fits is always taken, so the order is what makes a map random.

use super::Unit;
use crate::reference::Cave;
use crate::reference::random::send_to_back;
use crate::spec::UnitKind::{self, Corridor, DeadEnd, Room};
use crate::spec::{Mode, SpawnType};

#[derive(Default)]
pub struct Queues<'a> {
    /// Every unit in every turn, as sorted before the queues were made from them.
    pub sorted: Vec<Unit<'a>>,
    by_kind: [Vec<Unit<'a>>; 3],
}

impl<'a> Queues<'a> {
    pub fn of(&self, kind: UnitKind) -> &[Unit<'a>] {
        &self.by_kind[kind as usize]
    }

    pub fn of_mut(&mut self, kind: UnitKind) -> &mut [Unit<'a>] {
        &mut self.by_kind[kind as usize]
    }

    /// The most doors that any unit has.
    pub fn most_doors(&self) -> usize {
        let counts = self.sorted.iter().map(|unit| unit.doors.len());
        counts.max().unwrap_or(0)
    }
}

impl Cave<'_> {
    /// `createMemList` and `createMapPartsList`
    pub(in crate::reference) fn fill_queues(&mut self, uses_preset: bool) {
        let mut all = Vec::new();
        for (index, spec) in self.spec.units.iter().enumerate() {
            all.extend((0..4).map(|turn| Unit::new(spec, index, turn)));
        }
        // On a random battle map, any room may have to hold an Onion.
        if self.spec.mode == Mode::Battle && !uses_preset {
            all.retain(|unit| unit.spec.kind != Room || unit.spots(SpawnType::Start).count() > 0);
        }
        sort_by_size(&mut all);
        for kind in [DeadEnd, Room, Corridor] {
            let queue = &mut self.queues.by_kind[kind as usize];
            queue.extend(all.iter().filter(|unit| unit.spec.kind == kind).cloned());
            self.random.back_shuffle(queue);
        }
        self.queues.sorted = all;
    }

    /// `changeMapPriority`: what happens to a queue when one of its units has been placed.
    pub(super) fn reorder_queue(&mut self, kind: UnitKind) {
        if kind != Room {
            return self.random.back_shuffle(self.queues.of_mut(kind));
        }
        // Rooms on the map go to the back, the most used last, so that a map seldom repeats one.
        for name in self.room_names_by_use() {
            let queue = self.queues.of_mut(Room);
            for _ in 0..4 {
                if let Some(first) = queue.iter().position(|room| room.spec.name == name) {
                    send_to_back(queue, first);
                }
            }
            let last_four = queue.len() - 4;
            self.random.back_shuffle(&mut queue[last_four..]);
        }
    }

    /// The names of the placed rooms, the least used first.
    fn room_names_by_use(&self) -> Vec<String> {
        let mut uses: Vec<(String, usize)> = Vec::new();
        for room in self.rooms() {
            let name = &self.units[room].spec.name;
            match uses.iter_mut().find(|(seen, _)| seen == name) {
                Some((_, count)) => *count += 1,
                None => uses.push((name.clone(), 1)),
            }
        }
        // No other sort would leave ties in the same order.
        for earlier in 0..uses.len() {
            for later in earlier + 1..uses.len() {
                if uses[earlier].1 > uses[later].1 {
                    uses.swap(earlier, later);
                }
            }
        }
        uses.into_iter().map(|(name, _)| name).collect()
    }
}

/// `memMapListSorting`: by area, then by doors. A unit with a smaller one anywhere behind it goes to
/// the very back, which does not keep equals in order.
fn sort_by_size(units: &mut [Unit]) {
    let size = |unit: &Unit| (unit.width * unit.depth, unit.doors.len());
    for position in 0..units.len() {
        while (units[position..].iter()).any(|later| size(later) < size(&units[position])) {
            send_to_back(units, position);
        }
    }
}
