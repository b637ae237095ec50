//! Runs the phases of generation in order, as far as the caller needs.

use crate::map::{MapBuilder, MapUnit};
use crate::objects::{Board, scatter};
use crate::rng::Rng;
use crate::{Category, Floor, Layout, Place, Placement, Seed, SpawnType, Warning};

/// A point in generation. What a phase has placed, no later one moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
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

impl Phase {
    const ALL: [Self; 11] = {
        use Phase::*;
        [
            Rooms,
            Map,
            Start,
            Exits,
            SeamEnemies,
            SpecialEnemies,
            HardEnemies,
            EasyEnemies,
            Treasures,
            DeadEnds,
            Gates,
        ]
    };
}

impl Category {
    /// The phase by which every object of this category is placed. Plants are the exception: they
    /// only appear on [`Generator::place_plants`].
    pub fn phase(self) -> Phase {
        match self {
            Self::Ship | Self::Onion => Phase::Start,
            Self::Hole | Self::Geyser => Phase::Exits,
            Self::SeamEnemy => Phase::SeamEnemies,
            Self::SpecialEnemy => Phase::SpecialEnemies,
            Self::HardEnemy => Phase::HardEnemies,
            Self::EasyEnemy | Self::Plant => Phase::EasyEnemies,
            Self::Treasure => Phase::Treasures,
            Self::GroundDeadEnd | Self::FallingDeadEnd => Phase::DeadEnds,
            Self::Gate => Phase::Gates,
        }
    }
}

/// Generates one floor for seed after seed, and allocates nothing once its buffers have grown.
///
/// [`generate`](Self::generate) gives a whole [`Layout`]. A search calls [`reset`](Self::reset), then
/// [`advance`](Self::advance) only as far as its question needs, and looks at the generator itself.
#[derive(Debug)]
pub struct Generator<'f> {
    floor: &'f Floor,
    seed: Seed,
    phases_done: usize,
    has_plants: bool,
    pub(crate) builder: MapBuilder<'f>,
    pub(crate) board: Board<'f>,
}

impl<'f> Generator<'f> {
    /// A generator for a floor, set to seed 0.
    pub fn new(floor: &'f Floor) -> Self {
        Self {
            floor,
            seed: Seed::default(),
            phases_done: 0,
            has_plants: false,
            builder: MapBuilder::new(floor),
            board: Board::new(floor),
        }
    }

    /// The layout that the game builds from a seed.
    pub fn generate(&mut self, seed: Seed) -> Layout {
        self.reset(seed);
        self.layout()
    }

    /// Starts on another seed. No work is done yet.
    #[inline]
    pub fn reset(&mut self, seed: Seed) {
        self.seed = seed;
        self.phases_done = 0;
        self.has_plants = false;
        self.board.clear();
    }

    /// Generates up to the end of a phase, unless that is done already.
    #[inline]
    pub fn advance(&mut self, phase: Phase) {
        while self.phases_done <= phase as usize {
            self.run(Phase::ALL[self.phases_done]);
            self.phases_done += 1;
        }
    }

    fn run(&mut self, phase: Phase) {
        let Self { builder, board, .. } = self;
        let map = &builder.map;
        match phase {
            Phase::Rooms => {
                builder.place_rooms(Rng(self.seed.get()));
                if !builder.rooms_are_final() {
                    builder.finish(&mut board.warnings);
                    self.phases_done += 1;
                }
            }
            Phase::Map => builder.finish(&mut board.warnings),
            Phase::Start => {
                board.begin(map, builder.rng);
                board.place_start(map);
            }
            Phase::Exits => board.place_exits(map),
            Phase::SeamEnemies => {
                board.draw_quotas(builder.quota_draws);
                board.place_seam_enemies(map);
            }
            Phase::SpecialEnemies => board.place_room_enemies(map, SpawnType::Special),
            Phase::HardEnemies => board.place_room_enemies(map, SpawnType::Hard),
            Phase::EasyEnemies => {
                board.place_room_enemies(map, SpawnType::Easy);
                board.defer_plants(map);
            }
            Phase::Treasures => board.place_treasures(map),
            Phase::DeadEnds => board.place_dead_end_objects(map),
            Phase::Gates => board.place_gates(map),
        }
    }

    /// Whether a phase is done.
    #[inline]
    pub fn has_done(&self, phase: Phase) -> bool {
        self.phases_done > phase as usize
    }

    /// Whether [`placements`](Self::placements) has every object of a category yet.
    #[inline]
    pub fn has_placed(&self, category: Category) -> bool {
        if category == Category::Plant {
            self.has_plants
        } else {
            self.has_done(category.phase())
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

    /// Finishes generation, and returns the limits that the layout passes.
    pub fn warnings(&mut self) -> Vec<Warning> {
        self.finish();
        let all = self.floor.warnings.0.iter().chain(&self.board.warnings.0);
        all.filter(|warning| !(self.floor.spec.lift_limits && warning.limit.is_array()))
            .copied()
            .collect()
    }

    /// Finishes generation, and returns the layout.
    pub fn layout(&mut self) -> Layout {
        let warnings = self.warnings();
        Layout::new(self, warnings)
    }

    fn finish(&mut self) {
        self.advance(Phase::Gates);
        self.place_plants();
        self.board.update_scores(&self.builder.map);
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

    /// The units in placed order. Before [`Phase::Map`], only the rooms among them mean anything.
    #[inline]
    pub fn units(&self) -> &[MapUnit<'f>] {
        &self.builder.map.units
    }

    /// The unit and door that a unit's door meets, from [`Phase::Map`] on. `None` if it was left open.
    #[inline]
    pub fn across(&self, unit: usize, door: usize) -> Option<(usize, usize)> {
        let map = &self.builder.map;
        let door = map.units[unit].doors().start + door;
        let partner = map.partner(door);
        (partner != door).then(|| map.locate(partner))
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

    /// The position of a placement's spot, door or centre.
    #[inline]
    pub fn anchor(&self, placement: &Placement) -> [f32; 3] {
        let unit = &self.units()[placement.unit()];
        match placement.place {
            Place::Spot(spot) => {
                unit.to_world(self.floor.spec.units[unit.index()].spots[usize::from(spot)].position)
            }
            Place::Centre => unit.at_offset([0.0; 3]),
            Place::Door(door) => self
                .builder
                .map
                .door_position(placement.unit(), door.into()),
        }
    }
}
