//! A round while the map lacks rooms: `getNormalRandMapUnit`.

use fearless_simd::Simd;

use super::MapBuilder;
use crate::queue::Ranking;
use crate::spec::UnitKind::{Corridor, DeadEnd, Room};
use crate::vectors::aside;

impl MapBuilder<'_> {
    /// Builds on a random open door, if anything fits there.
    #[inline(always)]
    pub(super) fn grow<S: Simd>(&mut self, simd: S) {
        let position = self.rng.pick(self.open.len().into());
        let base = self.base(position as u16);
        let odds = self.floor.corridor_odds[usize::from(base.door.is_on_room())];
        let corridors_first = self.rng.wins(odds) & !self.size.is_large;
        let deck = self.deck;
        if !corridors_first && self.offer_rooms(simd, &deck.pile(Room).all, base) {
            return;
        }
        self.regroup_corridors(simd);
        if self.offer(simd, Corridor, &deck.pile(Corridor).all, base) {
            return;
        }
        if !(corridors_first && self.offer_rooms(simd, &deck.pile(Room).all, base)) {
            let dead_ends = &deck.pile(DeadEnd).all;
            aside(
                simd,
                #[inline(always)]
                move || self.offer(simd, DeadEnd, dead_ends, self.base(position as u16)),
            );
        }
    }

    /// `setUnitDoorSorting`: junctions go first when open doors are scarce, and last when there are
    /// plenty.
    #[inline(always)]
    fn regroup_corridors<S: Simd>(&mut self, simd: S) {
        let groups = &self.deck.corridor_groups;
        let ranking = match self.open.len() {
            ..4 => Ranking::Descending,
            4..10 => Ranking::Shuffled(self.rng.defer(groups.keys())),
            10.. => Ranking::Ascending,
        };
        self.queues[Corridor as usize].regroup(simd, groups, ranking);
    }
}
