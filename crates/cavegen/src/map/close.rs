//! A round in which no door can link: `getLoopEndMapUnit`.

use fearless_simd::Simd;

use super::MapBuilder;
use crate::spec::UnitKind::{Corridor, DeadEnd, Room};
use crate::vectors::aside;

impl MapBuilder<'_> {
    /// Builds on the first open door, with a piece that has as few doors as can be.
    #[inline(always)]
    pub(super) fn close<S: Simd>(&mut self, simd: S) {
        let (base, deck) = (self.base(0), self.dealer.deck);
        let &Some(closers) = deck.closers.at(base.door.direction(), base.sides) else {
            return aside(
                simd,
                #[inline(always)]
                move || self.offer_each_group(simd),
            );
        };
        let (kind, pile) = (closers.kind, deck.pile(closers.kind));
        self.dealer.jump(closers.wasted);
        let lane = self
            .dealer
            .offer(simd, kind, closers.lanes, closers.draws(pile));
        let piece = &*pile.pieces[lane];
        self.dealer.jump(piece.door_draws);
        self.place_one_cell(kind, piece, base);
    }

    #[inline(always)]
    fn offer_each_group<S: Simd>(&mut self, simd: S) {
        let (base, deck) = (self.base(0), self.dealer.deck);
        for kind in [DeadEnd, Corridor] {
            for group in &deck.pile(kind).groups {
                if self.offer(simd, kind, group, base) {
                    return;
                }
            }
        }
        for group in &deck.pile(Room).groups {
            if self.offer_rooms(simd, group, base) {
                return;
            }
        }
    }
}
