//! Whether a route is gated, told from which waypoints lead home and without seeking it.
//!
//! If every way home passes a gate, the route does. If one passes none, the carriers take such a one,
//! unless water bars it. Only then does it take the route itself to tell.

use levelwright_cavegen::steps::Stepper;
use levelwright_cavegen::{Place, UnitSpec};

use super::graph::Site;
use super::unit::Waypoint;
use super::{Routes, network};

/// Beyond this, distances could overflow, and the game finds no route at all.
const FARTHEST: f32 = 1e6;

const NONE: u8 = u8::MAX;

/// How one unit's waypoints lead to each other. Each set has a bit for each waypoint.
#[derive(Debug)]
pub(super) struct Wiring {
    /// For each, those that lead to it without passing a door's.
    sources: Vec<u64>,
    /// For each, those that it has a link with, either way.
    neighbours: Vec<u64>,
    in_doors: u64,
    /// The door that each is in, and the waypoint that each door has. Where there is none, it is [`NONE`].
    doors: [u8; 64],
    waypoints: [u8; 64],
    linked: u64,
    /// Those that lead to every door, and those that every door leads to.
    ways_out: u64,
    ways_in: u64,
    /// Whether every door has a waypoint, and each leads to all the others.
    pub is_open_plan: bool,
    /// Whether some link is long enough for a route to start on, even if a neighbour has its ends.
    has_long_link: bool,
}

impl Wiring {
    /// There is none for a unit that is too large or too odd.
    pub fn new(unit: &UnitSpec, waypoints: &[Waypoint], long: f32) -> Option<Self> {
        let is_near = |it: &Waypoint| {
            let [x, z] = it.offsets[0];
            [x, z, it.height_in_file, it.radius]
                .iter()
                .all(|it| it.abs() < FARTHEST)
        };
        if waypoints.len() > 64 || unit.stray_doors() > 0 || !waypoints.iter().all(is_near) {
            return None;
        }
        let (mut direct, mut neighbours) = (vec![0; waypoints.len()], vec![0; waypoints.len()]);
        let (mut in_doors, mut has_long_link) = (0, false);
        for (from, waypoint) in waypoints.iter().enumerate() {
            in_doors |= u64::from(waypoint.door.is_some()) << from;
            for &to in &waypoint.links {
                direct[to] |= 1 << from;
                neighbours[to] |= 1 << from;
                neighbours[from] |= 1 << to;
                has_long_link |=
                    crate::plane::span(waypoint.offsets[0], waypoints[to].offsets[0]) > long;
            }
        }
        let closure = |first: u64, passable: u64| {
            let (mut all, mut new) = (first, first);
            while new != 0 {
                new = members(new & passable).fold(0, |set, it| set | direct[it]) & !all;
                all |= new;
            }
            all
        };
        let sources = direct.iter().map(|&first| closure(first, !in_doors));
        let leading_to = |index: usize| closure(1 << index, u64::MAX);
        let ways_out = members(in_doors).fold(u64::MAX, |set, it| set & leading_to(it));
        let ways_in = (0..waypoints.len()).filter(|&it| in_doors & !leading_to(it) == 0);
        let (mut doors, mut in_door) = ([NONE; 64], [NONE; 64]);
        for index in members(in_doors) {
            let door = waypoints[index].door.unwrap_or(0);
            (doors[index], in_door[usize::from(door)]) = (door as u8, index as u8);
        }
        Some(Self {
            is_open_plan: in_doors.count_ones() as usize == unit.doors.len()
                && in_doors & !ways_out == 0,
            ways_out: if in_doors == 0 { 0 } else { ways_out },
            ways_in: ways_in.fold(0, |set, it| set | 1 << it),
            doors,
            waypoints: in_door,
            sources: sources.collect(),
            linked: neighbours.iter().fold(0, |set, it| set | it),
            neighbours,
            in_doors,
            has_long_link,
        })
    }
}

#[inline]
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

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
/// and on the outer side the door has only one waypoint beside it.
#[inline]
fn dead_end_behind(circuit: Circuit, [inner, outer]: [usize; 2], home: Site) -> Option<usize> {
    let unit = usize::from(circuit.stepper.door_owners()[inner]);
    let is_stub = |(unit, index): Site| {
        let neighbours = circuit.wiring(unit).neighbours[index];
        neighbours & neighbours.wrapping_sub(1) == 0
    };
    let is_dead_end = unit != home.0 && circuit.stepper.units()[unit].doors().len() == 1;
    (is_dead_end && circuit.site_in(outer).is_some_and(is_stub)).then_some(unit)
}
