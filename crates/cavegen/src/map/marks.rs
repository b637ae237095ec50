//! The doors that are kept for dead ends, which stay so even if they close and open again.

use bytemuck::Zeroable;

use crate::grid::MARK;

/// The game has room for no more.
const MOST: usize = 16;

#[derive(Debug, Zeroable)]
pub(super) struct Marks {
    doors: [u16; MOST],
    count: usize,
    /// The doors whose marks were drawn and not read, in the order of the draws.
    undecided: [u16; MOST],
}

impl Marks {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Asks about door after door until there is no room for another. Each is its number and its details.
    #[inline(always)]
    pub fn choose<'d>(
        &mut self,
        doors: impl Iterator<Item = (u16, &'d mut u16)>,
        mut is_chosen: impl FnMut() -> bool,
    ) {
        let mut count = self.count;
        for (door, details) in doors {
            let Some(slot) = self.doors.get_mut(count) else {
                break;
            };
            let is_marked = is_chosen();
            (*slot, count) = (door, count + usize::from(is_marked));
            *details |= u16::from(is_marked) * MARK;
        }
        self.count = count;
    }

    #[inline]
    pub fn has(&self, door: u16) -> bool {
        self.doors[..self.count].contains(&door)
    }

    /// Leaves some doors undecided, unless there would be no room to mark them all.
    pub fn put_off(&mut self, doors: &[u16]) -> bool {
        self.undecided = [u16::MAX; MOST];
        let slots = self.undecided.get_mut(..doors.len());
        slots.map(|slots| slots.copy_from_slice(doors)).is_some()
    }

    /// Which draw decides a door that was put off.
    pub fn draw_of(&self, door: u16) -> Option<u16> {
        let place = self.undecided.iter().position(|&other| other == door);
        place.map(|place| place as u16)
    }
}
