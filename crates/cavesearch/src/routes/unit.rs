//! Routes within one unit, in its own coordinates.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use levelwright_cavegen::{CELL_SIZE, Direction, DoorSpec, UnitSpec};

use super::{Point, difference, dot, span};

#[derive(Debug)]
pub(super) struct UnitRoutes {
    pub positions: Vec<Point>,
    radii: Vec<f32>,
    /// For each waypoint, those that link to it.
    sources: Vec<Vec<usize>>,
    /// Each linked pair of waypoints, once.
    segments: Vec<[usize; 2]>,
    /// Each door's waypoint, if it has one.
    pub doors: Vec<Option<usize>>,
    /// Whether every door's waypoint is in its middle at height 0, as in the retail game.
    pub has_flush_doors: bool,
    /// For each door, each other door's number and the length from there.
    crossings: Vec<Vec<(u16, f32)>>,
    /// Half of its width and of its depth.
    half_size: [f32; 2],
    /// For each waypoint that has been a target, the way to it from every other.
    trees: Vec<OnceLock<Vec<Step>>>,
    /// How far from the unit's centre any waypoint reaches, radius included.
    pub reach: f32,
}

/// The shortest way from one waypoint to a target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub length: f32,
    pub next: usize,
}

impl UnitRoutes {
    pub fn new(unit: &UnitSpec) -> Self {
        let count = unit.waypoints.len();
        let (mut sources, mut segments) = (vec![Vec::new(); count], Vec::new());
        for (from, waypoint) in unit.waypoints.iter().enumerate() {
            for &to in waypoint.links.iter().filter(|&&to| to < count) {
                sources[to].push(from);
                if waypoint.position != unit.waypoints[to].position {
                    segments.push([from.min(to), from.max(to)]);
                }
            }
        }
        segments.sort_unstable();
        segments.dedup();
        let reaches = unit
            .waypoints
            .iter()
            .map(|it| it.position[0].hypot(it.position[2]) + it.radius.max(0.0));
        let mut routes = Self {
            positions: unit
                .waypoints
                .iter()
                .map(|waypoint| waypoint.position)
                .collect(),
            radii: unit
                .waypoints
                .iter()
                .map(|waypoint| waypoint.radius)
                .collect(),
            sources,
            segments,
            doors: unit
                .doors
                .iter()
                .map(|door| Some(door.waypoint).filter(|&it| it < count))
                .collect(),
            has_flush_doors: unit.doors.iter().all(|door| {
                unit.waypoints
                    .get(door.waypoint)
                    .is_some_and(|waypoint| waypoint.position == middle_of(unit, door))
            }),
            crossings: Vec::new(),
            half_size: half_size(unit),
            trees: vec![OnceLock::new(); count],
            reach: reaches.fold(0.0, f32::max),
        };
        let doors = || (0..).zip(routes.doors.iter().copied());
        let crossings = doors().map(|(target, to)| {
            let others = doors().filter(|&(number, _)| number != target);
            let lengths =
                others.filter_map(|(it, from)| Some((it, routes.towards(to?)[from?].length)));
            lengths.collect()
        });
        routes.crossings = crossings.collect();
        routes
    }

    /// Each other door's number, and the length from it to one door.
    #[inline]
    pub fn crossings_to(&self, door: u16) -> &[(u16, f32)] {
        &self.crossings[usize::from(door)]
    }

    #[inline]
    pub fn leads_from_every_door_to(&self, waypoint: usize) -> bool {
        let steps = self.towards(waypoint);
        (self.doors.iter()).all(|door| door.is_some_and(|it| steps[it].length.is_finite()))
    }

    /// Whether there is a way from a waypoint to some door.
    #[inline]
    pub fn leads_out_from(&self, waypoint: usize) -> bool {
        let mut doors = self.doors.iter().flatten();
        doors.any(|&door| self.towards(door)[waypoint].length.is_finite())
    }

    /// How far a point is from the nearest side; negative if it is outside.
    #[inline]
    pub fn depth_of(&self, [x, _, z]: Point) -> f32 {
        (self.half_size[0] - x.abs()).min(self.half_size[1] - z.abs())
    }

    /// How far outside the unit any waypoint reaches, with a share of its radius.
    pub fn overhang(&self, radius_share: f32) -> f32 {
        let waypoints = self.positions.iter().zip(&self.radii);
        let reaches = waypoints.map(|(&at, radius)| radius_share * radius - self.depth_of(at));
        reaches.fold(0.0, f32::max)
    }

    /// The way from every waypoint to one of them, without leaving the unit.
    #[inline]
    pub fn towards(&self, target: usize) -> &[Step] {
        self.trees[target].get_or_init(|| self.shortest_paths(target))
    }

    fn shortest_paths(&self, target: usize) -> Vec<Step> {
        let mut steps = vec![
            Step {
                length: f32::INFINITY,
                next: target
            };
            self.positions.len()
        ];
        steps[target].length = 0.0;
        // Lengths are never negative, so their bits sort as they do.
        let mut frontier = BinaryHeap::from([Reverse((0u32, target))]);
        while let Some(Reverse((_, next))) = frontier.pop() {
            for &from in &self.sources[next] {
                let length = steps[next].length + span(self.positions[from], self.positions[next]);
                if length < steps[from].length {
                    steps[from] = Step { length, next };
                    frontier.push(Reverse((length.to_bits(), from)));
                }
            }
        }
        steps
    }

    /// The waypoint nearest a point, and how near.
    #[inline]
    pub fn nearest_waypoint(&self, point: Point) -> Option<(f32, usize)> {
        least(
            self.positions
                .iter()
                .map(|&position| span(point, position))
                .zip(0..),
        )
    }

    /// How near a point is to the nearest link, less its radius there, and the end to head for.
    #[inline]
    pub fn nearest_link(&self, point: Point) -> Option<(f32, usize)> {
        let (gap, [first, second]) = least(
            self.segments
                .iter()
                .map(|&ends| (self.gap_to_link(point, ends), ends)),
        )?;
        let gap_to = |end: usize| span(point, self.positions[end]) - self.radii[end];
        Some((
            gap,
            if gap_to(first) < gap_to(second) {
                first
            } else {
                second
            },
        ))
    }

    #[inline]
    fn gap_to_link(&self, point: Point, [first, second]: [usize; 2]) -> f32 {
        let along = difference(self.positions[second], self.positions[first]);
        let offset = difference(point, self.positions[first]);
        let share = (dot(offset, along) / dot(along, along)).clamp(0.0, 1.0);
        let radius = self.radii[first] + share * (self.radii[second] - self.radii[first]);
        span(offset, along.map(|axis| axis * share)) - radius
    }
}

fn half_size(unit: &UnitSpec) -> [f32; 2] {
    [unit.width, unit.depth].map(|cells| cells as f32 * CELL_SIZE / 2.0)
}

fn middle_of(unit: &UnitSpec, door: &DoorSpec) -> Point {
    let [x, z] = half_size(unit);
    let along = (door.offset as f32 + 0.5) * CELL_SIZE;
    match door.direction {
        Direction::North => [along - x, 0.0, -z],
        Direction::East => [x, 0.0, along - z],
        Direction::South => [along - x, 0.0, z],
        Direction::West => [-x, 0.0, along - z],
    }
}

/// The first item with the least finite key.
#[inline]
pub(super) fn least<T>(items: impl Iterator<Item = (f32, T)>) -> Option<(f32, T)> {
    let mut best = None;
    let mut lowest = f32::INFINITY;
    for (key, item) in items {
        if key < lowest {
            (lowest, best) = (key, Some((key, item)));
        }
    }
    best
}
