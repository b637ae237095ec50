//! A floor's entries, sorted into the five categories and into placing order.

use levelwright_cavegen::{EnemyEntry, FloorSpec, Mode, SpawnType};
use levelwright_pikmin2::{Species, Treasure, Treasures};
use serde::Serialize;

/// The main types, in the order in which they are placed.
pub(super) const MAIN_TYPES: [SpawnType; 4] = [
    SpawnType::Seam,
    SpawnType::Special,
    SpawnType::Hard,
    SpawnType::Easy,
];

/// What makes an object fall, for fall modes from 1.
const TRIGGERS: [&str; 5] = [
    "a Pikmin or a leader",
    "a Pikmin",
    "a leader",
    "a carrying Pikmin",
    "a Purple's landing",
];

/// One thing that can appear on a floor.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// Its turn among all the floor's entries, from 1; `None` if the game never places it.
    pub order: Option<usize>,
    /// Its name in the caveinfo file.
    pub name: String,
    /// The name that players know.
    pub english: Option<String>,
    /// How many are placed first, as far as there is room.
    pub minimum: i32,
    /// How likely it is to be drawn as filler, against the other entries.
    pub weight: i32,
    /// `easy`, `hard`, `special`, `seam`, `plant`, `treasure`, `gate` or `unused`; in a dead
    /// end, `single` or `pair`.
    pub spawn_type: &'static str,
    /// The fall mode; 0 stands on the ground.
    pub fall: u8,
    /// What makes it fall.
    pub falls_for: Option<&'static str>,
    /// The treasure that it carries.
    pub carrying: Option<String>,
    /// The table's record of the treasure that it is or carries.
    pub treasure: Option<Treasure>,
    /// A gate's health.
    pub life: Option<f32>,
}

pub(super) struct Lists {
    pub main: Vec<Entry>,
    pub decorative: Vec<Entry>,
    pub treasure: Vec<Entry>,
    pub dead_end: Vec<Entry>,
    pub gate: Vec<Entry>,
}

pub(super) fn type_name(number: i32) -> &'static str {
    match SpawnType::from_number(number) {
        Some(SpawnType::Easy) => "easy",
        Some(SpawnType::Hard) => "hard",
        Some(SpawnType::Treasure) => "treasure",
        Some(SpawnType::Exit) => "exit",
        Some(SpawnType::Seam) => "seam",
        Some(SpawnType::Plant) => "plant",
        Some(SpawnType::Start) => "start",
        Some(SpawnType::Special) => "special",
        None => "unused",
    }
}

/// Whether story mode sets this TekiInfo entry's amount to zero.
pub(super) fn is_disabled(spec: &FloorSpec, entry: &EnemyEntry) -> bool {
    spec.mode == Mode::Story && entry.name.eq_ignore_ascii_case("Pelplant")
}

pub(super) fn is_bud(entry: &EnemyEntry) -> bool {
    Species::find(&entry.name).is_some_and(|species| species.name.ends_with("Pom"))
}

impl Lists {
    pub fn new(spec: &FloorSpec, table: &Treasures) -> Self {
        let mut placed = 0;
        let mut number = |entry: Entry, is_placed: bool| {
            let is_placed = is_placed && (entry.minimum > 0 || entry.weight > 0);
            placed += usize::from(is_placed);
            Entry {
                order: is_placed.then_some(placed),
                ..entry
            }
        };
        let turn = |entry: &EnemyEntry| {
            MAIN_TYPES
                .iter()
                .position(|&main| main as i32 == entry.spawn_type)
        };
        let (plants, mut main): (Vec<_>, Vec<_>) = spec
            .enemies
            .iter()
            .partition(|entry| entry.spawn_type == SpawnType::Plant as i32);
        main.sort_by_key(|entry| turn(entry).unwrap_or(usize::MAX));
        let mut dead_ends: Vec<_> = spec.dead_end_objects.iter().collect();
        dead_ends.sort_by_key(|entry| entry.fall != 0 && !is_bud(entry));

        let main = main.into_iter().map(|entry| {
            number(
                enemy(entry, table),
                spec.max_enemies > 0 && turn(entry).is_some() && !is_disabled(spec, entry),
            )
        });
        let main = main.collect();
        let plant = |entry: &EnemyEntry| Entry {
            minimum: entry.amount,
            weight: 0,
            ..enemy(entry, table)
        };
        let decorative = plants
            .into_iter()
            .map(|entry| number(plant(entry), !is_disabled(spec, entry)))
            .collect();
        let treasures = spec
            .treasures
            .iter()
            .map(|entry| treasure(&entry.name, entry.amount, table));
        let treasure = treasures
            .map(|entry| number(entry, spec.max_treasures > 0))
            .collect();
        let dead_end = dead_ends.into_iter().map(|entry| {
            let spawn_type = if entry.spawn_type == SpawnType::Easy as i32 {
                "pair"
            } else {
                "single"
            };
            number(
                Entry {
                    spawn_type,
                    ..enemy(entry, table)
                },
                spec.units.iter().any(super::is_alcove),
            )
        });
        let dead_end = dead_end.collect();
        let gate = spec.gates.iter().map(|gate| {
            let entry = Entry {
                name: "gate".to_owned(),
                spawn_type: "gate",
                weight: gate.weight,
                life: Some(gate.life),
                ..Entry::default()
            };
            number(entry, spec.max_gates > 0)
        });
        let gate = gate.collect();
        Self {
            main,
            decorative,
            treasure,
            dead_end,
            gate,
        }
    }

    /// The worth of the minimums.
    pub fn value(&self) -> i64 {
        let entries = [&self.main, &self.decorative, &self.treasure, &self.dead_end]
            .into_iter()
            .flatten();
        let worths = entries
            .filter(|entry| entry.order.is_some())
            .filter_map(|entry| {
                Some(i64::from(entry.treasure.as_ref()?.value) * i64::from(entry.minimum))
            });
        worths.fold(0, i64::saturating_add)
    }
}

fn enemy(entry: &EnemyEntry, table: &Treasures) -> Entry {
    Entry {
        name: entry.name.clone(),
        english: Species::find(&entry.name).map(|species| species.english.to_owned()),
        minimum: entry.amount / 10,
        weight: entry.amount % 10,
        spawn_type: type_name(entry.spawn_type),
        fall: entry.fall,
        falls_for: usize::from(entry.fall)
            .checked_sub(1)
            .map(|mode| TRIGGERS.get(mode).copied().unwrap_or("an unknown trigger")),
        carrying: entry.carrying.clone(),
        treasure: entry
            .carrying
            .as_ref()
            .and_then(|name| table.find(name))
            .cloned(),
        ..Entry::default()
    }
}

fn treasure(name: &str, amount: i32, table: &Treasures) -> Entry {
    let treasure = table.find(name).cloned();
    Entry {
        name: name.to_owned(),
        english: treasure
            .as_ref()
            .and_then(|treasure| treasure.english.clone()),
        minimum: amount / 10,
        weight: amount % 10,
        spawn_type: "treasure",
        treasure,
        ..Entry::default()
    }
}
