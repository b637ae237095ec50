//! What comes before the first round: the first shuffles, and the first room or a preset map.

use fearless_simd::Simd;

use super::MapBuilder;
use crate::grid::Cell;
use crate::spec::{PresetUnit, UnitKind};

impl MapBuilder<'_> {
    #[inline(always)]
    pub(super) fn open_map<S: Simd>(&mut self, simd: S) {
        let (floor, dealer) = (self.floor, &mut self.dealer);
        let mut preset_maps = None;
        dealer.deck = &floor.deck;
        if let (Some(presets), Some(deck)) = (&floor.spec.presets, &floor.preset_deck)
            && dealer.rng.chance(presets.chance)
            && !presets.maps.is_empty()
        {
            dealer.deck = deck;
            preset_maps = Some(&presets.maps);
        }
        dealer.open(floor.filler_slots);
        if let Some(maps) = preset_maps {
            let map = &maps[dealer.rng.pick(maps.len())];
            self.place_preset(map);
        } else if let Some(lane) = dealer.first_room(simd) {
            let rooms = dealer.deck.pile(UnitKind::Room);
            self.place_first(&rooms.pieces[lane]);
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
                    self.update_queue(piece);
                } else if piece.is_room() {
                    self.dealer.rooms.record(piece.name);
                }
            }
        }
    }
}
