//! A round in which no door can link: `getLoopEndMapUnit`.

use fearless_simd::Simd;

use super::MapBuilder;
use crate::UnitKind::{Corridor, DeadEnd, Room};

impl MapBuilder<'_> {
    /// Builds on the first open door, with a piece that has as few doors as can be.
    #[inline(always)]
    pub(super) fn close<S: Simd>(&mut self, simd: S) {
        for kind in [DeadEnd, Corridor, Room] {
            for group in &self.deck.pile(kind).groups {
                if self.offer(simd, kind, group, 0) {
                    return;
                }
            }
        }
    }
}
