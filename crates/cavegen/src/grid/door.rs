//! A door as the list of open ones holds it.

use super::Cell;
use crate::spec::Direction;

/// An open door, in two words.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OpenDoor {
    /// The low end of the door's edge, which the game measures from whichever way the door faces.
    pub point: i32,
    /// From the lowest bit: the direction (2), the mark (1), whether its unit is a room (1), its
    /// number in the unit (6), and the number of the unit's first door, which stands for the unit.
    pub details: i32,
}

pub(crate) const MARK: i32 = 4;
const ON_ROOM: i32 = 8;
const NUMBER_SHIFT: u32 = 4;
pub(crate) const UNIT_SHIFT: u32 = 10;

/// From the cell that a door faces to its point.
#[inline(always)]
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
    pub fn of_piece(number: usize, cell: Cell, direction: Direction, is_on_room: bool) -> Self {
        let point = cell.towards(direction) + to_point(direction);
        Self {
            point: point.0,
            details: (number as i32) << NUMBER_SHIFT
                | (i32::from(is_on_room) * ON_ROOM)
                | direction as i32,
        }
    }

    #[inline(always)]
    pub fn point(self) -> Cell {
        Cell(self.point)
    }

    /// The cell that it faces.
    #[inline(always)]
    pub fn front(self) -> Cell {
        self.point() - to_point(self.direction())
    }

    #[inline(always)]
    pub fn direction(self) -> Direction {
        match self.details & 3 {
            0 => Direction::North,
            1 => Direction::East,
            2 => Direction::South,
            _ => Direction::West,
        }
    }

    #[inline(always)]
    pub fn is_on_room(self) -> bool {
        self.details & ON_ROOM != 0
    }

    /// Its number on the map.
    #[inline(always)]
    pub fn id(self) -> u16 {
        ((self.details >> UNIT_SHIFT) + (self.details >> NUMBER_SHIFT & 63)) as u16
    }
}

/// The doors that a one-cell piece opens when it is entered from one side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OtherDoors {
    /// The number of the door on that side.
    pub entry: u16,
    pub count: u16,
    pub points: [i32; 4],
    pub details: [i32; 4],
}

impl OtherDoors {
    pub fn new(doors: impl Iterator<Item = OpenDoor>, side: Direction) -> Self {
        let mut others = Self::default();
        for door in doors.take(4) {
            if door.direction() == side {
                others.entry = door.id();
            } else {
                others.points[usize::from(others.count)] = door.point;
                others.details[usize::from(others.count)] = door.details;
                others.count += 1;
            }
        }
        others
    }
}
