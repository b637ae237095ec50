//! Tells from the map alone that a layout exceeds none of the game's limits.
//!
//! A search marks every match that does exceed one. Nearly every map is too small to, so its objects
//! need not be placed to find that out.

use super::Stepper;
use crate::prepare::{Floor, Roster};
use crate::spec::{Mode, SpawnType};
use crate::warning::LoopBounds;

const PASSES: usize = LoopBounds::RETAIL.passes;
/// The shortest of the game's lists of doors, and of places.
const DOORS: u16 = 256;
const PLACES: usize = 512;

impl Floor {
    /// Whether no list asks for more objects than the game makes passes.
    pub(crate) fn asks_little(&self) -> bool {
        let (spec, rosters) = (&self.spec, &self.rosters);
        let wanted = [
            spec.max_enemies,
            rosters.enemies.iter().map(Roster::total_minimum).sum(),
            rosters.plants.total_minimum(),
            spec.max_treasures,
            spec.max_gates,
        ];
        rosters.are_plain && wanted.iter().all(|&count| count <= PASSES as i32)
    }
}

impl Stepper<'_> {
    /// It is for after [`Phase::Map`](crate::steps::Phase::Map). False means only that it is not sure.
    pub(super) fn is_surely_within_limits(&self) -> bool {
        let (floor, units) = (self.floor(), self.units());
        let (mut places, mut enemy_spots, mut are_ordinary) = (units.len(), [0; 3], true);
        for unit in units {
            are_ordinary &= unit.piece.is_ordinary;
            places += floor.spec.units[unit.index()].spots.len();
            let types = [SpawnType::Easy, SpawnType::Hard, SpawnType::Special];
            for (count, spawn_type) in enemy_spots.iter_mut().zip(types) {
                *count += unit.piece.spots(spawn_type).len();
            }
        }
        floor.spec.mode != Mode::Battle
            && floor.warnings.0.is_empty()
            && self.board.warnings.0.is_empty()
            && floor.asks_little()
            && !units.is_empty()
            && are_ordinary
            && self.builder.map.standing_doors() <= DOORS
            && places <= PLACES
            // An easy group may add nothing to its quota, but each pass does use up a spot.
            && enemy_spots.iter().all(|&count| count < PASSES)
    }
}
