//! The state of a map in the making, its rounds, and what every placement does.

use super::grid::Grid;
use super::queue::{Queue, RoomHistory};
use super::{Cell, Door, Map, MapUnit, Sides};
use crate::prepare::{Deck, Floor, Piece};
use crate::rng::Rng;
use crate::warning::{Limit, Warnings};
use crate::{Direction, UnitKind};

/// Once a map spans this many cells, rooms are always tried before corridors.
const LARGE_SPAN: i16 = 36;
const FIRST_REACH: i16 = 40;
/// Building stops this far from the first room, which only an absurd floor can reach.
const FARTHEST_REACH: i16 = 2000;

/// A door that no other has met yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenDoor {
    /// Its number in [`Map::doors`].
    pub id: u32,
    pub unit: u32,
    /// The cell that it faces.
    pub front: Cell,
    pub direction: Direction,
    pub is_marked: bool,
}

/// The corners of a box of cells; the second is just outside it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds(Cell, Cell);

impl Bounds {
    const EMPTY: Self = Self(
        Cell::new(FARTHEST_REACH, FARTHEST_REACH),
        Cell::new(-FARTHEST_REACH, -FARTHEST_REACH),
    );

    #[inline]
    fn including(self, unit: &MapUnit) -> Self {
        Self(
            self.0.least(unit.origin),
            self.1.greatest(unit.far_corner()),
        )
    }

    #[inline]
    fn reach(self) -> i16 {
        (-self.0.x).max(-self.0.z).max(self.1.x).max(self.1.z)
    }
}

#[derive(Debug)]
pub(crate) struct MapBuilder<'f> {
    pub map: Map<'f>,
    pub rng: Rng,
    /// The draws that share out the enemy quotas, which are made between the first shuffles and the
    /// first room.
    pub quota_draws: Rng,
    pub(super) floor: &'f Floor,
    pub(super) deck: &'f Deck,
    /// By unit in placed order, then by door.
    pub(super) open: Vec<OpenDoor>,
    pub(super) grid: Grid,
    /// For each cell of the grid, the last corridor whose least corner was there. Never cleared, so
    /// to be checked against the map.
    pub(super) corridor_at: Vec<u32>,
    pub(super) queues: [Queue; 3],
    pub(super) rooms: RoomHistory,
    pub(super) spare: Vec<u16>,
    pub(super) is_large: bool,
    pub(super) has_marked_doors: bool,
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
            floor,
            deck: &floor.deck,
            open: Vec::new(),
            grid: Grid::default(),
            corridor_at: Vec::new(),
            queues: Default::default(),
            rooms: RoomHistory::default(),
            spare: Vec::new(),
            is_large: false,
            has_marked_doors: false,
            rounds_left: 0,
            touched: Bounds::EMPTY,
            has_removed_units: false,
        };
        builder.enlarge_grid(FIRST_REACH);
        builder
    }

    /// Starts a new map, and builds until all the rooms asked for stand or no round is left.
    pub fn place_rooms(&mut self, rng: Rng) {
        self.clear();
        self.rng = rng;
        self.open_map();
        self.rounds_left = if self.open.is_empty() {
            0
        } else {
            self.floor.bounds.rounds
        };
        while self.rounds_left > 0 && self.lacks_rooms() {
            self.rounds_left -= 1;
            self.grow();
            self.end_round();
        }
    }

    /// Whether the rooms now standing are all that the finished map will have.
    #[inline]
    pub fn rooms_are_final(&self) -> bool {
        self.deck.closes_without_rooms || self.rounds_left == 0
    }

    /// Plays the remaining rounds, drops the removed units, and moves the map's corner to (0, 0).
    pub fn finish(&mut self, warnings: &mut Warnings) {
        while self.rounds_left > 0 {
            self.rounds_left -= 1;
            if !self.link() {
                self.close();
            }
            self.end_round();
        }
        let corner = self.bounds().0;
        self.map.units.retain(|unit| !unit.is_removed);
        for (index, unit) in (0..).zip(&mut self.map.units) {
            unit.origin = unit.origin - corner;
            for door in &mut self.map.doors[unit.doors()] {
                door.unit = index;
            }
        }
        warnings.check(Limit::OpenDoors, self.open.len(), 0);
        warnings.check(Limit::RoomNames, self.rooms.different_names(), 128);
    }

    fn clear(&mut self) {
        let Bounds(least, greatest) = self.touched;
        if least.z < greatest.z {
            self.grid.clear_rows(least.z - 1, greatest.z);
        }
        self.touched = Bounds::EMPTY;
        self.map.units.clear();
        self.map.doors.clear();
        self.open.clear();
        self.rooms.reset();
        self.is_large = false;
        self.has_marked_doors = false;
        self.has_removed_units = false;
    }

    #[inline]
    fn lacks_rooms(&self) -> bool {
        (self.rooms.rooms() as i32) < self.floor.spec.rooms
    }

    #[inline]
    fn end_round(&mut self) {
        if self.open.is_empty() {
            self.reopen_dead_end();
            if self.open.is_empty() {
                self.merge_straights();
                self.rounds_left = 0;
            }
        }
    }

    #[inline]
    pub(super) fn piece(&self, id: u16) -> &'f Piece {
        &self.floor.pieces[usize::from(id)]
    }

    /// The queue of one kind, brought up to date.
    #[inline]
    pub(super) fn queue(&mut self, kind: UnitKind) -> &[u16] {
        let queue = &mut self.queues[kind as usize];
        if kind == UnitKind::Room {
            self.rooms.apply(queue, &self.floor.pieces);
        }
        queue.order()
    }

    /// `addMap`: adds a unit and reorders the queue of its kind.
    #[inline]
    pub(super) fn place(&mut self, piece: &'f Piece, origin: Cell) {
        self.add(piece, origin);
        self.update_queue(piece.kind);
    }

    #[inline]
    pub(super) fn update_queue(&mut self, kind: UnitKind) {
        match kind {
            UnitKind::Room => self.rooms.demote_placed_rooms(&mut self.rng),
            _ => self.queues[kind as usize].back_shuffle(&mut self.rng),
        }
    }

    /// Adds a unit, and joins its doors to those that they meet.
    pub(super) fn add(&mut self, piece: &'f Piece, origin: Cell) {
        let index = self.map.units.len() as u32;
        let unit = self.append(piece, origin);
        self.touched = self.touched.including(&unit);
        if self.touched.reach() > self.grid.reach() {
            self.make_room();
        }
        for (id, door) in (unit.first_door..).zip(&piece.doors) {
            let (cell, direction) = (origin + door.cell, door.direction);
            let is_met =
                |open: &OpenDoor| open.front == cell && open.direction == direction.opposite();
            let is_faced = self.grid.at(cell).has_any(Sides::door(direction));
            if let Some(position) = is_faced
                .then(|| self.open.iter().position(is_met))
                .flatten()
            {
                let met = self.open.remove(position);
                self.map.join(id as usize, met.id as usize);
            } else {
                let front = cell.towards(direction);
                self.open.push(OpenDoor {
                    id,
                    unit: index,
                    front,
                    direction,
                    is_marked: false,
                });
            }
        }
        self.claim(index);
        if piece.is_room() {
            self.rooms.record(piece.name);
        }
        if !self.is_large && self.lacks_rooms() {
            let Bounds(least, greatest) = self.bounds();
            self.is_large = (greatest.x - least.x).max(greatest.z - least.z) >= LARGE_SPAN;
        }
    }

    /// Lists a unit, with its doors joined to nothing.
    #[inline]
    pub(super) fn append(&mut self, piece: &'f Piece, origin: Cell) -> MapUnit<'f> {
        let unit = MapUnit {
            piece,
            origin,
            first_door: self.map.doors.len() as u32,
            is_removed: false,
        };
        let index = self.map.units.len() as u32;
        let doors = unit.doors().map(|id| Door {
            unit: index,
            partner: id as u32,
            is_marked: false,
        });
        self.map.doors.extend(doors);
        self.map.units.push(unit);
        unit
    }

    #[inline]
    fn claim(&mut self, index: u32) {
        let MapUnit { piece, origin, .. } = self.map.units[index as usize];
        self.grid.claim(&piece.footprint, origin);
        if piece.kind == UnitKind::Corridor {
            self.corridor_at[self.grid.index(origin)] = index;
        }
    }

    /// `deleteMapNode`: takes a unit off a map that has no open door of that unit's, and opens the
    /// doors that it met.
    pub(super) fn remove(&mut self, index: usize) {
        let unit = self.map.units[index];
        self.map.units[index].is_removed = true;
        self.has_removed_units = true;
        self.grid.release(&unit.piece.footprint, unit.origin);
        self.open.retain(|open| open.unit as usize != index);
        for (id, door) in unit.doors().zip(&unit.piece.doors) {
            let partner = self.map.partner(id);
            if partner == id {
                continue;
            }
            self.map.join(id, id);
            self.map.join(partner, partner);
            let front = unit.origin + door.cell;
            self.grid.open(front, door.direction);
            let Door {
                unit, is_marked, ..
            } = self.map.doors[partner];
            let reopened = OpenDoor {
                id: partner as u32,
                unit,
                front,
                direction: door.direction.opposite(),
                is_marked,
            };
            self.open.insert(
                self.open.partition_point(|open| open.id < reopened.id),
                reopened,
            );
        }
    }

    /// Around the units that stand.
    #[inline]
    fn bounds(&self) -> Bounds {
        if !self.has_removed_units {
            return self.touched;
        }
        let standing = self.map.units.iter().filter(|unit| !unit.is_removed);
        standing.fold(Bounds::EMPTY, Bounds::including)
    }

    /// Moves to a larger grid, on which the newest unit has not claimed its place yet.
    #[cold]
    fn make_room(&mut self) {
        let needed = self.touched.reach();
        if needed > FARTHEST_REACH {
            self.rounds_left = 0;
        }
        self.enlarge_grid((2 * needed).min(FARTHEST_REACH).max(needed));
        for index in 0..self.map.units.len() - 1 {
            if !self.map.units[index].is_removed {
                self.claim(index as u32);
            }
        }
    }

    fn enlarge_grid(&mut self, reach: i16) {
        let longest_side = self.floor.pieces.iter().map(|piece| piece.width).max();
        self.grid = Grid::new(reach, longest_side.unwrap_or(0));
        self.corridor_at = vec![0; self.grid.len()];
    }
}
