//! A round in which no door can link: `getLoopEndMapUnit`.

use fearless_simd::Simd;

use super::MapBuilder;
use crate::spec::UnitKind::{Corridor, DeadEnd, Room};

impl MapBuilder<'_> {
    /// Builds on the first open door, with a piece that has as few doors as can be.
    #[inline(always)]
    pub(super) fn close<S: Simd>(&mut self, simd: S) {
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
