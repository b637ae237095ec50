//! A route that has been found, and how the carriers follow it.

use levelwright_cavegen::{Carriers, Route};

use super::graph::{Graph, Site};
use super::search::Search;
use super::{Load, Point};
use crate::plane::{between, flat, share_along, span, squared_sine};

/// The carriers stop this far from the ship.
pub(super) const ARRIVAL: f32 = 10.0;

/// Where a route leads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Home {
    pub position: Point,
    pub unit: usize,
    pub node: usize,
}

/// A point that the carriers steer for, and the placed unit that they cross to get there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub position: Point,
    pub unit: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Way {
    pub waypoints: Vec<Site>,
    /// It starts with the load.
    pub track: Vec<Target>,
    pub length: f32,
    pub gated: bool,
    pub wet: bool,
    /// Whether it goes from a dry waypoint into water, and does not just leave a pool.
    pub enters_water: bool,
}

impl Way {
    /// Becomes the way that `search` has just found.
    pub(super) fn trace(
        &mut self,
        graph: &Graph,
        search: &Search,
        (load, home): (Load, Home),
        carriers: Carriers,
    ) {
        let target = |position, unit| Target { position, unit };
        self.waypoints.clear();
        self.track.clear();
        self.track.push(target(home.position, home.unit));
        (self.gated, self.wet, self.enters_water) = (false, false, false);
        for (index, unit) in search.back_from(home.node) {
            let node = &graph.nodes[index];
            self.enters_water |= self.wet && !node.is_wet;
            self.gated |= node.has_gate;
            self.wet |= node.is_wet;
            self.waypoints.push(node.site);
            (self.track).push(target(node.position, unit.unwrap_or(load.unit)));
        }
        self.waypoints.reverse();
        if let [first, second, ..] = self.waypoints[..] {
            // They join the first link where they can, and need not reach its start.
            self.track.pop();
            let (a, b) = (graph.made(first), graph.made(second));
            let [from, to, at] = [a.position, b.position, load.position].map(flat);
            let t = share_along(between(from, to), between(from, at));
            let share = t.clamp(0.0, 1.0);
            let mix = |from: f32, to: f32| from + share * (to - from);
            let nearest = [0, 1, 2].map(|axis| mix(a.position[axis], b.position[axis]));
            let is_on_link = t == share && span(at, flat(nearest)) <= mix(a.radius, b.radius);
            if !is_on_link || b.is_closed(carriers) {
                self.track.push(target(nearest, load.unit));
            }
        }
        self.track.push(target(load.position, load.unit));
        self.track.reverse();
        self.length = (self.curve_length() - ARRIVAL).max(0.0);
    }

    /// That of the spline through the track, by the reference's formula.
    #[inline]
    fn curve_length(&self) -> f32 {
        let at = |index: usize| flat(self.track[index.min(self.track.len() - 1)].position);
        let (mut length, mut tangent) = (0.0, between(at(0), at(1)));
        for (index, (_, from, to)) in self.legs().enumerate() {
            let (chord, next) = (between(from, to), between(from, at(index + 2)));
            let bend = squared_sine(chord, tangent) + squared_sine(chord, next);
            length += span(from, to) * (1.0 + bend / 15.0);
            tangent = next;
        }
        length
    }

    /// Each stretch of the track from above, with its unit.
    #[inline]
    pub fn legs(&self) -> impl Iterator<Item = (usize, [f32; 2], [f32; 2])> {
        (self.track.windows(2)).map(|it| (it[1].unit, flat(it[0].position), flat(it[1].position)))
    }

    pub(super) fn to_route(&self, graph: &Graph) -> Route {
        Route {
            waypoints: (self.waypoints.iter().map(|&it| graph.made(it).position)).collect(),
            gated: self.gated,
            wet: self.wet,
            length: self.length,
            track: self.track.iter().map(|it| it.position).collect(),
        }
    }
}
