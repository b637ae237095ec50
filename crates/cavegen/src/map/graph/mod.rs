//! The units of a map, and which of their doors meet.

mod sketch;

use bytemuck::Zeroable;
pub(super) use sketch::Sketch;

use super::MapUnit;
use crate::four::Four;
use crate::grid::Cell;
use crate::prepare::{Piece, Traits};
use crate::table::{self, List, Table};

/// Units in the order placed, and their doors numbered in the same order.
#[derive(Debug)]
pub(crate) struct Map<'f> {
    pub units: Vec<MapUnit<'f>>,
    door_count: u16,
    /// How many doors belong to units that were removed.
    lost_doors: u16,
    tables: Box<Tables>,
}

#[derive(Debug, Zeroable)]
struct Tables {
    /// By door: its unit.
    owners: Table<u16>,
    /// By door: the door that it meets. An open door, or one of a removed unit, is its own partner.
    partners: Table<u16>,
    /// The rooms, once the map is tidied.
    rooms: List<u16>,
    /// Likewise the other units that can hold things.
    item_units: List<u16>,
}

impl<'f> Map<'f> {
    pub(super) fn new() -> Self {
        Self {
            units: Vec::new(),
            door_count: 0,
            lost_doors: 0,
            tables: table::allocate(),
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.units.clear();
        (self.door_count, self.lost_doors) = (0, 0);
    }

    /// Lists a unit, with its doors joined to nothing.
    #[inline(always)]
    pub(super) fn append(&mut self, piece: &'f Piece, origin: Cell) -> MapUnit<'f> {
        let unit = self.push(piece, origin);
        for_each_four(&unit, |first| {
            self.tables.open_four(first, self.units.len() as u16 - 1)
        });
        unit
    }

    /// Likewise for a unit of at most four doors. It gives the number of the first.
    #[inline(always)]
    pub(super) fn append_one_cell(&mut self, piece: &'f Piece, origin: Cell) -> u16 {
        let index = self.units.len() as u16;
        let first_door = self.push(piece, origin).first_door;
        self.tables.open_four(first_door, index);
        first_door
    }

    #[inline(always)]
    fn push(&mut self, piece: &'f Piece, origin: Cell) -> MapUnit<'f> {
        let unit = MapUnit {
            piece,
            origin,
            first_door: self.door_count,
            door_count: piece.door_count,
            traits: piece.traits,
        };
        self.door_count = unit.doors().end;
        self.units.push(unit);
        unit
    }

    /// Marks a unit as removed. Its doors must be parted from their partners.
    #[inline]
    pub(super) fn strike_out(&mut self, index: u16) {
        let unit = &mut self.units[usize::from(index)];
        unit.traits = Traits::NONE;
        self.lost_doors += u16::from(unit.door_count);
    }

    /// Drops the removed units, and moves a cell to (0, 0). Doors keep their numbers.
    #[inline(never)]
    pub(super) fn tidy(&mut self, corner: Cell) {
        let kept = self.tables.tidy(&mut self.units, corner);
        self.units.truncate(kept);
    }

    /// One more than the highest door number.
    #[inline(always)]
    pub fn door_count(&self) -> u16 {
        self.door_count
    }

    /// How many doors the standing units have.
    #[inline(always)]
    pub fn standing_doors(&self) -> u16 {
        self.door_count - self.lost_doors
    }

    #[inline(always)]
    pub fn unit(&self, index: u16) -> &MapUnit<'f> {
        &self.units[usize::from(index)]
    }

    /// The rooms, with their indices.
    #[inline(always)]
    pub fn rooms(&self) -> impl Iterator<Item = (u16, &MapUnit<'f>)> + Clone {
        let rooms = self.tables.rooms.iter();
        rooms.map(|&index| (index, self.unit(index)))
    }

    /// The indices of the dead ends and corridors that can hold a treasure.
    #[inline(always)]
    pub fn item_units(&self) -> &[u16] {
        &self.tables.item_units
    }

    /// The unit that a door belongs to.
    #[inline(always)]
    pub fn owner(&self, door: u16) -> u16 {
        self.tables.owners[door]
    }

    #[inline(always)]
    pub fn partner(&self, door: u16) -> u16 {
        self.tables.partners[door]
    }

    /// [`owner`](Self::owner) for each door.
    #[inline(always)]
    pub fn owners(&self) -> &[u16] {
        self.tables.owners.first(self.door_count)
    }

    /// [`partner`](Self::partner) for each door.
    #[inline(always)]
    pub fn partners(&self) -> &[u16] {
        self.tables.partners.first(self.door_count)
    }

    /// The unit that a door belongs to, and which of its doors it is.
    #[inline(always)]
    pub fn locate(&self, door: u16) -> (u16, u16) {
        let owner = self.owner(door);
        (owner, door - self.unit(owner).first_door)
    }

    #[inline(always)]
    pub(super) fn join(&mut self, door: u16, other: u16) {
        self.tables.partners[door] = other;
        self.tables.partners[other] = door;
    }
}

impl Tables {
    /// Gives four doors an owner, and no partner.
    #[inline(always)]
    fn open_four(&mut self, first: u16, owner: u16) {
        self.owners.set_window(first, Four::each(owner).array());
        let doors = Four::each(first) + Four::new([0, 1, 2, 3]);
        self.partners.set_window(first, doors.array());
    }

    /// Moves the standing units to the front, and returns how many they are.
    #[inline(never)]
    fn tidy(&mut self, units: &mut [MapUnit], corner: Cell) -> usize {
        self.rooms.clear();
        self.item_units.clear();
        let (mut rooms, mut item_units) = (self.rooms.filler(), self.item_units.filler());
        let mut kept = 0;
        for index in 0..units.len() {
            let mut unit = units[index];
            unit.origin = unit.origin - corner;
            units[usize::from(kept).min(index)] = unit;
            for_each_four(&unit, |first| {
                self.owners.set_window(first, Four::each(kept).array())
            });
            rooms.push_if(kept, unit.traits.has(Traits::ROOM));
            item_units.push_if(kept, unit.traits.has(Traits::HOLDS_ITEMS));
            kept += u16::from(unit.stands());
        }
        kept.into()
    }
}

/// Visits a unit's first door number and every fourth after it, which for most units is none.
#[inline(always)]
fn for_each_four(unit: &MapUnit, mut visit: impl FnMut(u16)) {
    visit(unit.first_door);
    if unit.door_count > 4 {
        std::hint::cold_path();
        unit.doors().step_by(4).for_each(visit);
    }
}
