//! Putting a unit on the map, and taking one off.

use super::Unit;
use crate::reference::Cave;

/// A map that spans more cells than this, either way, is large from then on.
const WIDEST_SMALL_MAP: i32 = 35;

impl<'a> Cave<'a> {
    /// `addMap`
    pub(super) fn place(&mut self, unit: Unit<'a>) {
        let kind = unit.spec.kind;
        self.units.push(unit);
        self.join_doors();
        self.shift_to_origin();
        self.reorder_queue(kind);
    }

    /// `closeDoorCheck`: each door that is still open is joined to any that it meets.
    fn join_doors(&mut self) {
        let all: Vec<_> = self.doors().map(|door| (door, self.edge(door))).collect();
        for &(door, edge) in &all {
            if self.door(door).across.is_some() {
                continue;
            }
            for &(other, other_edge) in &all {
                if door.unit != other.unit && edge.meets(other_edge) {
                    self.door_mut(door).across = Some(other);
                    self.door_mut(other).across = Some(door);
                }
            }
        }
    }

    /// `moveCentre`: the map's least x and least z become 0.
    fn shift_to_origin(&mut self) {
        let least_x = self.units.iter().map(|unit| unit.x).min().unwrap_or(0);
        let least_z = self.units.iter().map(|unit| unit.z).min().unwrap_or(0);
        for unit in &mut self.units {
            unit.x -= least_x;
            unit.z -= least_z;
            if unit.x + unit.width > WIDEST_SMALL_MAP || unit.z + unit.depth > WIDEST_SMALL_MAP {
                self.is_large = true;
            }
        }
    }

    /// `deleteMapNode`: the doors that met the unit are open again, and later units move up.
    pub(super) fn remove(&mut self, removed: usize) {
        self.units.remove(removed);
        for door in self.units.iter_mut().flat_map(|unit| &mut unit.doors) {
            match &mut door.across {
                Some(other) if other.unit == removed => door.across = None,
                Some(other) if other.unit > removed => other.unit -= 1,
                _ => {}
            }
        }
    }
}
