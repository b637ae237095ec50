//! The ways that Pikmin carry things home, as the game finds them.
//!
//! The generator's `reference::RouteMap` is the plain version, and the tests hold
//! this one to it. It takes the same steps in the same arithmetic, with five shortcuts:
//!
//! - The `graph` makes a waypoint only when something looks at it.
//! - Its `floors` remember the heights that they have looked up.
//! - The search for the `nearest` waypoint or link passes over those that are plainly too far.
//! - The `atlas` remembers the routes of maps that come up again.
//! - Whether a route is gated is mostly told by its `reach`, without seeking it.

mod atlas;
mod floors;
mod gated;
mod graph;
mod lazy;
mod nearest;
mod network;
mod reach;
mod search;
mod unit;
mod way;
mod wiring;

pub(crate) use atlas::Atlas;
pub(crate) use graph::Site;
pub(crate) use lazy::LazyNetwork;
pub(crate) use network::{Load, Network, least_length};
pub(crate) use way::Way;

use levelwright_cavegen::{Carriers, Category, Floor, Layout, Mode, Route, Terrain};

use crate::per_entry::PerEntry;
use unit::UnitRoutes;
use wiring::Wiring;

type Point = [f32; 3];

/// A floor's waypoints, collision and water, prepared for finding routes.
#[derive(Debug)]
pub struct Routes {
    units: Vec<UnitRoutes>,
    /// For every unit, or else for none.
    wirings: Vec<Wiring>,
    /// Whether the doors of each of those all lead to each other.
    is_open_plan: bool,
    terrain: Terrain,
    carriers: Carriers,
    /// How far above the floor each entry's treasure has its centre.
    lifts: PerEntry<f32>,
    has_gates: bool,
    margins: Margins,
}

/// What holds for every unit of a floor, and so bounds what a neighbour can matter.
#[derive(Debug)]
struct Margins {
    /// How far outside its unit's cells there can be collision, a waypoint, and a link with its
    /// radius. They are infinite if units can overlap.
    ground: f32,
    waypoint: f32,
    link: f32,
    /// How far a door's waypoint can be from where its unit has it, as it may be the neighbour's.
    door_slip: f32,
    door_radius: f32,
}

/// Covers the game's rough square root, and rounding.
#[inline]
fn with_slack(length: f32) -> f32 {
    length + 0.001 * length.abs() + 1.0
}

impl Margins {
    fn new(units: &[UnitRoutes], can_overlap: bool) -> Self {
        let most = |measure: &dyn Fn(&UnitRoutes) -> f32| {
            with_slack(units.iter().map(measure).fold(0.0, f32::max))
        };
        let door_slip = 2.0 * most(&|unit| unit.door_slip);
        let door_radius = most(&UnitRoutes::door_radius);
        let unless_overlapping = |margin| if can_overlap { f32::INFINITY } else { margin };
        let waypoint = most(&|unit| unit.overhang(0.0));
        let link = most(&|unit| unit.overhang(1.0)).max(waypoint + door_radius);
        Self {
            ground: unless_overlapping(most(&UnitRoutes::ground_overhang)),
            waypoint: unless_overlapping(waypoint),
            link: unless_overlapping(link + door_slip),
            door_slip,
            door_radius,
        }
    }
}

impl Routes {
    /// Prepares a floor for some carriers. `height_of` gives the height of a treasure by its name.
    pub fn new(
        floor: &Floor,
        terrain: Terrain,
        carriers: Carriers,
        height_of: impl Fn(&str) -> f32,
    ) -> Self {
        let spec = floor.spec();
        let units: Vec<_> = (spec.units.iter().enumerate())
            .map(|(index, unit)| UnitRoutes::new(unit, terrain.unit(index)))
            .collect();
        let lifts = PerEntry::new(floor, |entry| {
            let treasure = spec.treasure_of(entry.category, entry.index);
            treasure.map_or(0.0, |name| height_of(name) / 2.0)
        });
        let lists_gates = (floor.entries().iter()).any(|it| it.category == Category::Gate);
        let margins = Margins::new(&units, spec.presets.is_some());
        let wirings = (spec.units.iter().zip(&units)).map(|(unit, own)| {
            let is_plain = spec.mode != Mode::Battle && spec.presets.is_none();
            Wiring::new(unit, &own.waypoints, 2.0 * margins.door_slip).filter(|_| is_plain)
        });
        let wirings: Vec<_> = wirings.collect::<Option<_>>().unwrap_or_default();
        Self {
            is_open_plan: wirings.iter().all(|it| it.is_open_plan),
            wirings,
            margins,
            units,
            terrain,
            carriers,
            lifts,
            has_gates: lists_gates && spec.max_gates > 0,
        }
    }

    /// The routes of a floor of which nothing more is known, by the heights in its files.
    pub fn without_terrain(floor: &Floor) -> Self {
        Self::new(floor, Terrain::default(), Carriers::default(), |_| 0.0)
    }

    /// What the floor has to stand on.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Whose routes these are.
    pub fn carriers(&self) -> Carriers {
        self.carriers
    }

    /// The indices of the units whose collision is unknown, in which the files' heights are used.
    pub fn units_without_ground(&self) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(|&index| self.terrain.unit(index).is_none())
    }

    /// Whether the floor can have a gate.
    pub(crate) fn has_gates(&self) -> bool {
        self.has_gates
    }

    /// Whether a route can depend on where the gates are.
    pub(crate) fn heeds_gates(&self) -> bool {
        self.has_gates && !self.carriers.gates_down
    }

    /// The way home from one of [`Layout::objects`], if it has one.
    pub fn carry(&self, layout: &Layout, object: usize) -> Option<Route> {
        self.carry_each(layout, [object]).next().flatten()
    }

    /// The ways home from several of [`Layout::objects`], for less than the cost of each alone.
    pub fn carry_each(
        &self,
        layout: &Layout,
        objects: impl IntoIterator<Item = usize>,
    ) -> impl Iterator<Item = Option<Route>> {
        let mut network = Network::new(self);
        network.load_layout(self, layout);
        (objects.into_iter()).map(move |index| network.route_of(layout.objects.get(index)?))
    }
}
