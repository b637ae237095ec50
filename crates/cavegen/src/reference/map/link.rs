//! A round once every room stands: one cell of corridor, laid from an open door towards another.

use super::unit::Edge;
use super::{DoorId, Unit};
use crate::reference::Cave;
use crate::spec::Direction::{self, East, North, South, West};
use crate::spec::UnitKind;

const MOST_MARKS: usize = 16;
/// How many cells away a door's target may be, along each axis.
const REACH: i32 = 9;

impl<'a> Cave<'a> {
    /// `createLoopMapNodeCheck`: a marked door starts no link, so it tends to get a dead end.
    pub(super) fn mark_doors(&mut self) {
        let chance = 0.01 * self.spec.dead_end_percent as f32;
        let mut marks = 0;
        for door in self.open_doors() {
            if marks < MOST_MARKS && self.random.chance(chance) {
                self.door_mut(door).is_marked = true;
                marks += 1;
            }
        }
    }

    /// `getLoopRandMapUnit`: the first piece that fits at the first door that can take one.
    pub(super) fn link(&mut self) -> Option<Unit<'a>> {
        let mut pieces: Vec<&Unit> = (self.queues.of(UnitKind::Corridor).iter())
            .filter(|unit| (unit.width, unit.depth, unit.doors.len()) == (1, 1, 2))
            .collect();
        self.random.swap_shuffle(&mut pieces);

        for door in self.open_doors() {
            if self.door(door).is_marked {
                continue;
            }
            let Some(target) = self.nearest_target(door) else {
                continue;
            };
            let from = self.edge(door);
            for way_out in [steer(from, target), from.direction] {
                for piece in &pieces {
                    for (entrance, exit) in [(0, 1), (1, 0)] {
                        if piece.doors[exit].direction == way_out
                            && let Some(fitted) = self.attach(piece, entrance, door)
                        {
                            return Some(fitted);
                        }
                    }
                }
            }
        }
        None
    }

    /// `getLinkDoorNodeFirst`: the nearest open door of another unit that is not behind this one. It
    /// may be marked. Of equals, the first wins.
    fn nearest_target(&self, door: DoorId) -> Option<Edge> {
        let from = self.edge(door);
        (self.open_doors().into_iter())
            .filter(|other| other.unit != door.unit)
            .map(|other| self.edge(other))
            .filter(|&target| {
                let (ahead, aside) = bearing(from, target);
                (0..=REACH).contains(&ahead) && aside.abs() <= REACH
            })
            .min_by_key(|target| (target.x - from.x).abs() + (target.z - from.z).abs())
    }
}

/// How many cells a target is ahead of a door, and how many aside, towards +x or +z.
fn bearing(from: Edge, target: Edge) -> (i32, i32) {
    let (x, z) = (target.x - from.x, target.z - from.z);
    match from.direction {
        North => (-z, x),
        East => (x, z),
        South => (z, x),
        West => (-x, z),
    }
}

/// `getLinkDoorDirection`: the way that the next piece should lead.
fn steer(from: Edge, target: Edge) -> Direction {
    let (ahead, aside) = bearing(from, target);
    let straight = from.direction;
    let (low, high) = match straight {
        North | South => (West, East),
        East | West => (North, South),
    };
    let towards = match aside {
        0 if straight == North => high,
        ..=0 => low,
        _ => high,
    };
    // Doors are measured from the low ends of their edges, so the four ways are not alike.
    let is_abreast = match straight {
        North | West => ahead < 2,
        East | South => ahead == 0,
    };
    let faces = target.direction;
    match aside.abs() {
        _ if is_abreast => towards,
        2.. => towards,
        1 if faces == towards || faces == straight.opposite() => towards,
        0 if faces == low || faces == straight => low,
        _ => straight,
    }
}
