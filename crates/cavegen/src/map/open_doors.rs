//! The doors that no other has met yet, listed by unit in placed order and then by door.

use bytemuck::Zeroable;
use fearless_simd::{i16x16, prelude::*, u16x16};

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
            x: self.x + unit.origin.x() as i16,
            z: self.z + unit.origin.z() as i16,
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
    xs: Table<i16>,
    zs: Table<i16>,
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
    pub fn extend(&mut self, doors: &OtherDoors, [x, z]: [i32; 2], first_door: u16) {
        let (x, z, end) = (x as i16, z as i16, self.len);
        self.xs.set_window(end, doors.xs.map(|it| it + x));
        self.zs.set_window(end, doors.zs.map(|it| it + z));
        self.units.set_window(end, [first_door; 4]);
        self.details.set_window(end, doors.details);
        self.len = end + doors.count;
        if doors.count > 0 {
            self.settled.rouse_by_cell(x, z);
        }
    }

    /// Marks each door for which `is_chosen` says so, until there are as many as the game can hold.
    #[inline(always)]
    pub fn mark(&mut self, mut is_chosen: impl FnMut() -> bool) {
        for position in 0..self.len {
            if self.marks.is_full() {
                break;
            }
            self.mark_if(position, is_chosen());
        }
    }

    #[inline(always)]
    fn mark_if(&mut self, position: u16, is_marked: bool) {
        self.marks.add_if(self.get(position).id(), is_marked);
        self.details[position] |= u16::from(is_marked) * MARK;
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
            self.mark_if(position, true);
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
        self.len -= 1;
        self.settled.lose(position);
        let mut start = position;
        loop {
            self.xs.shift_down::<{ WIDTH as usize }>(start);
            self.zs.shift_down::<{ WIDTH as usize }>(start);
            self.units.shift_down::<{ WIDTH as usize }>(start);
            self.details.shift_down::<{ WIDTH as usize }>(start);
            start += WIDTH;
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
        with_baseline!(simd => self.find_facing(simd, other))
    }

    #[inline(always)]
    fn find_facing<S: Simd>(&self, simd: S, other: OpenDoor) -> Option<u16> {
        for first in (0..self.len).step_by(WIDTH.into()) {
            let details = u16x16::load_array(simd, self.details.window(first));
            let meets = i16x16::load_array(simd, self.xs.window(first)).simd_eq(other.x)
                & i16x16::load_array(simd, self.zs.window(first)).simd_eq(other.z)
                & ((details ^ other.details) & 3).simd_eq(2);
            if meets.any_true() {
                let position = first + meets.to_bitmask().trailing_zeros() as u16;
                return Some(position).filter(|&it| it < self.len);
            }
        }
        None
    }

    /// The first unmarked door from a position on that has a target to link to, and that target.
    #[inline(always)]
    pub fn next_seeker<S: Simd>(&mut self, simd: S, from: u16) -> Option<(u16, OpenDoor)> {
        let is_from_the_first = from == 0;
        for position in from.max(self.settled.count)..self.len {
            let seeker = self.get(position);
            if seeker.details & MARK == 0 {
                if let Some(target) = self.target(simd, seeker) {
                    return Some((position, self.get(target)));
                }
                self.settled.watch(seeker);
            }
            self.settled.count += u16::from(is_from_the_first);
        }
        None
    }

    /// `getLinkDoorNodeFirst`: the nearest door of another unit that is in range and not behind, the
    /// first on a tie.
    #[inline(always)]
    fn target<S: Simd>(&self, simd: S, seeker: OpenDoor) -> Option<u16> {
        let step = seeker.direction().step();
        let (mut best, mut first) = (u32::MAX, 0);
        loop {
            let x = i16x16::load_array(simd, self.xs.window(first)) - seeker.x;
            let z = i16x16::load_array(simd, self.zs.window(first)) - seeker.z;
            let places = u16x16::from_fn(simd, |lane| lane as u16);
            let is_ruled_out = (x * step.0 + z * step.1).simd_lt(0)
                | x.abs().max(z.abs()).simd_gt(LINK_RANGE)
                | u16x16::load_array(simd, self.units.window(first)).simd_eq(seeker.unit)
                | places.simd_ge(self.len - first);
            let ranks = (x.abs() + z.abs()).cast_unsigned() << 8 | places;
            let least = (ranks | is_ruled_out.to_vector().cast_unsigned()).reduce_min();
            best = best.min(u32::from(least >> 8) << 16 | u32::from(first + (least & 15)));
            first += WIDTH;
            if first >= self.len {
                return (best >> 16 != 0xFF).then_some(best as u16);
            }
        }
    }
}
