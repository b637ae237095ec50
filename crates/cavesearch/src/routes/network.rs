//! The routes of one map.

use levelwright_cavegen::steps::Stepper;
use levelwright_cavegen::{Category, Layout, Place};

use super::ground::{Ground, Node};
use super::homeward::{Heading, Homeward};
use super::unit::{UnitRoutes, least};
use super::{Point, Routes, span};

/// Where an object joins the network.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    node: Node,
    heading: Heading,
    /// Of the whole route.
    pub length: f32,
}

/// Reusable: loading another map allocates nothing once the buffers have grown.
#[derive(Debug)]
pub(crate) struct Network<'r> {
    ground: Ground<'r>,
    /// The waypoint nearest the ship, or each Onion.
    goals: Vec<Node>,
    /// The waypoints of the doors that have a gate.
    gates: Vec<Node>,
    homeward: Homeward,
    has_ways_home: bool,
}

impl<'r> Network<'r> {
    pub fn new(routes: &'r Routes) -> Self {
        Self {
            ground: Ground::new(routes),
            goals: Vec::new(),
            gates: Vec::new(),
            homeward: Homeward::default(),
            has_ways_home: false,
        }
    }

    /// The next map is of the floor that has these routes.
    pub fn set_routes(&mut self, routes: &'r Routes) {
        self.ground.routes = routes;
    }

    pub fn load_layout(&mut self, layout: &Layout) {
        self.clear();
        self.ground.load_layout(layout);
        for object in &layout.objects {
            match object.category {
                Category::Ship | Category::Onion => self.add_goal(object.unit, object.position()),
                Category::Gate => self.add_gate(object.unit, object.place),
                _ => {}
            }
        }
    }

    /// Loads the map and the ship. Gates come with [`load_gates`](Self::load_gates).
    pub fn load_stepper(&mut self, stepper: &Stepper) {
        self.clear();
        self.ground.load_stepper(stepper);
        let placements = stepper.placements().iter();
        for start in placements.take_while(|it| it.category() <= Category::Onion) {
            self.add_goal(start.unit(), stepper.anchor(start));
        }
    }

    pub fn load_gates(&mut self, stepper: &Stepper) {
        self.gates.clear();
        let placements = stepper.placements().iter();
        for gate in placements.filter(|it| it.category() == Category::Gate) {
            self.add_gate(gate.unit(), gate.place());
        }
    }

    fn clear(&mut self) {
        self.goals.clear();
        self.gates.clear();
        self.has_ways_home = false;
    }

    fn add_goal(&mut self, unit: usize, position: Point) {
        let overhang = self.ground.routes.waypoint_overhang;
        let goal = (self.ground).nearest(position, unit, overhang, UnitRoutes::nearest_waypoint);
        self.goals.extend(goal);
    }

    #[inline]
    fn add_gate(&mut self, unit: usize, place: Place) {
        if let Place::Door(number) = place {
            let door = self.ground.units[unit].first_door + number;
            for side in [door, self.ground.partner(door)] {
                if let Some(node) = self.ground.door_node(side) {
                    self.gates.push(node);
                }
            }
        }
    }

    /// Whether every route from a point is longer than some length, as the crow's flight shows.
    #[inline]
    pub fn is_surely_beyond(&self, point: Point, length: f64) -> bool {
        // The allowance is for rounding, as a route's length is a sum of many.
        let flight = |&goal| f64::from(span(point, self.ground.position(goal)));
        (self.goals.iter()).all(|goal| 0.999 * flight(goal) - 1.0 > length)
    }

    /// Whether an object is behind a gate whichever way it goes, and has a way home if doors lead from
    /// its unit to the first room. That is so of most gated objects, and needs no search.
    pub fn is_shut_in(&self, point: Point, index: usize) -> bool {
        let routes = self.ground.units[index].routes;
        let has_gate =
            |door: &Option<usize>| door.is_some_and(|it| self.gates.contains(&(index, it)));
        let is_in_first_room = |&(unit, waypoint): &Node| {
            unit == 0
                && index != 0
                && self.ground.units[0]
                    .routes
                    .leads_from_every_door_to(waypoint)
        };
        self.ground.routes.are_doors_linked
            && routes.doors.iter().all(has_gate)
            && matches!(&self.goals[..], [goal] if is_in_first_room(goal))
            && (self.join(point, index))
                .is_some_and(|(unit, waypoint)| unit == index && routes.leads_out_from(waypoint))
    }

    #[inline]
    fn join(&self, point: Point, unit: usize) -> Option<Node> {
        let overhang = self.ground.routes.link_overhang;
        (self.ground).nearest(point, unit, overhang, UnitRoutes::nearest_link)
    }

    /// Where an object in a unit joins the network, if it has a way home from there.
    pub fn start(&mut self, point: Point, unit: usize) -> Option<Start> {
        if !std::mem::replace(&mut self.has_ways_home, true) {
            self.homeward.search(&self.ground, &self.goals);
        }
        let node @ (index, waypoint) = self.join(point, unit)?;
        let unit = &self.ground.units[index];
        let length_to = |target: usize| unit.routes.towards(target)[waypoint].length;
        let goals = (0..).zip(&self.goals).filter(|(_, node)| node.0 == index);
        let to_goals = goals.map(|(goal, node)| (length_to(node.1), Heading::Goal(goal)));
        let doors = (unit.first_door..).zip(&unit.routes.doors);
        let to_doors = doors.filter_map(|(door, &target)| {
            let beyond = self.homeward.way(door).length;
            Some((length_to(target?) + beyond, Heading::Door(door)))
        });
        let (length, heading) = least(to_goals.chain(to_doors))?;
        Some(Start {
            node,
            heading,
            length: span(point, self.ground.position(node)) + length,
        })
    }

    /// The stretch of a route in each unit: where it starts, and the waypoint that it ends at.
    #[inline]
    fn legs(&self, start: &Start) -> impl Iterator<Item = (Node, usize)> {
        let turns = std::iter::successors(Some((start.node, start.heading)), |&(_, heading)| {
            let Heading::Door(door) = heading else {
                return None;
            };
            let entry = self.ground.door_node(self.ground.partner(door))?;
            Some((entry, self.homeward.way(door).onward))
        });
        turns.map_while(|(node, heading)| match heading {
            Heading::Goal(goal) => Some((node, self.goals[usize::from(goal)].1)),
            Heading::Door(door) => Some((node, self.ground.door_node(door)?.1)),
        })
    }

    #[inline]
    fn nodes_of(&self, ((unit, first), last): (Node, usize)) -> impl Iterator<Item = Node> {
        let steps = self.ground.units[unit].routes.towards(last);
        std::iter::successors(Some(first), move |&at| (at != last).then(|| steps[at].next))
            .map(move |waypoint| (unit, waypoint))
    }

    /// The position of each waypoint of a route.
    pub fn points(&self, start: &Start) -> impl Iterator<Item = Point> {
        let nodes = self.legs(start).flat_map(|leg| self.nodes_of(leg));
        nodes.map(|node| self.ground.position(node))
    }

    pub fn is_gated(&self, start: &Start) -> bool {
        self.legs(start).any(|leg @ ((unit, _), _)| {
            self.gates.iter().any(|gate| gate.0 == unit)
                && self.nodes_of(leg).any(|node| self.gates.contains(&node))
        })
    }
}
