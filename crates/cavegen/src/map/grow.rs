//! A round while the map lacks rooms: `getNormalRandMapUnit`.

use fearless_simd::Simd;

use super::MapBuilder;
use super::step::Doors;
use crate::spec::UnitKind::{Corridor, DeadEnd, Room};
use crate::vectors::aside;

impl MapBuilder<'_> {
    /// Builds on a random open door, if anything fits there.
    #[inline(always)]
    pub(super) fn grow<S: Simd>(&mut self, simd: S) {
        let position = self.dealer.pick(self.open.len());
        let base = self.base(position as u16);
        let odds = self.floor.corridor_odds[usize::from(base.door.is_on_room())];
        let corridors_first = self.dealer.wins(odds) & !self.size.is_large;
        let deck = self.dealer.deck;
        if !corridors_first && self.offer_rooms(simd, &deck.pile(Room).all, base) {
            return;
        }
        let doors = match self.open.len() {
            ..4 => Doors::Scarce,
            4..10 => Doors::Some,
            10.. => Doors::Plenty,
        };
        self.dealer.regroup(simd, doors);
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
}
