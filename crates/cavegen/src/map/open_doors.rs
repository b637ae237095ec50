//! The doors that no other has met yet, listed by unit in placed order and then by door.

use fearless_simd::{i16x16, i32x8, prelude::*, u16x16};

use super::Cell;
use crate::Direction;

/// How far a door looks for another to link to, along each axis.
const LINK_RANGE: i32 = 9;
/// Doors in one vector.
const WIDTH: usize = 8;
/// Doors that a removal moves in one copy.
const STRIDE: usize = 16;

/// An open door, in two words.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OpenDoor {
    /// The low end of the door's edge, which the game measures from whichever way the door faces.
    point: i32,
    /// From the lowest bit: the direction (2), the mark (1), the door's number (6) and its unit's.
    details: i32,
}

const MARK: i32 = 4;
const UNIT_SHIFT: u32 = 9;

/// From the cell that a door faces to its point.
#[inline]
fn to_point(direction: Direction) -> Cell {
    const OFFSETS: [Cell; 4] = [
        Cell::new(0, 1),
        Cell::new(0, 0),
        Cell::new(0, 0),
        Cell::new(1, 0),
    ];
    OFFSETS[direction as usize]
}

impl OpenDoor {
    /// A door of a piece that is not placed yet. It opens from `cell`.
    pub fn of_piece(number: usize, cell: Cell, direction: Direction) -> Self {
        let point = cell.towards(direction) + to_point(direction);
        Self {
            point: point.0,
            details: (number as i32) << 3 | direction as i32,
        }
    }

    /// The same door once its piece is placed.
    #[inline]
    pub fn placed(self, unit: usize, origin: Cell) -> Self {
        Self {
            point: (self.point() + origin).0,
            details: self.details | (unit as i32) << UNIT_SHIFT,
        }
    }

    #[inline]
    pub fn marked(self, is_marked: bool) -> Self {
        Self {
            details: self.details | (i32::from(is_marked) * MARK),
            ..self
        }
    }

    #[inline]
    pub fn point(self) -> Cell {
        Cell(self.point)
    }

    /// The cell that it faces.
    #[inline]
    pub fn front(self) -> Cell {
        self.point() - to_point(self.direction())
    }

    #[inline]
    pub fn direction(self) -> Direction {
        Direction::ALL[self.details as usize % 4]
    }

    #[inline]
    pub fn unit(self) -> usize {
        (self.details >> UNIT_SHIFT) as usize
    }

    /// Its number among its unit's doors.
    #[inline]
    pub fn number(self) -> usize {
        (self.details >> 3) as usize % 64
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.point == other.point) & ((self.details ^ other.details) & 3 == 2)
    }
}

/// Kept as a column for each word, so that vectors can search them. The columns run on past the
/// list, so that a vector or a removal never needs a shorter step at the end.
#[derive(Debug)]
pub(super) struct OpenDoors {
    len: usize,
    points: Vec<i32>,
    details: Vec<i32>,
}

impl OpenDoors {
    pub fn new() -> Self {
        Self {
            len: 0,
            points: vec![0; 4 * STRIDE],
            details: vec![0; 4 * STRIDE],
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn get(&self, position: usize) -> OpenDoor {
        OpenDoor {
            point: self.points[position],
            details: self.details[position],
        }
    }

    #[inline]
    pub fn set(&mut self, position: usize, door: OpenDoor) {
        self.points[position] = door.point;
        self.details[position] = door.details;
    }

    #[inline(always)]
    pub fn push(&mut self, door: OpenDoor) {
        self.set(self.len, door);
        self.len += 1;
        if self.len + 2 * STRIDE >= self.points.len() {
            self.widen();
        }
    }

    /// Adds the first `count` of three doors. All are written, which saves a branch.
    #[inline(always)]
    pub fn extend(&mut self, doors: [OpenDoor; 3], count: usize) {
        self.points[self.len..][..3].copy_from_slice(&doors.map(|door| door.point));
        self.details[self.len..][..3].copy_from_slice(&doors.map(|door| door.details));
        self.len += count;
        if self.len + 2 * STRIDE >= self.points.len() {
            self.widen();
        }
    }

    #[cold]
    fn widen(&mut self) {
        self.points.resize(2 * self.points.len(), 0);
        self.details.resize(self.points.len(), 0);
    }

    /// Puts a door that has opened again back in its place.
    pub fn reinsert(&mut self, door: OpenDoor) {
        let mut position = self.len;
        self.push(door);
        while position > 0 && self.details[position - 1] > door.details {
            self.set(position, self.get(position - 1));
            position -= 1;
        }
        self.set(position, door);
    }

    #[inline(always)]
    pub fn remove(&mut self, position: usize) {
        self.len -= 1;
        let mut start = position;
        loop {
            self.points[start..=start + STRIDE].copy_within(1.., 0);
            self.details[start..=start + STRIDE].copy_within(1.., 0);
            start += STRIDE;
            if start >= self.len {
                break;
            }
        }
    }

    #[inline]
    pub fn position(&self, test: impl Fn(OpenDoor) -> bool) -> Option<usize> {
        let doors = self.points[..self.len].iter().zip(&self.details);
        doors
            .map(|(&point, &details)| OpenDoor { point, details })
            .position(test)
    }

    /// The first unmarked door from a position on that has a target to link to, and that target.
    #[inline(always)]
    pub fn next_seeker<S: Simd>(&self, simd: S, from: usize) -> Option<(usize, OpenDoor)> {
        let mut first = from;
        while first < self.len {
            let details = &self.details[first..first + STRIDE];
            let unmarked = |half| {
                (i32x8::from_slice(simd, half) & MARK)
                    .simd_eq(0)
                    .to_bitmask()
            };
            let mut seekers = unmarked(&details[..WIDTH]) | unmarked(&details[WIDTH..]) << WIDTH;
            seekers &= (1 << STRIDE.min(self.len - first)) - 1;
            while seekers != 0 {
                let seeker = first + seekers.trailing_zeros() as usize;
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
    fn target<S: Simd>(&self, simd: S, seeker: OpenDoor) -> Option<usize> {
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
        let vectors = self.len.div_ceil(WIDTH);
        let columns = self.points.as_chunks().0[..vectors]
            .iter()
            .zip(self.details.as_chunks().0);
        let (mut best, mut positions) = (
            i32x8::splat(simd, i32::MAX),
            i32x8::from_fn(simd, |lane| lane as i32),
        );
        for (&points, &details) in columns {
            let in_box: u16x16<S> =
                (i32x8::load_array(simd, points) - (seeker.point() + corner).0).bitcast();
            let is_outside: i32x8<S> = in_box.saturating_sub(halves(size)).bitcast();
            let offsets = (in_box - halves(Cell::default() - corner)).cast_signed();
            let is_own = (i32x8::load_array(simd, details) >> UNIT_SHIFT)
                .simd_eq(seeker.details >> UNIT_SHIFT);
            let is_target = is_outside.simd_eq(0) & !is_own & positions.simd_lt(self.len as i32);
            let distances = offsets.abs().pairwise_dot_product(i16x16::splat(simd, 1));
            best = is_target.select(best.min(distances << 24 | positions), best);
            positions += WIDTH as i32;
        }
        let best = best.reduce_min();
        (best != i32::MAX).then_some(best as usize & 0xFF_FFFF)
    }
}
