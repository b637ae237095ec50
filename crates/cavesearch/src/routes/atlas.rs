//! The routes of maps that have come up before.
//!
//! Half of the game's floors have at most 50 maps, and their objects have few places to stand. On a
//! floor with endless maps the atlas gives up.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use levelwright_cavegen::Carriers;
use levelwright_cavegen::steps::Stepper;

use super::{Load, Point, Routes, Way};

/// With these, a full atlas holds about 8 MB.
const MOST_MAPS: usize = 1 << 12;
const MOST_WAYS: usize = 1 << 14;
/// A known map saves about as much as so many vain looks cost.
const MISSES_A_HIT: u32 = 8;
/// It gives up once it is this many misses behind.
const PATIENCE: u32 = 1 << 14;
/// A larger map is too unlikely to come up again.
const MOST_DOORS: usize = u64::BITS as usize;

/// A map with its ship, by the order in which it first came up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct MapId(u32);

/// All that a route depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Journey {
    /// A bit for each door that a standing gate closes.
    closed: u64,
    /// The map, whether the carriers swim, and the load's unit, position and lift.
    facts: [u32; 6],
}

impl Journey {
    #[inline]
    pub fn new(map: MapId, gate_doors: u64, load: &Load, lift: f32, carriers: Carriers) -> Self {
        let [x, y, z] = load.position.map(f32::to_bits);
        let unit = (load.unit as u32) << 1 | u32::from(carriers.swim);
        Self {
            closed: if carriers.gates_down { 0 } else { gate_doors },
            facts: [map.0, unit, x, y, z, lift.to_bits()],
        }
    }
}

/// The routes that it is asked about must outlive it, as they are told apart by their address.
#[derive(Debug, Default)]
pub(super) struct Atlas {
    maps: HashMap<Box<[u8]>, MapId, FixedState>,
    journeys: HashMap<Journey, usize, FixedState>,
    /// `None` where there is no way.
    pub ways: Vec<Option<Way>>,
    description: Vec<u8>,
    /// The misses that hits have not made up for.
    debt: u32,
}

impl Atlas {
    /// A stepper's map, if it has come up before. One that never comes again is not worth its routes.
    pub fn identify(
        &mut self,
        routes: &Routes,
        stepper: &Stepper,
        homes: &[(Point, usize)],
    ) -> Option<MapId> {
        if self.debt >= PATIENCE || stepper.door_partners().len() > MOST_DOORS {
            return None;
        }
        self.describe(routes, stepper, homes);
        if let Some(&known) = self.maps.get(&self.description[..]) {
            self.debt = self.debt.saturating_sub(MISSES_A_HIT);
            return Some(known);
        }
        self.debt += 1;
        if self.maps.len() < MOST_MAPS {
            let new = MapId(self.maps.len() as u32);
            self.maps.insert(self.description[..].into(), new);
        }
        None
    }

    /// Writes down the whole map, so that no two are ever taken for each other.
    #[inline]
    fn describe(&mut self, routes: &Routes, stepper: &Stepper, homes: &[(Point, usize)]) {
        let (words, units) = (&mut self.description, stepper.units());
        words.clear();
        let counts = [std::ptr::from_ref(routes).addr(), units.len(), homes.len()];
        words.extend_from_slice(bytemuck::bytes_of(&counts));
        for unit in units {
            let [x, z] = unit.corners()[0];
            let turned = 4 * unit.index() as i32 + i32::from(unit.turn());
            let facts = [turned, x, z, unit.doors().start.into()];
            words.extend_from_slice(bytemuck::bytes_of(&facts));
        }
        for &([x, y, z], unit) in homes {
            words.extend_from_slice(bytemuck::bytes_of(&[x, y, z, unit as f32]));
        }
        words.extend_from_slice(bytemuck::cast_slice(stepper.door_partners()));
    }

    /// The place in [`ways`](Self::ways) of a journey that has been made.
    #[inline]
    pub fn find(&self, journey: &Journey) -> Option<usize> {
        self.journeys.get(journey).copied()
    }

    /// Notes how a journey went, if there is room.
    pub fn remember(&mut self, journey: Journey, way: Option<&Way>) {
        if self.ways.len() < MOST_WAYS {
            self.journeys.insert(journey, self.ways.len());
            self.ways.push(way.cloned());
        }
    }
}
