//! A round while the map lacks rooms: `getNormalRandMapUnit`.

use fearless_simd::Simd;

use super::MapBuilder;
use crate::UnitKind::{Corridor, DeadEnd, Room};
use crate::prepare::MOST_DOORS;

const ASCENDING: [u8; MOST_DOORS] = {
    let (mut counts, mut index) = ([0; MOST_DOORS], 0);
    while index < MOST_DOORS {
        counts[index] = index as u8 + 1;
        index += 1;
    }
    counts
};

impl MapBuilder<'_> {
    /// Builds on a random open door, if anything fits there.
    #[inline(always)]
    pub(super) fn grow<S: Simd>(&mut self, simd: S) {
        let position = self.rng.pick(self.open.len());
        let is_on_room = self.map.units[self.open.get(position).unit()]
            .piece
            .is_room();
        let corridor_chance = if self.is_large {
            0.0
        } else {
            self.floor.spec.corridor_chance
        };
        let corridors_first = self
            .rng
            .chance(corridor_chance * f32::from(1 + u8::from(is_on_room)));
        let deck = self.deck;
        if !corridors_first && self.offer(simd, Room, &deck.pile(Room).all, position) {
            return;
        }
        self.regroup_corridors(simd);
        if self.offer(simd, Corridor, &deck.pile(Corridor).all, position) {
            return;
        }
        for &kind in if corridors_first {
            &[Room, DeadEnd][..]
        } else {
            &[DeadEnd]
        } {
            if self.offer(simd, kind, &deck.pile(kind).all, position) {
                return;
            }
        }
    }

    /// `setUnitDoorSorting`: junctions go first when open doors are scarce, and last when there are
    /// plenty.
    #[inline(always)]
    fn regroup_corridors<S: Simd>(&mut self, simd: S) {
        let mut door_counts = ASCENDING;
        let door_counts = &mut door_counts[..self.deck.most_doors];
        match self.open.len() {
            ..4 => door_counts.reverse(),
            4..10 => self.rng.swap_shuffle(door_counts),
            10.. => {}
        }
        // A corridor with no door is never moved, and so ends up at the front.
        let pile = self.deck.pile(Corridor);
        self.queues[Corridor as usize].regroup(simd, &pile.by_door_count, door_counts);
    }
}
