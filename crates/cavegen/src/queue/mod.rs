//! The queues from which pieces are offered.
//!
//! The game reorders a queue after every placement, and that is where most of its draws go. Here a
//! placement only spends the draws, and the reordering waits until the order is asked for, which it
//! often never is.
//!
//! Each piece of a queue has a fixed number, its *lane*. `listed` keeps the lanes in a list and moves
//! them as the game does. `packed` gives the same results with vector instructions, for queues of up
//! to 31 units, and has `tables` for those of up to eight.

mod groups;
mod listed;
mod packed;
mod picks;
mod tables;
#[cfg(test)]
mod tests;

use fearless_simd::Simd;

use crate::rng::{Jump, Rng};
use crate::vectors::aside;
pub(crate) use groups::Groups;
pub(crate) use groups::Ranking;
use listed::Listed;
use packed::{MOST_VECTORS, Packed, WIDTH};

/// A byte for each lane.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(crate) struct Lanes {
    /// The first of them, padded to whole vectors.
    vectors: [[u8; WIDTH]; MOST_VECTORS],
    all: Vec<u8>,
    /// For each bit of the bytes, the lanes that have it; if the lanes and the bits are so few.
    planes: Option<[u32; 3]>,
}

impl Lanes {
    pub fn new(values: impl IntoIterator<Item = u8>, padding: u8) -> Self {
        let all: Vec<u8> = values.into_iter().collect();
        let mut vectors = [[padding; WIDTH]; MOST_VECTORS];
        for (slot, &value) in vectors.as_flattened_mut().iter_mut().zip(&all) {
            *slot = value;
        }
        let plane = |bit: u8| {
            all.iter()
                .rev()
                .fold(0, |lanes, it| lanes << 1 | u32::from(it >> bit & 1))
        };
        let is_small = all.len() <= WIDTH && all.iter().all(|&it| it < 8);
        let planes = is_small.then(|| [0, 1, 2].map(plane));
        Self {
            vectors,
            all,
            planes,
        }
    }

    pub fn at(&self, lane: usize) -> u8 {
        self.all[lane]
    }
}

/// A search for the next piece to offer.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    /// A lane passes if its flags have none of the bits of `forbidden`.
    pub flags: &'a Lanes,
    pub forbidden: u8,
    /// The draws that offering each lane's piece takes.
    pub draws: &'a Lanes,
    /// Only lanes with fewer pieces than this behind them are looked at.
    pub behind: usize,
}

/// The foremost lane that passed a [`Search`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    pub lane: u16,
    /// How many pieces are behind it.
    pub depth: u16,
    /// The draws of all the lanes ahead of it.
    pub draws_ahead: u32,
}

/// An order of lanes. Their number is a multiple of four, as each unit has four turns.
#[derive(Clone, Debug)]
pub(crate) struct Order {
    /// Spends the draws of one back shuffle.
    shuffle_draws: Jump,
    /// The order of up to eight units, which is nearly every queue. It means nothing if there are more.
    short: Packed<1>,
    long: Option<Box<Long>>,
}

#[derive(Clone, Debug)]
enum Long {
    TwoVectors(Packed<2>),
    FourVectors(Packed<4>),
    Listed(Listed),
}

impl Order {
    pub fn new(lanes: &[usize]) -> Self {
        let long = match lanes.len() {
            ..=32 => None,
            33..=64 => Some(Long::TwoVectors(Packed::new(lanes))),
            65..=124 => Some(Long::FourVectors(Packed::new(lanes))),
            _ => Some(Long::Listed(Listed::new(lanes))),
        };
        Self {
            shuffle_draws: Jump::over(lanes.len() as u32),
            short: Packed::new(if long.is_none() { lanes } else { &[] }),
            long: long.map(Box::new),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Queue {
    order: Order,
    /// The draws of each back shuffle that is still to be done.
    pending: Vec<Rng>,
    /// Set aside while the order is short, so that going from floor to floor allocates nothing.
    spare: Option<Box<Long>>,
}

/// Does the pending shuffles, then calls a method that all forms have.
macro_rules! settled {
    ($queue:ident.$method:ident($simd:ident $(, $argument:expr)*)) => {{
        let Queue { order: Order { short, long, .. }, pending, .. } = $queue;
        let result = match long {
            None => short.settle($simd, pending).$method($simd $(, $argument)*),
            Some(long) => {
                let (long, pending) = (&mut **long, &pending[..]);
                aside($simd, #[inline(always)] move || match long {
                    Long::TwoVectors(it) => it.settle($simd, pending).$method($simd $(, $argument)*),
                    Long::FourVectors(it) => it.settle($simd, pending).$method($simd $(, $argument)*),
                    Long::Listed(it) => it.settle(pending).$method($simd $(, $argument)*),
                })
            }
        };
        pending.clear();
        result
    }};
}

impl Queue {
    pub fn new() -> Self {
        Self {
            order: Order::new(&[]),
            pending: Vec::new(),
            spare: None,
        }
    }

    #[inline(always)]
    pub fn reset(&mut self, order: &Order) {
        self.order.shuffle_draws = order.shuffle_draws;
        self.order.short = order.short;
        if self.order.long.is_some() | order.long.is_some() {
            self.reset_long(order);
        }
        self.pending.clear();
    }

    #[inline(never)]
    fn reset_long(&mut self, order: &Order) {
        if self.order.long.is_some() != order.long.is_some() {
            std::mem::swap(&mut self.order.long, &mut self.spare);
        }
        match (self.order.long.as_deref_mut(), order.long.as_deref()) {
            (Some(Long::Listed(own)), Some(Long::Listed(first))) => own.0.clone_from(&first.0),
            _ => self.order.long.clone_from(&order.long),
        }
    }

    /// Sends a random piece to the back, once for each piece.
    #[inline(always)]
    pub fn back_shuffle(&mut self, rng: &mut Rng) {
        let draws = *rng;
        rng.jump(self.order.shuffle_draws);
        self.pending.push(draws);
    }

    /// How many pieces are behind the one in a lane.
    #[inline(always)]
    pub fn depth<S: Simd>(&mut self, simd: S, lane: usize) -> usize {
        settled!(self.depth(simd, lane))
    }

    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, search: Search) -> Option<Found> {
        settled!(self.find(simd, search))
    }

    /// The foremost of some lanes of a short queue, which are given as bits. There must be one.
    #[inline(always)]
    pub fn foremost_of<S: Simd>(&mut self, simd: S, lanes: u32, draws: &Lanes) -> Found {
        let short = self.order.short.settle(simd, &self.pending);
        self.pending.clear();
        short.foremost_of(simd, lanes, draws)
    }

    /// Which of `rivals` comes first when the pieces in the first `copied` lanes are listed in queue
    /// order and swap shuffled.
    #[inline(always)]
    pub fn first_after_swaps<S: Simd>(
        &mut self,
        simd: S,
        rivals: &[usize],
        copied: usize,
        rng: Rng,
    ) -> usize {
        settled!(self.first_after_swaps(simd, rivals, copied, rng))
    }

    /// Sorts the queue, stably, by group.
    #[inline(always)]
    pub fn regroup<S: Simd>(&mut self, simd: S, groups: &Groups, ranking: Ranking) {
        settled!(self.regroup(simd, groups, ranking));
    }

    /// Sends the foremost four of some lanes to the back, and back shuffles them there.
    #[inline(always)]
    pub fn demote_four<S: Simd>(&mut self, simd: S, lanes: &[usize], rng: &mut Rng) {
        let draws = rng.defer(4);
        settled!(self.demote_four(simd, lanes, draws));
    }
}
