//! The routes of maps that have come up before.
//!
//! Half of the game's floors have at most 50 maps, and their objects have few places to stand.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use levelwright_cavegen::steps::Situation;
use levelwright_cavegen::{Carriers, Place};

use super::{Load, Routes, Way};

/// With these, a full atlas holds about 15 MB.
const MOST_WAYS: usize = 1 << 15;

/// A map with its ship and its gates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chart {
    pub landing: Situation,
    /// A bit for each door that has a gate.
    pub gates: u64,
}

/// All that a route depends on, packed so that it hashes in two steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Journey([u128; 2]);

impl Journey {
    #[inline]
    pub fn new(chart: Chart, load: &Load, lift: f32, carriers: Carriers) -> Self {
        let closed = if carriers.gates_down { 0 } else { chart.gates };
        let unit = (load.unit as u32) << 1 | u32::from(carriers.swim);
        let [x, y, z] = load.position;
        let map = u128::from(closed) << 64 | u128::from(chart.landing.0) << 32 | u128::from(unit);
        Self([map, bytemuck::cast([x, y, z, lift])])
    }
}

/// The ship's room in the floor's list, its turn and its corner, and the ship's spot.
pub(super) type Berth = (usize, u8, [i32; 2], Place);

/// By default it has no room.
#[derive(Debug, Default)]
pub(crate) struct Atlas {
    /// The address of the routes that it is of, which must outlive it.
    routes: usize,
    room: usize,
    journeys: HashMap<Journey, u32, FixedState>,
    /// `None` where there is no way.
    pub(super) ways: Vec<Option<Way>>,
    /// The waypoint nearest the ship, where only the ship's room has a say in that.
    berths: HashMap<Berth, usize, FixedState>,
}

impl Atlas {
    /// For one of so many floors that share the room there is.
    pub fn new(floors: usize) -> Self {
        Self {
            room: MOST_WAYS / floors,
            ..Self::default()
        }
    }

    /// Starts anew, unless it is of these routes.
    #[inline]
    pub(super) fn dedicate_to(&mut self, routes: &Routes) {
        let (routes, room) = (std::ptr::from_ref(routes).addr(), self.room);
        if self.routes != routes {
            *self = Self {
                routes,
                room,
                ..Self::default()
            };
        }
    }

    #[inline]
    pub(super) fn home_of(&self, berth: &Berth) -> Option<usize> {
        self.berths.get(berth).copied()
    }

    pub(super) fn remember_home(&mut self, berth: Berth, waypoint: usize) {
        if self.berths.len() < self.room {
            self.berths.insert(berth, waypoint);
        }
    }

    /// The place in [`ways`](Self::ways) of a journey that has been made.
    #[inline]
    pub(super) fn find(&self, journey: &Journey) -> Option<usize> {
        self.journeys.get(journey).map(|&it| it as usize)
    }

    /// Notes how a journey went, if there is room.
    pub(super) fn remember(&mut self, journey: Journey, way: Option<&Way>) {
        if self.ways.len() < self.room {
            self.journeys.insert(journey, self.ways.len() as u32);
            self.ways.push(way.cloned());
        }
    }
}
