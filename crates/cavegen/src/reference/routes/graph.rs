//! `RoomMapMgr::makeOneRoom`: one list of waypoints for the whole map.

use std::collections::HashMap;

use crate::entries::ObjectKind;
use crate::layout::{Layout, Object, PlacedUnit};
use crate::placement::Place;
use crate::reference::arithmetic::Position;
use crate::route::Carriers;
use crate::spec::FloorSpec;
use crate::terrain::Terrain;

/// The game's cosine and sine of 0 to 3 quarter turns.
const COSINES: [f32; 4] = [1.0, -4.371_139e-8, -1.0, 1.311_341_7e-7];
const SINES: [f32; 4] = [0.0, -1.0, 8.742_278e-8, 1.0];
/// A waypoint is wet if its floor is this far under a surface, and it is this near the box.
const WET_DEPTH: f32 = 3.0;
const WET_REACH: f32 = 4.0;

pub(super) struct Waypoint {
    pub position: Position,
    pub radius: f32,
    /// The numbers of the waypoints that it leads to.
    pub links: Vec<usize>,
    /// The placed units that it belongs to: two, if it is in a door.
    pub units: Vec<usize>,
    pub has_gate: bool,
    pub is_wet: bool,
}

impl Waypoint {
    pub fn is_closed(&self, carriers: Carriers) -> bool {
        self.has_gate && !carriers.gates_down
    }
}

pub(super) struct Graph<'a> {
    pub spec: &'a FloorSpec,
    pub terrain: &'a Terrain,
    pub layout: &'a Layout,
    /// In the order in which they were made, which settles every tie.
    pub waypoints: Vec<Waypoint>,
    /// The waypoint in each door, by the unit and number of either of its sides.
    in_doors: HashMap<(usize, usize), usize>,
}

impl<'a> Graph<'a> {
    pub fn new(spec: &'a FloorSpec, terrain: &'a Terrain, layout: &'a Layout) -> Self {
        let mut graph = Self {
            spec,
            terrain,
            layout,
            waypoints: Vec::new(),
            in_doors: HashMap::new(),
        };
        (0..layout.units.len()).for_each(|unit| graph.add_unit(unit));
        for number in 0..graph.waypoints.len() {
            graph.waypoints[number].is_wet = graph.is_wet(&graph.waypoints[number]);
        }
        for object in &layout.objects {
            if let (ObjectKind::Gate, Place::Door(door)) = (object.kind, object.place)
                && let Some(&number) = graph.in_doors.get(&(object.unit, door.into()))
            {
                graph.waypoints[number].has_gate = true;
            }
        }
        graph
    }

    fn add_unit(&mut self, unit: usize) {
        let own = &self.spec.units[self.layout.units[unit].index].waypoints;
        let numbers: Vec<usize> = (0..own.len())
            .map(|index| self.add_waypoint(unit, index))
            .collect();
        for (waypoint, &number) in own.iter().zip(&numbers) {
            let links = waypoint.links.iter().filter_map(|&to| numbers.get(to));
            self.waypoints[number].links.extend(links);
        }
    }

    /// Returns its number. Two joined doors share the waypoint of the earlier unit.
    fn add_waypoint(&mut self, unit: usize, index: usize) -> usize {
        let placed = &self.layout.units[unit];
        let spec = &self.spec.units[placed.index];
        let door = spec.doors.iter().rposition(|door| door.waypoint == index);
        if let Some(&shared) = door.and_then(|door| self.in_doors.get(&(unit, door))) {
            self.waypoints[shared].units.push(unit);
            return shared;
        }
        let number = self.waypoints.len();
        if let Some(door) = door {
            let sides = [Some((unit, door)), placed.doors[door].across];
            (self.in_doors).extend(sides.into_iter().flatten().map(|side| (side, number)));
        }
        let own = &spec.waypoints[index];
        let [x, z] = into_world(placed, own.position[0], own.position[2]);
        let y = match door {
            Some(_) => 0.0,
            None if !self.knows_ground_of(unit) => own.position[1],
            None => self.floor(&self.layout.units[..=unit], x, z),
        };
        self.waypoints.push(Waypoint {
            position: [x, y, z],
            radius: own.radius,
            links: Vec::new(),
            units: vec![unit],
            has_gate: false,
            is_wet: false,
        });
        number
    }

    /// Without a unit's collision, the heights in its files must do.
    fn knows_ground_of(&self, unit: usize) -> bool {
        self.terrain.unit(self.layout.units[unit].index).is_some()
    }

    /// A point in a unit, moved to the floor of the whole map.
    fn on_floor(&self, [x, y, z]: Position, unit: usize) -> Position {
        match self.knows_ground_of(unit) {
            true => [x, self.floor(&self.layout.units, x, z), z],
            false => [x, y, z],
        }
    }

    pub fn set_down(&self, object: &Object) -> Position {
        self.on_floor(object.position(), object.unit)
    }

    /// `RoomMapMgr::getMinY`: the greatest height that any of some units offers, or else 0.
    fn floor(&self, units: &[PlacedUnit], x: f32, z: f32) -> f32 {
        let offers = units.iter().filter_map(|unit| {
            let ground = self.terrain.unit(unit.index)?;
            let [x, z] = into_unit(unit, x, z);
            let [[west, north], [east, south]] = ground.bounds();
            let from_middle = (x - (west + east) / 2.0).hypot(z - (north + south) / 2.0);
            let is_in_circle = from_middle <= (east - west).hypot(south - north) / 2.0;
            is_in_circle.then(|| ground.floor_at(x, z))?
        });
        let offers = offers.chain(self.terrain.invisible_floor.then_some(0.0));
        offers.reduce(f32::max).unwrap_or(0.0)
    }

    /// `RouteMgr::refreshWater`. Links are never tested.
    fn is_wet(&self, waypoint: &Waypoint) -> bool {
        let [x, y, z] = self.on_floor(waypoint.position, waypoint.units[0]);
        self.layout.units.iter().any(|unit| {
            self.spec.units[unit.index].water.iter().any(|own| {
                let water = unit.water_in_world(own);
                let ([west, _, north], [east, surface, south]) = (water.first, water.second);
                (west - WET_REACH..=east + WET_REACH).contains(&x)
                    && (north - WET_REACH..=south + WET_REACH).contains(&z)
                    && y <= surface - WET_DEPTH
            })
        })
    }
}

fn rotate(x: f32, z: f32, cosine: f32, sine: f32) -> [f32; 2] {
    [sine.mul_add(z, cosine * x), cosine.mul_add(z, -sine * x)]
}

fn into_world(unit: &PlacedUnit, x: f32, z: f32) -> [f32; 2] {
    let (turn, centre) = (usize::from(unit.turn), unit.centre());
    let [x, z] = rotate(x, z, COSINES[turn], SINES[turn]);
    [x + centre[0], z + centre[2]]
}

pub(super) fn into_unit(unit: &PlacedUnit, x: f32, z: f32) -> [f32; 2] {
    let (turn, centre) = (usize::from(unit.turn), unit.centre());
    let [x, z] = rotate(x, z, COSINES[turn], -SINES[turn]);
    let origin = rotate(centre[0], centre[2], COSINES[turn], -SINES[turn]);
    [x - origin[0], z - origin[1]]
}
