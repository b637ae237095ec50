//! What comes before the first round: the first shuffles, and the first room or a preset map.

use super::{Cell, MapBuilder};
use crate::{PresetUnit, SpawnType, UnitKind};

impl MapBuilder<'_> {
    pub(super) fn open_map(&mut self) {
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
        for (queue, pieces) in self.queues.iter_mut().zip(&self.deck.queues) {
            queue.reset(pieces);
            queue.back_shuffle(&mut self.rng);
        }
        self.quota_draws = self.rng.defer(floor.filler_slots());
        match preset_maps {
            Some(maps) => {
                let map = &maps[self.rng.pick(maps.len())];
                self.place_preset(map);
            }
            None => self.place_first_room(),
        }
    }

    /// `getFirstMapUnit`
    fn place_first_room(&mut self) {
        let pieces = &self.floor.pieces;
        let mut rooms = self
            .queue(UnitKind::Room)
            .iter()
            .map(|&id| &pieces[usize::from(id)]);
        if let Some(room) = rooms.find(|room| !room.spots(SpawnType::Start).is_empty()) {
            self.place(room, Cell::default());
        }
    }

    /// `setEditorMapUnit`: nothing is checked, and only the last unit reorders its queue.
    fn place_preset(&mut self, map: &[PresetUnit]) {
        let floor = self.floor;
        for (index, wanted) in map.iter().enumerate() {
            let named = floor
                .pieces
                .iter()
                .filter(|piece| floor.spec.units[piece.unit].name == wanted.name);
            for piece in named.filter(|piece| i32::from(piece.turn) == wanted.turn) {
                self.add(piece, Cell::new(wanted.x as i16, wanted.z as i16));
                if index == map.len() - 1 {
                    self.update_queue(piece.kind);
                }
            }
        }
    }
}
