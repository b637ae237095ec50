//! Bounds on how many of something will appear, known before it is placed.
//!
//! A search for a rare count can drop most seeds on these alone: a floor that has the only room fit
//! for an enemy will have the enemy, whatever corridors and exits follow.

use std::ops::RangeInclusive;

use super::{Phase, Stepper};
use crate::map::MapUnit;
use crate::objects::{plant_count, surely_clear_spots};
use crate::placement::Category;
use crate::prepare::{Roster, Traits};
use crate::spec::{Mode, SpawnType};

const UNBOUNDED: usize = u32::MAX as usize;

impl Stepper<'_> {
    /// The fewest and the most individuals that some entries of one category can end up with, given
    /// what is generated so far. It is exact once the category is placed.
    pub fn forecast(&self, category: Category, entries: &[usize]) -> RangeInclusive<usize> {
        if self.has_placed(category) {
            let placed = self
                .placements()
                .iter()
                .filter(|it| it.category == category && entries.contains(&it.entry()));
            let count = placed.map(|placement| placement.count()).sum();
            return count..=count;
        }
        let rosters = &self.floor().rosters;
        if !self.has_done(Phase::Rooms)
            || !rosters.are_plain
            || self.floor().spec.mode == Mode::Battle
        {
            return 0..=UNBOUNDED;
        }
        let (roster, (fewest, most)) = match category {
            Category::SpecialEnemy => self.room_enemies(SpawnType::Special),
            Category::HardEnemy => self.room_enemies(SpawnType::Hard),
            Category::EasyEnemy => self.room_enemies(SpawnType::Easy),
            Category::Plant if self.has_done(Phase::Map) => {
                let count = plant_count(self.floor(), &self.builder.map);
                (&rosters.plants, (count, count))
            }
            Category::Treasure => (&rosters.treasures, self.treasures()),
            Category::GroundDeadEnd => (&rosters.ground, self.ground_objects()),
            Category::FallingDeadEnd => (&rosters.falling, (0, 2 * self.most_alcoves())),
            _ => return 0..=UNBOUNDED,
        };
        let filler = if roster.has_filler_among(entries) {
            most.saturating_sub(roster.total_minimum() as usize)
        } else {
            0
        };
        roster.minimums_met(entries, fewest)..=roster.minimums_met(entries, most) + filler
    }

    fn rooms(&self) -> impl Iterator<Item = &MapUnit<'_>> {
        self.units()
            .iter()
            .filter(|unit| unit.traits.has(Traits::ROOM))
    }

    fn spot_count(&self, spawn_type: SpawnType) -> usize {
        self.rooms()
            .map(|room| room.piece.spots(spawn_type).len())
            .sum()
    }

    fn room_enemies(&self, spawn_type: SpawnType) -> (&Roster, (usize, usize)) {
        let floor = self.floor();
        let roster = floor.rosters.of_enemy_type(spawn_type);
        let spots = if floor.spec.max_enemies > 0 {
            self.spot_count(spawn_type)
        } else {
            0
        };
        if spawn_type == SpawnType::Easy {
            return (roster, (0, if spots == 0 { 0 } else { UNBOUNDED }));
        }
        let owed = (roster.total_minimum() as usize)
            .min(floor.bounds.passes)
            .min(spots);
        let ships = self.units().first().into_iter().flat_map(|room| {
            room.piece
                .spots(SpawnType::Start)
                .iter()
                .map(|spot| room.at_offset(spot.offset))
        });
        let sure = surely_clear_spots(self.rooms(), spawn_type, ships, owed);
        (roster, (sure, spots))
    }

    /// How many units other than rooms pass a test, once the map is finished.
    fn count_units(&self, test: impl Fn(Traits) -> bool) -> Option<usize> {
        self.has_done(Phase::Map)
            .then(|| self.units().iter().filter(|unit| test(unit.traits)).count())
    }

    fn most_alcoves(&self) -> usize {
        self.count_units(Traits::is_alcove).unwrap_or(UNBOUNDED / 2)
    }

    fn treasures(&self) -> (usize, usize) {
        let floor = self.floor();
        let wanted = (floor.spec.max_treasures.max(0) as usize).min(floor.bounds.passes);
        let spots = self.spot_count(SpawnType::Treasure);
        let centres = self.count_units(|traits| traits.has(Traits::HOLDS_ITEMS));
        // Outside story mode, sites that scoring missed have weights that can cancel out.
        let sure = match floor.spec.mode {
            Mode::Story => {
                spots
                    + centres
                        .unwrap_or(0)
                        .saturating_sub(self.floor().exit_count())
            }
            _ => 0,
        };
        (
            wanted.min(sure),
            centres.map_or(wanted, |centres| wanted.min(spots + centres)),
        )
    }

    fn ground_objects(&self) -> (usize, usize) {
        let taken = self.floor().exit_count() + self.floor().spec.max_treasures.max(0) as usize;
        let alcoves = self.count_units(Traits::is_alcove).unwrap_or(0);
        (alcoves.saturating_sub(taken), 2 * self.most_alcoves())
    }
}
