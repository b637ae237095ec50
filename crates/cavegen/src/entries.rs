//! What a floor can hold, by category and entry number.

use serde::Serialize;

use crate::placement::Category;
use crate::prepare::Floor;
use crate::rules::Amount;
use crate::spec::{EnemyEntry, FloorSpec, Mode, SpawnType};

/// What sort of thing an object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ObjectKind {
    /// The ship.
    Ship,
    /// The hole to the next floor.
    Hole,
    /// The way out.
    Geyser,
    /// A battle base, named `red` or `blue`.
    Onion,
    /// Anything from the enemy table, plants and dead-end objects included.
    Enemy,
    /// A loose treasure.
    Treasure,
    /// A gate.
    Gate,
}

impl ObjectKind {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ship => "ship",
            Self::Hole => "hole",
            Self::Geyser => "geyser",
            Self::Onion => "onion",
            Self::Enemy => "enemy",
            Self::Treasure => "treasure",
            Self::Gate => "gate",
        }
    }
}

/// Something that a floor asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The step that places it.
    pub category: Category,
    /// Its index in the list that its category names.
    pub index: usize,
    /// How many the floor asks for at the least.
    pub minimum: usize,
}

impl Floor {
    /// Everything that generation can place on this floor, in the order of the steps.
    pub fn entries(&self) -> Vec<Entry> {
        let (spec, rosters) = (&self.spec, &self.rosters);
        let mut fixtures = match spec.mode {
            Mode::Battle => vec![(Category::Onion, 0), (Category::Onion, 1)],
            _ => vec![(Category::Ship, 0)],
        };
        fixtures.extend(spec.exits().iter().map(|&exit| (exit, 0)));
        let mut entries: Vec<Entry> = fixtures
            .into_iter()
            .map(|(category, index)| Entry {
                category,
                index,
                minimum: 1,
            })
            .collect();
        for (category, roster) in [
            (Category::SeamEnemy, rosters.of_enemy_type(SpawnType::Seam)),
            (
                Category::SpecialEnemy,
                rosters.of_enemy_type(SpawnType::Special),
            ),
            (Category::HardEnemy, rosters.of_enemy_type(SpawnType::Hard)),
            (Category::EasyEnemy, rosters.of_enemy_type(SpawnType::Easy)),
            (Category::Plant, &rosters.plants),
            (Category::Treasure, &rosters.treasures),
            (Category::GroundDeadEnd, &rosters.ground),
            (Category::FallingDeadEnd, &rosters.falling),
            (Category::Gate, &rosters.gates),
        ] {
            let mut indices: Vec<usize> = roster.entries().collect();
            if category == Category::EasyEnemy && spec.mode == Mode::Battle {
                indices.extend(
                    rosters
                        .home_groups
                        .iter()
                        .map(|&(entry, _)| usize::from(entry)),
                );
            }
            indices.sort_unstable();
            indices.dedup();
            let minimum = |index| roster.minimums_met(&[index], i32::MAX as usize);
            entries.extend(indices.into_iter().map(|index| Entry {
                category,
                index,
                minimum: minimum(index),
            }));
        }
        entries
    }

    /// The TekiInfo entries that have a minimum, but that no step places. They pass for easy enemies.
    pub fn entries_never_placed(&self) -> Vec<Entry> {
        let listed = self.spec.enemies.iter().enumerate();
        listed
            .filter(|(_, entry)| self.spec.category_of(entry).is_none())
            .map(|(index, entry)| Entry {
                category: Category::EasyEnemy,
                index,
                minimum: Amount::unpack(entry.amount).minimum.max(0) as usize,
            })
            .filter(|entry| entry.minimum > 0)
            .collect()
    }
}

impl FloorSpec {
    /// The TekiInfo or CapInfo entry that objects of a category and entry number come from.
    pub fn enemy_entry(&self, category: Category, entry: usize) -> Option<&EnemyEntry> {
        use Category::*;
        match category {
            SeamEnemy | SpecialEnemy | HardEnemy | EasyEnemy | Plant => self.enemies.get(entry),
            GroundDeadEnd | FallingDeadEnd => self.dead_end_objects.get(entry),
            Ship | Onion | Hole | Geyser | Treasure | Gate => None,
        }
    }

    /// The treasure that the objects of a category and entry number are or carry.
    pub fn treasure_of(&self, category: Category, entry: usize) -> Option<&str> {
        match self.identify(category, entry) {
            (ObjectKind::Treasure, name) => Some(name),
            _ => self.enemy_entry(category, entry)?.carrying.as_deref(),
        }
    }

    /// The kind and name of the objects of a category and entry number.
    pub fn identify(&self, category: Category, entry: usize) -> (ObjectKind, &str) {
        match category {
            Category::Ship => (ObjectKind::Ship, "ship"),
            Category::Onion => (ObjectKind::Onion, if entry == 0 { "red" } else { "blue" }),
            Category::Hole => (ObjectKind::Hole, "hole"),
            Category::Geyser => (ObjectKind::Geyser, "geyser"),
            Category::Gate => (ObjectKind::Gate, "gate"),
            Category::Treasure => (
                ObjectKind::Treasure,
                self.treasures.get(entry).map_or("", |entry| &entry.name),
            ),
            _ => (
                ObjectKind::Enemy,
                self.enemy_entry(category, entry)
                    .map_or("", |entry| &entry.name),
            ),
        }
    }
}
