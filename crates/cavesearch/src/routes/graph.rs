//! The waypoints of one map, each made when it is first asked for.

use std::ops::Range;

use levelwright_cavegen::steps::{Stepper, turn_point};
use levelwright_cavegen::{Layout, Pose, WaterBox, distance, is_near_box};

use super::floors::Floors;
use super::unit::{UnitRoutes, Waypoint};
use super::{Point, Routes};
use crate::plane::flat;

/// A waypoint is wet if its floor is this far under a surface, and it is this near the box.
const WET_DEPTH: f32 = 3.0;
const WET_REACH: f32 = 4.0;
const UNMADE: u32 = u32::MAX;

/// A waypoint by its placed unit and its index there. They sort as the game numbers them.
pub(crate) type Site = (usize, usize);

#[derive(Clone, Copy, Debug)]
pub(super) struct Unit<'r> {
    pub routes: &'r UnitRoutes,
    pub pose: Pose,
    /// In the floor's unit list.
    index: usize,
    first_door: u16,
    first_site: usize,
}

impl Unit<'_> {
    /// A point in the unit's own x and z, give or take its last bits.
    #[inline]
    pub fn roughly_local(&self, [x, _, z]: Point) -> [f32; 2] {
        let Pose { centre, turn } = self.pose;
        flat(turn_point([x - centre[0], 0.0, z - centre[1]], 4 - turn))
    }
}

/// A waypoint that has been made.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub position: Point,
    pub radius: f32,
    pub has_gate: bool,
    pub is_wet: bool,
    /// In a door between two units, it is the earlier one's.
    pub site: Site,
    /// Its stretch of the graph's links, once they are made.
    links: Option<Range<usize>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: usize,
    pub length: f32,
    /// The placed unit that it runs through.
    pub unit: usize,
}

/// Reusable: loading another map allocates nothing once the buffers have grown.
#[derive(Debug)]
pub(super) struct Graph<'r> {
    pub routes: &'r Routes,
    pub units: Vec<Unit<'r>>,
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// By door: its unit, and the door that it meets or else itself.
    owners: Vec<u16>,
    partners: Vec<u16>,
    /// For every unit's every waypoint, its index among the nodes.
    made: Vec<u32>,
    water: Vec<WaterBox>,
    floors: Floors,
}

impl<'r> Graph<'r> {
    pub fn new(routes: &'r Routes) -> Self {
        Self {
            routes,
            units: Vec::new(),
            nodes: Vec::new(),
            links: Vec::new(),
            owners: Vec::new(),
            partners: Vec::new(),
            made: Vec::new(),
            water: Vec::new(),
            floors: Floors::new(),
        }
    }

    pub fn load_stepper(&mut self, stepper: &Stepper) {
        let units = stepper.units().iter().map(|unit| {
            let (centre, turn) = (flat(unit.centre()), unit.turn());
            (unit.index(), Pose { centre, turn }, unit.doors().start)
        });
        self.load_units(self.routes, units);
        stepper.door_owners().clone_into(&mut self.owners);
        stepper.door_partners().clone_into(&mut self.partners);
    }

    pub fn load_layout(&mut self, routes: &'r Routes, layout: &Layout) {
        let units = layout.units.iter().scan(0, |doors, unit| {
            let first_door = std::mem::replace(doors, *doors + unit.doors.len() as u16);
            Some((unit.index, Pose::of(unit), first_door))
        });
        self.load_units(routes, units);
        self.owners.clear();
        self.partners.clear();
        for (index, unit) in (0..).zip(&layout.units) {
            for door in &unit.doors {
                let across =
                    (door.across).map(|(it, door)| self.units[it].first_door + door as u16);
                self.partners
                    .push(across.unwrap_or(self.owners.len() as u16));
                self.owners.push(index);
            }
        }
    }

    /// Takes each unit's index in the floor's list, its pose and the number of its first door.
    #[inline]
    fn load_units(&mut self, routes: &'r Routes, units: impl Iterator<Item = (usize, Pose, u16)>) {
        if !self.units.is_empty() {
            self.floors.enlarge();
        }
        self.routes = routes;
        self.units.clear();
        self.nodes.clear();
        self.links.clear();
        self.water.clear();
        let mut sites = 0;
        for (index, pose, first_door) in units {
            let own = &routes.units[index];
            self.units.push(Unit {
                routes: own,
                pose,
                index,
                first_door,
                first_site: sites,
            });
            sites += own.waypoints.len();
            for water in &own.water {
                self.water.push(water.placed(pose));
            }
        }
        self.made.clear();
        self.made.resize(sites, UNMADE);
    }

    #[inline]
    pub fn waypoint(&self, (unit, index): Site) -> &'r Waypoint {
        &self.units[unit].routes.waypoints[index]
    }

    /// The waypoint that the unit on the other side of a door has in it.
    #[inline]
    pub fn across(&self, unit: usize, number: u16) -> Option<Site> {
        let door = self.units[unit].first_door + number;
        let partner = Some(self.partners[usize::from(door)]).filter(|&it| it != door)?;
        let other = usize::from(self.owners[usize::from(partner)]);
        let Unit {
            routes, first_door, ..
        } = self.units[other];
        Some((other, routes.doors[usize::from(partner - first_door)]?))
    }

    /// The sites that share a waypoint with one, the earlier first.
    #[inline]
    pub fn sharers(&self, site: Site) -> (Site, Option<Site>) {
        match (self.waypoint(site).door).and_then(|door| self.across(site.0, door)) {
            Some(twin) if twin.0 < site.0 => (twin, Some(site)),
            twin => (site, twin),
        }
    }

    /// The site of the node in a door, unless neither side has a waypoint there.
    #[inline]
    pub fn site_in_door(&self, unit: usize, number: u16) -> Option<Site> {
        let own = self.units[unit].routes.doors[usize::from(number)];
        let site = (own.map(|index| (unit, index))).or_else(|| self.across(unit, number))?;
        Some(self.sharers(site).0)
    }

    /// The index of a site's node.
    #[inline]
    pub fn node(&mut self, site: Site) -> usize {
        match self.made[self.units[site.0].first_site + site.1] {
            UNMADE => self.make(site),
            index => index as usize,
        }
    }

    /// The node of a site that has one already.
    #[inline]
    pub fn made(&self, site: Site) -> &Node {
        &self.nodes[self.made[self.units[site.0].first_site + site.1] as usize]
    }

    fn make(&mut self, site: Site) -> usize {
        let (site @ (unit, _), twin) = self.sharers(site);
        let (own, Pose { centre, turn }) = (self.waypoint(site), self.units[unit].pose);
        let [x, z] = own.offsets[usize::from(turn % 4)];
        let mut position = [x + centre[0], 0.0, z + centre[1]];
        if own.door.is_none() {
            position[1] = own.height_in_file;
            // The game has added no later unit yet.
            position[1] = self.floor(position, unit, own.depth, unit + 1);
        }
        let index = self.nodes.len();
        let is_wet = self.is_wet(position, unit, own.depth);
        self.nodes.push(Node {
            position,
            radius: own.radius,
            has_gate: false,
            is_wet,
            site,
            links: None,
        });
        for (unit, waypoint) in [site].into_iter().chain(twin) {
            self.made[self.units[unit].first_site + waypoint] = index as u32;
        }
        index
    }

    /// A node's stretch of [`links`](Self::links), in the game's order.
    #[inline]
    pub fn links_of(&mut self, node: usize) -> Range<usize> {
        match &self.nodes[node].links {
            Some(links) => links.clone(),
            None => self.make_links(node),
        }
    }

    fn make_links(&mut self, node: usize) -> Range<usize> {
        let (first, from) = (self.links.len(), self.nodes[node].position);
        let (site, twin) = self.sharers(self.nodes[node].site);
        for site @ (unit, _) in [site].into_iter().chain(twin) {
            for &index in &self.waypoint(site).links {
                let to = self.node((unit, index));
                let length = distance(from, self.nodes[to].position);
                self.links.push(Link { to, length, unit });
            }
        }
        self.nodes[node].links = Some(first..self.links.len());
        first..self.links.len()
    }

    /// A point in a unit, moved to the floor.
    pub fn set_down(&mut self, point @ [x, _, z]: Point, unit: usize) -> Point {
        let own = &self.units[unit];
        let depth = own.routes.depth_of(own.roughly_local(point));
        [x, self.floor(point, unit, depth, self.units.len()), z]
    }

    /// The floor that the first `count` units offer at a point, which is `depth` inside `unit`.
    /// Without that unit's collision, the point's own height must do.
    #[inline]
    fn floor(&mut self, point: Point, unit: usize, depth: f32, count: usize) -> f32 {
        let Routes {
            terrain, margins, ..
        } = self.routes;
        if terrain.unit(self.units[unit].index).is_none() {
            return point[1];
        }
        let in_reach = if depth > margins.ground {
            unit..unit + 1
        } else {
            0..count
        };
        let mut highest = terrain.invisible_floor.then_some(0.0_f32);
        for other in &self.units[in_reach] {
            if is_near_box(other.routes.bounds, other.roughly_local(point))
                && let Some(ground) = terrain.unit(other.index)
                && let Some(height) = self.floors.at(ground, other.pose.local(flat(point)))
            {
                highest = Some(highest.map_or(height, |it| it.max(height)));
            }
        }
        highest.unwrap_or(0.0)
    }

    #[inline]
    fn is_wet(&mut self, point @ [x, _, z]: Point, unit: usize, depth: f32) -> bool {
        let surfaces = self.water.iter().filter_map(|water| {
            let ([west, _, north], [east, surface, south]) = (water.first, water.second);
            let is_over = (west - WET_REACH..=east + WET_REACH).contains(&x)
                && (north - WET_REACH..=south + WET_REACH).contains(&z);
            is_over.then_some(surface)
        });
        (surfaces.reduce(f32::max))
            .is_some_and(|it| self.floor(point, unit, depth, self.units.len()) <= it - WET_DEPTH)
    }
}
