//! The routes of one map.

use levelwright_cavegen::steps::{Placement, Stepper};
use levelwright_cavegen::{Carriers, Category, Layout, Object, Place, Route};

use super::graph::Graph;
use super::search::Search;
use super::way::{ARRIVAL, Home, Way};
use super::{Point, Routes, with_slack};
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

    /// Whether every route is longer than some length, as the crow's flight to each home shows.
    #[inline]
    pub fn is_surely_beyond(&self, stepper: &Stepper, length: f64) -> bool {
        starts(stepper).all(|(home, _)| {
            span(flat(self.position), flat(home)) > with_slack(length as f32 + ARRIVAL)
        })
    }
}

/// The position and unit of the ship, or of each Onion.
#[inline]
fn starts(stepper: &Stepper) -> impl Iterator<Item = (Point, usize)> {
    (stepper.placements().iter())
        .take_while(|it| it.category() <= Category::Onion)
        .map(|it| (stepper.anchor(it), it.unit()))
}

/// Reusable: loading another map allocates nothing once the buffers have grown.
#[derive(Debug)]
pub(crate) struct Network<'r> {
    graph: Graph<'r>,
    homes: Vec<Home>,
    search: Search,
    /// The latest way, and space for its rival to another Onion.
    ways: [Way; 2],
    gaps: Vec<f32>,
}

impl<'r> Network<'r> {
    pub fn new(routes: &'r Routes) -> Self {
        Self {
            graph: Graph::new(routes),
            homes: Vec::new(),
            search: Search::default(),
            ways: Default::default(),
            gaps: Vec::new(),
        }
    }

    pub fn load_layout(&mut self, routes: &'r Routes, layout: &Layout) {
        self.graph.load_layout(routes, layout);
        self.homes.clear();
        for object in &layout.objects {
            match object.category {
                Category::Ship | Category::Onion => self.add_home(object.position(), object.unit),
                Category::Gate => self.add_gate(object.unit, object.place),
                _ => {}
            }
        }
    }

    /// Loads the map, the ship, and the gates if they have been placed.
    pub fn load_stepper(&mut self, routes: &'r Routes, stepper: &Stepper) {
        self.graph.load_stepper(routes, stepper);
        self.homes.clear();
        starts(stepper).for_each(|(position, unit)| self.add_home(position, unit));
        let placements = stepper.placements().iter();
        for gate in placements.filter(|it| it.category() == Category::Gate) {
            self.add_gate(gate.unit(), gate.place());
        }
    }

    fn add_home(&mut self, position: Point, unit: usize) {
        let position = self.graph.set_down(position, unit);
        let node = self.graph.nearest_node(position, unit, &mut self.gaps);
        self.homes.extend(node.map(|node| Home {
            position,
            unit,
            node,
        }));
    }

    fn add_gate(&mut self, unit: usize, place: Place) {
        if let Some(node) = self.node_of_gate(unit, place) {
            self.graph.nodes[node].has_gate = true;
        }
    }

    /// The one of a [`Way`]'s nodes that a gate would close.
    pub fn node_of_gate(&mut self, unit: usize, place: Place) -> Option<usize> {
        match place {
            Place::Door(number) => self.graph.node_in_door(unit, number),
            _ => None,
        }
    }

    /// The height at which the game sets it down.
    pub fn height_of(&mut self, load: &Load) -> f32 {
        match load.category {
            Category::Gate => 0.0,
            _ => self.graph.set_down(load.position, load.unit)[1],
        }
    }

    /// The way that some carriers take home, if there is one.
    pub fn carry(&mut self, mut load: Load, carriers: Carriers) -> Option<&Way> {
        let graph = &mut self.graph;
        load.position = graph.set_down(load.position, load.unit);
        load.position[1] += graph.routes.lifts.of(load.category, load.entry);
        let start = graph.first_node(load.position, load.unit, carriers, &mut self.gaps)?;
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
        has_way.then_some(best)
    }

    /// The way home from an object of the layout that is loaded.
    pub fn route_of(&mut self, object: &Object) -> Option<Route> {
        let load = Load {
            position: object.position(),
            unit: object.unit,
            category: object.category,
            entry: object.entry,
        };
        self.carry(load, self.graph.routes.carriers)?;
        Some(self.ways[0].to_route(&self.graph))
    }
}
