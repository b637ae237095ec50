//! Whether a load's way home is gated, by as little work as will tell.

use levelwright_cavegen::steps::{Stepper, turn_point};

use super::reach::Circuit;
use super::{Load, Network, Site};

impl Network<'_> {
    /// Whether the way that the floor's carriers take home is gated, if there is one.
    pub fn is_gated(&mut self, stepper: &Stepper, load: Load) -> Option<bool> {
        let routes = self.graph.routes;
        let suits =
            self.chart.is_none() && !routes.wirings.is_empty() && !routes.carriers.gates_down;
        match suits
            .then(|| self.is_gated_by_reach(stepper, load))
            .flatten()
        {
            Some(is_gated) => Some(is_gated),
            None => Some(self.carry(stepper, load, routes.carriers)?.gated),
        }
    }

    /// `None` if it takes the route to tell.
    fn is_gated_by_reach(&mut self, stepper: &Stepper, mut load: Load) -> Option<bool> {
        let routes = self.graph.routes;
        let circuit = Circuit { routes, stepper };
        if !self.is_flooded {
            let home = self.home(stepper)?;
            self.reach.flood(circuit, home);
            self.is_flooded = true;
        }
        let unit = &stepper.units()[load.unit];
        let [x, _, z] = [0, 1, 2].map(|axis| load.position[axis] - unit.centre()[axis]);
        let [x, _, z] = turn_point([x, 0.0, z], 4 - unit.turn());
        let [[west, north], [east, south]] = routes.units[unit.index()].bounds;
        let is_inside = (west..=east).contains(&x) && (north..=south).contains(&z);
        if is_inside && let Some(is_gated) = self.reach.is_gated_from_around(circuit, load.unit) {
            return Some(is_gated);
        }
        self.load(stepper);
        let lift = self.lift_of(&load);
        let start = self.pick_up(&mut load, lift, routes.carriers)?;
        let (unit, index) = self.graph.nodes[start].site;
        self.reach.is_gated_from(unit, 1 << index)
    }

    /// The waypoint that routes to the ship end at.
    fn home(&mut self, stepper: &Stepper) -> Option<Site> {
        let (room, ship) = (stepper.units().first()?, stepper.placements().first()?);
        let berth = (room.index(), room.turn(), room.corners()[0], ship.place());
        if let Some(index) = self.atlas.home_of(&berth) {
            return Some((0, index));
        }
        self.load(stepper);
        self.furnish();
        let home = self.homes.first()?;
        let site = self.graph.nodes[home.node].site;
        if self.graph.is_nearest_on_any_map(home.position, home.node) {
            self.atlas.remember_home(berth, site.1);
        }
        Some(site)
    }
}
