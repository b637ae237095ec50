//! A unit in one of its four turns.

use super::Traits;
use crate::grid::{Cell, Footprint, OpenDoor, OtherDoors, Sides, Slot};
use crate::math::turn_point;
use crate::spec::{Direction, DoorSpec, SpawnType, UnitKind, UnitSpec};

/// The game takes no link that costs this much.
pub(crate) const UNREACHABLE: i32 = 12_800_000;
/// The most enemies in a group, and the most start spots in a room.
const GROUP: usize = 16;
/// A few hundred doors with links this long stay far below the score that counts as unreachable.
const LINK: f32 = 100_000.0;

/// What the generator's queues hold: a unit with its doors and spots already turned.
#[derive(Debug)]
pub(crate) struct Piece {
    /// Index in the unit list.
    pub unit: usize,
    /// Index of the first unit of the same name.
    pub name: u16,
    pub turn: u8,
    pub kind: UnitKind,
    /// Cells along x and z.
    pub size: Cell,
    pub longer_side: i32,
    pub traits: Traits,
    pub door_count: u8,
    /// Whether two of its links in a row can ever cost less than the direct one.
    pub has_shortcuts: bool,
    /// See [`is_ordinary`].
    pub is_ordinary: bool,
    pub doors: Vec<PieceDoor>,
    pub footprint: Footprint,
    /// For a one-cell piece, its doors other than the one on each side.
    pub other_doors: [OtherDoors; 4],
    /// For an open door facing each way, the doors of this piece that could meet it.
    pub approaches: [Vec<Approach>; 4],
    /// For an open door facing each way, what rules out all of those approaches at a glance.
    pub ruled_out_by: [Sides; 4],
    spots: [Vec<PieceSpot>; 9],
    spot_boxes: [SpotBox; 9],
}

#[derive(Debug)]
pub(crate) struct PieceDoor {
    pub direction: Direction,
    /// The piece's cell that the door opens from, counted from its least corner.
    pub cell: Cell,
    pub slot: Slot,
    pub when_open: OpenDoor,
    pub links: Vec<PieceLink>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceLink {
    pub door: u16,
    pub cost: i32,
    /// 1 if it passes the unit's enemies, and 0 if not.
    pub passes_enemies: i32,
}

/// One way to set a piece against an open door.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    /// The piece's door that meets it.
    pub door: u8,
    /// That door's cell, which lands in front of the open door.
    pub cell: Cell,
    pub slot: Slot,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceSpot {
    /// Index among all the unit's spots.
    pub index: u16,
    /// From the piece's centre, turned.
    pub offset: [f32; 3],
    pub min_group: i32,
    pub max_group: i32,
    /// Whether, as an enemy's spot, it is far enough from every place that an exit could take.
    pub is_safe_from_exits: bool,
}

/// The least and greatest x and z of some spots.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpotBox([[f32; 2]; 2]);

impl SpotBox {
    fn around(spots: &[PieceSpot]) -> Self {
        Self([0, 2].map(|axis| {
            let along = || spots.iter().map(|spot| spot.offset[axis]);
            [
                along().fold(f32::INFINITY, f32::min),
                along().fold(f32::NEG_INFINITY, f32::max),
            ]
        }))
    }

    /// Whether every spot is farther than `reach` from a point, along x or along z.
    #[inline]
    pub fn is_beyond(&self, reach: f32, x: f32, z: f32) -> bool {
        let [[west, east], [north, south]] = self.0;
        (x + reach < west) | (x - reach > east) | (z + reach < north) | (z - reach > south)
    }
}

impl Piece {
    pub fn new(units: &[UnitSpec], index: usize, turn: u8) -> Self {
        let unit = &units[index];
        let (width, depth) = match turn % 2 {
            0 => (unit.width, unit.depth),
            _ => (unit.depth, unit.width),
        };
        let is_room = unit.kind == UnitKind::Room;
        let doors: Vec<_> = unit
            .doors
            .iter()
            .enumerate()
            .map(|(number, door)| {
                PieceDoor::new(number, door, turn, Cell::new(width, depth), is_room)
            })
            .collect();
        let footprint = Footprint::new(
            width,
            depth,
            doors.iter().map(|door| (door.cell, door.direction)),
        );
        let approaches = Direction::ALL.map(|facing| -> Vec<Approach> {
            (0..)
                .zip(&doors)
                .filter(|(_, door)| door.direction == facing.opposite())
                .map(|(index, door)| Approach {
                    door: index,
                    cell: door.cell,
                    slot: door.slot,
                })
                .collect()
        });
        let ruled_out_by = approaches.each_ref().map(|approaches| {
            let clashes = approaches
                .iter()
                .map(|approach| footprint.clashes_at(approach.cell));
            clashes.fold(Sides::FILLED, Sides::common)
        });
        let spots: [Vec<PieceSpot>; 9] = std::array::from_fn(|spawn_type| {
            (0..)
                .zip(&unit.spots)
                .filter(|(_, spot)| spot.spawn_type == spawn_type as i32)
                .map(|(index, spot)| PieceSpot {
                    index,
                    offset: turn_point(spot.position, turn),
                    min_group: spot.min_group,
                    max_group: spot.max_group,
                    is_safe_from_exits: false,
                })
                .collect()
        });
        let runs_straight =
            matches!(&doors[..], [first, second] if first.direction == second.direction.opposite());
        let is_short_straight =
            unit.kind == UnitKind::Corridor && (width, depth) == (1, 1) && runs_straight;
        Self {
            unit: index,
            name: units
                .iter()
                .position(|other| other.name == unit.name)
                .unwrap_or(index) as u16,
            turn,
            kind: unit.kind,
            size: Cell::new(width, depth),
            is_ordinary: is_ordinary(unit),
            has_shortcuts: has_shortcuts(&doors),
            longer_side: width.max(depth),
            traits: Traits::of(unit.kind)
                .with_if(Traits::HOLDS_ITEMS, unit.holds_items())
                .with_if(Traits::SHORT_STRAIGHT, is_short_straight),
            door_count: doors.len() as u8,
            other_doors: Direction::ALL
                .map(|side| OtherDoors::new(doors.iter().map(|door| door.when_open), side)),
            spot_boxes: spots.each_ref().map(|spots| SpotBox::around(spots)),
            doors,
            footprint,
            approaches,
            ruled_out_by,
            spots,
        }
    }

    /// The spots of one type, in file order.
    #[inline]
    pub fn spots(&self, spawn_type: SpawnType) -> &[PieceSpot] {
        &self.spots[spawn_type as usize]
    }

    #[inline]
    pub fn spot_box(&self, spawn_type: SpawnType) -> &SpotBox {
        &self.spot_boxes[spawn_type as usize]
    }

    pub fn spots_mut(&mut self, spawn_type: SpawnType) -> &mut [PieceSpot] {
        &mut self.spots[spawn_type as usize]
    }

    #[inline]
    pub fn is_room(&self) -> bool {
        self.kind == UnitKind::Room
    }

    #[inline]
    pub fn is_one_cell(&self) -> bool {
        self.size == Cell::new(1, 1)
    }

    /// Whether this can be a step of a link between two doors.
    pub fn is_link(&self) -> bool {
        self.kind == UnitKind::Corridor && self.is_one_cell() && self.doors.len() == 2
    }

    /// Whether this is a straight corridor `length` cells long, turned to run from north to south.
    pub fn is_upright_straight(&self, length: i32) -> bool {
        let directions = self.doors.iter().map(|door| door.direction);
        self.kind == UnitKind::Corridor
            && self.size == Cell::new(1, length)
            && directions.eq([Direction::North, Direction::South])
    }
}

/// Whether a unit passes no limit by itself, and scoring can cross it from any door to any other.
fn is_ordinary(unit: &UnitSpec) -> bool {
    let is_linked = |from: usize, to: usize| {
        let mut links = unit.doors[from].links.iter();
        from == to || links.any(|link| link.door == to && (0.0..LINK).contains(&link.distance))
    };
    let doors = || 0..unit.doors.len();
    let of_type = |wanted: SpawnType| {
        (unit.spots.iter()).filter(move |spot| spot.spawn_type == wanted as i32)
    };
    doors().all(|from| doors().all(|to| is_linked(from, to)))
        && of_type(SpawnType::Start).count() <= GROUP
        && of_type(SpawnType::Easy)
            .all(|spot| spot.min_group >= 0 && (0..=GROUP as i32).contains(&spot.max_group))
}

fn has_shortcuts(doors: &[PieceDoor]) -> bool {
    let is_matched = |from: &PieceDoor, first: &PieceLink, second: &PieceLink| {
        from.links.iter().any(|direct| {
            direct.door == second.door
                && direct.cost <= first.cost + second.cost
                && direct.passes_enemies <= first.passes_enemies + second.passes_enemies
        })
    };
    (0..).zip(doors).any(|(number, from)| {
        from.links.iter().any(|first| {
            let onward = &doors[usize::from(first.door)].links;
            onward
                .iter()
                .any(|second| second.door != number && !is_matched(from, first, second))
        })
    })
}

impl PieceDoor {
    /// Turns a door onto a piece whose size is already turned.
    fn new(number: usize, door: &DoorSpec, turn: u8, size: Cell, is_on_room: bool) -> Self {
        let (width, depth) = (size.x(), size.z());
        let direction = door.direction.turned(turn);
        let runs_backwards = |side| matches!(side, Direction::South | Direction::West);
        let offset_on = |side: i32| {
            let offset = door.offset;
            if runs_backwards(door.direction) == runs_backwards(direction) {
                offset
            } else {
                side - 1 - offset
            }
        };
        let cell = match direction {
            Direction::North => Cell::new(offset_on(width), 0),
            Direction::East => Cell::new(width - 1, offset_on(depth)),
            Direction::South => Cell::new(offset_on(width), depth - 1),
            Direction::West => Cell::new(0, offset_on(depth)),
        };
        let links = door.links.iter().map(|link| PieceLink {
            door: link.door as u16,
            cost: ((link.distance / 10.0) as i32).min(UNREACHABLE),
            passes_enemies: link.passes_enemies.into(),
        });
        Self {
            direction,
            cell,
            slot: Slot::step(cell),
            when_open: OpenDoor::of_piece(number, cell, direction, is_on_room),
            links: links.collect(),
        }
    }
}
