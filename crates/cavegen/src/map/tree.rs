//! The maps that have come up before, as a tree of the choices that lead to each.
//!
//! Half of the game's floors have only a few maps. For those a seed walks down the tree, which puts
//! the builder's questions to the dealer and does none of its geometry. A seed that leaves the tree
//! is built, and adds a branch.

use std::collections::HashMap;

use fearless_simd::Simd;

use super::MapBuilder;
use super::dealer::Dealer;
use super::graph::Sketch;
use super::patience::Patience;
use super::step::Step;
use crate::prepare::{Floor, Pile};
use crate::rng::{Jump, Rng};
use crate::seed::Seed;
use crate::spec::UnitKind;
use crate::vectors::{prefetch, with_vectors};
use crate::warning::Warnings;

/// With these a full tree holds about 20 MB. A larger one misses the cache too often to be of use.
const MOST_MAPS: usize = 1 << 13;
const MOST_NODES: usize = 1 << 19;
const MOST_LEADS: usize = 256;
/// A map that takes more steps is too unlikely to come up again.
const MOST_STEPS: usize = 400;
/// Seeds that walk at once.
const ABREAST: usize = 8;

/// A map, by the order in which it first came up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MapId(pub u32);

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Node<'f> {
    /// Draws that are spent first.
    skip: Jump,
    /// A queue that is shuffled among those, and which of the `leads` goes to where that starts.
    shuffle: Option<(UnitKind, u16)>,
    /// `None` at a leaf.
    step: Option<Step<'f>>,
    /// The first of the children, of which there is one for each answer. At a leaf, its map.
    next: u32,
}

/// A leaf that no seed has reached.
const UNKNOWN: Node = Node {
    skip: Jump::NONE,
    shuffle: None,
    step: None,
    next: u32::MAX,
};

/// By default it is never walked.
#[derive(Debug, Default)]
pub(crate) struct MapTree<'f> {
    nodes: Vec<Node<'f>>,
    /// Few differ, and so a node is half a cache line.
    leads: Vec<Jump>,
    maps: Vec<Sketch<'f>>,
    /// Many paths can lead to one map.
    ids: HashMap<Box<[u32]>, MapId>,
    /// How many answers that a step could give lead to no node yet.
    loose_ends: usize,
    patience: Patience,
    floors: usize,
    dealers: Vec<Dealer<'f>>,
    /// The walks that were made ahead, the next one last.
    ahead: Vec<Trail>,
}

/// Where a seed's walk has ended, and how that has left the generator.
#[derive(Clone, Copy, Debug)]
struct Trail {
    seed: Seed,
    map: u32,
    rng: Rng,
    quota_draws: Rng,
}

impl<'f> MapTree<'f> {
    /// For one of so many floors that share the room there is.
    pub fn new(floor: &Floor, floors: usize) -> Self {
        // Every map must start from a room, and a word must have a bit for each lane of each queue.
        let suits = floor.deck.piles.iter().all(Pile::is_short)
            && floor.spec.presets.is_none()
            && !floor.is_built_plainly;
        Self {
            patience: if suits {
                Patience::FRESH
            } else {
                Patience::GivenUp
            },
            floors,
            ..Self::default()
        }
    }

    /// Whether the next map is to be sought with [`find`](Self::find).
    #[inline]
    pub fn is_of_use(&mut self) -> bool {
        let mut patience = self.patience;
        patience.next_seed(|| self.fullness());
        if self.patience.is_walking() && !patience.is_walking() {
            *self = Self::default();
        }
        self.patience = patience;
        patience.is_walking()
    }

    fn fullness(&self) -> f32 {
        let share = |count: usize, most: usize| (count * self.floors) as f32 / most as f32;
        share(self.maps.len(), MOST_MAPS).max(share(self.nodes.len(), MOST_NODES))
    }

    /// All the maps that the floor has, if no seed can leave the tree.
    pub fn every_map(&self) -> Option<impl Iterator<Item = MapId> + use<>> {
        let is_whole = !self.nodes.is_empty() && self.loose_ends == 0;
        is_whole.then_some((0..self.maps.len() as u32).map(MapId))
    }

    /// Takes note that a seed which was built without the tree needed its whole map.
    #[inline]
    pub fn note_whole_map(&mut self) {
        self.patience.count_whole_map();
    }

    /// Walks the tree for the seeds that [`find`](Self::find) will be asked about next, in order.
    pub fn look_ahead(&mut self, builder: &MapBuilder<'f>, seeds: &[Seed]) {
        self.ahead.clear();
        if self.patience.is_walking() {
            for seeds in seeds.chunks(ABREAST) {
                let trails = self.walk(builder, seeds);
                self.ahead.extend(&trails[..seeds.len()]);
            }
            self.ahead.reverse();
        }
    }

    /// Which map a seed has, if the tree has it. The builder's generator is then as that map leaves it.
    #[inline]
    pub fn find(&mut self, builder: &mut MapBuilder<'f>, seed: Seed) -> Option<MapId> {
        // The tree may have grown since a look ahead that failed.
        let trail = (self.ahead.pop_if(|it| it.seed == seed))
            .filter(|it| it.map != UNKNOWN.next)
            .unwrap_or_else(|| self.walk(builder, &[seed])[0]);
        (builder.dealer.rng, builder.dealer.quota_draws) = (trail.rng, trail.quota_draws);
        self.patience.count_walk(trail.map == UNKNOWN.next);
        (trail.map != UNKNOWN.next).then_some(MapId(trail.map))
    }

    /// Gives the builder the map that was just found.
    #[inline]
    pub fn restore(&self, builder: &mut MapBuilder<'f>, MapId(id): MapId) {
        if let Some(next) = self
            .ahead
            .last()
            .and_then(|it| self.maps.get(it.map as usize))
        {
            next.prefetch();
        }
        builder.restore(&self.maps[id as usize]);
    }

    #[inline(never)]
    fn walk(&mut self, builder: &MapBuilder<'f>, seeds: &[Seed]) -> [Trail; ABREAST] {
        let floor = builder.floor;
        (self.dealers).resize_with(ABREAST, || Dealer::new(&floor.deck));
        with_vectors!(builder.level, simd => self.walk_abreast(simd, floor, seeds))
    }

    /// Each step waits for the one before, and for memory. So seeds take theirs in turn, and the
    /// processor works on one while another waits.
    #[inline(always)]
    fn walk_abreast<S: Simd>(
        &mut self,
        simd: S,
        floor: &Floor,
        seeds: &[Seed],
    ) -> [Trail; ABREAST] {
        let (mut places, mut maps) = ([0; ABREAST], [UNKNOWN.next; ABREAST]);
        let dealers: &mut [Dealer; ABREAST] = self.dealers.first_chunk_mut().expect("made");
        for (dealer, seed) in dealers.iter_mut().zip(seeds) {
            dealer.rng = Rng(seed.get());
            dealer.open(floor.filler_slots);
        }
        let walkers = if self.nodes.is_empty() {
            0
        } else {
            seeds.len()
        };
        let mut walking: u32 = (1 << walkers) - 1;
        while walking != 0 {
            let mut waiting = walking;
            while waiting != 0 {
                let walker = waiting.trailing_zeros() as usize % ABREAST;
                waiting &= waiting - 1;
                let (node, dealer) = (&self.nodes[places[walker]], &mut dealers[walker]);
                if let Some((kind, lead)) = node.shuffle {
                    let jump = self.leads[usize::from(lead)];
                    dealer.shuffle_with(kind, Rng(jump.apply(dealer.rng.0)));
                }
                dealer.rng.jump(node.skip);
                if let Some(step) = node.step {
                    places[walker] = node.next as usize + step.take(simd, dealer);
                    prefetch(self.nodes.get(places[walker]));
                } else {
                    (maps[walker], walking) = (node.next, walking & !(1 << walker));
                    prefetch(self.maps.get(node.next as usize));
                }
            }
        }
        std::array::from_fn(|walker| Trail {
            seed: seeds.get(walker).copied().unwrap_or_default(),
            map: maps[walker],
            rng: dealers[walker].rng,
            quota_draws: dealers[walker].quota_draws,
        })
    }

    /// Builds a map that was not found, and adds its path if there is room.
    #[inline(never)]
    pub fn grow(
        &mut self,
        builder: &mut MapBuilder<'f>,
        seed: Rng,
        warnings: &mut Warnings,
    ) -> Option<MapId> {
        let has_room = self.fullness() < 1.0;
        builder.dealer.notes.clear();
        builder.dealer.is_noting = has_room;
        builder.place_rooms(seed, false);
        builder.finish(warnings);
        builder.dealer.is_noting = false;
        if !has_room || builder.dealer.notes.len() > MOST_STEPS || !warnings.0.is_empty() {
            return None;
        }
        let new = MapId(self.maps.len() as u32);
        let id = *self.ids.entry(builder.map.describe()).or_insert(new);
        if id == new {
            self.maps.push(builder.map.sketch());
        }
        self.add_path(&builder.dealer, id);
        Some(id)
    }

    fn add_path(&mut self, dealer: &Dealer<'f>, id: MapId) {
        let notes = &dealer.notes;
        if self.nodes.is_empty() {
            self.nodes.push(UNKNOWN);
            self.loose_ends = 1;
        }
        let is_choice = |&(step, _): &(Step, _)| step.draws(dealer).is_none();
        let choices = notes.iter().rposition(is_choice).map_or(0, |it| it + 1);
        let (mut index, mut node) = (0, UNKNOWN);
        for (place, &(step, answer)) in notes.iter().enumerate() {
            // Past the last choice, the order of the queues no longer matters.
            let is_idle = place >= choices || step.is_idle(dealer);
            match (step, step.draws(dealer)) {
                (_, Some(draws)) if is_idle => node.skip = node.skip.then(draws),
                (Step::Shuffle(kind), Some(draws))
                    if node.shuffle.is_none()
                        && let Some(lead) = self.lead(node.skip) =>
                {
                    (node.shuffle, node.skip) = (Some((kind, lead)), node.skip.then(draws));
                }
                _ => {
                    let (children, child) = step.branch(dealer, answer);
                    if self.nodes[index].step.is_none() {
                        (node.step, node.next) = (Some(step), self.nodes.len() as u32);
                        self.nodes[index] = node;
                        self.nodes.resize(self.nodes.len() + children, UNKNOWN);
                        self.loose_ends += children - 1;
                    }
                    (index, node) = (self.nodes[index].next as usize + child, UNKNOWN);
                }
            }
        }
        self.loose_ends -= usize::from(self.nodes[index].next == UNKNOWN.next);
        self.nodes[index] = Node { next: id.0, ..node };
    }

    fn lead(&mut self, jump: Jump) -> Option<u16> {
        if !self.leads.contains(&jump) && self.leads.len() < MOST_LEADS {
            self.leads.push(jump);
        }
        self.leads
            .iter()
            .position(|&it| it == jump)
            .map(|it| it as u16)
    }
}
