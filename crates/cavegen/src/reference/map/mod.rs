//! Building the map, one unit a round, until no door is open: `RandMapUnit`.

mod close;
mod fit;
mod grow;
mod link;
mod opening;
mod place;
mod queues;
mod rewrite;
mod unit;

pub use queues::Queues;
pub use unit::{DoorId, UNSCORED, Unit};

use super::Cave;
use crate::spec::{Presets, UnitKind};
use crate::warning::{Limit, Warning};

const ROUNDS: usize = 500;
const LIFTED_ROUNDS: usize = 10_000;

impl Cave<'_> {
    /// `setMapUnit`
    pub(super) fn build_map(&mut self, presets: Option<&Presets>) -> Result<(), Warning> {
        match presets {
            Some(presets) => self.place_preset(presets),
            None => self.place_first_room(),
        }
        let mut has_marked_doors = false;
        for _ in 0..self.loop_limit(ROUNDS, LIFTED_ROUNDS) {
            if self.open_doors().is_empty() {
                break;
            }
            let chosen = if (self.rooms().len() as i32) < self.spec.rooms {
                self.grow()
            } else {
                if !has_marked_doors {
                    self.mark_doors();
                    has_marked_doors = true;
                }
                self.link().or_else(|| self.close())
            };
            // A round in which nothing fits is wasted.
            if let Some(unit) = chosen {
                self.place(unit);
            }
            if self.open_doors().is_empty() {
                self.open_a_dead_end();
            }
            if self.open_doors().is_empty() {
                self.merge_straights();
            }
        }
        let (limit, count) = match self.open_doors().len() {
            _ if self.units.is_empty() => (Limit::NoStart, 0),
            0 => return Ok(()),
            open => (Limit::OpenDoors, open),
        };
        Err(Warning { limit, count })
    }

    /// The indices of the placed units that pass a test, in placed order.
    pub(super) fn units_where(&self, test: impl Fn(&Unit) -> bool) -> Vec<usize> {
        let indices = 0..self.units.len();
        indices.filter(|&unit| test(&self.units[unit])).collect()
    }

    pub(super) fn rooms(&self) -> Vec<usize> {
        self.units_where(|unit| unit.spec.kind == UnitKind::Room)
    }

    pub(super) fn doors_of(&self, unit: usize) -> impl Iterator<Item = DoorId> + use<> {
        (0..self.units[unit].doors.len()).map(move |number| DoorId { unit, number })
    }

    /// Every door on the map: by unit in placed order, and then as the unit lists them.
    pub(super) fn doors(&self) -> impl Iterator<Item = DoorId> {
        (0..self.units.len()).flat_map(|unit| self.doors_of(unit))
    }

    fn open_doors(&self) -> Vec<DoorId> {
        let doors = self.doors();
        doors.filter(|&id| self.door(id).across.is_none()).collect()
    }

    pub(super) fn door(&self, id: DoorId) -> &unit::Door {
        &self.units[id.unit].doors[id.number]
    }

    pub(super) fn door_mut(&mut self, id: DoorId) -> &mut unit::Door {
        &mut self.units[id.unit].doors[id.number]
    }

    fn edge(&self, id: DoorId) -> unit::Edge {
        self.units[id.unit].edge(id.number)
    }
}
