//! The whole of generation as the game does it, plain and slow.
//!
//! This is the generator to read. It makes every draw, lists every candidate afresh and keeps nothing
//! from one seed to the next. The tests hold it to the game's own output, and hold the fast
//! [`Generator`](crate::Generator) to it. So that a slip in one cannot hide in the other, it has its
//! own constants and arithmetic, and takes nothing from the rest of the crate but the types that go
//! in and come out.
//!
//! `docs/generation.md` explains the words. Start at `Cave::generate` below, and follow it into `map`
//! and `objects`, which have a file for each step. `routes` has what the game then makes of the
//! waypoints. Comments name the game's routines as the
//! projectPiki decompilation does.

mod arithmetic;
mod map;
mod objects;
mod random;
mod routes;

pub use routes::RouteMap;

use crate::layout::{Layout, Object};
use crate::prepare::Floor;
use crate::seed::Seed;
use crate::spec::FloorSpec;
use crate::warning::Warning;
use map::{Queues, Unit};
use objects::{Amount, Site};
use random::Random;

/// The layout that the game builds from a seed.
///
/// Where the game would crash for want of a start or with doors left open, generation stops, and the
/// layout has the map and that one warning. No other limit is reported, and there are no tallies.
pub fn generate(floor: &Floor, seed: Seed) -> Layout {
    let mut cave = Cave::new(floor.spec(), seed);
    let crash = cave.generate().err();
    Layout {
        seed,
        rng_after: cave.random.state(),
        units: cave.units.iter().map(Unit::describe).collect(),
        objects: cave.objects,
        tallies: Vec::new(),
        warnings: crash.into_iter().collect(),
    }
}

/// A floor that is being generated.
struct Cave<'a> {
    spec: &'a FloorSpec,
    random: Random,
    /// What the map is built from.
    queues: Queues<'a>,
    /// The map, in placed order.
    units: Vec<Unit<'a>>,
    /// Whether the map has ever been so wide that the game stops favouring corridors.
    is_large: bool,
    /// The TekiInfo list, in the order that the game now holds it.
    enemy_list: Vec<Amount>,
    /// Where the ship is, or the red and the blue Onion.
    starts: Vec<Site>,
    /// In placed order.
    objects: Vec<Object>,
}

impl<'a> Cave<'a> {
    fn new(spec: &'a FloorSpec, seed: Seed) -> Self {
        Self {
            spec,
            random: Random::new(seed),
            queues: Queues::default(),
            units: Vec::new(),
            is_large: false,
            enemy_list: objects::enemy_list(spec),
            starts: Vec::new(),
            objects: Vec::new(),
        }
    }

    /// `RandMapMgr::loadResource` and `create`.
    fn generate(&mut self) -> Result<(), Warning> {
        let presets = self.draw_presets();
        self.fill_queues(presets.is_some());
        let quotas = self.draw_quotas();
        self.build_map(presets)?;

        self.place_start()?;
        self.score();
        self.place_exits();
        self.place_enemies(quotas);
        self.score();
        self.place_plants();
        self.place_treasures();
        self.fill_alcoves();
        // The game scores a third time here, but nothing that a score counts has changed.
        self.place_gates();
        Ok(())
    }

    /// How many times one of the game's loops may run, given its retail limit. Romhacks patch these
    /// out. Ours stay finite, because some floors can never be finished.
    fn loop_limit(&self, retail: usize, lifted: usize) -> usize {
        if self.spec.lift_limits {
            lifted
        } else {
            retail
        }
    }
}
