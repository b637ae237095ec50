//! What comes before the first round: the first shuffles, and the first room or a preset map.

use fearless_simd::Simd;

use super::MapBuilder;
use crate::grid::Cell;
use crate::queue::Search;
use crate::spec::{PresetUnit, UnitKind};

impl MapBuilder<'_> {
    #[inline(always)]
    pub(super) fn open_map<S: Simd>(&mut self, simd: S) {
        let floor = self.floor;
        let mut preset_maps = None;
        self.deck = &floor.deck;
        if let (Some(presets), Some(deck)) = (&floor.spec.presets, &floor.preset_deck)
            && self.rng.chance(presets.chance)
            && !presets.maps.is_empty()
        {
            self.deck = deck;
            preset_maps = Some(&presets.maps);
        }
        for (queue, pile) in self.queues.iter_mut().zip(&self.deck.piles) {
            queue.reset(&pile.order);
            queue.back_shuffle(&mut self.rng);
        }
        self.quota_draws = self.rng.defer(floor.filler_slots);
        match preset_maps {
            Some(maps) => {
                let map = &maps[self.rng.pick(maps.len())];
                self.place_preset(map);
            }
            None => self.place_first_room(simd),
        }
    }

    /// `getFirstMapUnit`
    #[inline(always)]
    fn place_first_room<S: Simd>(&mut self, simd: S) {
        let rooms = self.deck.pile(UnitKind::Room);
        let search = Search {
            flags: &rooms.lacks_start,
            forbidden: 1,
            draws: &rooms.all.draws,
            behind: rooms.pieces.len(),
        };
        if let Some(found) = self.queues[UnitKind::Room as usize].find(simd, search) {
            self.place_first(&rooms.pieces[usize::from(found.lane)]);
        }
    }

    /// `setEditorMapUnit`: nothing is checked, and only the last unit reorders its queue.
    #[inline(never)]
    fn place_preset(&mut self, map: &[PresetUnit]) {
        let floor = self.floor;
        for (index, wanted) in map.iter().enumerate() {
            let named = floor
                .pieces
                .iter()
                .filter(|piece| floor.spec.units[piece.unit].name == wanted.name);
            for piece in named.filter(|piece| i32::from(piece.turn) == wanted.turn) {
                if self.rounds_left == 0 {
                    return;
                }
                self.add(piece, Cell::new(wanted.x, wanted.z));
                self.connect();
                // It need not touch the map, so it can widen it by any amount.
                self.review_size();
                if index == map.len() - 1 {
                    self.update_queue(piece.kind);
                }
            }
        }
    }
}
