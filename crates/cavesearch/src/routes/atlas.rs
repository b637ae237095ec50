//! The routes of maps that have come up before.
//!
//! Half of the game's floors have at most 50 maps, and their objects have few places to stand.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use levelwright_cavegen::Carriers;
use levelwright_cavegen::steps::Situation;

use super::{Load, Way};

/// With these, a full atlas holds about 30 MB.
const MOST_WAYS: usize = 1 << 16;

/// A map with its ship and its gates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    pub landing: Situation,
    /// A bit for each door that has a gate.
    pub gates: u64,
}

/// All that a route depends on, packed so that it hashes in two steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Journey([u128; 2]);

impl Journey {
    #[inline]
    pub fn new(page: Page, load: &Load, lift: f32, carriers: Carriers) -> Self {
        let closed = if carriers.gates_down { 0 } else { page.gates };
        let unit = (load.unit as u32) << 1 | u32::from(carriers.swim);
        let [x, y, z] = load.position;
        let map = u128::from(closed) << 64 | u128::from(page.landing.0) << 32 | u128::from(unit);
        Self([map, bytemuck::cast([x, y, z, lift])])
    }
}

#[derive(Debug, Default)]
pub(super) struct Atlas {
    journeys: HashMap<Journey, u32, FixedState>,
    /// `None` where there is no way.
    pub ways: Vec<Option<Way>>,
}

impl Atlas {
    pub fn clear(&mut self) {
        if !self.ways.is_empty() {
            self.journeys.clear();
            self.ways.clear();
        }
    }

    /// The place in [`ways`](Self::ways) of a journey that has been made.
    #[inline]
    pub fn find(&self, journey: &Journey) -> Option<usize> {
        self.journeys.get(journey).map(|&it| it as usize)
    }

    /// Notes how a journey went, if there is room.
    pub fn remember(&mut self, journey: Journey, way: Option<&Way>) {
        if self.ways.len() < MOST_WAYS {
            self.journeys.insert(journey, self.ways.len() as u32);
            self.ways.push(way.cloned());
        }
    }
}
