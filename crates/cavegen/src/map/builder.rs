//! The state of a map in the making, and what adding or removing a unit does to it.

use fearless_simd::Level;

use super::dealer::Dealer;
use super::graph::Sketch;
use super::last_room::LastRoom;
use super::open_doors::OpenDoors;
use super::rewrite::Rewrites;
use super::size::Size;
use super::{Map, MapUnit};
use crate::grid::{Cell, Grid, OpenDoor, OtherDoors, Sides, Slot};
use crate::prepare::{Floor, Piece};
use crate::rng::Rng;
use crate::spec::UnitKind;
use crate::table;

#[derive(Debug)]
pub(crate) struct MapBuilder<'f> {
    pub map: Map<'f>,
    /// The vector instructions to use.
    pub level: Level,
    pub(super) floor: &'f Floor,
    pub(super) dealer: Dealer<'f>,
    pub(super) open: Box<OpenDoors>,
    pub(super) grid: Box<Grid>,
    pub(super) size: Size,
    pub(super) rewrites: Rewrites,
    /// How many more rooms the floor asks for. It is negative if a preset map has more.
    pub(super) rooms_wanted: i32,
    pub(super) last_room: LastRoom,
    pub(super) rounds_left: usize,
}

/// An open door that a round builds on, with what the round keeps asking about it.
#[derive(Clone, Copy)]
pub(super) struct Base {
    pub door: OpenDoor,
    /// Its place among the open doors.
    pub position: u16,
    /// The cell that it faces, and what borders that cell.
    pub front: Cell,
    pub slot: Slot,
    pub sides: Sides,
}

impl Base {
    #[inline(always)]
    pub fn new(grid: &Grid, door: OpenDoor, position: u16) -> Self {
        let (front, slot) = door.front();
        let sides = grid.at(slot);
        Self {
            door,
            position,
            front,
            slot,
            sides,
        }
    }
}

impl<'f> MapBuilder<'f> {
    pub fn new(floor: &'f Floor) -> Self {
        Self {
            map: Map::new(),
            level: Level::new(),
            floor,
            dealer: Dealer::new(&floor.deck),
            open: table::allocate(),
            grid: table::allocate(),
            size: Size::EMPTY,
            rewrites: Rewrites::new(),
            rooms_wanted: 0,
            last_room: LastRoom::Settled,
            rounds_left: 0,
        }
    }

    /// The next map is of this floor.
    pub fn set_floor(&mut self, floor: &'f Floor) {
        (self.floor, self.dealer.deck) = (floor, &floor.deck);
    }

    /// The generator as the map has left it.
    #[inline]
    pub fn rng(&self) -> Rng {
        self.dealer.rng
    }

    /// The draws that share out the enemy quotas.
    #[inline]
    pub fn quota_draws(&self) -> Rng {
        self.dealer.quota_draws
    }

    /// Takes a finished map that has no open door for its own.
    #[inline(always)]
    pub(super) fn restore(&mut self, sketch: &Sketch<'f>) {
        self.map.restore(sketch);
        self.open.clear();
        self.rooms_wanted = self.floor.spec.rooms.max(0) - sketch.room_count() as i32;
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.grid.clear_around(self.size.touched);
        self.size = Size::EMPTY;
        self.map.clear();
        self.open.clear();
        self.rewrites.clear();
        self.rooms_wanted = self.floor.spec.rooms.max(0);
        self.rounds_left = self.floor.bounds.rounds;
    }

    #[inline(always)]
    pub(super) fn lacks_rooms(&self) -> bool {
        self.rooms_wanted > 0
    }

    #[inline(always)]
    pub(super) fn base(&self, position: u16) -> Base {
        Base::new(&self.grid, self.open.get(position), position)
    }

    /// `addMap`: adds a unit and reorders the queue of its kind.
    #[inline(never)]
    pub(super) fn place(&mut self, piece: &'f Piece, origin: Cell) {
        self.add(piece, origin);
        self.update_queue(piece);
        if piece.is_room() && self.rooms_wanted == 0 {
            self.last_room = LastRoom::Loose;
        } else {
            self.connect();
        }
    }

    /// [`place`](Self::place), for a one-cell dead end or corridor that fits in front of an open door.
    /// Most placements are of this sort, and most meet no other door, so nothing need be searched for.
    #[inline(always)]
    pub(super) fn place_one_cell(&mut self, kind: UnitKind, piece: &'f Piece, base: Base) {
        let heading = base.door.direction();
        self.dealer.shuffle(kind);
        let first_door = self.map.append_one_cell(piece, base.front);
        let others = &piece.other_doors[heading as usize];
        self.map.join(first_door + others.entry, base.door.id());
        self.open.remove(base.position);
        if base.sides.has_only_door(heading.opposite()) {
            self.open.extend(others, base.door, first_door);
        } else {
            self.meet_or_open(others, base.door, first_door, base.sides);
        }
        self.grid.claim_one_cell(&piece.footprint, base.slot);
        self.measure_one_cell(base.front);
    }

    #[inline(never)]
    fn meet_or_open(
        &mut self,
        others: &OtherDoors,
        against: OpenDoor,
        first_door: u16,
        sides: Sides,
    ) {
        let [xs, zs, _, details] = others.placed(against, first_door);
        for place in (0..4).take(others.count.into()) {
            let door = OpenDoor {
                x: xs[place],
                z: zs[place],
                unit: first_door,
                details: details[place],
            };
            self.meet(door, sides);
        }
    }

    /// Joins a new door to the one that faces its cell, or else lists it as open.
    #[inline(always)]
    fn meet(&mut self, door: OpenDoor, sides: Sides) {
        let is_faced = sides.has_any(Sides::door(door.direction()));
        match is_faced.then(|| self.open.meeting(door)).flatten() {
            Some(position) => {
                self.map.join(door.id(), self.open.get(position).id());
                self.open.remove(position);
            }
            None => self.open.push(door),
        }
    }

    /// [`place`](Self::place), for the first room, which has nothing to meet.
    #[inline(always)]
    pub(super) fn place_first(&mut self, room: &'f Piece) {
        let unit = self.add(room, Cell::default());
        self.dealer.demote(room.name);
        for door in &room.doors {
            self.open.push(door.when_open.on(&unit));
        }
        self.grid.claim(&room.footprint, Slot::of(unit.origin));
        self.measure(room, unit.origin);
    }

    /// Lists a unit, and counts it if it is a room.
    #[inline(always)]
    pub(super) fn add(&mut self, piece: &'f Piece, origin: Cell) -> MapUnit<'f> {
        self.rooms_wanted -= i32::from(piece.is_room());
        self.map.append(piece, origin)
    }

    #[inline(always)]
    pub(super) fn update_queue(&mut self, placed: &Piece) {
        match placed.kind {
            UnitKind::Room => self.dealer.demote(placed.name),
            kind => self.dealer.shuffle(kind),
        }
    }

    /// Claims the newest unit's cells, and joins its doors to those that they meet.
    #[inline(never)]
    pub(super) fn connect(&mut self) {
        let unit @ MapUnit { piece, origin, .. } = self.map.units[self.map.units.len() - 1];
        let slot = Slot::of(origin);
        for door in &piece.doors {
            self.meet(door.when_open.on(&unit), self.grid.at(slot + door.slot));
        }
        self.grid.claim(&piece.footprint, slot);
        self.measure(piece, origin);
    }

    /// `deleteMapNode`: takes a unit off the map, and opens the doors that it met.
    pub(super) fn remove(&mut self, index: u16) {
        let unit = *self.map.unit(index);
        self.map.strike_out(index);
        self.size.has_shrunk = true;
        self.grid.release(&unit.piece.footprint, unit.origin);
        self.open.remove_those_of(&unit);
        for (id, door) in unit.doors().zip(&unit.piece.doors) {
            let partner = self.map.partner(id);
            if partner == id {
                continue;
            }
            self.map.join(id, id);
            self.map.join(partner, partner);
            self.grid.open(unit.origin + door.cell, door.direction);
            let (neighbour, number) = self.map.locate(partner);
            let neighbour = self.map.unit(neighbour);
            let reopened = neighbour.piece.doors[usize::from(number)].when_open;
            self.open.reinsert(reopened.on(neighbour));
        }
    }
}
