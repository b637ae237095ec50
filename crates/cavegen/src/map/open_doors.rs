//! The doors that no other has met yet, listed by unit in placed order and then by door.

use bytemuck::Zeroable;
use fearless_simd::{i16x16, i32x8, prelude::*, u16x16};

use super::MapUnit;
use crate::grid::{Cell, MARK, OpenDoor, OtherDoors, UNIT_SHIFT};
use crate::table::Table;

/// How far a door looks for another to link to, along each axis.
const LINK_RANGE: i32 = 9;
const MOST_MARKS: usize = 16;
/// Doors in one vector.
const WIDTH: u16 = 8;
/// Doors that a removal moves in one copy.
const STRIDE: u16 = 16;

impl OpenDoor {
    /// The same door once its piece is placed.
    #[inline(always)]
    pub fn on(self, unit: &MapUnit) -> Self {
        Self {
            point: self.point + unit.origin.0,
            details: self.details | i32::from(unit.first_door) << UNIT_SHIFT,
        }
    }
}

/// Kept as a column for each word, so that vectors can search them.
#[derive(Debug, Zeroable)]
pub(super) struct OpenDoors {
    len: u16,
    /// The doors kept for dead ends, which stay so even if they close and open again.
    marked: [u16; MOST_MARKS],
    marks: usize,
    /// The doors whose marks were drawn and not read, in the order of the draws.
    undecided: [u16; MOST_MARKS],
    points: Table<i32>,
    details: Table<i32>,
}

impl OpenDoors {
    #[inline(always)]
    pub fn len(&self) -> u16 {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        (self.len, self.marks) = (0, 0);
    }

    #[inline(always)]
    pub fn get(&self, position: u16) -> OpenDoor {
        OpenDoor {
            point: self.points[position],
            details: self.details[position],
        }
    }

    #[inline(always)]
    fn set(&mut self, position: u16, door: OpenDoor) {
        self.points[position] = door.point;
        self.details[position] = door.details;
    }

    #[inline(always)]
    pub fn push(&mut self, door: OpenDoor) {
        self.set(self.len, door);
        self.len += 1;
    }

    /// Adds the doors of a one-cell unit. Four are written, which saves a branch.
    #[inline(always)]
    pub fn extend(&mut self, doors: &OtherDoors, unit: &MapUnit) {
        let OpenDoor { point, details } = OpenDoor::default().on(unit);
        let (mut new, end) = (*doors, self.len);
        for index in 0..4 {
            new.points[index] += point;
            new.details[index] |= details;
        }
        self.points.set_window(end, new.points);
        self.details.set_window(end, new.details);
        self.len = end + doors.count;
    }

    /// Marks each door for which `is_chosen` says so, until there are as many as the game can hold.
    #[inline(always)]
    pub fn mark(&mut self, mut is_chosen: impl FnMut() -> bool) {
        for position in 0..self.len {
            let door = self.get(position);
            let Some(slot) = self.marked.get_mut(self.marks) else {
                break;
            };
            let is_marked = is_chosen();
            *slot = door.id();
            self.marks += usize::from(is_marked);
            self.details[position] |= i32::from(is_marked) * MARK;
        }
    }

    /// Leaves the marks to be [read](Self::read_mark) one by one, and says how many there are, unless
    /// the game could run out of room for them.
    #[cold]
    pub fn put_off_marks(&mut self) -> Option<u16> {
        self.undecided = [u16::MAX; MOST_MARKS];
        let count = Some(self.len).filter(|&len| usize::from(len) <= MOST_MARKS)?;
        for position in 0..count {
            self.undecided[usize::from(position)] = self.get(position).id();
        }
        Some(count)
    }

    /// Whether a door turns out to be marked. `is_chosen` is given the place of its draw.
    pub fn read_mark(&mut self, position: u16, is_chosen: impl FnOnce(u16) -> bool) -> bool {
        let id = self.get(position).id();
        let place = self.undecided.iter().position(|&other| other == id);
        let is_marked = place.is_some_and(|place| is_chosen(place as u16));
        if is_marked {
            self.marked[self.marks] = id;
            self.marks += 1;
            self.details[position] |= MARK;
        }
        is_marked
    }

    /// Puts a door that has opened again back in its place.
    pub fn reinsert(&mut self, mut door: OpenDoor) {
        door.details |= i32::from(self.marked[..self.marks].contains(&door.id())) * MARK;
        let mut position = self.len;
        self.len += 1;
        while position > 0 && self.details[position - 1] > door.details {
            self.set(position, self.get(position - 1));
            position -= 1;
        }
        self.set(position, door);
    }

    #[inline(always)]
    pub fn remove(&mut self, position: u16) {
        const N: usize = STRIDE as usize;
        self.len -= 1;
        let mut start = position;
        loop {
            for column in [&mut self.points, &mut self.details] {
                column.set_window(start, column.window::<N>(start + 1));
            }
            start += STRIDE;
            if start >= self.len {
                break;
            }
        }
    }

    pub fn remove_those_of(&mut self, unit: &MapUnit) {
        for position in (0..self.len).rev() {
            if unit.doors().contains(&self.get(position).id()) {
                self.remove(position);
            }
        }
    }

    /// The position of the open door that another meets.
    #[inline(always)]
    pub fn meeting(&self, other: OpenDoor) -> Option<u16> {
        (0..self.len).find(|&position| {
            let door = self.get(position);
            door.point == other.point && (door.details ^ other.details) & 3 == 2
        })
    }

    /// The first unmarked door from a position on that has a target to link to, and that target.
    #[inline(always)]
    pub fn next_seeker<S: Simd>(&self, simd: S, from: u16) -> Option<(u16, OpenDoor)> {
        let mut first = from;
        while first < self.len {
            let low = i32x8::load_array(simd, self.details.window(first)) & MARK;
            let high = i32x8::load_array(simd, self.details.window(first + WIDTH)) & MARK;
            let mut seekers = low.simd_eq(0).to_bitmask() | high.simd_eq(0).to_bitmask() << WIDTH;
            seekers &= (1 << STRIDE.min(self.len - first)) - 1;
            while seekers != 0 {
                let seeker = first + seekers.trailing_zeros() as u16;
                if let Some(target) = self.target(simd, self.get(seeker)) {
                    return Some((seeker, self.get(target)));
                }
                seekers &= seekers - 1;
            }
            first += STRIDE;
        }
        None
    }

    /// `getLinkDoorNodeFirst`: the nearest door of another unit that is in range and not behind, the
    /// first on a tie.
    #[inline(always)]
    fn target<S: Simd>(&self, simd: S, seeker: OpenDoor) -> Option<u16> {
        // The box that a target must be in, as its least corner and its size: the range all round, less
        // what lies behind. With the corner taken away, a point inside has two small positive halves.
        const R: i32 = LINK_RANGE;
        const BOXES: [(Cell, Cell); 4] = [
            (Cell::new(-R, -R), Cell::new(2 * R, R)),
            (Cell::new(0, -R), Cell::new(R, 2 * R)),
            (Cell::new(-R, 0), Cell::new(2 * R, R)),
            (Cell::new(-R, -R), Cell::new(R, 2 * R)),
        ];
        let (corner, size) = BOXES[seeker.direction() as usize];
        let halves = |cell: Cell| -> u16x16<S> { i32x8::splat(simd, cell.0).bitcast() };
        let (mut best, mut positions) = (
            i32x8::splat(simd, i32::MAX),
            i32x8::from_fn(simd, |lane| lane as i32),
        );
        let mut first = 0;
        while first < self.len {
            let (points, details) = (self.points.window(first), self.details.window(first));
            let in_box: u16x16<S> =
                (i32x8::load_array(simd, points) - (seeker.point() + corner).0).bitcast();
            let is_outside: i32x8<S> = in_box.saturating_sub(halves(size)).bitcast();
            let offsets = (in_box - halves(Cell::default() - corner)).cast_signed();
            let is_own = (i32x8::load_array(simd, details) >> UNIT_SHIFT)
                .simd_eq(seeker.details >> UNIT_SHIFT);
            let is_target =
                is_outside.simd_eq(0) & !is_own & positions.simd_lt(i32::from(self.len));
            let distances = offsets.abs().pairwise_dot_product(i16x16::splat(simd, 1));
            best = is_target.select(best.min(distances << 24 | positions), best);
            positions += i32::from(WIDTH);
            first += WIDTH;
        }
        let best = best.reduce_min();
        (best != i32::MAX).then_some(best as u16)
    }
}
