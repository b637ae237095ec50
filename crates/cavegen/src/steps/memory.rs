//! What a stepper remembers of one floor's earlier seeds, and what it can tell from that.

use super::{Phase, Stepper};
use crate::map::{MapId, MapTree};
use crate::objects::{Notebook, Situation, Unread};
use crate::prepare::Floor;
use crate::seed::Seed;

/// The maps of a floor that have come up, and their lists of places. It changes no layout.
#[derive(Debug)]
pub struct Memory<'f> {
    pub(super) floor: &'f Floor,
    tree: MapTree<'f>,
    notebook: Notebook,
    /// For each of the tree's maps, whether it is known to be within the game's limits.
    harmless: Vec<bool>,
}

impl<'f> Memory<'f> {
    /// An empty one for one of so many floors, which together will hold no more than about 35 MB.
    pub fn new(floor: &'f Floor, floors: usize) -> Self {
        Self {
            floor,
            tree: MapTree::new(floor, floors),
            notebook: Notebook::new(floors),
            harmless: Vec::new(),
        }
    }
}

/// What has come of looking for a seed's map in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lookup {
    NotMade,
    Futile,
    Missed,
    Found(MapId),
}

impl<'f> Stepper<'f> {
    /// As [`set_floor`](Self::set_floor), for the floor of a memory. It gives back the memory that it had.
    pub fn resume(&mut self, mut memory: Memory<'f>, unread: Unread) -> Memory<'f> {
        std::mem::swap(&mut self.tree, &mut memory.tree);
        std::mem::swap(&mut self.board.notebook, &mut memory.notebook);
        std::mem::swap(&mut self.harmless, &mut memory.harmless);
        let floor = std::mem::replace(&mut memory.floor, self.floor());
        self.turn_to(floor, unread);
        memory
    }

    /// Says which seeds will be generated next, in order, which makes that quicker.
    pub fn look_ahead(&mut self, seeds: &[Seed]) {
        self.tree.look_ahead(&self.builder, seeds);
    }

    #[inline]
    pub(super) fn look_up(&mut self) -> Lookup {
        if self.lookup == Lookup::NotMade {
            let seed = self.seed();
            self.lookup = match self.tree.is_of_use() {
                true => {
                    (self.tree.find(&mut self.builder, seed)).map_or(Lookup::Missed, Lookup::Found)
                }
                false => Lookup::Futile,
            };
        }
        self.lookup
    }

    /// All that there is by the end of a phase, if that has come up before and the phase is not past
    /// the exits. To find it out is far less work than to [`advance`](Self::advance).
    #[inline]
    pub fn foresee(&mut self, phase: Phase) -> Option<Situation> {
        let placed = match phase {
            Phase::RoomCount | Phase::Rooms | Phase::Map => 0,
            Phase::Start => 1,
            Phase::Exits => 1 + self.floor().exit_count(),
            _ => return None,
        };
        let Lookup::Found(map) = self.look_up() else {
            return None;
        };
        (self.board.notebook).leaf_ahead(map, placed, self.builder.rng())
    }

    /// Every map of the floor with every ship and exits, if no seed can have any that has not come up.
    pub fn every_situation(&self) -> Option<Vec<Situation>> {
        let (maps, placed) = (self.tree.every_map()?, 1 + self.floor().exit_count());
        self.board.notebook.every_page(maps, placed)
    }

    /// The map and the ship, once they stand, if the same are likely to come up again.
    #[inline]
    pub fn landing(&self) -> Option<Situation> {
        self.landing
    }

    /// The [`landing`](Self::landing) and the other [`placements`](Self::placements) as one number, if
    /// they are so few. Equal numbers mean the same of all that.
    #[inline]
    pub fn scene(&self) -> Option<u128> {
        let (Situation(landing), others) = (self.landing?, self.placements().get(1..)?);
        let mut others = (others.len() <= 3).then_some(others)?.iter();
        others.try_fold(u128::from(landing) + 1, |scene, it| {
            Some(scene << 32 | u128::from(it.packed()?))
        })
    }

    /// Whether the map alone shows that no limit is exceeded. It generates as far as that needs.
    #[inline]
    pub(super) fn is_harmless(&mut self) -> bool {
        let known = match self.look_up() {
            Lookup::Found(MapId(map)) => Some(map as usize),
            _ => None,
        };
        if known.is_some_and(|map| self.harmless.get(map) == Some(&true)) {
            return true;
        }
        self.advance(Phase::Map);
        let is_harmless = self.is_surely_within_limits();
        if let Some(map) = known.filter(|_| is_harmless) {
            (self.harmless).resize(self.harmless.len().max(map + 1), false);
            self.harmless[map] = true;
        }
        is_harmless
    }
}

#[cfg(test)]
impl Stepper<'_> {
    pub(crate) fn is_in_tree(&mut self) -> bool {
        matches!(self.look_up(), Lookup::Found(_))
    }

    pub(crate) fn tree_is_of_use(&mut self) -> bool {
        self.look_up() != Lookup::Futile
    }
}
