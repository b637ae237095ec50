//! A floor's entries as running sums, from which the next object is chosen.

use super::quotas::Quotas;
use crate::placement::Category;
use crate::rng::Rng;
use crate::rules::Amount;
use crate::spec::{EnemyEntry, FloorSpec, Mode, SpawnType};

/// The types of main enemy, in the order in which quotas are drawn.
pub(crate) const ENEMY_TYPES: [SpawnType; 4] = [
    SpawnType::Easy,
    SpawnType::Hard,
    SpawnType::Seam,
    SpawnType::Special,
];

/// The enemies that battle mode plants beside each Onion.
const HOME_SPECIES: [&str; 2] = ["Pelplant", "UjiA"];

/// Entries that compete for the same places.
#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// Each entry that has a minimum, with the sum of the minimums up to and including it.
    minimums: Vec<(u16, i32)>,
    /// Likewise for filler weights.
    weights: Vec<(u16, i32)>,
    /// [`next_owed`](Self::next_owed) for as many objects as most floors have.
    schedule: Vec<Option<Choice>>,
    /// The sums of all the minimums and of all the weights.
    total_minimum: i32,
    total_weight: i32,
    /// Every entry, with or without a minimum, and that sum of minimums.
    pub goals: Vec<(u16, i32)>,
}

/// The entry that the next object comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub entry: u16,
    /// How much of the entry's minimum is unmet, or `None` for filler.
    pub owed: Option<i32>,
}

impl Roster {
    /// From each entry's index and amount.
    fn new(entries: impl Iterator<Item = (u16, Amount)>) -> Self {
        let mut roster = Self::default();
        for (entry, Amount { minimum, weight }) in entries {
            if minimum != 0 {
                roster.total_minimum += minimum;
                roster.minimums.push((entry, roster.total_minimum));
            }
            roster.goals.push((entry, roster.total_minimum()));
            if weight != 0 {
                roster.total_weight += weight;
                roster.weights.push((entry, roster.total_weight));
            }
        }
        roster.schedule = (0..64).map(|placed| roster.find_owed(placed)).collect();
        roster
    }

    #[inline]
    pub fn total_minimum(&self) -> i32 {
        self.total_minimum
    }

    #[inline]
    pub fn total_weight(&self) -> i32 {
        self.total_weight
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.minimums.is_empty() && self.weights.is_empty()
    }

    pub fn filler_entries(&self) -> usize {
        self.weights.len()
    }

    /// Each entry that has a minimum, then each that has a weight.
    pub fn entries(&self) -> impl Iterator<Item = usize> {
        self.minimums
            .iter()
            .chain(&self.weights)
            .map(|&(entry, _)| entry.into())
    }

    #[inline]
    pub fn has_filler_among(&self, entries: &[usize]) -> bool {
        self.weights
            .iter()
            .any(|&(entry, _)| entries.contains(&entry.into()))
    }

    /// How many of the first `placed` objects go towards the minimums of some entries.
    #[inline]
    pub fn minimums_met(&self, entries: &[usize], placed: usize) -> usize {
        let (mut before, mut met) = (0, 0);
        for &(entry, sum) in &self.minimums {
            let through = placed.min(sum.max(0) as usize);
            if entries.contains(&entry.into()) {
                met += through.saturating_sub(before);
            }
            before = through;
        }
        met
    }

    /// After how many objects an entry is done with, unless it can be filler.
    pub fn last_place_of(&self, entry: usize) -> Option<i32> {
        let mut goals = self
            .goals
            .iter()
            .filter(|_| !self.has_filler_among(&[entry]));
        Some(goals.find(|it| usize::from(it.0) == entry)?.1)
    }

    /// The first entry whose minimum is unmet after `placed` objects.
    #[inline]
    pub fn next_owed(&self, placed: i32) -> Option<Choice> {
        match self.schedule.get(placed as usize) {
            Some(&choice) => choice,
            None => self.find_owed(placed),
        }
    }

    #[inline(never)]
    fn find_owed(&self, placed: i32) -> Option<Choice> {
        let &(entry, sum) = self.minimums.iter().find(|&&(_, sum)| sum > placed)?;
        Some(Choice {
            entry,
            owed: Some(sum - placed),
        })
    }

    /// A choice by weight. It draws even when there is no weight.
    #[inline]
    pub fn draw_filler(&self, rng: &mut Rng) -> Option<Choice> {
        let roll = rng.pick_weight(self.total_weight());
        let &(entry, _) = self.weights.iter().find(|&&(_, sum)| sum > roll)?;
        Some(Choice { entry, owed: None })
    }

    /// Minimums first, at no draw; then filler, with no draw if there is no weight.
    #[inline]
    pub fn next(&self, placed: i32, rng: &mut Rng) -> Option<Choice> {
        match self.next_owed(placed) {
            None if self.total_weight() != 0 => self.draw_filler(rng),
            choice => choice,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Rosters {
    /// In the order of [`ENEMY_TYPES`].
    pub enemies: [Roster; 4],
    pub quotas: Quotas,
    pub plants: Roster,
    /// The plants once battle mode has moved the home species to the front of the list.
    pub reordered_plants: Roster,
    pub treasures: Roster,
    pub gates: Roster,
    pub ground: Roster,
    pub falling: Roster,
    /// What each dead-end entry does to its alcove.
    pub dead_end_effects: Vec<DeadEndEffect>,
    /// For each of battle mode's home species, its last entry and the sum of its minimums.
    pub home_groups: Vec<(u16, i32)>,
    /// Whether no amount is negative, so that running sums only rise.
    pub are_plain: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DeadEndEffect {
    pub comes_in_pairs: bool,
    pub keeps_falling_objects_out: bool,
    pub draws_a_gate: bool,
}

impl Rosters {
    pub fn new(spec: &FloorSpec) -> Self {
        let is_named = |entry: &EnemyEntry, name: &str| entry.name.eq_ignore_ascii_case(name);
        let listed: Vec<(u16, &EnemyEntry)> = (0..)
            .zip(&spec.enemies)
            .filter(|(_, entry)| !spec.removes(entry))
            .collect();
        let (mut reordered, others): (Vec<_>, Vec<_>) = listed.iter().partition(|(_, entry)| {
            spec.mode == Mode::Battle && HOME_SPECIES.iter().any(|name| is_named(entry, name))
        });
        reordered.reverse();
        reordered.extend(others);

        let of_type = |entries: &[(u16, &EnemyEntry)], spawn_type: SpawnType| {
            let entries = (entries.iter()).filter(|(_, it)| it.spawn_type == spawn_type as i32);
            Roster::new(
                entries.filter_map(|&(index, it)| Some((index, it.category()?.amount(it.amount)))),
            )
        };
        let dead_ends = |category: Category| {
            let entries = (0..).zip(&spec.dead_end_objects);
            let entries = entries.filter(|(_, entry)| entry.dead_end_category() == category);
            Roster::new(entries.map(|(index, entry)| (index, category.amount(entry.amount))))
        };
        let home_groups = HOME_SPECIES.iter().filter_map(|name| {
            let entries = listed.iter().filter(|(_, entry)| is_named(entry, name));
            entries
                .map(|&(index, entry)| (index, Amount::unpack(entry.amount).minimum))
                .reduce(|(_, sum), (index, minimum)| (index, sum + minimum))
        });
        // The reordering comes just before the easy enemies, which go last.
        let enemies = ENEMY_TYPES.map(|spawn_type| match spawn_type {
            SpawnType::Easy => of_type(&reordered, spawn_type),
            _ => of_type(&listed, spawn_type),
        });
        Self {
            quotas: Quotas::new(&enemies, spec.filler_slots()),
            enemies,
            plants: of_type(&listed, SpawnType::Plant),
            reordered_plants: of_type(&reordered, SpawnType::Plant),
            treasures: Roster::new(
                (0..).zip(
                    spec.treasures
                        .iter()
                        .map(|entry| Amount::unpack(entry.amount)),
                ),
            ),
            gates: Roster::new(
                (0..)
                    .zip(&spec.gates)
                    .map(|(index, gate)| (index, Category::Gate.amount(gate.weight))),
            ),
            ground: dead_ends(Category::GroundDeadEnd),
            falling: dead_ends(Category::FallingDeadEnd),
            dead_end_effects: spec
                .dead_end_objects
                .iter()
                .map(DeadEndEffect::of)
                .collect(),
            home_groups: home_groups.collect(),
            are_plain: spec
                .enemies
                .iter()
                .chain(&spec.dead_end_objects)
                .all(|entry| entry.amount >= 0)
                && spec.treasures.iter().all(|entry| entry.amount >= 0),
        }
    }

    /// The roster of a type of main enemy.
    #[inline]
    pub fn of_enemy_type(&self, spawn_type: SpawnType) -> &Roster {
        &self.enemies[ENEMY_TYPES
            .iter()
            .position(|&other| other == spawn_type)
            .unwrap_or(0)]
    }
}

impl DeadEndEffect {
    fn of(entry: &EnemyEntry) -> Self {
        let spawn_type = SpawnType::from_number(entry.spawn_type);
        let occupies = !matches!(spawn_type, Some(SpawnType::Seam | SpawnType::Plant));
        Self {
            comes_in_pairs: entry.comes_in_pairs(),
            keeps_falling_objects_out: occupies && entry.is_candypop_bud(),
            draws_a_gate: occupies && entry.fall == 0,
        }
    }
}
