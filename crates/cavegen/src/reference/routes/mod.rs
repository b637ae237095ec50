//! The way that Pikmin carry something home.
//!
//! The game joins the units' waypoints into one `graph`, picks the `first_waypoint`, and runs a
//! `search` from it. The carriers' `steering` then gives the length. Every unit counts as visited.

mod first_waypoint;
mod graph;
mod search;
mod steering;

use super::arithmetic::{Position, distance};
use crate::entries::ObjectKind;
use crate::layout::{Layout, Object};
use crate::prepare::Floor;
use crate::route::{Carriers, Route};
use crate::terrain::Terrain;
use graph::Graph;

/// The waypoints of one layout.
pub struct RouteMap<'a>(Graph<'a>);

impl<'a> RouteMap<'a> {
    /// Joins the waypoints of a layout's units.
    pub fn new(floor: &'a Floor, terrain: &'a Terrain, layout: &'a Layout) -> Self {
        Self(Graph::new(floor.spec(), terrain, layout))
    }

    /// The way home from an object, for a load of some height. In battle the game goes by the
    /// carriers' colour, and this takes the nearer Onion.
    pub fn route(&self, object: &Object, height: f32, carriers: Carriers) -> Option<Route> {
        let graph = &self.0;
        let [x, floor, z] = graph.set_down(object);
        let load = [x, floor + height / 2.0, z];
        let start = graph.first_waypoint(load, object.unit, carriers)?;

        let is_home = |it: &&Object| matches!(it.kind, ObjectKind::Ship | ObjectKind::Onion);
        let homes = graph.layout.objects.iter().filter(is_home);
        let routes = homes.filter_map(|home| {
            let home = graph.set_down(home);
            let path = graph.find_path(start, graph.nearest_waypoint(home)?, carriers)?;
            let track = graph.track(load, &path, home, carriers);
            let waypoints = || path.iter().map(|&number| &graph.waypoints[number]);
            Some(Route {
                waypoints: waypoints().map(|it| it.position).collect(),
                gated: waypoints().any(|it| it.has_gate),
                wet: waypoints().any(|it| it.is_wet),
                length: steering::length(&track),
                track,
            })
        });
        first_least(routes, |route| route.length)
    }
}

impl Graph<'_> {
    fn nearest_waypoint(&self, point: Position) -> Option<usize> {
        first_least(0..self.waypoints.len(), |&number| {
            distance(point, self.waypoints[number].position)
        })
    }
}

fn first_least<T>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> f32) -> Option<T> {
    let numbers = items.filter(|item| key(item).is_finite());
    numbers.reduce(|best, item| if key(&item) < key(&best) { item } else { best })
}
