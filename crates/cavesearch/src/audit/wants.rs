//! What a floor's files ask for, and which of it a layout lacks.

use levelwright_base::order::Order as _;
use levelwright_cavegen::{Category, Ending, FloorSpec, Layout, Mode, ObjectKind, Tally};

use super::demand::{Demand, demands};
use super::log::Notes;
use super::{Trouble, shortage};

/// Something of which a layout has fewer than its floor's minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortfall<'f> {
    /// What sort of thing it is. A treasure may be loose or carried.
    pub kind: ObjectKind,
    /// Its name, as the floor spells it.
    pub name: &'f str,
    /// How many there are.
    pub placed: usize,
    /// How many there should be.
    pub wanted: usize,
}

/// What the audit finds missing from one layout, the gravest first, but for filler and plants.
pub fn shortfalls<'f>(spec: &'f FloorSpec, layout: &Layout) -> Vec<Shortfall<'f>> {
    // With no map, everything is missing for one reason, which the layout's warning gives.
    if layout.units.is_empty() {
        return Vec::new();
    }
    let (wants, mut counts) = (Wants::new(spec), Vec::new());
    wants.count(layout, &mut counts);
    let fixtures = short_fixtures(layout).map(|(trouble, tally)| {
        let (kind, name) = spec.identify(tally.category, 0);
        (trouble, kind, name, [tally.placed, tally.wanted])
    });
    let listed = wants.wants.iter().map(|want| {
        let kind = match want.kind {
            Trouble::MissingTreasure => ObjectKind::Treasure,
            _ => ObjectKind::Enemy,
        };
        (
            want.kind,
            kind,
            want.name,
            [want.placed(&counts), want.minimum],
        )
    });
    let mut short: Vec<_> = fixtures.chain(listed).collect();
    short.retain(|&(trouble, .., [placed, wanted])| {
        placed < wanted && trouble != Trouble::MissingPlants
    });
    short.order_by_key(|&(trouble, ..)| trouble);
    let shortfall = |(_, kind, name, numbers): (_, _, _, [i32; 2])| {
        let [placed, wanted] = numbers.map(|it| it.max(0) as usize);
        Shortfall {
            kind,
            name,
            placed,
            wanted,
        }
    };
    short.into_iter().map(shortfall).collect()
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
            let placed = want.placed(counts);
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
        check_exits_and_gates(self.spec, layout, notes);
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

impl<'f> Want<'f> {
    fn add(&mut self, demand: Demand<'f>) {
        self.minimum = self.minimum.saturating_add(demand.minimum);
        self.demands.push(demand);
    }

    fn placed(&self, counts: &[i32]) -> i32 {
        self.demands.iter().map(|demand| counts[demand.slot]).sum()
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

fn short_fixtures(layout: &Layout) -> impl Iterator<Item = (Trouble, &Tally)> {
    let exits = layout.missing_exits().map(|tally| (Trouble::NoExit, tally));
    // A floor whose gates have no weight wants none.
    let gates = layout.tallies.iter().filter(|tally| {
        tally.category == Category::Gate && !matches!(tally.ending, Ending::Done | Ending::NoEntry)
    });
    exits.chain(gates.map(|tally| (Trouble::MissingGate, tally)))
}

fn check_exits_and_gates<'f>(spec: &'f FloorSpec, layout: &Layout, notes: &mut Notes<'_, 'f>) {
    for (kind, tally) in short_fixtures(layout) {
        let (_, name) = spec.identify(tally.category, 0);
        let cause = shortage::cause_for_fixture(layout, tally);
        notes.add(kind, name, cause, || {
            format!("{} of {}", tally.placed, tally.wanted)
        });
    }
}
