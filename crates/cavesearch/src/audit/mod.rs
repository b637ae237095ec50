//! What can go missing or wrong on a floor, how often and why.

mod bounds;
mod demand;
mod finding;
mod log;
mod report;
mod shortage;
mod wants;
mod water;

use levelwright_cavegen::{Carriers, Floor, Generator, Layout, Object, Seed};

use crate::routes::{Network, Routes};
use crate::rules::{Rule, Rules};
use crate::sweep::Question;
use bounds::Bounds;
pub use finding::{Allowance, Cause, Trouble, UnknownTrouble};
pub use log::AuditLog;
use log::{FloorLog, Notes};
pub use report::{CauseCount, Finding, FloorReport, Widest};
use wants::Wants;
pub use wants::{Shortfall, shortfalls};
use water::Waters;

/// The one name under which all of a floor's plants are reported.
const PLANTS: &str = "plants";

/// Asks what goes wrong on some floors. Each is tried with the same seeds.
#[derive(Default)]
pub struct Audit {
    floors: Vec<(Floor, Routes)>,
    carriers: Carriers,
}

impl Audit {
    /// How many seeds to try when nobody says. A fault on one seed in a thousand is all but sure to show.
    pub const SAMPLE: u32 = 10_000;

    /// An audit of no floor yet, which is to follow these carriers' routes.
    pub fn for_carriers(carriers: Carriers) -> Self {
        Self {
            floors: Vec::new(),
            carriers,
        }
    }

    /// Whose routes it is to follow.
    pub fn carriers(&self) -> Carriers {
        self.carriers
    }

    /// Adds a floor, which is reported under its [name](Floor::named). Nothing counts as out of
    /// bounds in a unit whose collision the routes lack.
    pub fn add(&mut self, floor: Floor, routes: Routes) {
        self.floors.push((floor, routes));
    }
}

impl Question for Audit {
    type Answer = AuditLog;

    fn blank(&self) -> AuditLog {
        AuditLog {
            tested: 0,
            floors: self
                .floors
                .iter()
                .map(|(floor, ..)| FloorLog::new(floor.name()))
                .collect(),
        }
    }

    fn worker(&self) -> impl FnMut(&[Seed], &mut AuditLog) {
        let mut inspectors: Vec<_> = self
            .floors
            .iter()
            .map(|(floor, routes)| Inspector::new(floor, routes))
            .collect();
        let (mut generator, mut network) = (None, None);
        move |seeds, log| {
            log.tested += seeds.len() as u64;
            for (inspector, log) in inspectors.iter_mut().zip(&mut log.floors) {
                let floor = inspector.floor;
                let generator = generator.get_or_insert_with(|| Generator::new(floor));
                generator.set_floor(floor);
                let network = network.get_or_insert_with(|| Network::new(inspector.routes));
                for &seed in seeds {
                    inspector.inspect(generator.generate(seed), network, log);
                }
            }
        }
    }

    fn rules(&self) -> Rules {
        let mut floors = self.floors.iter().map(|(floor, ..)| floor);
        let mut rules = floors.clone().fold(Rules::NONE, Rules::with_floor);
        let has_treasure = |floor: &Floor| {
            (floor.entries().iter())
                .any(|it| floor.spec().treasure_of(it.category, it.index).is_some())
        };
        if floors.clone().any(has_treasure) {
            rules.add(Rule::Routes);
            rules.assume_carriers(self.carriers);
        }
        if floors.any(|floor| Wants::new(floor.spec()).has_namesakes) {
            rules.add(Rule::Namesakes);
        }
        rules
    }
}

/// One thread's means of auditing one floor.
struct Inspector<'f> {
    floor: &'f Floor,
    routes: &'f Routes,
    wants: Wants<'f>,
    counts: Vec<i32>,
    bounds: Bounds<'f>,
    waters: Waters<'f>,
}

impl<'f> Inspector<'f> {
    fn new(floor: &'f Floor, routes: &'f Routes) -> Self {
        let (spec, terrain) = (floor.spec(), routes.terrain());
        Self {
            floor,
            routes,
            wants: Wants::new(spec),
            counts: Vec::new(),
            bounds: Bounds::new(spec, terrain),
            waters: Waters::new(spec, terrain),
        }
    }

    fn inspect(&mut self, layout: Layout, network: &mut Network<'f>, log: &mut FloorLog) {
        let limits: Vec<String> = layout
            .warnings
            .iter()
            .map(|warning| Serialized(warning.limit).to_string())
            .collect();
        let notes = &mut Notes::new(log, &layout);
        for (warning, limit) in layout.warnings.iter().zip(&limits) {
            let kind = if warning.is_crash() {
                Trouble::Crash
            } else {
                Trouble::Limit
            };
            notes.add(kind, limit, Cause::GameLimit, || warning.to_string());
        }
        // With no map, everything is missing for the one reason just noted.
        if layout.units.is_empty() {
            return;
        }
        self.wants.check(&layout, &mut self.counts, notes);
        self.bounds.check(&layout, notes);
        self.waters.fill(&layout);
        self.waters.check_spills(&layout, notes);
        self.check_routes(&layout, network, notes);
    }

    fn check_routes<'l>(
        &self,
        layout: &'l Layout,
        network: &mut Network<'f>,
        notes: &mut Notes<'_, 'l>,
    ) {
        if layout.treasures().next().is_some() {
            network.load_layout(self.routes, layout);
        }
        for object in &layout.objects {
            let Some(treasure) = object.treasure() else {
                continue;
            };
            let is_wet = |from, to| self.waters.cover(layout, from, to);
            let (kind, cause) = match network.route_of(object) {
                None => (Trouble::NoRoute, Cause::WaypointsNotLinked),
                Some(_) if is_wet(object.position(), object.position()) => {
                    (Trouble::WaterRoute, Cause::InWater)
                }
                // The game sees only the water that a waypoint is in, but Pikmin drown in the rest too.
                Some(it) if it.wet || it.track.windows(2).any(|leg| is_wet(leg[0], leg[1])) => {
                    (Trouble::WaterRoute, Cause::CrossesWater)
                }
                Some(_) => continue,
            };
            notes.add(kind, treasure, cause, || whereabouts(layout, object));
        }
    }
}

/// Displays an enum's variant by its name in JSON.
struct Serialized<T>(T);

impl<T: serde::Serialize> std::fmt::Display for Serialized<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.serialize(f)
    }
}

/// Where an object is, in the terms of its unit's files.
fn whereabouts(layout: &Layout, object: &Object) -> String {
    let unit = &layout.units[object.unit];
    let [x, _, z] = unit
        .to_local(object.position())
        .map(|value| value.round() + 0.0);
    format!("at {x}, {z} in {}", unit.name)
}
