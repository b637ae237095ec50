//! The routes of one map.

use levelwright_cavegen::steps::{Placement, Stepper};
use levelwright_cavegen::{Carriers, Category, Layout, Object, Place, Route};

use super::atlas::{Atlas, Chart, Journey};
use super::graph::{Graph, Site};
use super::reach::Reach;
use super::search::Search;
use super::way::{ARRIVAL, Home, Way};
use super::{Point, Routes};
use crate::plane::{flat, span};

/// Something to be carried, from where the generator put it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Load {
    pub position: Point,
    /// The placed unit that it is in.
    pub unit: usize,
    pub category: Category,
    pub entry: usize,
}

impl Load {
    /// One individual of a placement.
    #[inline]
    pub fn of(placement: &Placement, position: Point) -> Self {
        Self {
            position,
            unit: placement.unit(),
            category: placement.category(),
            entry: placement.entry(),
        }
    }

    /// No route is shorter than this, which is about the crow's flight to the nearest home.
    #[inline]
    pub fn least_length(&self, stepper: &Stepper) -> f32 {
        let flights = starts(stepper).map(|(home, _)| span(flat(self.position), flat(home)));
        least_length(flights.fold(f32::MAX, f32::min))
    }
}

/// The least that the route can be of a load that is so far from home as the crow flies.
#[inline]
pub(crate) fn least_length(flight: f32) -> f32 {
    (0.999 * flight - 1.0 - ARRIVAL).max(0.0)
}

/// The position and unit of the ship, or of each Onion.
#[inline]
fn starts(stepper: &Stepper) -> impl Iterator<Item = (Point, usize)> {
    (stepper.placements().iter())
        .take_while(|it| it.category() <= Category::Onion)
        .map(|it| (stepper.anchor(it), it.unit()))
}

#[inline]
pub(super) fn gates<'s>(stepper: &'s Stepper) -> impl Iterator<Item = &'s Placement> {
    (stepper.placements().iter()).filter(|it| it.category() == Category::Gate)
}

/// Reusable: loading another map allocates nothing once the buffers have grown.
#[derive(Debug)]
pub(crate) struct Network<'r> {
    pub(super) graph: Graph<'r>,
    /// The position and unit of the ship, or of each Onion.
    starts: Vec<(Point, usize)>,
    gates: Vec<Site>,
    /// A stepper's map is loaded only when the atlas has no answer.
    is_loaded: bool,
    /// The graph gets its homes and gates only when a route has to be sought.
    is_furnished: bool,
    pub(super) homes: Vec<Home>,
    pub atlas: Atlas,
    pub(super) chart: Option<Chart>,
    pub(super) reach: Reach,
    pub(super) is_flooded: bool,
    search: Search,
    /// The latest way, and space for its rival to another Onion.
    ways: [Way; 2],
    gaps: Vec<f32>,
}

impl<'r> Network<'r> {
    pub fn new(routes: &'r Routes) -> Self {
        Self {
            graph: Graph::new(routes),
            starts: Vec::new(),
            gates: Vec::new(),
            is_loaded: false,
            is_furnished: false,
            homes: Vec::new(),
            atlas: Atlas::default(),
            chart: None,
            reach: Reach::default(),
            is_flooded: false,
            search: Search::default(),
            ways: Default::default(),
            gaps: Vec::new(),
        }
    }

    pub fn load_layout(&mut self, routes: &'r Routes, layout: &Layout) {
        self.graph.load_layout(routes, layout);
        self.clear();
        for object in &layout.objects {
            match object.category {
                Category::Ship | Category::Onion => {
                    self.starts.push((object.position(), object.unit));
                }
                Category::Gate => (self.gates).extend(self.site_at(object.unit, object.place)),
                _ => {}
            }
        }
    }

    /// Turns to a stepper's map, with the ship, and the gates if they have been placed.
    #[inline]
    pub fn turn_to(&mut self, routes: &'r Routes, stepper: &Stepper) {
        self.atlas.dedicate_to(routes);
        (self.graph.routes, self.is_loaded, self.is_flooded) = (routes, false, false);
        let has_few_doors = stepper.door_partners().len() <= u64::BITS as usize;
        self.chart = stepper.landing().filter(|_| has_few_doors).map(|landing| {
            let bit = |gate: &Placement| match gate.place() {
                Place::Door(it) => 1 << (stepper.units()[gate.unit()].doors().start + it),
                _ => 0,
            };
            let gates = gates(stepper).fold(0, |bits, gate| bits | bit(gate));
            Chart { landing, gates }
        });
    }

    #[inline]
    pub(super) fn load(&mut self, stepper: &Stepper) {
        if !self.is_loaded {
            self.graph.load_stepper(stepper);
            self.clear();
            self.starts.extend(starts(stepper));
            for gate in gates(stepper) {
                (self.gates).extend(self.site_at(gate.unit(), gate.place()));
            }
        }
    }

    fn clear(&mut self) {
        self.starts.clear();
        self.gates.clear();
        (self.is_loaded, self.is_furnished) = (true, false);
    }

    pub(super) fn furnish(&mut self) {
        if std::mem::replace(&mut self.is_furnished, true) {
            return;
        }
        let graph = &mut self.graph;
        self.homes.clear();
        for &(position, unit) in &self.starts {
            let position = graph.set_down(position, unit);
            let node = graph.nearest_node(position, unit, &mut self.gaps);
            self.homes.extend(node.map(|node| Home {
                position,
                unit,
                node,
            }));
        }
        for &gate in &self.gates {
            let node = graph.node(gate);
            graph.nodes[node].has_gate = true;
        }
    }

    /// The one of a [`Way`]'s waypoints that a gate would close.
    #[inline]
    pub fn site_of_gate(&mut self, stepper: &Stepper, gate: &Placement) -> Option<Site> {
        self.load(stepper);
        self.site_at(gate.unit(), gate.place())
    }

    #[inline]
    fn site_at(&self, unit: usize, place: Place) -> Option<Site> {
        match place {
            Place::Door(number) => self.graph.site_in_door(unit, number),
            _ => None,
        }
    }

    /// The height at which the game sets it down.
    pub fn height_of(&mut self, stepper: &Stepper, load: &Load) -> f32 {
        self.load(stepper);
        match load.category {
            Category::Gate => 0.0,
            _ => self.graph.set_down(load.position, load.unit)[1],
        }
    }

    /// The way that some carriers take home, if there is one.
    #[inline]
    pub fn carry(&mut self, stepper: &Stepper, load: Load, carriers: Carriers) -> Option<&Way> {
        let lift = self.lift_of(&load);
        let journey = (self.chart).map(|chart| Journey::new(chart, &load, lift, carriers));
        if let Some(known) = journey.and_then(|it| self.atlas.find(&it)) {
            // With the gates down, one way serves wherever they stood.
            let is_shared = carriers.gates_down || self.chart.is_some_and(|it| it.gates == 0);
            let has_gates = self.chart.is_some_and(|it| it.gates != 0);
            if is_shared && has_gates {
                self.load(stepper);
            }
            let way = self.atlas.ways[known].as_mut()?;
            if is_shared {
                way.gated = has_gates && self.gates.iter().any(|it| way.waypoints.contains(it));
            }
            return Some(way);
        }
        self.load(stepper);
        let has_way = self.seek(load, lift, carriers).is_some();
        let way = has_way.then_some(&self.ways[0]);
        if let Some(journey) = journey {
            self.atlas.remember(journey, way);
        }
        way
    }

    #[inline]
    pub(super) fn lift_of(&self, load: &Load) -> f32 {
        *self.graph.routes.lifts.of(load.category, load.entry)
    }

    /// Moves a load to where it is carried from, and gives the node that its route starts at.
    pub(super) fn pick_up(
        &mut self,
        load: &mut Load,
        lift: f32,
        carriers: Carriers,
    ) -> Option<usize> {
        self.furnish();
        load.position = self.graph.set_down(load.position, load.unit);
        load.position[1] += lift;
        (self.graph).first_node(load.position, load.unit, carriers, &mut self.gaps)
    }

    /// Leaves the way first among `ways`, if there is one.
    fn seek(&mut self, mut load: Load, lift: f32, carriers: Carriers) -> Option<()> {
        let start = self.pick_up(&mut load, lift, carriers)?;
        let graph = &mut self.graph;
        let ([best, rival], mut has_way) = (&mut self.ways, false);
        for &home in &self.homes {
            if self.search.run(graph, [start, home.node], carriers) {
                rival.trace(graph, &self.search, (load, home), carriers);
                if rival.length.is_finite() && (!has_way || rival.length < best.length) {
                    std::mem::swap(best, rival);
                    has_way = true;
                }
            }
        }
        has_way.then_some(())
    }

    /// The way home from an object of the layout that is loaded.
    pub fn route_of(&mut self, object: &Object) -> Option<Route> {
        let load = Load {
            position: object.position(),
            unit: object.unit,
            category: object.category,
            entry: object.entry,
        };
        self.seek(load, self.lift_of(&load), self.graph.routes.carriers)?;
        Some(self.ways[0].to_route(&self.graph))
    }
}
