//! A map as routes see it: where its units stand, and which of their doors meet.

use levelwright_cavegen::Layout;
use levelwright_cavegen::steps::{Stepper, turn_point};

use super::unit::UnitRoutes;
use super::{Point, Routes, difference, span};

#[derive(Clone, Copy, Debug)]
pub(super) struct Unit<'r> {
    pub routes: &'r UnitRoutes,
    pub first_door: u16,
    centre: Point,
    turn: u8,
}

/// A unit's index, and one of its waypoints.
pub(super) type Node = (usize, usize);

#[derive(Debug)]
pub(super) struct Ground<'r> {
    pub routes: &'r Routes,
    pub units: Vec<Unit<'r>>,
    /// By door: its unit.
    owners: Vec<u16>,
    /// By door: the door that it meets, or itself.
    pub partners: Vec<u16>,
}

impl<'r> Ground<'r> {
    pub fn new(routes: &'r Routes) -> Self {
        Self {
            routes,
            units: Vec::new(),
            owners: Vec::new(),
            partners: Vec::new(),
        }
    }

    pub fn load_stepper(&mut self, stepper: &Stepper) {
        let routes = &self.routes.units[..];
        self.units.clear();
        self.units.extend(stepper.units().iter().map(|unit| Unit {
            routes: &routes[unit.index()],
            first_door: unit.doors().start,
            centre: unit.centre(),
            turn: unit.turn(),
        }));
        stepper.door_owners().clone_into(&mut self.owners);
        stepper.door_partners().clone_into(&mut self.partners);
    }

    pub fn load_layout(&mut self, layout: &Layout) {
        self.units.clear();
        self.owners.clear();
        self.partners.clear();
        for (index, unit) in (0..).zip(&layout.units) {
            self.units.push(Unit {
                routes: &self.routes.units[unit.index],
                first_door: self.owners.len() as u16,
                centre: unit.centre(),
                turn: unit.turn,
            });
            self.owners.extend(unit.doors.iter().map(|_| index));
        }
        let doors = (0..).zip(layout.units.iter().flat_map(|unit| &unit.doors));
        self.partners.extend(doors.map(|(own, door)| {
            door.across.map_or(own, |(unit, number)| {
                self.units[unit].first_door + number as u16
            })
        }));
    }

    #[inline]
    pub fn owner(&self, door: u16) -> usize {
        self.owners[usize::from(door)].into()
    }

    #[inline]
    pub fn partner(&self, door: u16) -> u16 {
        self.partners[usize::from(door)]
    }

    #[inline]
    pub fn door_node(&self, door: u16) -> Option<Node> {
        let index = self.owner(door);
        let unit = &self.units[index];
        Some((
            index,
            unit.routes.doors[usize::from(door - unit.first_door)]?,
        ))
    }

    #[inline]
    pub fn position(&self, (unit, waypoint): Node) -> Point {
        let unit = &self.units[unit];
        let [x, y, z] = turn_point(unit.routes.positions[waypoint], unit.turn);
        [unit.centre[0] + x, y, unit.centre[2] + z]
    }

    /// The door that one meets, and the length between their waypoints, which is infinite if there is
    /// no way through.
    #[inline(always)]
    pub fn step_through(&self, door: u16) -> (u16, f32) {
        let partner = self.partner(door);
        if self.routes.are_doors_flush && partner != door {
            return (partner, 0.0);
        }
        (partner, self.gap(partner, door))
    }

    #[cold]
    fn gap(&self, door: u16, other: u16) -> f32 {
        let ends = self.door_node(door).zip(self.door_node(other));
        (ends.filter(|_| door != other)).map_or(f32::INFINITY, |(from, to)| {
            span(self.position(from), self.position(to))
        })
    }

    /// The node that `search` finds nearest. It tries the likeliest unit first, as the others can then
    /// mostly be passed over: all at once if the point is deep in that unit, or else by their reach.
    #[inline]
    pub fn nearest(
        &self,
        point: Point,
        likeliest: usize,
        overhang: f32,
        search: impl Fn(&UnitRoutes, Point) -> Option<(f32, usize)>,
    ) -> Option<Node> {
        let in_unit = |unit: &Unit| turn_point(difference(point, unit.centre), 4 - unit.turn);
        let own = &self.units[likeliest];
        let found = search(own.routes, in_unit(own));
        let mut best = found.map(|(_, waypoint)| (likeliest, waypoint));
        let mut least_gap = found.map_or(f32::INFINITY, |(gap, _)| gap);
        let depth = own.routes.depth_of(in_unit(own));
        if depth > 0.0 && least_gap + overhang < depth {
            return best;
        }
        for (index, unit) in self.units.iter().enumerate() {
            let [x, _, z] = difference(point, unit.centre);
            let in_reach = (least_gap + unit.routes.reach).max(0.0);
            if x * x + z * z > in_reach * in_reach || index == likeliest {
                continue;
            }
            let found = search(unit.routes, in_unit(unit));
            if let Some((gap, waypoint)) = found.filter(|&(gap, _)| gap < least_gap) {
                (best, least_gap) = (Some((index, waypoint)), gap);
            }
        }
        best
    }
}
