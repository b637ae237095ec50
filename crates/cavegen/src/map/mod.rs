//! Builds the map, as `RandMapUnit` does: one unit a round, until no door is open.
//!
//! Rounds [`grow`] the map while it lacks rooms, then [`link`] open doors with corridors or
//! [`close`] them. Whenever no door is open, [`rewrite`] tidies the map, which can open more.

mod builder;
mod cell;
mod close;
mod grid;
mod grow;
mod link;
mod offer;
mod open_doors;
mod opening;
mod queue;
mod rewrite;
mod room_history;
mod rounds;

pub(crate) use builder::MapBuilder;
pub(crate) use cell::Cell;
pub(crate) use grid::{Footprint, Sides, Stencil};
pub(crate) use open_doors::OpenDoor;
pub(crate) use queue::{Groups, Lanes, Order};

use std::ops::Range;

use crate::index_list::IndexList;
use crate::prepare::Piece;
use crate::{CELL_SIZE, UnitKind};

/// A unit on the map that a [`Generator`](crate::Generator) holds.
#[derive(Clone, Copy, Debug)]
pub struct MapUnit<'f> {
    pub(crate) piece: &'f Piece,
    pub(crate) origin: Cell,
    pub(crate) first_door: u32,
    is_removed: bool,
}

impl MapUnit<'_> {
    /// Its index in [`FloorSpec::units`](crate::FloorSpec::units).
    #[inline]
    pub fn index(&self) -> usize {
        self.piece.unit
    }

    /// Its kind.
    #[inline]
    pub fn kind(&self) -> UnitKind {
        self.piece.kind
    }

    /// Its quarter turns.
    #[inline]
    pub fn turn(&self) -> u8 {
        self.piece.turn
    }

    /// How many doors it has.
    #[inline]
    pub fn door_count(&self) -> usize {
        self.piece.doors.len()
    }

    /// Its least and greatest corners, as x and z in cells.
    #[inline]
    pub fn corners(&self) -> [[i32; 2]; 2] {
        [self.origin, self.far_corner()].map(|cell| [cell.x(), cell.z()])
    }

    /// A point in the unit's own coordinates, in the world's.
    #[inline]
    pub fn to_world(&self, point: [f32; 3]) -> [f32; 3] {
        self.at_offset(crate::math::turn_point(point, self.piece.turn))
    }

    /// The point at an offset, already turned, from the unit's centre.
    #[inline]
    pub(crate) fn at_offset(&self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        let centre = |origin: i32, size: i32| (size as f32 / 2.0 + origin as f32) * CELL_SIZE;
        [
            centre(self.origin.x(), self.piece.size.x()) + x,
            y,
            centre(self.origin.z(), self.piece.size.z()) + z,
        ]
    }

    #[inline]
    fn far_corner(&self) -> Cell {
        self.origin + self.piece.size
    }

    /// The numbers of its doors in [`Map::doors`].
    #[inline]
    pub(crate) fn doors(&self) -> Range<usize> {
        self.first_door as usize..self.first_door as usize + self.piece.doors.len()
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Door {
    unit: u32,
    /// The door that it meets. An open door, or one of a removed unit, is its own partner.
    partner: u32,
}

/// Units in the order placed, and their doors in the same order.
#[derive(Debug, Default)]
pub(crate) struct Map<'f> {
    pub units: Vec<MapUnit<'f>>,
    /// Only the first `door_count` mean anything.
    doors: Vec<Door>,
    door_count: usize,
    /// The indices of the rooms, once the map is tidied.
    rooms: IndexList,
    /// Likewise the units that are no rooms and whose names start with `item`.
    item_units: IndexList,
    renumbered: Vec<u32>,
}

impl<'f> Map<'f> {
    #[inline]
    fn clear(&mut self) {
        self.units.clear();
        self.door_count = 0;
    }

    /// Lists a unit, with its doors joined to nothing.
    #[inline(always)]
    fn append(&mut self, piece: &'f Piece, origin: Cell) -> MapUnit<'f> {
        let (index, first) = (self.units.len() as u32, self.door_count);
        self.door_count += piece.doors.len();
        if self.door_count + 4 > self.doors.len() {
            self.doors.resize(2 * self.door_count + 4, Door::default());
        }
        // Four at a time, which for most units is once.
        let mut id = first;
        loop {
            for door in &mut self.doors[id..id + 4] {
                *door = Door {
                    unit: index,
                    partner: id as u32,
                };
                id += 1;
            }
            if id >= self.door_count {
                break;
            }
        }
        let unit = MapUnit {
            piece,
            origin,
            first_door: first as u32,
            is_removed: false,
        };
        self.units.push(unit);
        unit
    }

    /// Drops the removed units, and moves a cell to (0, 0). Doors keep their numbers.
    fn tidy(&mut self, corner: Cell) {
        self.rooms.clear();
        self.item_units.clear();
        self.renumbered.clear();
        self.renumbered.resize(self.units.len(), 0);
        let mut kept = 0;
        for (index, renumbered) in self.renumbered.iter_mut().enumerate() {
            let unit = self.units[index];
            self.units[kept] = MapUnit {
                origin: unit.origin - corner,
                ..unit
            };
            *renumbered = kept as u32;
            self.rooms.push_if(kept as u32, unit.piece.is_room());
            self.item_units.push_if(
                kept as u32,
                unit.piece.has_item_name & !unit.piece.is_room() & !unit.is_removed,
            );
            kept += usize::from(!unit.is_removed);
        }
        if kept < self.units.len() {
            self.units.truncate(kept);
            for door in &mut self.doors[..self.door_count] {
                door.unit = self.renumbered[door.unit as usize];
            }
        }
    }

    /// One more than the highest door number.
    #[inline]
    pub fn door_count(&self) -> usize {
        self.door_count
    }

    /// For each door number, its unit, if it is a door that meets another.
    #[inline]
    pub fn joined_doors(&self) -> impl Iterator<Item = Option<usize>> {
        let doors = (0..).zip(&self.doors[..self.door_count]);
        doors.map(|(id, door)| (door.partner != id).then_some(door.unit as usize))
    }

    /// The rooms, with their indices.
    #[inline]
    pub fn rooms(&self) -> impl Iterator<Item = (usize, &MapUnit<'f>)> + Clone {
        self.rooms
            .iter()
            .map(|&index| (index as usize, &self.units[index as usize]))
    }

    /// The dead ends and corridors that can hold a treasure, with their indices.
    #[inline]
    pub fn item_units(&self) -> impl Iterator<Item = (usize, &MapUnit<'f>)> + Clone {
        self.item_units
            .iter()
            .map(|&index| (index as usize, &self.units[index as usize]))
    }

    #[inline]
    pub fn alcoves(&self) -> impl Iterator<Item = (usize, &MapUnit<'f>)> + Clone {
        self.item_units().filter(|(_, unit)| unit.piece.is_alcove())
    }

    #[inline]
    pub fn partner(&self, door: usize) -> usize {
        self.doors[door].partner as usize
    }

    /// The unit that a door belongs to, and which of its doors it is.
    #[inline]
    pub fn locate(&self, door: usize) -> (usize, usize) {
        let unit = self.doors[door].unit as usize;
        (unit, door - self.units[unit].first_door as usize)
    }

    /// The middle of a unit's door, at height 0.
    #[inline]
    pub fn door_position(&self, unit: usize, door: usize) -> [f32; 3] {
        let unit = &self.units[unit];
        let door = &unit.piece.doors[door];
        let inside = unit.origin + door.cell;
        let outside = inside.towards(door.direction);
        let between = |a: i32, b: i32| (a + b + 1) as f32 / 2.0 * CELL_SIZE;
        [
            between(inside.x(), outside.x()),
            0.0,
            between(inside.z(), outside.z()),
        ]
    }

    #[inline]
    fn join(&mut self, door: usize, other: usize) {
        self.doors[door].partner = other as u32;
        self.doors[other].partner = door as u32;
    }
}
