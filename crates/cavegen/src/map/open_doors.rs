//! The doors that no other has met yet, listed by unit in placed order and then by door.

use bytemuck::Zeroable;
use fearless_simd::{prelude::*, u16x8, u16x16};

use super::MapUnit;
use super::marks::Marks;
use super::settled::Settled;
use crate::grid::{MARK, OpenDoor, OtherDoors};
use crate::table::Table;
use crate::vectors::with_baseline;

/// How far a door looks for another to link to, along each axis.
const LINK_RANGE: i16 = 9;
/// Doors in one vector.
const WIDTH: u16 = 16;

impl OpenDoor {
    /// The same door once its piece is placed.
    #[inline(always)]
    pub fn on(self, unit: &MapUnit) -> Self {
        Self {
            x: self.x.wrapping_add(unit.origin.x() as u16),
            z: self.z.wrapping_add(unit.origin.z() as u16),
            unit: unit.first_door,
            details: self.details,
        }
    }
}

/// Kept as a column for each field, so that vectors can search them.
#[derive(Debug, Zeroable)]
pub(super) struct OpenDoors {
    len: u16,
    marks: Marks,
    settled: Settled,
    xs: Table<u16>,
    zs: Table<u16>,
    units: Table<u16>,
    details: Table<u16>,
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
        self.len = 0;
        self.marks.clear();
        self.settled = Settled::NONE;
    }

    #[inline(always)]
    pub fn get(&self, position: u16) -> OpenDoor {
        OpenDoor {
            x: self.xs[position],
            z: self.zs[position],
            unit: self.units[position],
            details: self.details[position],
        }
    }

    #[inline(always)]
    fn set(&mut self, position: u16, door: OpenDoor) {
        (self.xs[position], self.zs[position]) = (door.x, door.z);
        (self.units[position], self.details[position]) = (door.unit, door.details);
    }

    #[inline(always)]
    pub fn push(&mut self, door: OpenDoor) {
        self.set(self.len, door);
        self.len += 1;
        self.settled = Settled::NONE;
    }

    /// Adds the doors of a one-cell unit. Four are written, which saves a branch.
    #[inline(always)]
    pub fn extend(&mut self, doors: &OtherDoors, against: OpenDoor, first_door: u16) {
        let ([xs, zs, units, details], end) = (doors.placed(against, first_door), self.len);
        self.len = end + doors.count;
        self.xs.set_window(end, xs);
        self.zs.set_window(end, zs);
        self.units.set_window(end, units);
        self.details.set_window(end, details);
        if doors.count > 0 {
            self.settled.rouse_around(against);
        }
    }

    /// Marks each door for which `is_chosen` says so, until there are as many as the game can hold.
    #[inline(always)]
    pub fn mark(&mut self, is_chosen: impl FnMut() -> bool) {
        let doors = (self.units.first(self.len).iter()).zip(self.details.first_mut(self.len));
        let doors = doors.map(|(&unit, details)| {
            let door = OpenDoor {
                unit,
                details: *details,
                ..OpenDoor::default()
            };
            (door.id(), details)
        });
        self.marks.choose(doors, is_chosen);
    }

    /// Leaves the marks to be [read](Self::read_mark) one by one, and says how many there are, unless
    /// the game could run out of room for them.
    #[cold]
    pub fn put_off_marks(&mut self) -> Option<u16> {
        let doors: Vec<u16> = (0..self.len).map(|it| self.get(it).id()).collect();
        self.marks.put_off(&doors).then_some(self.len)
    }

    /// Whether a door turns out to be marked. `is_chosen` is given the place of its draw.
    pub fn read_mark(&mut self, position: u16, is_chosen: impl FnOnce(u16) -> bool) -> bool {
        let is_marked = (self.marks.draw_of(self.get(position).id())).is_some_and(is_chosen);
        if is_marked {
            let door = (self.get(position).id(), &mut self.details[position]);
            self.marks.choose([door].into_iter(), || true);
        }
        is_marked
    }

    /// Puts a door that has opened again back in its place.
    pub fn reinsert(&mut self, mut door: OpenDoor) {
        door.details |= u16::from(self.marks.has(door.id())) * MARK;
        let mut position = self.len;
        self.push(door);
        while position > 0 && self.get(position - 1).id() > door.id() {
            self.set(position, self.get(position - 1));
            position -= 1;
        }
        self.set(position, door);
    }

    #[inline(always)]
    pub fn remove(&mut self, position: u16) {
        let len = self.len - 1;
        self.len = len;
        self.settled.lose(position);
        self.shift_down(position);
        if len > WIDTH {
            std::hint::cold_path();
            for start in (position..len).step_by(WIDTH.into()).skip(1) {
                self.shift_down(start);
            }
        }
    }

    #[inline(always)]
    fn shift_down(&mut self, start: u16) {
        for column in [
            &mut self.xs,
            &mut self.zs,
            &mut self.units,
            &mut self.details,
        ] {
            column.shift_down::<{ WIDTH as usize }>(start);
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
        with_baseline!(simd => self.find_facing(simd, other))
    }

    #[inline(always)]
    fn find_facing<S: Simd>(&self, simd: S, other: OpenDoor) -> Option<u16> {
        let mut first = 0;
        while first < self.len {
            let differences = (u16x8::load_array(simd, self.xs.window(first)) ^ other.x)
                | (u16x8::load_array(simd, self.zs.window(first)) ^ other.z)
                | ((u16x8::load_array(simd, self.details.window(first)) ^ other.details ^ 2) & 3);
            let meeting = differences.simd_eq(0).to_bitmask();
            if meeting != 0 {
                return Some(first + meeting.trailing_zeros() as u16).filter(|&it| it < self.len);
            }
            first += 8;
        }
        None
    }

    /// The first unmarked door from a position on that has a target to link to, and that target.
    #[inline(always)]
    pub fn next_seeker<S: Simd>(&mut self, simd: S, from: u16) -> Option<(u16, OpenDoor)> {
        let mut position = from.max(self.settled.count);
        let mut found = None;
        while position < self.len {
            let seeker = self.get(position);
            if seeker.details & MARK == 0 {
                if let Some(target) = self.target(simd, seeker) {
                    found = Some((position, self.get(target)));
                    break;
                }
                self.settled.watch(seeker);
            }
            position += 1;
        }
        if from == 0 {
            self.settled.count = position;
        }
        found
    }

    /// `getLinkDoorNodeFirst`: the nearest door of another unit that is in range and not behind, the
    /// first on a tie.
    #[inline(always)]
    fn target<S: Simd>(&self, simd: S, seeker: OpenDoor) -> Option<u16> {
        let mut best = self.nearest_among(simd, seeker, 0);
        let mut position = best % WIDTH;
        if self.len > WIDTH {
            std::hint::cold_path();
            for first in (WIDTH..self.len).step_by(WIDTH.into()) {
                let rank = self.nearest_among(simd, seeker, first);
                if rank / WIDTH < best / WIDTH {
                    (best, position) = (rank, first + rank % WIDTH);
                }
            }
        }
        (best != u16::MAX).then_some(position)
    }

    /// Of a vector of doors, the least of each target's distance times [`WIDTH`], plus its place.
    #[inline(always)]
    fn nearest_among<S: Simd>(&self, simd: S, seeker: OpenDoor, first: u16) -> u16 {
        static STEPS: [[i16; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];
        /// A window of it has all ones past so many places.
        static PAST: [[u16; 16]; 2] = [[0; 16], [u16::MAX; 16]];
        let x = (u16x16::load_array(simd, self.xs.window(first)) - seeker.x).cast_signed();
        let z = (u16x16::load_array(simd, self.zs.window(first)) - seeker.z).cast_signed();
        let [step_x, step_z] = STEPS[seeker.direction() as usize];
        let is_ruled_out = (x * step_x + z * step_z).simd_lt(0)
            | x.abs().max(z.abs()).simd_gt(LINK_RANGE)
            | u16x16::load_array(simd, self.units.window(first)).simd_eq(seeker.unit);
        let past = &PAST.as_flattened()[WIDTH.saturating_sub(self.len - first).into()..];
        let ranks = ((x.abs() + z.abs()).cast_unsigned() * WIDTH)
            | u16x16::from_fn(simd, |place| place as u16)
            | u16x16::from_slice(simd, &past[..WIDTH.into()]);
        (ranks | is_ruled_out.to_vector().cast_unsigned()).reduce_min()
    }
}
