//! `changeMapPriority` for rooms: those already placed go to the back of their queue, the most used
//! last. Like the other reorderings, it waits until the queue is looked at.

use fearless_simd::Simd;

use super::queue::Queue;
use crate::prepare::Pile;
use crate::rng::Rng;

#[derive(Debug, Default)]
pub(super) struct RoomHistory {
    /// The name of each room placed.
    placed: Vec<u16>,
    different_names: usize,
    /// Updates still to be done: how many rooms stood, and the draws.
    pending: Vec<(usize, Rng)>,
    /// Each name among the first `tallied` rooms, by first appearance, and how often it is placed.
    tally: Vec<(u16, u32)>,
    tallied: usize,
    sorted: Vec<(u16, u32)>,
}

impl RoomHistory {
    #[inline]
    pub fn reset(&mut self) {
        self.placed.clear();
        self.pending.clear();
        self.tally.clear();
        self.tallied = 0;
        self.different_names = 0;
    }

    #[inline]
    pub fn rooms(&self) -> usize {
        self.placed.len()
    }

    pub fn different_names(&self) -> usize {
        self.different_names
    }

    #[inline]
    pub fn record(&mut self, name: u16) {
        self.different_names += usize::from(
            self.placed
                .iter()
                .fold(true, |is_new, &other| is_new & (other != name)),
        );
        self.placed.push(name);
    }

    #[inline]
    pub fn demote_placed_rooms(&mut self, rng: &mut Rng) {
        self.pending
            .push((self.placed.len(), rng.defer(4 * self.different_names)));
    }

    /// Brings the room queue up to date.
    #[inline(always)]
    pub fn apply<S: Simd>(&mut self, simd: S, queue: &mut Queue, pile: &Pile) {
        for (rooms, mut rng) in self.pending.drain(..) {
            for &name in &self.placed[self.tallied..rooms] {
                match self.tally.iter_mut().find(|(seen, _)| *seen == name) {
                    Some((_, count)) => *count += 1,
                    None => self.tally.push((name, 1)),
                }
            }
            self.tallied = rooms;
            self.sorted.clone_from(&self.tally);
            // An exchange sort, whose instability shows in the result.
            for earlier in 0..self.sorted.len() {
                for later in earlier + 1..self.sorted.len() {
                    if self.sorted[earlier].1 > self.sorted[later].1 {
                        self.sorted.swap(earlier, later);
                    }
                }
            }
            for &(name, _) in &self.sorted {
                queue.demote_four(simd, pile.lanes_named(name), rng.defer(4));
            }
        }
    }
}
