//! Runs the phases of generation in order, as far as the caller needs.

use super::memory::{Lookup, Memory};
use crate::layout::Layout;
use crate::map::{MapBuilder, MapTree, MapUnit};
use crate::objects::{Board, Effort, Prospect, Situation, Subjects, Unread, scatter};
use crate::placement::{Category, Place, Placement};
use crate::prepare::Floor;
use crate::rng::Rng;
use crate::seed::Seed;
use crate::spec::SpawnType;
use crate::warning::Warning;

/// A point in generation. What a phase has placed, no later one moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Phase {
    /// It is known how many rooms there are.
    RoomCount,
    /// Every room is chosen. Other units may yet be added or removed, and nothing has its final
    /// coordinates.
    Rooms,
    /// The map is finished.
    Map,
    /// The ship or the Onions are placed.
    Start,
    /// The hole and the geyser are placed.
    Exits,
    /// Type 5 enemies are placed.
    SeamEnemies,
    /// Type 8 enemies are placed.
    SpecialEnemies,
    /// Type 1 enemies are placed.
    HardEnemies,
    /// Type 0 enemies are placed.
    EasyEnemies,
    /// Loose treasures are placed.
    Treasures,
    /// Alcoves are filled.
    DeadEnds,
    /// Gates are placed.
    Gates,
}

impl From<Category> for Phase {
    /// The phase by which every object of a category is placed. Plants are the exception: they only
    /// appear on [`Stepper::place_plants`].
    #[inline]
    fn from(category: Category) -> Self {
        match category {
            Category::Ship | Category::Onion => Self::Start,
            Category::Hole | Category::Geyser => Self::Exits,
            Category::SeamEnemy => Self::SeamEnemies,
            Category::SpecialEnemy => Self::SpecialEnemies,
            Category::HardEnemy => Self::HardEnemies,
            Category::EasyEnemy | Category::Plant => Self::EasyEnemies,
            Category::Treasure => Self::Treasures,
            Category::GroundDeadEnd | Category::FallingDeadEnd => Self::DeadEnds,
            Category::Gate => Self::Gates,
        }
    }
}

/// Generates a floor phase by phase, and allocates nothing once its buffers and its memory have grown.
///
/// A search calls [`reset`](Self::reset), then [`advance`](Self::advance) only as far as its question
/// needs, and looks at what there is so far.
#[derive(Debug)]
pub struct Stepper<'f> {
    floor: &'f Floor,
    seed: Seed,
    phases_done: usize,
    has_plants: bool,
    /// These and the board's notebook are its [`Memory`](super::Memory), if it has been given one.
    pub(super) tree: MapTree<'f>,
    pub(super) harmless: Vec<bool>,
    pub(super) lookup: Lookup,
    pub(super) landing: Option<Situation>,
    pub(crate) builder: MapBuilder<'f>,
    pub(crate) board: Board<'f>,
}

impl<'f> Stepper<'f> {
    /// A stepper for a floor. It reserves about 5 MB, so for another floor [reuse](Self::set_floor) it.
    pub fn new(floor: &'f Floor, unread: Unread) -> Self {
        Self {
            floor,
            seed: Seed::default(),
            phases_done: 0,
            has_plants: false,
            tree: MapTree::default(),
            harmless: Vec::new(),
            lookup: Lookup::NotMade,
            landing: None,
            builder: MapBuilder::new(floor),
            board: Board::new(floor, unread),
        }
    }

    /// Likewise for the floor of a memory, whose maps it then looks up.
    pub fn remembering(memory: Memory<'f>, unread: Unread) -> Self {
        let mut stepper = Self::new(memory.floor, unread);
        stepper.resume(memory, unread);
        stepper
    }

    /// Turns to another floor, and starts its seed anew. It keeps its scratch space, and no longer looks
    /// maps up.
    pub fn set_floor(&mut self, floor: &'f Floor, unread: Unread) {
        self.tree = MapTree::default();
        self.turn_to(floor, unread);
    }

    pub(super) fn turn_to(&mut self, floor: &'f Floor, unread: Unread) {
        self.floor = floor;
        self.builder.set_floor(floor);
        self.board.set_floor(floor, unread);
        self.reset(self.seed);
    }

    /// The layout that the game builds from a seed.
    pub(crate) fn generate(&mut self, seed: Seed) -> Layout {
        self.reset(seed);
        self.layout()
    }

    /// Starts on another seed. No work is done yet.
    #[inline]
    pub fn reset(&mut self, seed: Seed) {
        self.seed = seed;
        self.phases_done = 0;
        self.has_plants = false;
        (self.lookup, self.landing) = (Lookup::NotMade, None);
        self.board.clear();
    }

    /// Generates up to the end of a phase, unless that is done already.
    #[inline]
    pub fn advance(&mut self, phase: Phase) {
        if !self.has_done(phase) {
            self.run_up_to(phase);
        }
    }

    fn run_up_to(&mut self, phase: Phase) {
        if !self.has_done(Phase::Map) {
            self.build_up_to(phase);
        }
        let due = self.phases_done..phase as usize + 1;
        self.phases_done = due.start.max(due.end);
        let is_due = |phase: Phase| due.contains(&(phase as usize));
        let Self { builder, board, .. } = self;
        let map = &builder.map;
        if is_due(Phase::Start) {
            board.place_start(map);
            self.landing = board.notebook.page;
        }
        if is_due(Phase::Exits) && !board.pass_over_exits(map, builder.quota_draws()) {
            board.place_exits(map);
        }
        if is_due(Phase::SeamEnemies) {
            board.make_way_for_enemies(builder);
            board.place_seam_enemies(map);
        }
        if is_due(Phase::SpecialEnemies) {
            board.place_room_enemies(map, SpawnType::Special);
        }
        if is_due(Phase::HardEnemies) {
            board.place_room_enemies(map, SpawnType::Hard);
        }
        if is_due(Phase::EasyEnemies) {
            board.place_room_enemies(map, SpawnType::Easy);
            board.defer_plants(map);
        }
        if is_due(Phase::Treasures) {
            board.place_treasures(map);
        }
        if is_due(Phase::DeadEnds) {
            board.place_dead_end_objects(map);
        }
        if is_due(Phase::Gates) {
            board.place_gates(map);
        }
    }

    /// Builds as much of the map as a phase needs, or more if that is no more work.
    #[inline]
    fn build_up_to(&mut self, phase: Phase) {
        let (lookup, seed) = (self.look_up(), Rng(self.seed.get()));
        let builder = &mut self.builder;
        if lookup != Lookup::Futile {
            let known = match lookup {
                Lookup::Found(id) => {
                    self.tree.restore(builder, id);
                    Some(id)
                }
                _ => self.tree.grow(builder, seed, &mut self.board.warnings),
            };
            self.phases_done = Phase::Map as usize + 1;
            return self.board.begin(builder, known);
        }
        if self.phases_done == 0 {
            builder.place_rooms(seed, phase == Phase::RoomCount);
        }
        if phase >= Phase::Map || !builder.rooms_are_final() {
            builder.finish(&mut self.board.warnings);
            self.tree.note_whole_map();
            self.phases_done = Phase::Map as usize + 1;
            self.board.begin(builder, None);
        } else {
            if phase == Phase::Rooms {
                builder.choose_last_room();
            }
            self.phases_done = phase as usize + 1;
        }
    }

    /// Every way in which some objects could stand with this seed's map, ship and exits, unless it
    /// cannot tell with so much effort. Until the next [`reset`](Self::reset), it is then
    /// only fit to [`suppose`](Self::suppose) them.
    pub fn prospects(&mut self, subjects: &Subjects, effort: &mut Effort) -> Option<Vec<Prospect>> {
        self.reset(self.seed);
        if !self.is_harmless() {
            return None;
        }
        self.advance(Phase::Start);
        self.board.place_exits(&self.builder.map);
        self.phases_done = Phase::Gates as usize + 1;
        self.board.prospects(&self.builder.map, subjects, effort)
    }

    /// Makes one of the [`prospects`](Self::prospects) all that there is besides the ship and the exits.
    pub fn suppose(&mut self, prospect: &[Placement]) {
        let placements = &mut self.board.placements;
        placements.retain(|it| it.category <= Category::Geyser);
        placements.extend(prospect);
    }

    /// Whether a phase is done.
    #[inline]
    pub fn has_done(&self, phase: Phase) -> bool {
        self.phases_done > phase as usize
    }

    /// Whether any object has been placed after a phase.
    #[inline]
    pub fn is_past(&self, phase: Phase) -> bool {
        self.phases_done > phase.max(Phase::Map) as usize + 1
    }

    /// Whether [`placements`](Self::placements) has every object of a category yet.
    #[inline]
    pub fn has_placed(&self, category: Category) -> bool {
        if category == Category::Plant {
            self.has_plants
        } else {
            self.has_done(category.into())
        }
    }

    /// Adds the plants to [`placements`](Self::placements), advancing as far as that needs. The game
    /// places them before the treasures, but nothing depends on them.
    pub fn place_plants(&mut self) {
        if !std::mem::replace(&mut self.has_plants, true) {
            self.advance(Phase::EasyEnemies);
            self.board.place_plants(&self.builder.map);
        }
    }

    /// The limits of the game that the whole layout exceeds. It generates as far as that needs.
    pub fn warnings(&mut self) -> Vec<Warning> {
        if self.is_harmless() {
            return Vec::new();
        }
        let unread = std::mem::take(&mut self.board.unread);
        // A step that was passed over has noted nothing.
        if self.has_done(Phase::Start) {
            self.reset(self.seed);
        }
        self.board.notebook.page = None;
        let warnings = self.finish();
        self.board.unread = unread;
        warnings
    }

    /// Finishes generation, and returns the limits that were exceeded.
    fn finish(&mut self) -> Vec<Warning> {
        self.advance(Phase::Gates);
        self.place_plants();
        self.board.update_scores(&self.builder.map);
        let all = self.floor.warnings.0.iter().chain(&self.board.warnings.0);
        all.filter(|warning| !(self.floor.spec.lift_limits && warning.limit.is_array()))
            .copied()
            .collect()
    }

    /// Finishes generation, and returns the layout.
    pub(crate) fn layout(&mut self) -> Layout {
        let warnings = self.finish();
        Layout::new(self, warnings)
    }

    /// The floor being generated.
    #[inline]
    pub fn floor(&self) -> &'f Floor {
        self.floor
    }

    /// The seed being generated.
    #[inline]
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// How many rooms the map has, from [`Phase::RoomCount`] on.
    #[inline]
    pub fn room_count(&self) -> usize {
        self.builder.room_count()
    }

    /// The units in placed order. Before [`Phase::Map`], only the rooms among them mean anything.
    #[inline]
    pub fn units(&self) -> &[MapUnit<'f>] {
        &self.builder.map.units
    }

    /// For each door number, the door that it meets, from [`Phase::Map`] on. A door that was left
    /// open has itself, and so has a number that no unit uses.
    #[inline]
    pub fn door_partners(&self) -> &[u16] {
        self.builder.map.partners()
    }

    /// For each door number that a unit uses, that unit's index in [`units`](Self::units).
    #[inline]
    pub fn door_owners(&self) -> &[u16] {
        self.builder.map.owners()
    }

    /// Whether scoring reaches a unit, which shows that doors lead there from a start. It is for
    /// after [`Phase::Start`].
    #[inline]
    pub fn is_joined_to_start(&mut self, unit: usize) -> bool {
        self.board.update_scores(&self.builder.map);
        self.board.scores.of_unit(unit as u16) >= 0
    }

    /// The same, by the scores as they stand. It is false if there are none yet.
    #[inline]
    pub fn is_known_to_be_joined(&self, unit: usize) -> bool {
        self.board.scores.has_reached(unit as u16)
    }

    /// What has been placed so far.
    #[inline]
    pub fn placements(&self) -> &[Placement] {
        &self.board.placements
    }

    /// Appends the position of each individual of a placement. Heights are those of the spots, before
    /// the game sets objects on the ground.
    pub fn positions(&self, placement: &Placement, positions: &mut Vec<[f32; 3]>) {
        let anchor = self.anchor(placement);
        let first = positions.len();
        positions.resize(first + placement.count(), anchor);
        if let (Some(rng), Place::Spot(spot)) = (placement.scatter, placement.place) {
            let unit = &self.floor.spec.units[self.units()[placement.unit()].index()];
            scatter(
                &mut positions[first..],
                anchor,
                unit.spots[usize::from(spot)].radius,
                rng,
            );
        }
    }

    /// Visits those [`positions`](Self::positions). Only a group needs the buffer.
    #[inline]
    pub fn each_position(
        &self,
        placement: &Placement,
        buffer: &mut Vec<[f32; 3]>,
        mut visit: impl FnMut([f32; 3]),
    ) {
        if placement.count() == 1 && placement.scatter.is_none() {
            return visit(self.anchor(placement));
        }
        buffer.clear();
        self.positions(placement, buffer);
        buffer.iter().copied().for_each(visit);
    }

    /// The position of a placement's spot, door or centre.
    #[inline]
    pub fn anchor(&self, placement: &Placement) -> [f32; 3] {
        let unit = &self.units()[placement.unit()];
        match placement.place {
            Place::Spot(spot) => unit.at_offset(unit.piece.all_spots[usize::from(spot)].offset),
            Place::Centre => unit.centre(),
            Place::Door(door) => unit.door_position(door.into()),
        }
    }
}
