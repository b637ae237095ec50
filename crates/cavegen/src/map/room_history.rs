//! `changeMapPriority` for rooms: those already placed go to the back of their queue, the most used
//! last. Like the other reorderings, it waits until the queue is looked at.

use fearless_simd::Simd;

use crate::prepare::Pile;
use crate::queue::Queue;
use crate::rng::Rng;

#[derive(Debug, Default)]
pub(super) struct RoomHistory {
    /// The name of each room placed.
    placed: Vec<u16>,
    different_names: usize,
    pending: Vec<Update>,
    /// Each name among the first `tallied` rooms, by first appearance, and how often it is placed.
    tally: Vec<(u16, u16)>,
    tallied: usize,
    sorted: Vec<(u16, u16)>,
}

/// A reordering that is still to be done.
#[derive(Clone, Copy, Debug)]
struct Update {
    /// How many rooms stood.
    rooms: usize,
    draws: Rng,
}

impl RoomHistory {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.placed.clear();
        self.pending.clear();
        self.tally.clear();
        self.tallied = 0;
        self.different_names = 0;
    }

    pub fn different_names(&self) -> usize {
        self.different_names
    }

    #[inline(always)]
    pub fn record(&mut self, name: u16) {
        self.different_names += usize::from(self.placed.iter().all(|&other| other != name));
        self.placed.push(name);
    }

    #[inline(always)]
    pub fn demote_placed_rooms(&mut self, rng: &mut Rng) {
        self.pending.push(Update {
            rooms: self.placed.len(),
            draws: rng.defer(4 * self.different_names),
        });
    }

    /// Brings the room queue up to date.
    #[inline(always)]
    pub fn apply<S: Simd>(&mut self, simd: S, queue: &mut Queue, pile: &Pile) {
        for index in 0..self.pending.len() {
            let Update { rooms, mut draws } = self.pending[index];
            for &(name, _) in self.least_used_first(rooms) {
                queue.demote_four(simd, pile.lanes_named(name), &mut draws);
            }
        }
        self.pending.clear();
    }

    /// The names of the first so many rooms, which must be no fewer than the last time.
    #[inline(always)]
    fn least_used_first(&mut self, rooms: usize) -> &[(u16, u16)] {
        for &name in &self.placed[self.tallied..rooms] {
            match self.tally.iter_mut().find(|(seen, _)| *seen == name) {
                Some((_, count)) => *count += 1,
                None => self.tally.push((name, 1)),
            }
        }
        self.tallied = rooms;
        if self.tally.len() == rooms {
            return &self.tally;
        }
        self.sorted.clone_from(&self.tally);
        // An exchange sort, whose instability shows in the result.
        for earlier in 0..self.sorted.len() {
            for later in earlier + 1..self.sorted.len() {
                if self.sorted[earlier].1 > self.sorted[later].1 {
                    self.sorted.swap(earlier, later);
                }
            }
        }
        &self.sorted
    }
}
