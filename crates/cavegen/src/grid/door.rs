//! A door as the list of open ones holds it.

use super::Cell;
use crate::spec::Direction;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OpenDoor {
    /// The low end of the door's edge, which the game measures from whichever way the door faces.
    pub x: i16,
    pub z: i16,
    /// The number of its unit's first door, which stands for the unit.
    pub unit: u16,
    /// From the lowest bit: the direction (2), the mark (1), whether its unit is a room (1), and its
    /// number in the unit.
    pub details: u16,
}

pub(crate) const MARK: u16 = 4;
const ON_ROOM: u16 = 8;
const NUMBER_SHIFT: u32 = 4;

impl Direction {
    /// One cell this way, as x and z.
    #[inline(always)]
    pub(crate) fn step(self) -> (i16, i16) {
        static STEPS: [(i16, i16); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
        STEPS[self as usize]
    }
}

impl OpenDoor {
    /// A door of a piece that is not placed yet. It opens from `cell`.
    pub fn of_piece(number: usize, cell: Cell, direction: Direction, is_on_room: bool) -> Self {
        Self {
            x: cell.x() as i16 + i16::from(direction == Direction::East),
            z: cell.z() as i16 + i16::from(direction == Direction::South),
            unit: 0,
            details: (number as u16) << NUMBER_SHIFT
                | (u16::from(is_on_room) * ON_ROOM)
                | direction as u16,
        }
    }

    /// The x and z of the cell that it faces.
    #[inline(always)]
    pub fn front(self) -> [i32; 2] {
        let (x, z) = self.direction().step();
        [self.x + x.min(0), self.z + z.min(0)].map(i32::from)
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
        self.unit + (self.details >> NUMBER_SHIFT)
    }
}

/// The doors that a one-cell piece opens when it is entered from one side.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OtherDoors {
    /// The number of the door on that side.
    pub entry: u16,
    pub count: u16,
    pub xs: [i16; 4],
    pub zs: [i16; 4],
    pub details: [u16; 4],
}

impl OtherDoors {
    pub fn new(doors: impl Iterator<Item = OpenDoor>, side: Direction) -> Self {
        let mut others = Self::default();
        for door in doors.take(4) {
            if door.direction() == side {
                others.entry = door.id();
            } else {
                let place = usize::from(others.count);
                (others.xs[place], others.zs[place]) = (door.x, door.z);
                others.details[place] = door.details;
                others.count += 1;
            }
        }
        others
    }
}
