//! What a floor's files ask for, and which of it a layout lacks.

use std::collections::BTreeMap;

use levelwright_cavegen::{Amount, Category, Ending, EnemyEntry, FloorSpec, Layout, Mode};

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
    /// Where its individuals are counted: TekiInfo, CapInfo and ItemInfo, end to end.
    slot: usize,
    name: &'f str,
    carrying: Option<&'f str>,
    is_bud: bool,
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
    /// Whether the main enemies' minimums leave room for filler.
    has_filler_slots: bool,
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
            has_filler_slots: spec.filler_slots() > 0,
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
            let cause = shortage::cause(self.spec, layout, demand, self.has_filler_slots);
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
            _ if self.is_bud => (Trouble::MissingBud, self.name),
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

fn demands<'f>(spec: &'f FloorSpec) -> Vec<Demand<'f>> {
    let (mut demands, mut totals) = (Vec::new(), BTreeMap::new());
    let mut add = |category: Option<Category>, name, number, enemy: Option<&'f EnemyEntry>| {
        let amount = category.map_or(Amount::unpack(number), |it| it.amount(number));
        let queued: &mut i32 = totals.entry(category).or_default();
        *queued = queued.saturating_add(amount.minimum);
        demands.push(Demand {
            category,
            minimum: amount.minimum.max(0),
            queued: *queued,
            queued_in_all: 0,
            slot: demands.len(),
            name,
            carrying: enemy.and_then(|it| it.carrying.as_deref()),
            is_bud: enemy.is_some_and(EnemyEntry::is_candypop_bud),
            is_filler: amount.weight > 0,
        });
    };
    for it in &spec.enemies {
        add(spec.category_of(it), &it.name, it.amount, Some(it));
    }
    for it in &spec.dead_end_objects {
        add(Some(it.dead_end_category()), &it.name, it.amount, Some(it));
    }
    for it in &spec.treasures {
        add(Some(Category::Treasure), &it.name, it.amount, None);
    }
    for demand in &mut demands {
        demand.queued_in_all = totals[&demand.category];
    }
    demands
}
