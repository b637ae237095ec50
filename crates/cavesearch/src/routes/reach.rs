//! Whether a route is gated, told from which waypoints lead home and without seeking it.
//!
//! If every way home passes a gate, the route does. If one passes none, the carriers take such a one,
//! unless water bars it. Only then does it take the route itself to tell.

use levelwright_cavegen::Place;
use levelwright_cavegen::steps::Stepper;

use super::graph::Site;
use super::wiring::{NONE, Wiring, members};
use super::{Routes, network};

/// A stepper's map, on a floor whose every unit has a [`Wiring`].
#[derive(Clone, Copy)]
pub(super) struct Circuit<'a> {
    pub routes: &'a Routes,
    pub stepper: &'a Stepper<'a>,
}

impl<'a> Circuit<'a> {
    #[inline]
    fn wiring(self, unit: usize) -> &'a Wiring {
        &self.routes.wirings[self.stepper.units()[unit].index()]
    }

    /// The number on the map of the door that a waypoint is in.
    #[inline]
    fn door_at(self, (unit, index): Site) -> Option<usize> {
        let number = Some(self.wiring(unit).doors[index % 64]).filter(|&it| it != NONE)?;
        Some(usize::from(self.stepper.units()[unit].doors().start) + usize::from(number))
    }

    /// The waypoint that a door has of its own unit's.
    #[inline]
    fn site_in(self, door: usize) -> Option<Site> {
        let index = usize::from(self.stepper.door_owners()[door]);
        let unit = &self.stepper.units()[index];
        let number = door - usize::from(unit.doors().start);
        let waypoint = Some(self.wiring(index).waypoints[number % 64]).filter(|&it| it != NONE)?;
        Some((index, waypoint.into()))
    }

    #[inline]
    fn partner(self, door: usize) -> usize {
        self.stepper.door_partners()[door].into()
    }
}

/// The waypoints that lead home. Reusable: another map allocates nothing once the buffers have grown.
#[derive(Debug, Default)]
pub(super) struct Reach {
    /// By door.
    has_gate: Vec<bool>,
    /// By unit: those that lead home without a gate, and those that do at all.
    open: Vec<u64>,
    any: Vec<u64>,
    /// Waypoints that lead home, each with whether its door is still to be crossed.
    due: Vec<(Site, bool)>,
    /// Those of gates, which wait for all the others.
    held_up: Vec<Site>,
    /// The dead ends whose gates are on no route but their own.
    shut_off: Vec<usize>,
    /// Whether carriers who have a way without a gate might still take one with.
    may_be_diverted: bool,
}

impl Reach {
    /// Finds the waypoints that lead to one, or at least some of them.
    pub fn flood(&mut self, circuit: Circuit, home: Site) {
        let stepper = circuit.stepper;
        self.has_gate.clear();
        self.has_gate.resize(stepper.door_partners().len(), false);
        self.shut_off.clear();
        let mut is_any_on_the_way = false;
        for gate in network::gates(stepper) {
            if let Place::Door(number) = gate.place() {
                let door = usize::from(stepper.units()[gate.unit()].doors().start + number);
                let sides = [door, circuit.partner(door)];
                (self.has_gate[sides[0]], self.has_gate[sides[1]]) = (true, true);
                match dead_end_behind(circuit, sides, home)
                    .or_else(|| dead_end_behind(circuit, [sides[1], door], home))
                {
                    Some(dead_end) => self.shut_off.push(dead_end),
                    None => is_any_on_the_way = true,
                }
            }
        }
        let is_plain = circuit.routes.is_open_plan
            && circuit.wiring(home.0).ways_in >> home.1 & 1 == 1
            && stepper.is_known_to_be_joined(home.0);
        if is_plain && !is_any_on_the_way {
            return self.fill_in(circuit);
        }
        let mut units = stepper.units().iter();
        self.may_be_diverted = is_any_on_the_way
            && !circuit.routes.carriers.swim
            && units.any(|it| !circuit.routes.units[it.index()].water.is_empty());

        self.any.clear();
        self.any.resize(stepper.units().len(), 0);
        self.held_up.clear();
        self.due.clear();
        self.due.push((home, true));
        self.spread(circuit, false);
        self.open.clone_from(&self.any);
        self.due
            .extend(self.held_up.drain(..).map(|gate| (gate, true)));
        self.spread(circuit, true);
    }

    /// Where every door leads to every other and home, only the dead ends behind gates are shut off.
    fn fill_in(&mut self, circuit: Circuit) {
        let units = circuit.stepper.units();
        self.may_be_diverted = false;
        self.any.clear();
        self.any
            .extend(units.iter().enumerate().map(|(index, unit)| {
                let is_joined = circuit.stepper.is_known_to_be_joined(index);
                circuit.routes.wirings[unit.index()].ways_out * u64::from(is_joined)
            }));
        self.open.clone_from(&self.any);
        for &dead_end in &self.shut_off {
            self.open[dead_end] = 0;
        }
    }

    /// Adds the waypoints that are due, and all that lead to them.
    fn spread(&mut self, circuit: Circuit, passes_gates: bool) {
        while let Some(((unit, index), is_new)) = self.due.pop() {
            let (wiring, mut reached) = (circuit.wiring(unit), self.any[unit]);
            let first_door = usize::from(circuit.stepper.units()[unit].doors().start);
            // One that has come from the other side of its door need not go back through it.
            let (mut fresh, crossed) = (1 << index & !reached, u64::from(!is_new) << index);
            while fresh != 0 {
                let index = fresh.trailing_zeros() as usize;
                fresh &= fresh - 1;
                if (wiring.in_doors & !crossed) >> index & 1 == 1 {
                    let door = first_door + usize::from(wiring.doors[index]);
                    if !passes_gates && self.has_gate[door] {
                        self.held_up.push((unit, index));
                        continue;
                    }
                    self.due
                        .extend(circuit.site_in(circuit.partner(door)).map(|it| (it, false)));
                }
                let sources = wiring.sources[index];
                reached |= 1 << index | sources & !wiring.in_doors;
                fresh |= sources & wiring.in_doors & !reached;
            }
            self.any[unit] = reached;
        }
    }

    /// For a route that starts in a unit that has no gate, or next to one of its doors.
    pub fn is_gated_from_around(&self, circuit: Circuit, unit: usize) -> Option<bool> {
        let wiring = Some(circuit.wiring(unit)).filter(|it| it.has_long_link)?;
        let verdict = self.is_gated_from(unit, wiring.linked)?;
        for door in circuit.stepper.units()[unit].doors().map(usize::from) {
            if self.has_gate[door] {
                return None;
            }
            let Some((other, twin)) = circuit.site_in(circuit.partner(door)) else {
                continue;
            };
            let wiring = circuit.wiring(other);
            // A route never starts at a gate.
            let in_doors = members(wiring.neighbours[twin] & wiring.in_doors);
            let closed = in_doors.filter(|&it| {
                circuit
                    .door_at((other, it))
                    .is_some_and(|it| self.has_gate[it])
            });
            let starts = closed.fold(wiring.neighbours[twin] | 1 << twin, |set, it| {
                set & !(1 << it)
            });
            self.is_gated_from(other, starts)
                .filter(|&it| it == verdict)?;
        }
        Some(verdict)
    }

    /// If there is a route from each of some waypoints of a unit, and it is the same for them all.
    pub fn is_gated_from(&self, unit: usize, starts: u64) -> Option<bool> {
        let (open, any) = (self.open[unit] & starts, self.any[unit] & starts);
        match open {
            _ if any != starts => None,
            0 => Some(true),
            _ => (open == starts && !self.may_be_diverted).then_some(false),
        }
    }
}

/// The unit on a seam's inner side, if the seam is on no route but those from there: that is a dead end,
/// and on the outer side the door is not home, and has only one waypoint beside it.
#[inline]
fn dead_end_behind(circuit: Circuit, [inner, outer]: [usize; 2], home: Site) -> Option<usize> {
    let unit = usize::from(circuit.stepper.door_owners()[inner]);
    let is_stub = |(unit, index): Site| {
        let neighbours = circuit.wiring(unit).neighbours[index];
        neighbours & neighbours.wrapping_sub(1) == 0
    };
    let is_dead_end = unit != home.0 && circuit.stepper.units()[unit].doors().len() == 1;
    (is_dead_end
        && circuit
            .site_in(outer)
            .is_some_and(|it| it != home && is_stub(it)))
    .then_some(unit)
}
