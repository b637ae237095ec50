//! The state of a map in the making, and what adding or removing a unit does to it.

use fearless_simd::Level;

use super::cell::Bounds;
use super::grid::Grid;
use super::open_doors::{OpenDoor, OpenDoors};
use super::queue::Queue;
use super::rewrite::Rewrites;
use super::room_history::RoomHistory;
use super::{Cell, Map, MapUnit, Sides};
use crate::UnitKind;
use crate::index_list::IndexList;
use crate::prepare::{Deck, Floor, Piece};
use crate::rng::Rng;

/// Once a map spans this many cells, rooms are always tried before corridors.
const LARGE_SPAN: i32 = 36;
const FIRST_REACH: i32 = 32;
/// Building stops this far from the first room, which only an absurd floor can reach.
const FARTHEST_REACH: i32 = 2000;

#[derive(Debug)]
pub(crate) struct MapBuilder<'f> {
    pub map: Map<'f>,
    pub rng: Rng,
    /// The draws that share out the enemy quotas, which are made between the first shuffles and the
    /// first room.
    pub quota_draws: Rng,
    /// The vector instructions to use.
    pub level: Level,
    pub(super) floor: &'f Floor,
    pub(super) deck: &'f Deck,
    pub(super) open: OpenDoors,
    pub(super) grid: Grid,
    pub(super) queues: [Queue; 3],
    pub(super) rooms: RoomHistory,
    pub(super) rewrites: Rewrites,
    pub(super) is_large: bool,
    pub(super) has_marked_doors: bool,
    /// The doors kept for dead ends, which stay so even if they close and open again.
    pub(super) marked: IndexList,
    /// Whether the newest unit is the last room, and is not connected yet.
    pub(super) has_loose_room: bool,
    pub(super) rounds_left: usize,
    /// Around every unit placed, removed ones included.
    touched: Bounds,
    has_removed_units: bool,
}

impl<'f> MapBuilder<'f> {
    pub fn new(floor: &'f Floor) -> Self {
        let mut builder = Self {
            map: Map::default(),
            rng: Rng::default(),
            quota_draws: Rng::default(),
            level: Level::new(),
            floor,
            deck: &floor.deck,
            open: OpenDoors::new(),
            grid: Grid::default(),
            queues: [(); 3].map(|()| Queue::new()),
            rooms: RoomHistory::default(),
            rewrites: Rewrites::default(),
            is_large: false,
            has_marked_doors: false,
            marked: IndexList::default(),
            has_loose_room: false,
            rounds_left: 0,
            touched: Bounds::EMPTY,
            has_removed_units: false,
        };
        builder.enlarge_grid(FIRST_REACH);
        builder
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.grid.clear_around(self.touched.rows());
        self.touched = Bounds::EMPTY;
        self.map.clear();
        self.open.clear();
        self.rooms.reset();
        self.rewrites.clear();
        self.is_large = false;
        self.has_marked_doors = false;
        self.marked.clear();
        self.has_loose_room = false;
        self.has_removed_units = false;
    }

    #[inline]
    pub(super) fn lacks_rooms(&self) -> bool {
        (self.rooms.rooms() as i32) < self.floor.spec.rooms
    }

    /// The piece in a lane of one kind's queue.
    #[inline]
    pub(super) fn piece(&self, kind: UnitKind, lane: usize) -> &'f Piece {
        &self.floor.pieces[usize::from(self.deck.pile(kind).pieces[lane])]
    }

    /// `addMap`: adds a unit and reorders the queue of its kind.
    pub(super) fn place(&mut self, piece: &'f Piece, origin: Cell) {
        self.map.append(piece, origin);
        if piece.is_room() {
            self.rooms.record(piece.name);
            // A search that asks only about rooms ends with the last, so its doors can wait.
            self.has_loose_room = self.rooms.rooms() as i32 == self.floor.spec.rooms;
        }
        self.update_queue(piece.kind);
        if !self.has_loose_room {
            self.connect();
        }
    }

    /// [`place`](Self::place), for a one-cell piece that fits in front of the open door at a position.
    /// Most placements are of this sort, and most meet no other door, so nothing need be searched for.
    #[inline(always)]
    pub(super) fn place_one_cell(&mut self, piece: &'f Piece, base: OpenDoor, position: usize) {
        let (origin, entry) = (base.front(), base.direction().opposite());
        let cell = self.grid.index(origin);
        if piece.is_room()
            || !self.grid.sides(cell).has_only_door(entry)
            || !self.grid.has_room_at(origin)
        {
            return self.place(piece, origin);
        }
        self.queues[piece.kind as usize].back_shuffle(&mut self.rng);
        let (index, number) = (
            self.map.units.len(),
            usize::from(piece.door_on_side[entry as usize]),
        );
        let unit = self.map.append(piece, origin);
        self.meet(unit.first_door as usize + number, base, position);
        self.open.extend(
            piece.other_doors[entry as usize].map(|door| door.placed(index, origin)),
            piece.doors.len() - 1,
        );
        self.grid.claim_one_cell(&piece.footprint, cell);
        self.measure(origin, piece.size);
    }

    /// [`place`](Self::place), for the first room, which has nothing to meet.
    #[inline(always)]
    pub(super) fn place_first(&mut self, room: &'f Piece) {
        let unit = self.map.append(room, Cell::default());
        self.rooms.record(room.name);
        self.update_queue(UnitKind::Room);
        for door in &room.doors {
            self.open.push(door.when_open);
        }
        self.grid
            .claim(&room.footprint, self.grid.index(unit.origin));
        self.measure(unit.origin, room.size);
    }

    #[inline(always)]
    pub(super) fn update_queue(&mut self, kind: UnitKind) {
        match kind {
            UnitKind::Room => self.rooms.demote_placed_rooms(&mut self.rng),
            _ => self.queues[kind as usize].back_shuffle(&mut self.rng),
        }
    }

    /// Claims the newest unit's cells, and joins its doors to those that they meet.
    pub(super) fn connect(&mut self) {
        let index = self.map.units.len() - 1;
        let unit @ MapUnit { piece, origin, .. } = self.map.units[index];
        if !self.grid.has_room_at(origin) {
            self.make_room(&unit);
        }
        let cell = self.grid.index(origin);
        for (id, door) in unit.doors().zip(&piece.doors) {
            let placed = door.when_open.placed(index, origin);
            let is_faced = self
                .grid
                .sides(self.grid.offset(cell, door.cell))
                .has_any(Sides::door(door.direction));
            match is_faced
                .then(|| self.open.position(|open| open.meets(placed)))
                .flatten()
            {
                Some(position) => self.meet(id, self.open.get(position), position),
                None => self.open.push(placed),
            }
        }
        self.grid.claim(&piece.footprint, cell);
        self.measure(origin, piece.size);
    }

    /// Takes a new unit into the map's size.
    #[inline(always)]
    fn measure(&mut self, origin: Cell, size: Cell) {
        self.touched = self.touched.including(origin, size);
        if self.touched.longer_side() >= LARGE_SPAN && !self.is_large && self.lacks_rooms() {
            self.is_large = self.bounds().longer_side() >= LARGE_SPAN;
        }
    }

    /// Joins a new door to the open one at a position.
    #[inline(always)]
    fn meet(&mut self, id: usize, open: OpenDoor, position: usize) {
        self.map.join(id, self.door_id(open));
        self.open.remove(position);
    }

    /// An open door's number in [`Map::doors`].
    #[inline]
    pub(super) fn door_id(&self, door: OpenDoor) -> usize {
        self.map.units[door.unit()].first_door as usize + door.number()
    }

    /// `deleteMapNode`: takes a unit off the map, and opens the doors that it met.
    pub(super) fn remove(&mut self, index: usize) {
        let unit = self.map.units[index];
        self.map.units[index].is_removed = true;
        self.has_removed_units = true;
        self.grid.release(&unit.piece.footprint, unit.origin);
        while let Some(position) = self.open.position(|open| open.unit() == index) {
            self.open.remove(position);
        }
        for (id, door) in unit.doors().zip(&unit.piece.doors) {
            let partner = self.map.partner(id);
            if partner == id {
                continue;
            }
            self.map.join(id, id);
            self.map.join(partner, partner);
            self.grid.open(unit.origin + door.cell, door.direction);
            let (neighbour, number) = self.map.locate(partner);
            let MapUnit { piece, origin, .. } = self.map.units[neighbour];
            let reopened = piece.doors[number].when_open.placed(neighbour, origin);
            self.open
                .reinsert(reopened.marked(self.marked.contains(&(partner as u32))));
        }
    }

    /// Around the units that stand.
    pub(super) fn bounds(&self) -> Bounds {
        if !self.has_removed_units {
            return self.touched;
        }
        let standing = self.map.units.iter().filter(|unit| !unit.is_removed);
        standing.fold(Bounds::EMPTY, |bounds, unit| {
            bounds.including(unit.origin, unit.piece.size)
        })
    }

    /// Moves to a grid that is large enough for the newest unit, which has not claimed its place yet.
    #[cold]
    fn make_room(&mut self, newest: &MapUnit) {
        let needed = self
            .touched
            .including(newest.origin, newest.piece.size)
            .reach();
        if needed > FARTHEST_REACH {
            self.rounds_left = 0;
        }
        self.enlarge_grid((2 * needed).min(FARTHEST_REACH).max(needed));
        let earlier = &self.map.units[..self.map.units.len() - 1];
        for unit in earlier.iter().filter(|unit| !unit.is_removed) {
            self.grid
                .claim(&unit.piece.footprint, self.grid.index(unit.origin));
        }
    }

    fn enlarge_grid(&mut self, reach: i32) {
        let longest_side = self.floor.pieces.iter().map(|piece| piece.size.x()).max();
        self.grid = Grid::new(reach, longest_side.unwrap_or(0));
        self.rewrites.clear();
    }
}
