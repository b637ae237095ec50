//! The doors that are kept for dead ends, which stay so even if they close and open again.

use bytemuck::Zeroable;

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

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.count == MOST
    }

    /// It must not be full.
    #[inline(always)]
    pub fn add_if(&mut self, door: u16, is_marked: bool) {
        self.doors[self.count % MOST] = door;
        self.count += usize::from(is_marked);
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
