//! A unit in one of its four turns.

use super::Traits;
use super::spot_set::SpotSet;
use crate::grid::{Cell, Footprint, OpenDoor, OtherDoors, Sides, Slot};
use crate::math::turn_point;
use crate::rng::Jump;
use crate::spec::{CELL_SIZE, Direction, DoorSpec, SpawnType, UnitKind, UnitSpec};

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
    /// Spends the draws of a shuffle of its doors.
    pub door_draws: Jump,
    /// Whether two of its links in a row can ever cost less than the direct one.
    pub has_shortcuts: bool,
    /// See [`is_ordinary`].
    pub is_ordinary: bool,
    pub doors: Vec<PieceDoor>,
    pub footprint: Footprint,
    /// For a one-cell piece and an open door facing each way, its doors but the one that meets that.
    pub other_doors: [OtherDoors; 4],
    /// For an open door facing each way, the doors of this piece that could meet it.
    pub approaches: [Vec<Approach>; 4],
    /// For an open door facing each way, what rules out all of those approaches at a glance.
    pub ruled_out_by: [Sides; 4],
    spots: [Vec<PieceSpot>; 9],
    spot_sets: [SpotSet; 9],
    /// Of all types, in file order.
    pub all_spots: Vec<PieceSpot>,
    /// For a [passage](Traits::PASSAGE), the cost of crossing it from each door.
    pub crossings: [i32; 2],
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

impl PieceLink {
    /// Its cost when the unit's enemies add up to some threat.
    #[inline(always)]
    pub fn cost_under(&self, threat: i32) -> i32 {
        self.cost + self.passes_enemies * threat
    }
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
        let all_spots: Vec<_> = ((0..).zip(&unit.spots))
            .map(|(index, spot)| PieceSpot {
                index,
                offset: turn_point(spot.position, turn),
                min_group: spot.min_group,
                max_group: spot.max_group,
                is_safe_from_exits: false,
            })
            .collect();
        let spots: [Vec<PieceSpot>; 9] = std::array::from_fn(|spawn_type| {
            let is_of_type =
                |it: &PieceSpot| unit.spots[usize::from(it.index)].spawn_type == spawn_type as i32;
            all_spots.iter().copied().filter(is_of_type).collect()
        });
        let crossings = crossings(&doors).filter(|_| !is_room);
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
                .with_if(Traits::SHORT_STRAIGHT, is_short_straight)
                .with_if(Traits::PASSAGE, crossings.is_some()),
            crossings: crossings.unwrap_or_default(),
            door_count: doors.len() as u8,
            door_draws: Jump::over(doors.len() as u32),
            other_doors: Direction::ALL
                .map(|side| OtherDoors::new(doors.iter().map(|door| door.when_open), side)),
            spot_sets: spots.each_ref().map(|spots| SpotSet::new(spots)),
            all_spots,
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
    pub fn spot_set(&self, spawn_type: SpawnType) -> &SpotSet {
        &self.spot_sets[spawn_type as usize]
    }

    pub fn spots_mut(&mut self, spawn_type: SpawnType) -> &mut [PieceSpot] {
        &mut self.spots[spawn_type as usize]
    }

    /// How far a point is from its nearest side; negative if the point is outside.
    #[inline]
    pub fn depth_of(&self, [x, _, z]: [f32; 3]) -> f32 {
        let half = |cells: i32| cells as f32 * CELL_SIZE / 2.0;
        (half(self.size.x()) - x.abs()).min(half(self.size.z()) - z.abs())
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

/// The cost from each of two doors to the other, if those are all the doors and links.
fn crossings(doors: &[PieceDoor]) -> Option<[i32; 2]> {
    let [first, second] = doors else { return None };
    match (&first.links[..], &second.links[..]) {
        ([there], [back]) if (there.door, back.door) == (1, 0) => Some([there.cost, back.cost]),
        _ => None,
    }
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
