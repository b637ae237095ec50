//! Whether a unit can be set against an open door: `RandMapChecker`.

use super::unit::Edge;
use super::{DoorId, Unit};
use crate::reference::Cave;

impl<'a> Cave<'a> {
    /// Tries a unit's doors against an open one in random order, and takes the first that fits. The
    /// shuffle costs a draw for each door, even if none faces the right way.
    pub(super) fn offer(&mut self, unit: &Unit<'a>, open: DoorId) -> Option<Unit<'a>> {
        let mut numbers: Vec<usize> = (0..unit.doors.len()).collect();
        self.random.swap_shuffle(&mut numbers);
        (numbers.into_iter()).find_map(|number| self.attach(unit, number, open))
    }

    /// `isDoorSet`: the unit, moved so that one of its doors meets an open one, if it fits there.
    pub(super) fn attach(&self, unit: &Unit<'a>, number: usize, open: DoorId) -> Option<Unit<'a>> {
        let (own, target) = (unit.edge(number), self.edge(open));
        if own.direction != target.direction.opposite() {
            return None;
        }
        let moved = unit.moved_to(unit.x + target.x - own.x, unit.z + target.z - own.z);
        self.fits(&moved).then_some(moved)
    }

    /// `isPutOnMap`: it overlaps nothing, and no door, its own or the map's, ends up facing a wall.
    fn fits(&self, unit: &Unit) -> bool {
        if self.units.iter().any(|placed| overlap(placed, unit)) {
            return false;
        }
        let open: Vec<Edge> = (self.open_doors().into_iter())
            .map(|door| self.edge(door))
            .collect();
        let runs_into_the_map = unit.edges().any(|own| {
            !open.iter().any(|&other| own.meets(other))
                && self.units.iter().any(|placed| is_in_front(placed, own))
        });
        let blocks_a_door = (open.iter())
            .any(|&other| is_in_front(unit, other) && !unit.edges().any(|own| own.meets(other)));
        !runs_into_the_map && !blocks_a_door
    }
}

fn overlap(a: &Unit, b: &Unit) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.z < b.z + b.depth && b.z < a.z + a.depth
}

fn is_in_front(unit: &Unit, door: Edge) -> bool {
    let (x, z) = door.cell_in_front();
    (unit.x..unit.x + unit.width).contains(&x) && (unit.z..unit.z + unit.depth).contains(&z)
}
