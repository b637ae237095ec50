//! The maps that have come up before, as a tree of the choices that lead to each.
//!
//! Half of the game's floors have only a few maps. For those a seed walks down the tree, which puts
//! the builder's questions to the dealer and does none of its geometry. A seed that leaves the tree
//! is built, and adds a branch.

use std::collections::HashMap;

use fearless_simd::Simd;

use super::MapBuilder;
use super::dealer::{Dealer, Doors, Step};
use super::graph::Sketch;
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
/// Seeds that are built before the tree starts, so that a few layouts pay nothing for it.
const PRELUDE: u32 = 64;
/// A walk gives the whole map, which is more work than to build only the rooms. So the tree starts only
/// once this many seeds of a prelude have needed theirs.
const WHOLE_MAPS: u32 = PRELUDE / 8;
/// The tree is judged after every so many walks.
const WINDOW: u32 = 512;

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

#[derive(Debug, Default)]
pub(crate) struct MapTree<'f> {
    nodes: Vec<Node<'f>>,
    /// Few differ, and so a node is half a cache line.
    leads: Vec<Jump>,
    maps: Vec<Sketch<'f>>,
    /// Many paths can lead to one map.
    ids: HashMap<Box<[u32]>, MapId>,
    stage: Stage,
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

#[derive(Clone, Copy, Debug)]
enum Stage {
    Prelude {
        seeds: u32,
        whole_maps: u32,
    },
    /// The counts are of this window.
    Walking {
        walks: u32,
        misses: u32,
    },
    GivenUp,
}

const NEW_WINDOW: Stage = Stage::Walking {
    walks: 0,
    misses: 0,
};

impl Default for Stage {
    fn default() -> Self {
        Self::Prelude {
            seeds: 0,
            whole_maps: 0,
        }
    }
}

impl<'f> MapTree<'f> {
    /// Whether the next map of a floor is to be sought with [`find`](Self::find).
    #[inline]
    pub fn is_of_use(&mut self, floor: &Floor) -> bool {
        self.stage = match self.stage {
            Stage::Walking {
                walks: WINDOW,
                misses,
            } => self.judge(misses),
            Stage::Walking { .. } => return true,
            Stage::GivenUp => return false,
            Stage::Prelude {
                seeds: PRELUDE,
                whole_maps: ..WHOLE_MAPS,
            } => Stage::default(),
            Stage::Prelude { seeds: PRELUDE, .. } if floor.suits_a_tree() => NEW_WINDOW,
            Stage::Prelude { seeds: PRELUDE, .. } => Stage::GivenUp,
            Stage::Prelude { seeds, whole_maps } => Stage::Prelude {
                seeds: seeds + 1,
                whole_maps,
            },
        };
        matches!(self.stage, Stage::Walking { .. })
    }

    /// Takes note that a seed which was built without the tree needed its whole map.
    #[inline]
    pub fn note_whole_map(&mut self) {
        if let Stage::Prelude { whole_maps, .. } = &mut self.stage {
            *whole_maps += 1;
        }
    }

    /// Walks the tree for the seeds that [`find`](Self::find) will be asked about next, in order.
    pub fn look_ahead(&mut self, builder: &MapBuilder<'f>, seeds: &[Seed]) {
        self.ahead.clear();
        if matches!(self.stage, Stage::Walking { .. }) {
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
        if let Stage::Walking { walks, misses } = &mut self.stage {
            *walks += 1;
            *misses += u32::from(trail.map == UNKNOWN.next);
        }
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
        let has_room = self.maps.len() < MOST_MAPS && self.nodes.len() < MOST_NODES;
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
                    }
                    (index, node) = (self.nodes[index].next as usize + child, UNKNOWN);
                }
            }
        }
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

    /// Gives up unless enough walks succeed. The fuller the tree, the more must.
    #[cold]
    fn judge(&mut self, misses: u32) -> Stage {
        let fullness = (self.maps.len() as f32 / MOST_MAPS as f32)
            .max(self.nodes.len() as f32 / MOST_NODES as f32);
        let hits = 1.0 - misses as f32 / WINDOW as f32;
        if hits >= 0.1_f32.max(0.7 * fullness.sqrt()) {
            return NEW_WINDOW;
        }
        *self = Self::default();
        Stage::GivenUp
    }
}

impl Floor {
    /// Whether every map starts from a room, and a word has a bit for each lane of each queue.
    fn suits_a_tree(&self) -> bool {
        let is_short = self.deck.piles.iter().all(Pile::is_short);
        is_short && self.spec.presets.is_none() && !self.is_built_plainly
    }
}

/// How many of a set of bits are below one.
#[inline(always)]
fn rank(set: u64, bit: usize) -> usize {
    (set & ((1 << bit) - 1)).count_ones() as usize
}

impl<'f> Step<'f> {
    /// Has the dealer do it again, and gives the child that the answer leads to.
    #[inline(always)]
    fn take<S: Simd>(self, simd: S, dealer: &mut Dealer<'f>) -> usize {
        match self {
            Self::Skip(jump) => dealer.jump(jump),
            Self::Shuffle(kind) => dealer.shuffle(kind),
            Self::Demote { name, .. } => dealer.demote(name),
            Self::Regroup(doors) => dealer.regroup(simd, doors),
            Self::DrawMarks { count } => dealer.draw_marks(count),
            Self::ListStraights { are_long } => dealer.list_straights(simd, are_long),
            Self::FirstRoom => return dealer.first_room(simd).unwrap_or(0),
            Self::Pick { count } => return dealer.pick(count),
            Self::Wins(odds) => return dealer.wins(odds).into(),
            Self::Offer {
                kind,
                fitting,
                draws,
            } => {
                return rank(fitting.into(), dealer.offer(simd, kind, fitting, draws));
            }
            Self::FirstDoor { count, fitting } => {
                return rank(fitting, dealer.first_door(count, fitting));
            }
            Self::IsMarked { position, odds } => return dealer.is_marked(position, odds).into(),
            Self::Link { heading, exit } => {
                return rank(
                    dealer.deck.bend(heading, exit).bits,
                    dealer.link(simd, heading, exit),
                );
            }
            Self::PickStraight => return dealer.pick_straight(),
        }
        0
    }

    /// How many children it has, and to which of them an answer leads.
    fn branch(self, dealer: &Dealer, answer: usize) -> (usize, usize) {
        let lanes = |kind| dealer.deck.pile(kind).pieces.len();
        let among = |set: u64| (set.count_ones() as usize, rank(set, answer));
        match self {
            Self::FirstRoom => (lanes(UnitKind::Room), answer),
            Self::Pick { count } => (count.into(), answer),
            Self::Wins(_) | Self::IsMarked { .. } => (2, answer),
            Self::Offer { fitting, .. } => among(fitting.into()),
            Self::FirstDoor { fitting, .. } => among(fitting),
            Self::Link { heading, exit } => among(dealer.deck.bend(heading, exit).bits),
            Self::PickStraight => (lanes(UnitKind::Corridor), answer),
            _ => (1, 0),
        }
    }

    /// The draws that it spends, unless it makes a choice.
    fn draws(self, dealer: &Dealer) -> Option<Jump> {
        let count = match self {
            Self::Skip(jump) => return Some(jump),
            Self::Shuffle(kind) => dealer.deck.pile(kind).pieces.len(),
            Self::Demote { draws, .. } => draws as usize,
            Self::Regroup(Doors::Some) => dealer.deck.corridor_groups.keys(),
            Self::Regroup(_) | Self::ListStraights { .. } => 0,
            Self::DrawMarks { count } => count.into(),
            Self::Pick { count: ..=1 } => 1,
            Self::Wins(odds) if odds.is_certain() => 1,
            Self::IsMarked { odds, .. } if odds.is_certain() => 0,
            Self::PickStraight if !dealer.deck.has_rival_straights() => 1,
            _ => return None,
        };
        Some(Jump::looked_up(count))
    }

    /// Whether, as a step that makes no choice, it leaves nothing for a later one to read either.
    fn is_idle(self, dealer: &Dealer) -> bool {
        match self {
            Self::Shuffle(_) | Self::Demote { .. } | Self::Regroup(_) | Self::DrawMarks { .. } => {
                false
            }
            Self::ListStraights { .. } => !dealer.deck.has_rival_straights(),
            _ => true,
        }
    }
}
