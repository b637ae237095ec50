//! What a floor's files ask for, and which of it a layout lacks.

use std::collections::BTreeMap;

use levelwright_cavegen::{Category, Ending, EnemyEntry, FloorSpec, Layout, Mode};

use super::log::Notes;
use super::{PLANTS, Trouble, shortage};

/// One entry of one of the floor's lists.
#[derive(Clone, Copy)]
pub(super) struct Demand<'f> {
    /// `None` if the game never places it.
    pub category: Option<Category>,
    pub minimum: i32,
    /// The minimums of its list's entries of the same category, up to and including its own.
    pub queued: i32,
    /// The same over the whole list. Filler comes after that.
    pub queued_in_all: i32,
    /// Whether `f002` leaves room for filler among the main enemies.
    pub has_filler_slots: bool,
    /// Where its individuals are counted: TekiInfo, CapInfo and ItemInfo, end to end.
    slot: usize,
    name: &'f str,
    carrying: Option<&'f str>,
    is_filler: bool,
}

/// The entries for one name. A player counts them together, so one may make up for another.
struct Want<'f> {
    kind: Trouble,
    name: &'f str,
    demands: Vec<Demand<'f>>,
    minimum: i32,
}

pub(super) struct Wants<'f> {
    spec: &'f FloorSpec,
    wants: Vec<Want<'f>>,
    /// Whether a want counts a plant's entry of its name, or an entry that asks for nothing.
    pub has_namesakes: bool,
}

impl<'f> Wants<'f> {
    pub fn new(spec: &'f FloorSpec) -> Self {
        let mut wants: Vec<Want> = Vec::new();
        let demands = demands(spec);
        for &demand in demands.iter().filter(|demand| demand.asks()) {
            let (kind, name) = demand.want();
            let known = wants
                .iter()
                .position(|want| want.kind == kind && want.name.eq_ignore_ascii_case(name));
            let index = known.unwrap_or_else(|| {
                wants.push(Want {
                    kind,
                    name,
                    demands: Vec::new(),
                    minimum: 0,
                });
                wants.len() - 1
            });
            wants[index].add(demand);
        }
        let mut has_namesakes = false;
        for want in &mut wants {
            let is_enemy = matches!(want.kind, Trouble::MissingEnemy | Trouble::MissingBud);
            let takes_plants = is_enemy && want.minimum > 0;
            for &demand in &demands {
                let is_namesake = match demand.want() {
                    (Trouble::MissingPlants, _) if demand.asks() => {
                        takes_plants && demand.name.eq_ignore_ascii_case(want.name)
                    }
                    // An Onion's group comes from the last entry of its species, whatever that asks.
                    (kind, name) => {
                        let name = if kind == Trouble::MissingPlants {
                            demand.name
                        } else {
                            name
                        };
                        spec.mode == Mode::Battle
                            && !demand.asks()
                            && name.eq_ignore_ascii_case(want.name)
                    }
                };
                if is_namesake {
                    want.add(demand);
                    has_namesakes = true;
                }
            }
        }
        Self {
            spec,
            wants,
            has_namesakes,
        }
    }

    /// `counts` is scratch space.
    pub fn check(&self, layout: &Layout, counts: &mut Vec<i32>, notes: &mut Notes<'_, 'f>) {
        self.count(layout, counts);
        for want in &self.wants {
            let placed: i32 = want.demands.iter().map(|demand| counts[demand.slot]).sum();
            if placed >= want.minimum.max(1) {
                continue;
            }
            let short = want
                .demands
                .iter()
                .find(|demand| counts[demand.slot] < demand.minimum);
            let demand = short.unwrap_or(&want.demands[0]);
            let kind = match want.kind {
                Trouble::MissingEnemy | Trouble::MissingBud if want.minimum == 0 => {
                    Trouble::MissingFiller
                }
                kind => kind,
            };
            let cause = shortage::cause(self.spec, layout, demand);
            notes.add(kind, want.name, cause, || want.describe(placed, demand));
        }
        check_exits_and_gates(layout, notes);
    }

    fn count(&self, layout: &Layout, counts: &mut Vec<i32>) {
        let first_dead_end = self.spec.enemies.len();
        let first_treasure = first_dead_end + self.spec.dead_end_objects.len();
        counts.clear();
        counts.resize(first_treasure + self.spec.treasures.len(), 0);
        for object in &layout.objects {
            let first = match object.category {
                Category::Treasure => first_treasure,
                Category::GroundDeadEnd | Category::FallingDeadEnd => first_dead_end,
                category if self.spec.enemy_entry(category, object.entry).is_some() => 0,
                _ => continue,
            };
            counts[first + object.entry] += 1;
        }
    }
}

fn is_bud(name: &str) -> bool {
    EnemyEntry {
        name: name.to_owned(),
        ..EnemyEntry::default()
    }
    .is_candypop_bud()
}

impl<'f> Demand<'f> {
    fn asks(&self) -> bool {
        self.minimum > 0 || self.is_filler
    }

    /// The kind and name under which a shortage of it is reported.
    fn want(&self) -> (Trouble, &'f str) {
        match (self.carrying, self.category) {
            (Some(treasure), _) => (Trouble::MissingTreasure, treasure),
            (_, Some(Category::Treasure)) => (Trouble::MissingTreasure, self.name),
            (_, Some(Category::Plant)) => (Trouble::MissingPlants, PLANTS),
            _ if is_bud(self.name) => (Trouble::MissingBud, self.name),
            _ => (Trouble::MissingEnemy, self.name),
        }
    }
}

impl<'f> Want<'f> {
    fn add(&mut self, demand: Demand<'f>) {
        self.minimum = self.minimum.saturating_add(demand.minimum);
        self.demands.push(demand);
    }

    fn describe(&self, placed: i32, short: &Demand) -> String {
        let count = match self.minimum {
            0 => "filler only".to_owned(),
            minimum => format!("{placed} of {minimum}"),
        };
        match short.carrying {
            Some(_) => format!("{count}, carried by {}", short.name),
            None => count,
        }
    }
}

fn check_exits_and_gates(layout: &Layout, notes: &mut Notes) {
    for tally in &layout.tallies {
        let (kind, name) = match (tally.category, tally.ending) {
            // A floor whose gates have no weight wants none.
            (_, Ending::Done | Ending::NoEntry) => continue,
            (Category::Hole, _) => (Trouble::NoExit, "hole"),
            (Category::Geyser, _) => (Trouble::NoExit, "geyser"),
            (Category::Gate, _) => (Trouble::MissingGate, "gate"),
            _ => continue,
        };
        let cause = shortage::cause_for_fixture(layout, tally);
        notes.add(kind, name, cause, || {
            format!("{} of {}", tally.placed, tally.wanted)
        });
    }
}

fn demands(spec: &FloorSpec) -> Vec<Demand<'_>> {
    fn parts(
        entry: &EnemyEntry,
        category: Option<Category>,
    ) -> (Option<Category>, &str, Option<&str>, i32) {
        (
            category,
            &entry.name,
            entry.carrying.as_deref(),
            entry.amount,
        )
    }
    let enemies = spec
        .enemies
        .iter()
        .map(|entry| parts(entry, spec.category_of(entry)));
    let dead_ends = spec.dead_end_objects.iter().map(|entry| {
        let on_ground = entry.is_on_ground_list();
        parts(
            entry,
            Some(if on_ground {
                Category::GroundDeadEnd
            } else {
                Category::FallingDeadEnd
            }),
        )
    });
    let treasures = spec
        .treasures
        .iter()
        .map(|entry| (Some(Category::Treasure), &*entry.name, None, entry.amount));

    let mut totals = BTreeMap::new();
    let entries = enemies.chain(dead_ends).chain(treasures).enumerate();
    let demands = entries.map(|(slot, (category, name, carrying, amount))| {
        let (minimum, weight) = match category {
            Some(Category::Plant) => (amount, 0),
            _ => (amount / 10, amount % 10),
        };
        let queued: &mut i32 = totals.entry(category).or_default();
        *queued = queued.saturating_add(minimum);
        Demand {
            category,
            minimum: minimum.max(0),
            queued: *queued,
            queued_in_all: 0,
            has_filler_slots: false,
            slot,
            name,
            carrying,
            is_filler: weight > 0,
        }
    });
    let mut demands: Vec<_> = demands.collect();
    let main = [
        Category::SeamEnemy,
        Category::SpecialEnemy,
        Category::HardEnemy,
        Category::EasyEnemy,
    ];
    let main_minimums: i64 = main
        .iter()
        .filter_map(|&category| totals.get(&Some(category)))
        .map(|&sum| i64::from(sum))
        .sum();
    for demand in &mut demands {
        demand.queued_in_all = totals[&demand.category];
        demand.has_filler_slots = main_minimums < spec.max_enemies.into();
    }
    demands
}
