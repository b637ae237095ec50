//! Floors with a door that is off its unit's side, or in the same place as another.
//!
//! The game checks for neither, and builds on. The shortcuts all take a door to have a cell edge of
//! its own, so such a floor's map is built the [plain](super::plain) way.

use std::collections::HashMap;

use super::MapBuilder;
use super::last_room::LastRoom;
use super::plain::{PlainMap, facing};
use crate::grid::Cell;

impl MapBuilder<'_> {
    /// Builds the whole map, and leaves no round to play.
    #[cold]
    pub(super) fn build_plainly(&mut self) {
        let floor = self.floor;
        let plain = PlainMap::build(floor, self.dealer.rng);
        self.clear();
        (self.rounds_left, self.last_room) = (0, LastRoom::Settled);
        self.dealer.rooms.clear();
        (self.dealer.rng, self.dealer.quota_draws) = (plain.rng, plain.quota_draws);
        self.size.is_cut_short = plain.is_cut_short;
        let mut doors: HashMap<_, Vec<u16>> = HashMap::new();
        for unit in &plain.units {
            let piece = &*floor.pieces[4 * unit.index + unit.turn];
            let origin = Cell::new(unit.origin.0, unit.origin.1);
            self.size.touched = self.size.touched.including(origin, piece.size);
            if piece.is_room() {
                self.dealer.rooms.record(piece.name);
            }
            for (id, door) in self.add(piece, origin).doors().zip(unit.doors()) {
                for &other in doors.get(&facing(door)).into_iter().flatten() {
                    self.map.join(id, other);
                }
                doors.entry(door).or_default().push(id);
            }
        }
        for unit in &self.map.units {
            for (id, door) in unit.doors().zip(&unit.piece.doors) {
                if self.map.partner(id) == id {
                    self.open.push(door.when_open.on(unit));
                }
            }
        }
    }

    /// How many stray doors the map has.
    pub(super) fn placed_stray_doors(&self) -> usize {
        let (units, specs) = (self.map.units.iter(), &self.floor.spec.units);
        units.map(|unit| specs[unit.index()].stray_doors()).sum()
    }
}
