//! The first open doors, as far as they are known not to link.
//!
//! The game has every door look for a target in every round. A door that faces away from the map
//! finds none each time, and only a new door ahead of it can change that.

use bytemuck::Zeroable;

use crate::four::Four;
use crate::grid::OpenDoor;

#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct Settled {
    /// So many from the first are marked or have no target.
    pub count: u16,
    /// By direction: how far [along](OpenDoor::along) it the hindmost of those that face that way is.
    lines: [u16; 4],
}

impl Settled {
    pub const NONE: Self = Self {
        count: 0,
        lines: [Four::MOST; 4],
    };

    /// Takes note of a door that has no target.
    #[inline(always)]
    pub fn watch(&mut self, door: OpenDoor) {
        /// For a direction, the greatest at the places of the others.
        static OTHERS: [[u16; 4]; 4] = {
            const M: u16 = Four::MOST;
            [[0, M, M, M], [M, 0, M, M], [M, M, 0, M], [M, M, M, 0]]
        };
        let line = Four(door.along().0 | Four::new(OTHERS[door.direction() as usize]).0);
        for (known, new) in self.lines.iter_mut().zip(line.array()) {
            *known = new.min(*known);
        }
    }

    /// A door has made way for others, which are at most one step from it.
    #[inline(always)]
    pub fn rouse_around(&mut self, door: OpenDoor) {
        if (door.along() + Four::each(1)).any_reaches(Four::new(self.lines)) {
            *self = Self::NONE;
        }
    }

    /// The door at a position has closed.
    #[inline(always)]
    pub fn lose(&mut self, position: u16) {
        self.count -= u16::from(position < self.count);
    }
}
