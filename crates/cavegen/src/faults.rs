//! What is wrong with a floor whatever the seed. What only some layouts get wrong is a
//! [`Warning`](crate::Warning).

use std::fmt;

use crate::placement::Category;
use crate::rules::Amount;
use crate::spec::{EnemyEntry, FloorSpec, UnitKind};
use crate::warning::{LoopBounds, WEIGHTED_ENEMIES, WEIGHTED_TREASURES};

/// The most enemies on a floor that can carry treasures.
const CARRIERS: i64 = 128;
const PASSES: i64 = LoopBounds::RETAIL.passes as i64;

/// A setting or an entry that does not do what it seems to, or that exceeds a limit of the game. It
/// displays as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// There are main entries, and no enemies are asked for.
    EnemiesOff,
    /// The main entries' minimums leave no slot for filler.
    FillerUnused,
    /// Story mode strikes out the floor's Pellet Posies.
    PosiesRemoved,
    /// No step places a TekiInfo entry's type.
    UnusedType {
        /// Its index in [`FloorSpec::enemies`].
        entry: usize,
        /// Its name.
        name: String,
        /// Its type number.
        spawn_type: i32,
    },
    /// No unit has a spot for a TekiInfo entry.
    NoSpot {
        /// Its name.
        name: String,
        /// The step that would place it.
        category: Category,
    },
    /// There are treasures to draw as filler, and none are asked for.
    TreasuresOff,
    /// The treasures' minimums are more than the floor allows.
    TooManyTreasures {
        /// The sum of the minimums.
        minimums: i64,
        /// [`FloorSpec::max_treasures`].
        most: i32,
    },
    /// They are fewer, and no filler makes up the rest.
    TooFewTreasures {
        /// The sum of the minimums.
        minimums: i64,
        /// [`FloorSpec::max_treasures`].
        most: i32,
    },
    /// Gates are asked for, and no entry can be drawn.
    GatesWithoutWeight,
    /// There are gate entries, and no gates are asked for.
    GatesOff,
    /// There are dead end entries, and no unit is an alcove.
    NoAlcove,
    /// More enemies carry treasures than the game has room for.
    TooManyCarriers,
    /// More of a step's entries have a filler weight than the game has room for.
    TooManyWeighted(Category),
    /// A step's minimums, of this sum, take more passes than the game makes.
    TooManyPasses(Category, i64),
}

impl Fault {
    /// Whether it is about a limit that romhacks patch out.
    pub fn is_liftable(&self) -> bool {
        matches!(
            self,
            Self::TooManyCarriers | Self::TooManyWeighted(_) | Self::TooManyPasses(..)
        )
    }
}

impl FloorSpec {
    /// Everything that is wrong with the floor, as far as that shows without generating it.
    pub fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        self.note_enemy_faults(&mut faults);
        self.note_list_faults(&mut faults);
        self.note_exceeded_limits(&mut faults);
        faults
    }

    fn note_enemy_faults(&self, faults: &mut Vec<Fault>) {
        let is_main = |entry: &EnemyEntry| entry.category() != Some(Category::Plant);
        let has_filler = Category::MAIN_ENEMIES.iter().any(|&it| self.has_filler(it));
        if self.max_enemies <= 0 {
            faults.extend(
                self.enemies
                    .iter()
                    .any(is_main)
                    .then_some(Fault::EnemiesOff),
            );
        } else if has_filler && self.filler_slots() == 0 {
            faults.push(Fault::FillerUnused);
        }
        if self.enemies.iter().any(|entry| self.removes(entry)) {
            faults.push(Fault::PosiesRemoved);
        }
        for (index, entry) in self.enemies.iter().enumerate() {
            let (name, spawn_type) = (entry.name.clone(), entry.spawn_type);
            match entry.category() {
                None => faults.push(Fault::UnusedType {
                    entry: index,
                    name,
                    spawn_type,
                }),
                Some(category) if entry.amount > 0 && self.lacks_spots(category, spawn_type) => {
                    faults.push(Fault::NoSpot { name, category });
                }
                Some(_) => {}
            }
        }
    }

    /// Seam enemies need no spot, and only plants take those outside rooms.
    fn lacks_spots(&self, category: Category, spawn_type: i32) -> bool {
        let units = self.units.iter();
        let hosts = units.filter(|it| category == Category::Plant || it.kind == UnitKind::Room);
        let mut spots = hosts.flat_map(|unit| &unit.spots);
        category != Category::SeamEnemy && !spots.any(|spot| spot.spawn_type == spawn_type)
    }

    fn note_list_faults(&self, faults: &mut Vec<Fault>) {
        let (minimums, most) = (self.total_minimum(Category::Treasure), self.max_treasures);
        if minimums > most.max(0).into() {
            faults.push(Fault::TooManyTreasures { minimums, most });
        } else if !self.allows(Category::Treasure) {
            faults.extend((!self.treasures.is_empty()).then_some(Fault::TreasuresOff));
        } else if minimums < most.into() && !self.has_filler(Category::Treasure) {
            faults.push(Fault::TooFewTreasures { minimums, most });
        }
        if !self.allows(Category::Gate) {
            faults.extend((!self.gates.is_empty()).then_some(Fault::GatesOff));
        } else if !self.has_filler(Category::Gate) {
            faults.push(Fault::GatesWithoutWeight);
        }
        if !self.dead_end_objects.is_empty() && !self.allows(Category::GroundDeadEnd) {
            faults.push(Fault::NoAlcove);
        }
    }

    fn note_exceeded_limits(&self, faults: &mut Vec<Fault>) {
        use Category::*;
        let enemies = self.enemies.iter().map(|it| (it, it.category()));
        let dead_ends = (self.dead_end_objects.iter()).map(|it| (it, Some(it.dead_end_category())));
        let carriers = (enemies.chain(dead_ends))
            .filter(|(entry, _)| entry.carrying.is_some())
            .filter_map(|(entry, category)| {
                Some(i64::from(category?.amount(entry.amount).minimum))
            });
        if carriers.sum::<i64>() > CARRIERS {
            faults.push(Fault::TooManyCarriers);
        }
        for category in [Treasure, EasyEnemy, HardEnemy, SeamEnemy, SpecialEnemy] {
            let is_weighted = |amount: &Amount| amount.weight > 0;
            if self.amounts(category).filter(is_weighted).count() > most_weighted(category) {
                faults.push(Fault::TooManyWeighted(category));
            }
        }
        // One pass places a whole group of easy enemies.
        for category in [Treasure, HardEnemy, SeamEnemy, Plant, SpecialEnemy] {
            let mut wanted = self.total_minimum(category);
            if category == Treasure {
                wanted = wanted.min(self.max_treasures.into());
            }
            if wanted > PASSES {
                faults.push(Fault::TooManyPasses(category, wanted));
            }
        }
    }
}

fn most_weighted(category: Category) -> usize {
    match category {
        Category::Treasure => WEIGHTED_TREASURES,
        _ => WEIGHTED_ENEMIES,
    }
}

/// What a step's entries are called.
fn entries_of(category: Category) -> &'static str {
    match category {
        Category::EasyEnemy => "easy enemies (type 0)",
        Category::HardEnemy => "hard enemies (type 1)",
        Category::SeamEnemy => "seam enemies (type 5)",
        Category::Plant => "plants (type 6)",
        Category::SpecialEnemy => "special enemies (type 8)",
        Category::Treasure => "treasures",
        _ => "entries",
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EnemiesOff => f.write_str(
                "the number of enemies (`f002`) is not above 0, which turns off every main entry, minimums included",
            ),
            Self::FillerUnused => f.write_str(
                "the main minimums reach the number of enemies (`f002`) on their own, so the filler weights are not used",
            ),
            Self::PosiesRemoved => f.write_str(
                "story mode removes Pellet Posies (`Pelplant`) from the main and decorative lists",
            ),
            Self::UnusedType { name, spawn_type, .. } => write!(
                f,
                "the game places no enemy of type {spawn_type}, so `{name}` never appears"
            ),
            Self::NoSpot { name, category } => write!(
                f,
                "`{name}` needs a spot for {}, and none of the units offers one",
                entries_of(*category)
            ),
            Self::TreasuresOff => f.write_str(
                "the number of treasures (`f003`) is not above 0, so no loose treasure appears",
            ),
            Self::TooManyTreasures { minimums, most } => write!(
                f,
                "the treasures' minimums add up to {minimums}, but the number of treasures (`f003`) stops the game at {most}"
            ),
            Self::TooFewTreasures { minimums, most } => write!(
                f,
                "the number of treasures (`f003`) is {most}, but the entries give only {minimums}"
            ),
            Self::GatesWithoutWeight => f.write_str(
                "the number of gates (`f004`) is above 0, but no gate entry has a weight, so no gate appears",
            ),
            Self::GatesOff => {
                f.write_str("the number of gates (`f004`) is not above 0, so no gate appears")
            }
            Self::NoAlcove => {
                f.write_str("the unit list has no alcove, so no dead end entry appears")
            }
            Self::TooManyCarriers => write!(
                f,
                "the game halts if over {CARRIERS} enemies on a floor carry treasures"
            ),
            &Self::TooManyWeighted(category) => write!(
                f,
                "over {} {} with a filler weight overwrite the game's stack",
                most_weighted(category),
                entries_of(category)
            ),
            &Self::TooManyPasses(category, minimums) => write!(
                f,
                "the minimums of the {} add up to {minimums}, but the retail game places at most {PASSES}",
                entries_of(category)
            ),
        }
    }
}
