//! The ways that Pikmin carry things home.
//!
//! This is a model, not the game's own pathfinder. The graph is every placed unit's waypoints with
//! their one-way links, joined at the doors. An object enters it at the nearest link, and takes the
//! shortest path to the waypoint nearest the ship (in battle mode, to either Onion's).

mod ground;
mod homeward;
mod network;
mod unit;

pub(crate) use network::Network;

use levelwright_cavegen::{Floor, Layout};

use unit::UnitRoutes;

/// A floor's units, prepared so that a route is found from door to door.
#[derive(Debug)]
pub struct Routes {
    units: Vec<UnitRoutes>,
    /// Whether every unit can be crossed from each of its doors to each other.
    are_doors_linked: bool,
    /// Whether the waypoints of doors that meet always coincide.
    are_doors_flush: bool,
    /// How far outside its unit a waypoint can be, and how far a link can with its radius. They are
    /// infinite if units can overlap.
    waypoint_overhang: f32,
    link_overhang: f32,
}

/// The way home from one object.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The object's position, then each waypoint on the way.
    pub points: Vec<[f32; 3]>,
    /// In game units.
    pub length: f32,
    /// Whether it uses the waypoint of a door that has a gate.
    pub gated: bool,
}

impl Routes {
    /// Prepares a floor's units.
    pub fn new(floor: &Floor) -> Self {
        let units: Vec<_> = floor.spec().units.iter().map(UnitRoutes::new).collect();
        // The one unit more is for rounding.
        let overhang = |radius_share: f32| match floor.spec().presets {
            Some(_) => f32::INFINITY,
            None => 1.0 + (units.iter().map(|it| it.overhang(radius_share))).fold(0.0, f32::max),
        };
        Self {
            are_doors_linked: units.iter().all(|unit| {
                (unit.doors.iter())
                    .all(|door| door.is_some_and(|it| unit.leads_from_every_door_to(it)))
            }),
            are_doors_flush: units.iter().all(|unit| unit.has_flush_doors),
            waypoint_overhang: overhang(0.0),
            link_overhang: overhang(1.0),
            units,
        }
    }

    /// The way home from one of [`Layout::objects`], if it has one.
    pub fn carry(&self, layout: &Layout, object: usize) -> Option<Route> {
        self.carry_each(layout, [object]).next().flatten()
    }

    /// The ways home from several of [`Layout::objects`], for little more than the cost of one.
    pub fn carry_each(
        &self,
        layout: &Layout,
        objects: impl IntoIterator<Item = usize>,
    ) -> impl Iterator<Item = Option<Route>> {
        let mut network = Network::new(self);
        network.load_layout(layout);
        objects.into_iter().map(move |index| {
            let object = layout.objects.get(index)?;
            let start = network.start(object.position(), object.unit)?;
            let mut points = vec![object.position()];
            points.extend(network.points(&start));
            points.dedup();
            Some(Route {
                points,
                length: start.length,
                gated: network.is_gated(&start),
            })
        })
    }
}

type Point = [f32; 3];

#[inline]
fn difference(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
fn span(a: Point, b: Point) -> f32 {
    let between = difference(a, b);
    dot(between, between).sqrt()
}
