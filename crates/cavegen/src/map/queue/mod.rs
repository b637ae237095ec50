//! The queues from which pieces are offered.
//!
//! The game reorders a queue after every placement, and that is where most of its draws go. Here a
//! placement only spends the draws, and the reordering waits until the order is asked for, which it
//! often never is.
//!
//! Each piece of a queue has a fixed number, its *lane*. `listed` keeps the lanes in a list and moves
//! them as the game does. `packed` gives the same results with vector instructions, for queues of up
//! to 31 units.

mod listed;
mod packed;

use fearless_simd::Simd;

use crate::rng::Rng;
use listed::Listed;
use packed::{Packed, WIDTH};

/// A byte for each lane, padded to whole vectors.
#[derive(Clone, Debug)]
pub(crate) struct Lanes(Vec<[u8; WIDTH]>);

impl Lanes {
    pub fn new(values: impl IntoIterator<Item = u8>, padding: u8) -> Self {
        let mut values: Vec<u8> = values.into_iter().collect();
        values.resize(
            values.len().next_multiple_of(4 * WIDTH).max(4 * WIDTH),
            padding,
        );
        Self(values.as_chunks().0.to_vec())
    }

    fn get(&self, lane: usize) -> u8 {
        self.0.as_flattened()[lane]
    }
}

/// A key for each unit, which its four lanes share.
#[derive(Debug)]
pub(crate) struct Groups {
    keys: Lanes,
    /// How many lanes have each key.
    sizes: [usize; 256],
    /// The key that most have.
    largest: u8,
    /// Each unit that has another, and that key.
    smaller: Vec<(u16, u8)>,
}

impl Groups {
    pub fn new(unit_keys: &[u8]) -> Self {
        let mut sizes = [0; 256];
        for &key in unit_keys {
            sizes[usize::from(key)] += 4;
        }
        let largest = (0..=u8::MAX)
            .max_by_key(|&key| sizes[usize::from(key)])
            .unwrap_or(0);
        let smaller = (0..)
            .zip(unit_keys.iter().copied())
            .filter(|&(_, key)| key != largest);
        Self {
            keys: Lanes::new(unit_keys.iter().flat_map(|&key| [key; 4]), 0),
            sizes,
            largest,
            smaller: smaller.collect(),
        }
    }
}

/// A search for the next piece to offer.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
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
pub(super) struct Found {
    pub lane: usize,
    /// How many pieces are behind it.
    pub depth: usize,
    /// The draws of all the lanes ahead of it.
    pub draws_ahead: usize,
}

/// An order of lanes. Their number is a multiple of four, as each unit has four turns.
#[derive(Clone, Debug)]
pub(crate) struct Order(Form);

#[derive(Clone, Debug)]
// A plain tag is quicker to read than one hidden in the list.
#[repr(u8)]
enum Form {
    OneVector(Packed<1>),
    TwoVectors(Packed<2>),
    FourVectors(Packed<4>),
    Listed(Listed),
}

impl Order {
    pub fn new(lanes: &[usize]) -> Self {
        Self(match lanes.len() {
            ..=32 => Form::OneVector(Packed::new(lanes)),
            33..=64 => Form::TwoVectors(Packed::new(lanes)),
            65..=124 => Form::FourVectors(Packed::new(lanes)),
            _ => Form::Listed(Listed(lanes.to_vec())),
        })
    }
}

#[derive(Debug)]
pub(super) struct Queue {
    len: usize,
    form: Form,
    /// The draws of each back shuffle that is still to be done.
    pending: Vec<Rng>,
}

/// Does the pending shuffles, then calls a method that both forms have.
macro_rules! settled {
    ($queue:ident.$method:ident($simd:ident $(, $argument:expr)*)) => {{
        let Queue { form, pending, .. } = $queue;
        let result = match form {
            Form::OneVector(order) => order.settle($simd, pending).$method($simd $(, $argument)*),
            Form::TwoVectors(order) => order.settle($simd, pending).$method($simd $(, $argument)*),
            Form::FourVectors(order) => order.settle($simd, pending).$method($simd $(, $argument)*),
            Form::Listed(order) => order.settle(pending).$method($($argument),*),
        };
        pending.clear();
        result
    }};
}

impl Queue {
    pub fn new() -> Self {
        Self {
            len: 0,
            form: Order::new(&[]).0,
            pending: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn reset(&mut self, order: &Order, len: usize) {
        match (&mut self.form, &order.0) {
            (Form::OneVector(own), Form::OneVector(first)) => own.clone_from(first),
            (Form::Listed(own), Form::Listed(first)) => own.0.clone_from(&first.0),
            (own, first) => own.clone_from(first),
        }
        self.len = len;
        self.pending.clear();
    }

    /// Sends a random piece to the back, once for each piece.
    #[inline(always)]
    pub fn back_shuffle(&mut self, rng: &mut Rng) {
        self.pending.push(rng.defer(self.len));
    }

    /// How many pieces are behind the one in a lane.
    #[inline(always)]
    pub fn depth<S: Simd>(&mut self, simd: S, lane: usize) -> usize {
        settled!(self.depth(simd, lane))
    }

    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, search: &Search) -> Option<Found> {
        settled!(self.find(simd, search))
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

    /// Sorts the queue, stably, by group: key 0 first, then the others in the given order.
    #[inline(always)]
    pub fn regroup<S: Simd>(&mut self, simd: S, groups: &Groups, order: &[u8]) {
        settled!(self.regroup(simd, groups, order));
    }

    /// Sends the foremost four of some lanes to the back, and back shuffles them there.
    #[inline(always)]
    pub fn demote_four<S: Simd>(&mut self, simd: S, lanes: &[usize], rng: Rng) {
        settled!(self.demote_four(simd, lanes, rng));
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    fn order<S: Simd>(simd: S, queue: &mut Queue) -> Vec<usize> {
        (0..queue.len).map(|lane| queue.depth(simd, lane)).collect()
    }

    /// Takes a queue through every operation, and returns all that it showed.
    fn exercise<S: Simd>(simd: S, order_at_first: &Order, len: usize, mut rng: Rng) -> Vec<usize> {
        let (mut queue, mut seen) = (Queue::new(), Vec::new());
        let flags = Lanes::new((0..len).map(|lane| (lane % 3) as u8), 0xFF);
        let draws = Lanes::new((0..len).map(|lane| 64 - (lane % 7) as u8), 0);
        let groups = Groups::new(
            &(0..len / 4)
                .map(|unit| (unit % 4) as u8)
                .collect::<Vec<_>>(),
        );
        queue.reset(order_at_first, len);
        for _ in 0..4 {
            queue.back_shuffle(&mut rng);
            queue.back_shuffle(&mut rng);
            let mut search = Search {
                flags: &flags,
                forbidden: 3,
                draws: &draws,
                behind: len,
            };
            while let Some(found) = queue.find(simd, &search) {
                seen.extend([found.lane, found.depth, found.draws_ahead]);
                search.behind = found.depth;
            }
            seen.push(queue.first_after_swaps(simd, &[0, 2, 3], len - 4, rng));
            queue.regroup(simd, &groups, &[3, 1, 4, 2]);
            seen.extend(order(simd, &mut queue));
            queue.demote_four(simd, &[0, 1, 2, 3, len - 2, len - 1], rng);
            seen.extend(order(simd, &mut queue));
        }
        seen
    }

    #[test]
    fn packed_queues_act_as_lists_do_with_this_processors_vectors_and_with_portable_ones() {
        for len in (8..=124).step_by(4) {
            let lanes: Vec<usize> = (0..len).map(|lane| (lane * 127 + 5) % len).collect();
            let list = Order(Form::Listed(Listed(lanes.clone())));
            for (seed, level) in (0..6).zip([Level::new(), Level::baseline()].into_iter().cycle()) {
                let run = |order: &Order| dispatch!(level, simd => exercise(simd, order, len, Rng(seed * 7919)));
                assert_eq!(
                    run(&Order::new(&lanes)),
                    run(&list),
                    "{len} lanes, {level:?}"
                );
            }
        }
    }
}
