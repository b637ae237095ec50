//! A unit in one of its four turns, and where its doors and spots then are: `MapNode`.

use std::f32::consts::PI;

use crate::layout::{PlacedDoor, PlacedUnit};
use crate::placement::Place;
use crate::reference::arithmetic::{Position, quarter_turns};
use crate::spec::Direction::{self, East, North, South, West};
use crate::spec::{SpawnType, UnitKind, UnitSpec};

/// The side of a cell, in game units.
const CELL: f32 = 170.0;

/// The score of what scoring has not reached. Later steps calculate with it as with any other.
pub const UNSCORED: i32 = -1;

/// A unit in a queue or on the map.
#[derive(Clone)]
pub struct Unit<'a> {
    pub spec: &'a UnitSpec,
    /// Its index in the unit list.
    pub index: usize,
    pub turn: u8,
    /// Its least corner and its size as turned, in cells.
    pub x: i32,
    pub z: i32,
    pub width: i32,
    pub depth: i32,
    pub doors: Vec<Door>,
    pub score: i32,
    /// In battle, its score from the red Onion less its score from the blue one.
    pub lean: i32,
}

#[derive(Clone)]
pub struct Door {
    pub direction: Direction,
    /// Cells from the low end of its side.
    offset: i32,
    /// The door that it is joined to. Without one it is open.
    pub across: Option<DoorId>,
    /// Whether it may not start a link.
    pub is_marked: bool,
    /// Joined doors have the same.
    pub score: i32,
}

/// A door on the map.
#[derive(Clone, Copy, PartialEq)]
pub struct DoorId {
    pub unit: usize,
    pub number: usize,
}

/// Where a door is: the low end of the cell edge that it fills, and the way that it faces.
#[derive(Clone, Copy)]
pub struct Edge {
    pub x: i32,
    pub z: i32,
    pub direction: Direction,
}

impl Edge {
    pub fn meets(self, other: Self) -> bool {
        (self.x, self.z) == (other.x, other.z) && self.direction == other.direction.opposite()
    }

    pub fn cell_in_front(self) -> (i32, i32) {
        match self.direction {
            North => (self.x, self.z - 1),
            West => (self.x - 1, self.z),
            East | South => (self.x, self.z),
        }
    }
}

impl<'a> Unit<'a> {
    /// `UnitInfo::create`
    pub fn new(spec: &'a UnitSpec, index: usize, turn: u8) -> Self {
        let (width, depth) = match turn {
            0 | 2 => (spec.width, spec.depth),
            _ => (spec.depth, spec.width),
        };
        let doors = spec.doors.iter().map(|door| {
            let direction = door.direction.turned(turn);
            let side = match direction {
                North | South => width,
                East | West => depth,
            };
            // Offsets run clockwise on the north and east sides, and the other way on the other two.
            let is_mirrored =
                matches!(door.direction, North | East) != matches!(direction, North | East);
            Door {
                direction,
                offset: if is_mirrored {
                    side - 1 - door.offset
                } else {
                    door.offset
                },
                across: None,
                is_marked: false,
                score: UNSCORED,
            }
        });
        Self {
            spec,
            index,
            turn,
            x: 0,
            z: 0,
            width,
            depth,
            doors: doors.collect(),
            score: UNSCORED,
            lean: 0,
        }
    }

    pub fn moved_to(&self, x: i32, z: i32) -> Self {
        Self {
            x,
            z,
            ..self.clone()
        }
    }

    pub fn edge(&self, number: usize) -> Edge {
        let Door {
            direction, offset, ..
        } = self.doors[number];
        let (x, z) = match direction {
            North => (self.x + offset, self.z),
            East => (self.x + self.width, self.z + offset),
            South => (self.x + offset, self.z + self.depth),
            West => (self.x, self.z + offset),
        };
        Edge { x, z, direction }
    }

    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        (0..self.doors.len()).map(|number| self.edge(number))
    }

    /// A dead end or a corridor with such a name can hold a treasure at its centre.
    pub fn is_named_item(&self) -> bool {
        self.spec.name.starts_with("item")
    }

    pub fn is_alcove(&self) -> bool {
        self.spec.kind == UnitKind::DeadEnd && self.is_named_item()
    }

    /// The numbers of its spots of one type, in file order.
    pub fn spots(&self, spawn_type: SpawnType) -> impl Iterator<Item = u16> {
        let numbered = (0..).zip(&self.spec.spots);
        numbered
            .filter(move |(_, spot)| spot.spawn_type == spawn_type as i32)
            .map(|(number, _)| number)
    }

    /// `getBaseGenGlobalPosition` and `getDoorGlobalPosition`
    pub fn position(&self, place: Place) -> Position {
        let centre_x = (self.x as f32 + self.width as f32 / 2.0) * CELL;
        let centre_z = (self.z as f32 + self.depth as f32 / 2.0) * CELL;
        match place {
            Place::Centre => [centre_x, 0.0, centre_z],
            Place::Spot(number) => {
                let [x, y, z] = self.spec.spots[usize::from(number)].position;
                let (x, z) = [(x, z), (-z, x), (-x, -z), (z, -x)][usize::from(self.turn)];
                [centre_x + x, y, centre_z + z]
            }
            Place::Door(number) => {
                let edge = self.edge(number.into());
                let (x, z) = (edge.x as f32, edge.z as f32);
                match edge.direction {
                    North | South => [(x + 0.5) * CELL, 0.0, z * CELL],
                    East | West => [x * CELL, 0.0, (z + 0.5) * CELL],
                }
            }
        }
    }

    /// `getBaseGenGlobalDirection` and `getDoorGlobalDirection`, in radians.
    pub fn facing(&self, place: Place) -> f32 {
        match place {
            Place::Centre => quarter_turns(self.turn),
            Place::Spot(number) => {
                quarter_turns(self.turn) + PI * self.spec.spots[usize::from(number)].angle / 180.0
            }
            Place::Door(number) => quarter_turns(self.doors[usize::from(number)].direction as u8),
        }
    }

    /// The unit as a layout gives it.
    pub fn describe(&self) -> PlacedUnit {
        let doors = (0..).zip(&self.doors).map(|(number, door)| PlacedDoor {
            position: self.position(Place::Door(number)),
            direction: door.direction,
            across: door.across.map(|other| (other.unit, other.number)),
            score: door.score,
        });
        PlacedUnit {
            name: self.spec.name.clone(),
            x: self.x,
            z: self.z,
            turn: self.turn,
            index: self.index,
            kind: self.spec.kind,
            width: self.width,
            depth: self.depth,
            score: self.score,
            doors: doors.collect(),
        }
    }
}
