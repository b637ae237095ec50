//! A queue as a list of lanes, front first. It is the plain statement of what `packed` does.

use super::{Found, Groups, Ranking, Search};
use crate::rng::Rng;

#[derive(Clone, Debug)]
pub(super) struct Listed(pub Vec<u16>);

fn back_shuffle(lanes: &mut [u16], mut rng: Rng) {
    for _ in 0..lanes.len() {
        let from = rng.pick(lanes.len());
        lanes[from..].rotate_left(1);
    }
}

/// The methods take a token for vector instructions, as those of `packed` do, and have no use for it.
impl Listed {
    pub fn new(lanes: &[usize]) -> Self {
        Self(lanes.iter().map(|&lane| lane as u16).collect())
    }

    fn lane(&self, position: usize) -> usize {
        self.0[position].into()
    }

    pub fn settle(&mut self, shuffles: &[Rng]) -> &mut Self {
        for &rng in shuffles {
            back_shuffle(&mut self.0, rng);
        }
        self
    }

    pub fn depth<S>(&self, _: S, lane: usize) -> usize {
        let from_back = self.0.iter().rev();
        from_back
            .take_while(|&&other| usize::from(other) != lane)
            .count()
    }

    pub fn find<S>(&self, _: S, search: Search) -> Option<Found> {
        let mut draws_ahead = 0;
        for (&lane, depth) in self.0.iter().zip((0..self.0.len()).rev()) {
            let lane = usize::from(lane);
            if depth < search.behind && search.flags.all[lane] & search.forbidden == 0 {
                return Some(Found {
                    lane: lane as u16,
                    depth: depth as u16,
                    draws_ahead,
                });
            }
            draws_ahead += u32::from(search.draws.all[lane]);
        }
        None
    }

    pub fn first_after_swaps<S>(
        &mut self,
        _: S,
        rivals: &[usize],
        copied: usize,
        mut rng: Rng,
    ) -> usize {
        // The copy is made past the end of the list, where it needs no allocation.
        let len = self.0.len();
        for position in 0..len {
            if self.lane(position) < copied {
                self.0.push(self.0[position]);
            }
        }
        rng.swap_shuffle(&mut self.0[len..]);
        let mut shuffled = self.0.drain(len..).map(usize::from);
        shuffled
            .find(|lane| rivals.contains(lane))
            .unwrap_or(rivals[0])
    }

    pub fn regroup<S>(&mut self, _: S, groups: &Groups, ranking: Ranking) {
        let (len, order) = (self.0.len(), groups.order(ranking));
        for &key in [0].iter().chain(&order[..groups.keys()]) {
            for position in 0..len {
                if groups.unit_keys[self.lane(position) / 4] == key {
                    self.0.push(self.0[position]);
                }
            }
        }
        self.0.drain(..len);
    }

    pub fn demote_four<S>(&mut self, _: S, lanes: &[usize], rng: Rng) {
        for _ in 0..4 {
            let is_named = |&lane: &u16| lanes.contains(&lane.into());
            if let Some(position) = self.0.iter().position(is_named) {
                self.0[position..].rotate_left(1);
            }
        }
        let first_moved = self.0.len() - 4;
        back_shuffle(&mut self.0[first_moved..], rng);
    }
}
