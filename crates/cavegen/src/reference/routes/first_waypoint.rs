//! `RouteMgr::getNearestEdge`: where a route starts. Walls play no part.

use super::first_least;
use super::graph::{Graph, Waypoint, into_unit};
use crate::reference::arithmetic::{Position, distance};
use crate::route::Carriers;

const CELL: f32 = 170.0;
/// The game halts at a shorter link. We pass over it.
const SHORTEST_LINK: f32 = 0.1;

impl Graph<'_> {
    /// The nearer end of the link that is nearest a load, or the other end if that one is closed.
    pub fn first_waypoint(&self, load: Position, unit: usize, carriers: Carriers) -> Option<usize> {
        let unit = self.unit_around(load, unit);
        let is_in_unit = |end: usize| unit.is_none_or(|it| self.waypoints[end].units.contains(&it));
        let mut gaps = Vec::new();
        for (a, waypoint) in self.waypoints.iter().enumerate() {
            for (slot, &b) in waypoint.links.iter().enumerate() {
                let is_repeat = a > b && self.waypoints[b].links.get(slot) == Some(&a);
                if (is_in_unit(a) || is_in_unit(b)) && !is_repeat {
                    let gap = gap_to_link(load, waypoint, &self.waypoints[b], carriers);
                    gaps.extend(gap.map(|gap| (gap, a, b)));
                }
            }
        }
        let (_, a, b) = first_least(gaps.into_iter(), |&(gap, ..)| gap)?;
        let distance_to = |end: usize| distance(load, self.waypoints[end].position);
        let (nearer, farther) = match distance_to(a) < distance_to(b) {
            true => (a, b),
            false => (b, a),
        };
        let is_closed = self.waypoints[nearer].is_closed(carriers);
        Some(if is_closed { farther } else { nearer })
    }

    /// A unit whose collision's box, widened by 1, holds a point. Of several, the likeliest will do.
    fn unit_around(&self, [x, _, z]: Position, likeliest: usize) -> Option<usize> {
        let mut units = [likeliest].into_iter().chain(0..self.layout.units.len());
        units.find(|&index| {
            let unit = &self.layout.units[index];
            let spec = &self.spec.units[unit.index];
            let half = [spec.width, spec.depth].map(|cells| cells as f32 * CELL / 2.0);
            let [[west, north], [east, south]] = match self.terrain.unit(unit.index) {
                Some(ground) => ground.bounds(),
                None => [[-half[0], -half[1]], half],
            };
            let [x, z] = into_unit(unit, x, z);
            (west - 1.0..=east + 1.0).contains(&x) && (north - 1.0..=south + 1.0).contains(&z)
        })
    }
}

/// How far a load is from a link, less the link's radius there, unless a gate is between them.
fn gap_to_link(load: Position, a: &Waypoint, b: &Waypoint, carriers: Carriers) -> Option<f32> {
    let length = distance(b.position, a.position);
    let direction = [0, 1, 2].map(|axis| (b.position[axis] - a.position[axis]) * (1.0 / length));
    let ahead_of = |end: &Waypoint| {
        let [x, y, z] = [0, 1, 2].map(|axis| load[axis] - end.position[axis]);
        direction[2].mul_add(z, direction[0].mul_add(x, direction[1] * y))
    };
    let is_shut_out = match (a.is_closed(carriers), b.is_closed(carriers)) {
        (true, true) => true,
        (true, false) => ahead_of(a) < 0.0,
        (false, true) => ahead_of(b) > 0.0,
        (false, false) => false,
    };
    if is_shut_out || length < SHORTEST_LINK {
        return None;
    }
    let t = ahead_of(a) / length;
    if (0.0..=1.0).contains(&t) {
        let foot = [0, 1, 2].map(|axis| a.position[axis] + direction[axis] * (t * length));
        return Some(distance(foot, load) - (1.0 - t).mul_add(a.radius, t * b.radius));
    }
    let (to_a, to_b) = (distance(load, a.position), distance(load, b.position));
    Some(match to_a <= to_b {
        true => to_a - a.radius,
        false => to_b - b.radius,
    })
}
