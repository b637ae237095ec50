//! A queue as a list of lanes, front first. It is the plain statement of what `packed` does.

use super::{Found, Groups, Search};
use crate::rng::Rng;

#[derive(Clone, Debug)]
pub(super) struct Listed(pub Vec<usize>);

fn back_shuffle(lanes: &mut [usize], mut rng: Rng) {
    for _ in 0..lanes.len() {
        let from = rng.pick(lanes.len());
        lanes[from..].rotate_left(1);
    }
}

impl Listed {
    pub fn settle(&mut self, shuffles: &[Rng]) -> &mut Self {
        for &rng in shuffles {
            back_shuffle(&mut self.0, rng);
        }
        self
    }

    pub fn depth(&self, lane: usize) -> usize {
        self.0
            .iter()
            .rev()
            .take_while(|&&other| other != lane)
            .count()
    }

    pub fn find(&self, search: &Search) -> Option<Found> {
        let mut draws_ahead = 0;
        for (&lane, depth) in self.0.iter().zip((0..self.0.len()).rev()) {
            if depth < search.behind && search.flags.get(lane) & search.forbidden == 0 {
                return Some(Found {
                    lane,
                    depth,
                    draws_ahead,
                });
            }
            draws_ahead += usize::from(search.draws.get(lane));
        }
        None
    }

    pub fn first_after_swaps(&mut self, rivals: &[usize], copied: usize, mut rng: Rng) -> usize {
        // The copy is made past the end of the list, where it needs no allocation.
        let len = self.0.len();
        for position in 0..len {
            if self.0[position] < copied {
                self.0.push(self.0[position]);
            }
        }
        rng.swap_shuffle(&mut self.0[len..]);
        self.0
            .drain(len..)
            .find(|lane| rivals.contains(lane))
            .unwrap_or(rivals[0])
    }

    pub fn regroup(&mut self, groups: &Groups, order: &[u8]) {
        let len = self.0.len();
        for &key in [0].iter().chain(order) {
            for position in 0..len {
                if groups.keys.get(self.0[position]) == key {
                    self.0.push(self.0[position]);
                }
            }
        }
        self.0.drain(..len);
    }

    pub fn demote_four(&mut self, lanes: &[usize], rng: Rng) {
        for _ in 0..4 {
            if let Some(position) = self.0.iter().position(|lane| lanes.contains(lane)) {
                self.0[position..].rotate_left(1);
            }
        }
        let first_moved = self.0.len() - 4;
        back_shuffle(&mut self.0[first_moved..], rng);
    }
}
