//! The queues from which pieces are offered.
//!
//! The game reorders a queue after every placement, though it often never looks at it again. So a
//! placement only spends the draws, and the reordering waits until the order is asked for.

use crate::prepare::Piece;
use crate::rng::Rng;

/// A queue of piece numbers.
#[derive(Debug, Default)]
pub(super) struct Queue {
    order: Vec<u16>,
    /// The draws of each back shuffle that is still to be done.
    pending: Vec<Rng>,
    spare: Vec<u16>,
}

impl Queue {
    #[inline]
    pub fn reset(&mut self, pieces: &[u16]) {
        self.order.clear();
        self.order.extend_from_slice(pieces);
        self.pending.clear();
    }

    #[inline]
    pub fn back_shuffle(&mut self, rng: &mut Rng) {
        self.pending.push(rng.defer(self.order.len()));
    }

    #[inline]
    pub fn order(&mut self) -> &[u16] {
        for mut rng in self.pending.drain(..) {
            rng.back_shuffle(&mut self.order);
        }
        &self.order
    }

    /// The order as [`order`](Self::order) last left it.
    #[inline]
    pub fn settled(&self) -> &[u16] {
        &self.order
    }

    /// Sorts the queue, stably.
    pub fn regroup(&mut self, key: impl Fn(u16) -> usize) {
        self.order();
        self.order.sort_by_key(|&piece| key(piece));
    }

    /// Sends the first four pieces that pass `test` to the back, and back shuffles them there.
    fn demote_four(&mut self, test: impl Fn(u16) -> bool, rng: &mut Rng) {
        self.order();
        self.spare.clear();
        self.order.retain(|&piece| {
            let moves = self.spare.len() < 4 && test(piece);
            if moves {
                self.spare.push(piece);
            }
            !moves
        });
        rng.back_shuffle(&mut self.spare);
        self.order.extend_from_slice(&self.spare);
    }
}

/// `changeMapPriority` for rooms: those already placed go to the back, the most used last.
#[derive(Debug, Default)]
pub(super) struct RoomHistory {
    /// The name of each room placed.
    placed: Vec<u16>,
    different_names: usize,
    /// Updates still to be done: how many rooms stood, and the draws.
    pending: Vec<(usize, Rng)>,
    tally: Vec<(u16, u32)>,
}

impl RoomHistory {
    #[inline]
    pub fn reset(&mut self) {
        self.placed.clear();
        self.pending.clear();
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
        self.different_names += usize::from(!self.placed.contains(&name));
        self.placed.push(name);
    }

    #[inline]
    pub fn demote_placed_rooms(&mut self, rng: &mut Rng) {
        self.pending
            .push((self.placed.len(), rng.defer(4 * self.different_names)));
    }

    /// Brings the room queue up to date.
    pub fn apply(&mut self, queue: &mut Queue, pieces: &[Piece]) {
        for (rooms, mut rng) in self.pending.drain(..) {
            self.tally.clear();
            for &name in &self.placed[..rooms] {
                match self.tally.iter_mut().find(|(seen, _)| *seen == name) {
                    Some((_, count)) => *count += 1,
                    None => self.tally.push((name, 1)),
                }
            }
            // An exchange sort, whose instability shows in the result.
            for earlier in 0..self.tally.len() {
                for later in earlier + 1..self.tally.len() {
                    if self.tally[earlier].1 > self.tally[later].1 {
                        self.tally.swap(earlier, later);
                    }
                }
            }
            for &(name, _) in &self.tally {
                queue.demote_four(|piece| pieces[usize::from(piece)].name == name, &mut rng);
            }
        }
    }
}
