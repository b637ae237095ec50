//! A round that leads a corridor from one open door towards another: `getLoopRandMapUnit`.

use super::builder::OpenDoor;
use super::{Cell, MapBuilder, Sides};
use crate::rng::Rng;
use crate::{Direction, UnitKind};

/// How far a door looks for another, along each axis.
const LINK_RANGE: i16 = 9;
const MOST_MARKS: usize = 16;

impl MapBuilder<'_> {
    /// Adds one cell of corridor at the first door that can head for another.
    pub(super) fn link(&mut self) -> bool {
        if !self.has_marked_doors {
            self.mark_doors();
        }
        let shuffle = self.rng.defer(self.deck.link_piece_count);
        for position in 0..self.open.len() {
            let door = self.open[position];
            if door.is_marked {
                continue;
            }
            let Some(target) = self.nearest_target(door) else {
                continue;
            };
            let front = self.grid.at(door.front);
            let entry = door.direction.opposite();
            for exit in [wanted_direction(door, target), door.direction] {
                let pieces = self.deck.link_pieces(entry, exit);
                let clashes = Sides::door(entry)
                    .with(Sides::door(exit))
                    .clashing_with_doors();
                if !pieces.is_empty() && !front.has_any(clashes) {
                    let piece = self.first_after_shuffle(pieces, shuffle);
                    self.place(self.piece(piece), door.front);
                    return true;
                }
            }
        }
        false
    }

    /// `createLoopMapNodeCheck`: keeps some doors for dead ends.
    fn mark_doors(&mut self) {
        self.has_marked_doors = true;
        let chance = (0.01 * self.floor.spec.dead_end_percent as f32).clamp(0.0, 1.0);
        let mut marks = 0;
        for door in &mut self.open {
            if marks == MOST_MARKS {
                break;
            }
            door.is_marked = self.rng.chance(chance);
            self.map.doors[door.id as usize].is_marked = door.is_marked;
            marks += usize::from(door.is_marked);
        }
    }

    /// `getLinkDoorNodeFirst`: the nearest open door of another unit that is in range and not behind.
    #[inline]
    fn nearest_target(&self, door: OpenDoor) -> Option<OpenDoor> {
        let candidates = self
            .open
            .iter()
            .filter(|other| other.unit != door.unit)
            .filter_map(|other| {
                let (ahead, side) = bearing(door, *other);
                ((0..=LINK_RANGE).contains(&ahead) && side.abs() <= LINK_RANGE)
                    .then_some((ahead + side.abs(), other))
            });
        candidates
            .min_by_key(|&(distance, _)| distance)
            .map(|(_, &other)| other)
    }

    /// Which of some pieces of the same shape comes first when the queue's one-cell two-door
    /// corridors are copied and shuffled.
    #[inline]
    fn first_after_shuffle(&mut self, pieces: &[u16], mut shuffle: Rng) -> u16 {
        if let [only] = pieces {
            return *only;
        }
        let all_pieces = &self.floor.pieces;
        let links = self.queues[UnitKind::Corridor as usize]
            .order()
            .iter()
            .filter(|&&id| {
                let piece = &all_pieces[usize::from(id)];
                piece.is_one_cell() && piece.doors.len() == 2
            });
        self.spare.clear();
        self.spare.extend(links);
        shuffle.swap_shuffle(&mut self.spare);
        *self
            .spare
            .iter()
            .find(|id| pieces.contains(id))
            .unwrap_or(&pieces[0])
    }
}

/// The game measures from the low end of a door's edge, whichever way the door faces.
#[inline]
fn grid_point(door: OpenDoor) -> Cell {
    match door.direction {
        Direction::North | Direction::West => door.front.towards(door.direction.opposite()),
        Direction::East | Direction::South => door.front,
    }
}

/// How far `target` lies ahead of `door`, and how far along the other axis.
#[inline]
fn bearing(door: OpenDoor, target: OpenDoor) -> (i16, i16) {
    let Cell { x, z } = grid_point(target) - grid_point(door);
    match door.direction {
        Direction::North => (-z, x),
        Direction::East => (x, z),
        Direction::South => (z, x),
        Direction::West => (-x, z),
    }
}

/// `getLinkDoorDirection`: the way that the next cell of corridor should lead.
#[inline]
fn wanted_direction(door: OpenDoor, target: OpenDoor) -> Direction {
    use Direction::{East, North, South, West};
    let (ahead, side) = bearing(door, target);
    let straight = door.direction;
    let (low, high) = if matches!(straight, North | South) {
        (West, East)
    } else {
        (North, South)
    };
    let towards = if side < 0 { low } else { high };
    let is_level = if matches!(straight, North | West) {
        ahead < 2
    } else {
        ahead == 0
    };
    match side.abs() {
        0 if is_level && straight == North => high,
        0 if is_level || [low, straight].contains(&target.direction) => low,
        1 if is_level || [towards, straight.opposite()].contains(&target.direction) => towards,
        0 | 1 => straight,
        _ => towards,
    }
}
