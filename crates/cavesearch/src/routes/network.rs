//! The routes of one map: how far home is from every door.

use levelwright_cavegen::{Category, Generator, Layout, Place};

use super::unit::{UnitRoutes, least};
use super::{Point, Routes, difference, span};

#[derive(Clone, Copy, Debug)]
struct Unit<'r> {
    routes: &'r UnitRoutes,
    centre: Point,
    turn: u8,
    first_door: usize,
}

#[derive(Clone, Copy, Debug)]
struct Door {
    unit: u32,
    /// The door that it meets, or itself.
    partner: u32,
    has_gate: bool,
    /// The way home through this door: its length from the door's waypoint, and how it goes on from
    /// the partner's.
    length: f32,
    onward: Heading,
}

/// Where a route makes for within a unit.
#[derive(Clone, Copy, Debug)]
enum Heading {
    Door(u32),
    Goal(u32),
}

/// Where an object joins the network.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    unit: usize,
    waypoint: usize,
    heading: Heading,
    /// Of the whole route.
    pub length: f32,
}

/// Reusable: loading another map allocates nothing once the buffers have grown.
#[derive(Debug)]
pub(crate) struct Network<'r> {
    routes: &'r Routes,
    units: Vec<Unit<'r>>,
    doors: Vec<Door>,
    /// The unit and waypoint nearest the ship, or each Onion.
    goals: Vec<(usize, usize)>,
    /// Whether the waypoints of joined doors always coincide.
    are_doors_flush: bool,
    waiting: Vec<u32>,
}

impl<'r> Network<'r> {
    pub fn new(routes: &'r Routes) -> Self {
        Self {
            routes,
            units: Vec::new(),
            doors: Vec::new(),
            goals: Vec::new(),
            are_doors_flush: routes.units.iter().all(|unit| unit.has_flush_doors),
            waiting: Vec::new(),
        }
    }

    pub fn load_layout(&mut self, layout: &Layout) {
        let units = layout
            .units
            .iter()
            .map(|unit| (unit.index, unit.centre(), unit.turn));
        self.load_units(units, |unit, door| layout.units[unit].doors[door].across);
        for object in &layout.objects {
            self.add(object.category, object.unit, object.place, || {
                object.position()
            });
        }
        self.spread();
    }

    /// Loads the map and the ship. Gates come with [`load_gates`](Self::load_gates).
    pub fn load_generator(&mut self, generator: &Generator) {
        let units = generator
            .units()
            .iter()
            .map(|unit| (unit.index(), unit.to_world([0.0; 3]), unit.turn()));
        self.load_units(units, |unit, door| generator.across(unit, door));
        for start in generator
            .placements()
            .iter()
            .take_while(|it| it.category() <= Category::Onion)
        {
            self.add(start.category(), start.unit(), start.place(), || {
                generator.anchor(start)
            });
        }
        self.spread();
    }

    pub fn load_gates(&mut self, generator: &Generator) {
        for gate in generator
            .placements()
            .iter()
            .filter(|it| it.category() == Category::Gate)
        {
            self.add(gate.category(), gate.unit(), gate.place(), || {
                generator.anchor(gate)
            });
        }
    }

    #[inline]
    fn load_units(
        &mut self,
        units: impl Iterator<Item = (usize, Point, u8)>,
        across: impl Fn(usize, usize) -> Option<(usize, usize)>,
    ) {
        self.units.clear();
        self.doors.clear();
        self.goals.clear();
        let mut first_door = 0;
        for (index, centre, turn) in units {
            let routes = &self.routes.units[index];
            self.units.push(Unit {
                routes,
                centre,
                turn,
                first_door,
            });
            first_door += routes.doors.len();
        }
        for (index, unit) in self.units.iter().enumerate() {
            self.doors.extend((0..unit.routes.doors.len()).map(|door| {
                let (other, other_door) = across(index, door).unwrap_or((index, door));
                let partner = (self.units[other].first_door + other_door) as u32;
                Door {
                    unit: index as u32,
                    partner,
                    has_gate: false,
                    length: f32::INFINITY,
                    onward: Heading::Goal(0),
                }
            }));
        }
    }

    #[inline]
    fn add(&mut self, category: Category, unit: usize, place: Place, position: impl Fn() -> Point) {
        match (category, place) {
            (Category::Ship | Category::Onion, _) => {
                let goal = self.nearest(position(), unit, UnitRoutes::nearest_waypoint);
                self.goals.extend(goal);
            }
            (Category::Gate, Place::Door(door)) => {
                let door = self.units[unit].first_door + usize::from(door);
                for side in [door, self.doors[door].partner as usize] {
                    self.doors[side].has_gate = true;
                }
            }
            _ => {}
        }
    }

    /// Works outward from the goals until no door has a shorter way home.
    fn spread(&mut self) {
        self.waiting.clear();
        for goal in 0..self.goals.len() {
            let (unit, waypoint) = self.goals[goal];
            let Unit {
                routes, first_door, ..
            } = self.units[unit];
            for (door, from) in routes.doors.iter().enumerate() {
                let length =
                    from.map_or(f32::INFINITY, |from| routes.towards(waypoint)[from].length);
                self.offer_entry(first_door + door, length, Heading::Goal(waypoint as u32));
            }
        }
        let mut next = 0;
        while let Some(&exit) = self.waiting.get(next) {
            next += 1;
            let Door { unit, length, .. } = self.doors[exit as usize];
            let Unit {
                routes, first_door, ..
            } = self.units[unit as usize];
            for (door, across_unit) in
                (first_door..).zip(routes.lengths_to_door(exit as usize - first_door))
            {
                if door != exit as usize {
                    self.offer_entry(door, length + across_unit, Heading::Door(exit));
                }
            }
        }
    }

    /// Offers a way home from a door's waypoint to whatever comes in by that door.
    #[inline]
    fn offer_entry(&mut self, door: usize, length: f32, onward: Heading) {
        let outside = self.doors[door].partner as usize;
        if outside == door || length >= self.doors[outside].length {
            return;
        }
        let length = length
            + if self.are_doors_flush {
                0.0
            } else {
                self.gap(outside, door)
            };
        if length < self.doors[outside].length {
            self.doors[outside] = Door {
                length,
                onward,
                ..self.doors[outside]
            };
            self.waiting.push(outside as u32);
        }
    }

    /// The length between two doors' waypoints.
    fn gap(&self, door: usize, other: usize) -> f32 {
        let ends = self.door_position(door).zip(self.door_position(other));
        ends.map_or(f32::INFINITY, |(from, to)| span(from, to))
    }

    /// A door's unit and waypoint.
    #[inline]
    fn door_waypoint(&self, door: usize) -> Option<(usize, usize)> {
        let index = self.doors[door].unit as usize;
        let unit = &self.units[index];
        Some((index, unit.routes.doors[door - unit.first_door]?))
    }

    #[inline]
    fn door_position(&self, door: usize) -> Option<Point> {
        self.door_waypoint(door)
            .map(|(unit, waypoint)| self.position(unit, waypoint))
    }

    #[inline]
    pub fn position(&self, unit: usize, waypoint: usize) -> Point {
        let Unit {
            routes,
            centre,
            turn,
            ..
        } = self.units[unit];
        let [x, y, z] = levelwright_cavegen::turn_point(routes.positions[waypoint], turn);
        [centre[0] + x, y, centre[2] + z]
    }

    /// The unit and waypoint that `search` finds nearest, trying the likeliest unit first so that the
    /// others can be passed over by their reach alone.
    #[inline]
    fn nearest(
        &self,
        point: Point,
        likeliest: usize,
        search: impl Fn(&UnitRoutes, Point) -> Option<(f32, usize)>,
    ) -> Option<(usize, usize)> {
        let (mut best, mut least_gap) = (None, f32::INFINITY);
        for index in [likeliest]
            .into_iter()
            .chain((0..self.units.len()).filter(|&index| index != likeliest))
        {
            let unit = &self.units[index];
            let offset = difference(point, unit.centre);
            let in_reach = (least_gap + unit.routes.reach).max(0.0);
            if offset[0] * offset[0] + offset[2] * offset[2] > in_reach * in_reach {
                continue;
            }
            let local = levelwright_cavegen::turn_point(offset, 4 - unit.turn);
            if let Some((gap, waypoint)) =
                search(unit.routes, local).filter(|&(gap, _)| gap < least_gap)
            {
                (best, least_gap) = (Some((index, waypoint)), gap);
            }
        }
        best
    }

    /// Where an object in a unit joins the network, if it has a way home from there.
    pub fn start(&self, point: Point, unit: usize) -> Option<Start> {
        let (unit, waypoint) = self.nearest(point, unit, UnitRoutes::nearest_link)?;
        let Unit {
            routes, first_door, ..
        } = self.units[unit];
        let goals = self.goals.iter().filter(|goal| goal.0 == unit);
        let to_goals = goals.map(|&(_, goal)| {
            (
                routes.towards(goal)[waypoint].length,
                Heading::Goal(goal as u32),
            )
        });
        let to_doors = (first_door..)
            .zip(&routes.doors)
            .filter_map(|(door, &target)| {
                let length = routes.towards(target?)[waypoint].length + self.doors[door].length;
                Some((length, Heading::Door(door as u32)))
            });
        let (length, heading) = least(to_goals.chain(to_doors))?;
        Some(Start {
            unit,
            waypoint,
            heading,
            length: span(point, self.position(unit, waypoint)) + length,
        })
    }

    /// Visits the unit and waypoint of each point of a route.
    #[inline]
    pub fn walk(&self, start: &Start, mut visit: impl FnMut(usize, usize)) -> Option<()> {
        let Start {
            mut unit,
            mut waypoint,
            mut heading,
            ..
        } = *start;
        loop {
            let target = match heading {
                Heading::Goal(goal) => goal as usize,
                Heading::Door(door) => self.door_waypoint(door as usize)?.1,
            };
            let steps = self.units[unit].routes.towards(target);
            visit(unit, waypoint);
            while waypoint != target {
                waypoint = steps[waypoint].next;
                visit(unit, waypoint);
            }
            let Heading::Door(door) = heading else {
                return Some(());
            };
            let door = self.doors[door as usize];
            (unit, waypoint) = self.door_waypoint(door.partner as usize)?;
            heading = door.onward;
        }
    }

    pub fn is_gated(&self, start: &Start) -> bool {
        let mut is_gated = false;
        self.walk(start, |unit, waypoint| {
            let Unit {
                routes, first_door, ..
            } = self.units[unit];
            let mut doors = routes.doors.iter().zip(&self.doors[first_door..]);
            is_gated |= doors.any(|(&own, door)| door.has_gate && own == Some(waypoint));
        });
        is_gated
    }
}
