//! The first open doors, as far as they are known not to link.
//!
//! The game has every door look for a target in every round. A door that faces away from the map
//! finds none each time, and only a new door ahead of it can change that.

use bytemuck::Zeroable;

use crate::grid::OpenDoor;

#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct Settled {
    /// So many from the first are marked or have no target.
    pub count: u16,
    /// By direction: how far along it the hindmost of those that face that way is.
    lines: [i16; 4],
}

impl Settled {
    pub const NONE: Self = Self {
        count: 0,
        lines: [i16::MAX; 4],
    };

    /// Takes note of a door that has no target.
    #[inline(always)]
    pub fn watch(&mut self, door: OpenDoor) {
        let direction = door.direction() as usize;
        let (x, z) = door.direction().step();
        self.lines[direction] = self.lines[direction].min(door.x * x + door.z * z);
    }

    /// Doors have opened on the sides of a cell.
    #[inline(always)]
    pub fn rouse_by_cell(&mut self, x: i16, z: i16) {
        let [north, east, south, west] = self.lines;
        if (-z >= north) | (x + 1 >= east) | (z + 1 >= south) | (-x >= west) {
            *self = Self::NONE;
        }
    }

    /// The door at a position has closed.
    #[inline(always)]
    pub fn lose(&mut self, position: u16) {
        self.count -= u16::from(position < self.count);
    }
}
