//! The two ends of a route: the waypoint nearest the ship, and the link nearest the load.
//!
//! A distance from above is never longer than the game's, and needs no height. So the likeliest
//! candidate is measured first, and then only those that could still beat it.

use levelwright_cavegen::{Carriers, distance, is_near_box};

use super::graph::{Graph, Node, Site};
use super::unit::Segment;
use super::{Point, with_slack};
use crate::plane::{flat, span};

/// The game halts at a shorter link. We pass over it.
const SHORTEST_LINK: f32 = 0.1;

/// The best candidate so far. Of two as near, the one that the game meets first stays.
struct Leader<T> {
    gap: f32,
    rank: (Site, usize),
    found: Option<T>,
}

impl<T> Leader<T> {
    const NONE: Self = Self {
        gap: f32::INFINITY,
        rank: ((0, 0), 0),
        found: None,
    };

    #[inline]
    fn offer(&mut self, gap: f32, rank: (Site, usize), candidate: T) {
        if (gap, rank) < (self.gap, self.rank) {
            (self.gap, self.rank, self.found) = (gap, rank, Some(candidate));
        }
    }

    /// Whether something that is at least this far could take its place.
    #[inline]
    fn could_lose_to(&self, least: f32) -> bool {
        least <= with_slack(self.gap)
    }
}

/// What a search for the nearest link is about, and how it stands.
struct Approach {
    load: Point,
    carriers: Carriers,
    leader: Leader<[usize; 2]>,
}

impl Graph<'_> {
    /// The node nearest a point, which is likely to be in `unit`.
    pub fn nearest_node(
        &mut self,
        point: Point,
        unit: usize,
        gaps: &mut Vec<f32>,
    ) -> Option<usize> {
        let (mut leader, overhang) = (Leader::NONE, self.routes.margins.waypoint);
        self.offer_waypoints(point, unit, gaps, &mut leader);
        if leader.could_lose_to(self.depth_of(point, unit) - overhang) {
            for other in (0..self.units.len()).filter(|&it| it != unit) {
                if leader.could_lose_to(-self.depth_of(point, other) - overhang) {
                    self.offer_waypoints(point, other, gaps, &mut leader);
                }
            }
        }
        leader.found
    }

    /// Whether a point in the first unit, once set down, has a node for its nearest whatever other
    /// units there are.
    pub fn is_nearest_on_any_map(&self, point: Point, node: usize) -> bool {
        let (margins, depth) = (&self.routes.margins, self.depth_of(point, 0));
        let gap = with_slack(distance(point, self.nodes[node].position));
        self.nodes[node].site.0 == 0 && depth > margins.ground && gap < depth - margins.waypoint
    }

    #[inline]
    fn depth_of(&self, point: Point, unit: usize) -> f32 {
        let unit = &self.units[unit];
        unit.routes.depth_of(unit.roughly_local(point))
    }

    fn offer_waypoints(
        &mut self,
        point: Point,
        unit: usize,
        gaps: &mut Vec<f32>,
        leader: &mut Leader<usize>,
    ) {
        let own = self.units[unit];
        let local = own.roughly_local(point);
        gaps.clear();
        gaps.extend((own.routes.waypoints.iter()).map(|it| span(it.offsets[0], local)));
        for index in likeliest_first(gaps) {
            if leader.could_lose_to(gaps[index]) {
                let node = self.node((unit, index));
                let Node { position, site, .. } = self.nodes[node];
                leader.offer(distance(point, position), (site, 0), node);
            }
        }
    }

    /// The node that a load's route starts at. The load is likely to be in `unit`.
    pub fn first_node(
        &mut self,
        load: Point,
        unit: usize,
        carriers: Carriers,
        gaps: &mut Vec<f32>,
    ) -> Option<usize> {
        let mut approach = Approach {
            load,
            carriers,
            leader: Leader::NONE,
        };
        let holds_load = |&index: &usize| {
            let unit = &self.units[index];
            is_near_box(unit.routes.bounds, unit.pose.local(flat(load)))
        };
        let all = 0..self.units.len();
        match [unit].into_iter().chain(all.clone()).find(holds_load) {
            Some(unit) => {
                self.offer_own_links(unit, gaps, &mut approach);
                self.offer_links_beyond_doors(unit, &mut approach);
            }
            None => all.for_each(|unit| self.offer_own_links(unit, gaps, &mut approach)),
        }
        let [a, b] = approach.leader.found?;
        let distance_to = |end: usize| distance(load, self.nodes[end].position);
        let (nearer, farther) = match distance_to(a) < distance_to(b) {
            true => (a, b),
            false => (b, a),
        };
        let is_closed = self.nodes[nearer].is_closed(carriers);
        Some(if is_closed { farther } else { nearer })
    }

    fn offer_own_links(&mut self, unit: usize, gaps: &mut Vec<f32>, approach: &mut Approach) {
        let own = self.units[unit];
        let local = own.roughly_local(approach.load);
        gaps.clear();
        gaps.extend((own.routes.segments.iter()).map(|it| self.least_gap(it, local)));
        for index in likeliest_first(gaps) {
            if approach.leader.could_lose_to(gaps[index]) {
                self.offer_segment(unit, &own.routes.segments[index], approach);
            }
        }
    }

    /// A door's waypoint is in both units, so the neighbour's links at it count too.
    fn offer_links_beyond_doors(&mut self, unit: usize, approach: &mut Approach) {
        let least = self.depth_of(approach.load, unit) - self.routes.margins.link;
        if !approach.leader.could_lose_to(least) {
            return;
        }
        for (number, own) in (0..).zip(&self.units[unit].routes.doors) {
            let Some((other, in_door)) = own.and_then(|_| self.across(unit, number)) else {
                continue;
            };
            let neighbour = self.units[other];
            let local = neighbour.roughly_local(approach.load);
            for segment in &neighbour.routes.segments {
                if segment.ends.contains(&in_door)
                    && (approach.leader).could_lose_to(self.least_gap(segment, local))
                {
                    self.offer_segment(other, segment, approach);
                }
            }
        }
    }

    #[inline]
    fn least_gap(&self, segment: &Segment, local: [f32; 2]) -> f32 {
        let margins = &self.routes.margins;
        let reach = match segment.is_at_door {
            true => segment.radius.max(margins.door_radius) + margins.door_slip,
            false => segment.radius,
        };
        0.998 * segment.distance_to(local) - reach
    }

    /// Offers each link that a unit has between a segment's ends.
    fn offer_segment(&mut self, unit: usize, segment: &Segment, approach: &mut Approach) {
        let [first, second] = segment.ends;
        for (from, to) in [(first, second), (second, first)] {
            let (a, b) = (self.node((unit, from)), self.node((unit, to)));
            let (site_a, site_b) = (self.nodes[a].site, self.nodes[b].site);
            let earlier_links = match site_a == (unit, from) {
                true => 0,
                false => self.waypoint(site_a).links.len(),
            };
            let links = (earlier_links..).zip(&self.waypoint((unit, from)).links);
            for (slot, _) in links.filter(|&(_, &it)| it == to) {
                let is_repeat = site_a > site_b && self.link_in_slot(site_b, slot) == Some(site_a);
                if !is_repeat && let Some(gap) = approach.gap(&self.nodes[a], &self.nodes[b]) {
                    approach.leader.offer(gap, (site_a, slot), [a, b]);
                }
            }
        }
    }

    fn link_in_slot(&self, site: Site, slot: usize) -> Option<Site> {
        let (site, twin) = self.sharers(site);
        let mut links = ([site].into_iter().chain(twin))
            .flat_map(|it| self.waypoint(it).links.iter().map(move |&to| (it.0, to)));
        Some(self.sharers(links.nth(slot)?).0)
    }
}

impl Node {
    #[inline]
    pub fn is_closed(&self, carriers: Carriers) -> bool {
        self.has_gate && !carriers.gates_down
    }
}

impl Approach {
    /// How far the load is from a link, less its radius there, unless a gate is between them.
    fn gap(&self, a: &Node, b: &Node) -> Option<f32> {
        let length = Some(distance(b.position, a.position)).filter(|&it| it >= SHORTEST_LINK)?;
        let (load, inverse) = (self.load, 1.0 / length);
        let [dx, dy, dz] = [0, 1, 2].map(|axis| (b.position[axis] - a.position[axis]) * inverse);
        let past =
            |[x, y, z]: Point| dz.mul_add(load[2] - z, dx.mul_add(load[0] - x, dy * (load[1] - y)));
        let along = past(a.position);
        let [a_is_closed, b_is_closed] = [a, b].map(|end| end.is_closed(self.carriers));
        if (a_is_closed && (b_is_closed || along < 0.0)) || (b_is_closed && past(b.position) > 0.0)
        {
            return None;
        }
        let t = along / length;
        Some(if (0.0..=1.0).contains(&t) {
            let ([x, y, z], run) = (a.position, t * length);
            let foot = [x + dx * run, y + dy * run, z + dz * run];
            distance(foot, load) - (1.0 - t).mul_add(a.radius, t * b.radius)
        } else {
            let [to_a, to_b] = [a, b].map(|end| distance(load, end.position));
            if to_a <= to_b {
                to_a - a.radius
            } else {
                to_b - b.radius
            }
        })
    }
}

/// The index of the least gap, and then the others.
#[inline]
fn likeliest_first(gaps: &[f32]) -> impl Iterator<Item = usize> + use<> {
    let least = (0..gaps.len()).min_by(|&a, &b| gaps[a].total_cmp(&gaps[b]));
    let others = (0..gaps.len()).filter(move |&it| Some(it) != least);
    least.into_iter().chain(others)
}
