//! The two changes that are made to a map with no open door. Neither tests whether its unit fits.

use crate::reference::Cave;
use crate::spec::Direction::{self, East, North, South, West};
use crate::spec::UnitKind::{Corridor, DeadEnd};

impl Cave<'_> {
    /// `changeCapToRootLoopMapUnit`: the first dead end that backs onto a corridor becomes a passage.
    /// The corridor is taken away, and later rounds fill the gap with a junction.
    pub(super) fn open_a_dead_end(&mut self) {
        let straights = self.straights(1);
        if straights.is_empty() {
            return;
        }
        for dead_end in self.units_where(|unit| unit.spec.kind == DeadEnd) {
            let unit = &self.units[dead_end];
            let Some(direction) = unit.doors.first().map(|door| door.direction) else {
                continue;
            };
            let (x, z) = (unit.x, unit.z);
            let behind = match direction {
                North => (x, z + 1),
                East => (x - 1, z),
                South => (x, z - 1),
                West => (x + 1, z),
            };
            let corridor = (self.units.iter())
                .position(|other| other.spec.kind == Corridor && (other.x, other.z) == behind);
            if let Some(corridor) = corridor {
                return self.replace([dead_end, corridor], &straights, direction, (x, z));
            }
        }
    }

    /// `changeTwoToOneMapUnit`: each two short straights in a row become one long one. The game starts
    /// again from the first unit after each merge, though the decompilation's C stops at one.
    pub(super) fn merge_straights(&mut self) {
        let (short, long) = (self.straights(1), self.straights(2));
        if long.is_empty() {
            return;
        }
        while let Some(pair) = self.first_joined_pair(&short) {
            let [a, b] = pair.map(|unit| &self.units[unit]);
            let direction = if a.x == b.x { North } else { East };
            self.replace(pair, &long, direction, (a.x.min(b.x), a.z.min(b.z)));
        }
    }

    /// The straight corridors of a length, as indices in the unit list. They come in the order that
    /// their north-to-south turns now have in the queue.
    fn straights(&self, length: i32) -> Vec<usize> {
        (self.queues.of(Corridor).iter())
            .filter(|unit| (unit.width, unit.depth) == (1, length))
            .filter(|unit| unit.edges().map(|edge| edge.direction).eq([North, South]))
            .map(|unit| unit.index)
            .collect()
    }

    fn first_joined_pair(&self, straights: &[usize]) -> Option<[usize; 2]> {
        let is_straight = |unit: usize| straights.contains(&self.units[unit].index);
        self.doors()
            .filter_map(|door| Some([door.unit, self.door(door).across?.unit]))
            .find(|&[first, second]| is_straight(first) && is_straight(second))
    }

    /// Removes two units, and places one of some straights with its first door facing a given way.
    fn replace(
        &mut self,
        [first, second]: [usize; 2],
        straights: &[usize],
        direction: Direction,
        (x, z): (i32, i32),
    ) {
        self.remove(first.max(second));
        self.remove(first.min(second));
        let chosen = self.random.pick(straights);
        let turned = (self.queues.of(Corridor).iter())
            .find(|unit| Some(unit.index) == chosen && unit.doors[0].direction == direction);
        if let Some(unit) = turned {
            self.place(unit.moved_to(x, z));
        }
    }
}
