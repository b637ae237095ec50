//! What stands before the first round: one room, or a battle stage's ready-made map.

use crate::reference::Cave;
use crate::spec::{Mode, Presets, SpawnType, UnitKind};

impl<'a> Cave<'a> {
    /// `createEditMapInfo`: the very first draw of a stage that has ready-made maps says whether one is
    /// used.
    pub(in crate::reference) fn draw_presets(&mut self) -> Option<&'a Presets> {
        let presets = self.spec.presets.as_ref()?;
        let is_used = self.spec.mode == Mode::Battle && self.random.chance(presets.chance);
        (is_used && !presets.maps.is_empty()).then_some(presets)
    }

    /// `setFirstMapUnit`: the first room in the queue that the ship could land in.
    pub(super) fn place_first_room(&mut self) {
        let mut rooms = self.queues.of(UnitKind::Room).iter();
        if let Some(room) = rooms.find(|room| room.spots(SpawnType::Start).count() > 0) {
            self.place(room.clone());
        }
    }

    /// `setEditorMapUnit`: no fit is tested. Only the last unit is placed in full, and that joins the
    /// doors of all.
    pub(super) fn place_preset(&mut self, presets: &Presets) {
        let map = &presets.maps[self.random.index(presets.maps.len())];
        for (position, wanted) in map.iter().enumerate() {
            let copies: Vec<_> = (self.queues.sorted.iter())
                .filter(|unit| unit.spec.name == wanted.name && i32::from(unit.turn) == wanted.turn)
                .map(|unit| unit.moved_to(wanted.x, wanted.z))
                .collect();
            for unit in copies {
                if position == map.len() - 1 {
                    self.place(unit);
                } else {
                    self.units.push(unit);
                }
            }
        }
    }
}
