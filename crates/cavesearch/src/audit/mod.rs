//! What can go missing or wrong on a floor, how often and why.

mod bounds;
mod demand;
mod finding;
mod log;
mod report;
mod shortage;
mod wants;
mod water;

use levelwright_cavegen::{Floor, Generator, Layout, Object, ObjectKind, Seed};

use crate::routes::Routes;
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

/// What there is to stand on. Units are told by their index in the floor's unit list.
pub trait Terrain: Send + Sync {
    /// Whether a unit's collision is known. If not, nothing in it counts as out of bounds.
    fn knows(&self, unit: usize) -> bool;

    /// The height of a unit's highest floor at an x and z in its own coordinates.
    fn floor_in_unit(&self, unit: usize, x: f32, z: f32) -> Option<f32>;

    /// The height of the highest floor at an x and z of a layout.
    fn floor_at(&self, layout: &Layout, x: f32, z: f32) -> Option<f32>;
}

/// Asks what goes wrong on some floors. Each is tried with the same seeds.
#[derive(Default)]
pub struct Audit {
    floors: Vec<(Floor, Routes, Box<dyn Terrain>)>,
}

impl Audit {
    /// How many seeds to try when nobody says. A fault on one seed in a thousand is all but sure to show.
    pub const SAMPLE: u32 = 10_000;

    /// Adds a floor, which is reported under its [name](Floor::named).
    pub fn add(&mut self, floor: Floor, terrain: impl Terrain + 'static) {
        let routes = Routes::new(&floor);
        self.floors.push((floor, routes, Box::new(terrain)));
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
            .map(|(floor, routes, terrain)| Inspector::new(floor, routes, &**terrain))
            .collect();
        let mut generator = None;
        move |seeds, log| {
            log.tested += seeds.len() as u64;
            for (inspector, log) in inspectors.iter_mut().zip(&mut log.floors) {
                let floor = inspector.floor;
                let generator = generator.get_or_insert_with(|| Generator::new(floor));
                generator.set_floor(floor);
                for &seed in seeds {
                    inspector.inspect(generator.generate(seed), log);
                }
            }
        }
    }

    fn rules(&self) -> Rules {
        let mut floors = self.floors.iter().map(|(floor, ..)| floor);
        let mut rules = floors.clone().fold(Rules::NONE, Rules::with_floor);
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
    fn new(floor: &'f Floor, routes: &'f Routes, terrain: &'f dyn Terrain) -> Self {
        let spec = floor.spec();
        Self {
            floor,
            routes,
            wants: Wants::new(spec),
            counts: Vec::new(),
            bounds: Bounds::new(spec, terrain),
            waters: Waters::new(spec, terrain),
        }
    }

    fn inspect(&mut self, layout: Layout, log: &mut FloorLog) {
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
        self.check_routes(&layout, notes);
    }

    fn check_routes<'l>(&self, layout: &'l Layout, notes: &mut Notes<'_, 'l>) {
        let treasures = layout
            .objects
            .iter()
            .enumerate()
            .filter_map(|(index, object)| {
                let loose = (object.kind == ObjectKind::Treasure).then_some(&object.name);
                Some((index, loose.or(object.carrying.as_ref())?))
            });
        if treasures.clone().next().is_none() {
            return;
        }
        let routes = self
            .routes
            .carry_each(layout, treasures.clone().map(|(index, _)| index));
        for ((index, treasure), route) in treasures.zip(routes) {
            let object = &layout.objects[index];
            let is_wet = |from, to| self.waters.cover(layout, from, to);
            let (kind, cause) = match route {
                None => (Trouble::NoRoute, Cause::WaypointsNotLinked),
                Some(_) if is_wet(object.position(), object.position()) => {
                    (Trouble::WaterRoute, Cause::InWater)
                }
                Some(route) if route.points.windows(2).any(|leg| is_wet(leg[0], leg[1])) => {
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
