//! A door as the list of open ones holds it.

use super::{Cell, Slot};
use crate::four::Four;
use crate::spec::Direction;

/// Aligned so that it is larger than a word, or the compiler would pack it into one and unpack it again.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(crate) struct OpenDoor {
    /// The low end of the door's edge, which the game measures from whichever way the door faces.
    /// Both have [`RAISE`] added.
    pub x: u16,
    pub z: u16,
    /// The number of its unit's first door, which stands for the unit.
    pub unit: u16,
    /// From the lowest bit: the direction (2), the mark (1), whether its unit is a room (1), and its
    /// number in the unit.
    pub details: u16,
}

/// Keeps a coordinate from being negative, so that [`Four`] can be added at once.
pub(crate) const RAISE: u16 = 0x2000;
pub(crate) const MARK: u16 = 4;
const ON_ROOM: u16 = 8;
const NUMBER_SHIFT: u32 = 4;

impl OpenDoor {
    /// A door of a piece that is not placed yet. It opens from `cell`.
    pub fn of_piece(number: usize, cell: Cell, direction: Direction, is_on_room: bool) -> Self {
        Self {
            x: (i32::from(RAISE) + cell.x() + i32::from(direction == Direction::East)) as u16,
            z: (i32::from(RAISE) + cell.z() + i32::from(direction == Direction::South)) as u16,
            unit: 0,
            details: (number as u16) << NUMBER_SHIFT
                | (u16::from(is_on_room) * ON_ROOM)
                | direction as u16,
        }
    }

    /// The cell that it faces.
    #[inline(always)]
    pub fn front(self) -> (Cell, Slot) {
        const fn back(x: i32, z: i32) -> (Cell, Slot) {
            let [x, z] = [x - RAISE as i32, z - RAISE as i32];
            (Cell::new(x, z), Slot::at([x, z]))
        }
        static BACK: [(Cell, Slot); 4] = [back(0, -1), back(0, 0), back(0, 0), back(-1, 0)];
        let ((cell, slot), x, z) = (
            BACK[usize::from(self.details & 3)],
            self.x.into(),
            self.z.into(),
        );
        (cell + Cell::new(x, z), slot + Slot::by([x, z]))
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

    /// How far it is along each direction, from somewhere far behind.
    #[inline(always)]
    pub fn along(self) -> Four {
        let [x, z] = [u64::from(self.x), u64::from(self.z)];
        let back = |it: u64| (2 * u64::from(RAISE)).wrapping_sub(it);
        let places = [back(z), x, z, back(x)];
        Four((0..4).fold(0, |sum: u64, it| {
            sum.wrapping_add(places[it].wrapping_mul(Four::unit(it)))
        }))
    }
}

/// The doors that a one-cell piece opens when it is set against an open door that faces some way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OtherDoors {
    /// The number of the door that meets that one.
    pub entry: u16,
    pub count: u16,
    /// From a step north-west of that door.
    pub xs: Four,
    pub zs: Four,
    pub details: Four,
}

impl OtherDoors {
    pub fn new(doors: impl Iterator<Item = OpenDoor> + Clone, heading: Direction) -> Self {
        let is_entry = |door: &OpenDoor| door.direction() == heading.opposite();
        let entry = doors.clone().find(is_entry).unwrap_or_default();
        let others: Vec<_> = doors.filter(|it| !is_entry(it)).take(4).collect();
        let column = |field: &dyn Fn(&OpenDoor) -> u16| {
            Four::new(std::array::from_fn(|it| others.get(it).map_or(0, field)))
        };
        Self {
            entry: entry.id(),
            count: others.len() as u16,
            xs: column(&|door| door.x.wrapping_sub(entry.x).wrapping_add(1)),
            zs: column(&|door| door.z.wrapping_sub(entry.z).wrapping_add(1)),
            details: column(&|door| door.details),
        }
    }

    /// Each of them, when the piece is set against a door and its own have numbers from `first` on.
    #[inline(always)]
    pub fn placed(&self, against: OpenDoor, first: u16) -> [[u16; 4]; 4] {
        [
            (self.xs + Four::each(against.x - 1)).array(),
            (self.zs + Four::each(against.z - 1)).array(),
            Four::each(first).array(),
            self.details.array(),
        ]
    }
}
