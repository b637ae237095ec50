//! One unit's waypoints, as far as no map changes them.

use levelwright_base::order::Order as _;
use levelwright_cavegen::{CELL_SIZE, Direction, DoorSpec, Ground, Pose, UnitSpec, WaterBox};

use crate::plane::{distance_to_line, span};

#[derive(Debug)]
pub(super) struct UnitRoutes {
    pub waypoints: Vec<Waypoint>,
    /// Each pair of waypoints that has a link either way, once.
    pub segments: Vec<Segment>,
    /// The waypoint in each door. One that several doors name belongs to the last.
    pub doors: Vec<Option<usize>>,
    pub water: Vec<WaterBox>,
    /// The box of its collision, or else of its cells.
    pub bounds: [[f32; 2]; 2],
    /// How far a door's waypoint is from the middle of the door, at most.
    pub door_slip: f32,
    half_size: [f32; 2],
}

#[derive(Debug)]
pub(super) struct Waypoint {
    /// Its x and z from the unit's centre, for each number of quarter turns.
    pub offsets: [[f32; 2]; 4],
    pub height_in_file: f32,
    pub radius: f32,
    pub door: Option<u16>,
    pub links: Vec<usize>,
    /// How far it is inside the unit's cells.
    pub depth: f32,
}

/// The line between two waypoints, seen from above.
#[derive(Debug)]
pub(super) struct Segment {
    pub ends: [usize; 2],
    /// The greater of their radii.
    pub radius: f32,
    pub is_at_door: bool,
    line: [[f32; 2]; 2],
}

impl Segment {
    fn new(ends: [usize; 2], waypoints: &[Waypoint]) -> Self {
        let [a, b] = ends.map(|end| &waypoints[end]);
        Self {
            ends,
            radius: a.radius.max(b.radius),
            is_at_door: a.door.or(b.door).is_some(),
            line: [a.offsets[0], b.offsets[0]],
        }
    }

    #[inline]
    pub fn distance_to(&self, point: [f32; 2]) -> f32 {
        distance_to_line(point, self.line[0], self.line[1])
    }
}

impl UnitRoutes {
    pub fn new(unit: &UnitSpec, ground: Option<&dyn Ground>) -> Self {
        let half_size = [unit.width, unit.depth].map(|cells| cells as f32 * CELL_SIZE / 2.0);
        let count = unit.waypoints.len();
        let waypoints: Vec<_> = (unit.waypoints.iter().enumerate())
            .map(|(index, own)| {
                let [x, y, z] = own.position;
                let door = unit.doors.iter().rposition(|door| door.waypoint == index);
                Waypoint {
                    offsets: [0, 1, 2, 3].map(|turn| Pose::turned([x, z], turn)),
                    height_in_file: y,
                    radius: own.radius,
                    door: door.map(|number| number as u16),
                    links: own.links.iter().copied().filter(|&to| to < count).collect(),
                    depth: depth_in(half_size, [x, z]),
                }
            })
            .collect();
        let mut pairs: Vec<_> = (waypoints.iter().enumerate())
            .flat_map(|(from, own)| {
                own.links
                    .iter()
                    .map(move |&to| [from.min(to), from.max(to)])
            })
            .collect();
        pairs.order_by(Ord::cmp);
        pairs.dedup();
        let doors: Vec<_> = (0..unit.doors.len() as u16)
            .map(|number| waypoints.iter().position(|it| it.door == Some(number)))
            .collect();
        let slips = unit.doors.iter().zip(&doors).filter_map(|(door, &own)| {
            Some(span(middle_of(half_size, door), waypoints[own?].offsets[0]))
        });
        Self {
            segments: (pairs.into_iter())
                .map(|ends| Segment::new(ends, &waypoints))
                .collect(),
            door_slip: slips.fold(0.0, f32::max),
            doors,
            waypoints,
            water: unit.water.clone(),
            bounds: ground.map_or([half_size.map(|half| -half), half_size], Ground::bounds),
            half_size,
        }
    }

    /// How far a point is from the nearest side; negative if it is outside.
    #[inline]
    pub fn depth_of(&self, point: [f32; 2]) -> f32 {
        depth_in(self.half_size, point)
    }

    /// How far outside the unit any waypoint reaches, with a share of its radius.
    pub fn overhang(&self, radius_share: f32) -> f32 {
        let reaches = (self.waypoints.iter()).map(|it| radius_share * it.radius - it.depth);
        reaches.fold(0.0, f32::max)
    }

    pub fn ground_overhang(&self) -> f32 {
        -self
            .depth_of(self.bounds[0])
            .min(self.depth_of(self.bounds[1]))
    }

    pub fn door_radius(&self) -> f32 {
        let radii = self.doors.iter().flatten();
        (radii.map(|&it| self.waypoints[it].radius)).fold(0.0, f32::max)
    }
}

#[inline]
fn depth_in(half_size: [f32; 2], [x, z]: [f32; 2]) -> f32 {
    (half_size[0] - x.abs()).min(half_size[1] - z.abs())
}

fn middle_of([x, z]: [f32; 2], door: &DoorSpec) -> [f32; 2] {
    let along = (door.offset as f32 + 0.5) * CELL_SIZE;
    match door.direction {
        Direction::North => [along - x, -z],
        Direction::East => [x, along - z],
        Direction::South => [along - x, z],
        Direction::West => [-x, along - z],
    }
}
