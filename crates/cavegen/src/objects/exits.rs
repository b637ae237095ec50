//! The ship, the hole and the geyser: `setStartSlot` and `setGoalSlot`.

use super::lottery::pick_among_best;
use super::{Board, Category, Ending, Site, Tally};
use crate::map::{Map, MapUnit};
use crate::math::{is_within, root};
use crate::prepare::Traits;
use crate::spec::{Mode, SpawnType};
use crate::warning::Limit;

/// How near the ship an exit may be, within the ship's own room.
const SHIP_CLEARANCE: f32 = 150.0;

impl<'f> Board<'f> {
    /// Places the ship or the Onions.
    pub fn place_start(&mut self, map: &Map<'f>) {
        let Some(room) = map.units.first() else {
            return self.warnings.note(Limit::NoStart, 0);
        };
        if self.floor.spec.mode == Mode::Battle {
            return self.place_onions(map);
        }
        let spots = room.piece.spots(SpawnType::Start);
        self.warnings.check(Limit::StartSpots, spots.len(), 16);
        let site = Site::new(0, Some(&spots[self.rng.pick(spots.len())]));
        self.starts.push(site);
        self.put(Category::Ship, 0, site, 1);
    }

    pub fn place_exits(&mut self, map: &Map<'f>) {
        let spec = &self.floor.spec;
        if spec.mode == Mode::Battle {
            return;
        }
        self.update_scores(map);
        if !spec.is_final {
            self.place_exit(map, Category::Hole);
        }
        if spec.is_final || spec.has_geyser {
            self.place_exit(map, Category::Geyser);
        }
    }

    fn place_exit(&mut self, map: &Map<'f>, category: Category) {
        let too_close = self.list_exit_sites(map);
        self.warnings.check(Limit::Places, self.sites.len(), 512);
        let scores = self.sites.iter().map(|site| self.scores.of_unit(site.unit));
        let chosen = if self.floor.spec.mode == Mode::Story {
            pick_among_best(scores, &mut self.rng)
        } else {
            self.lottery
                .refill(scores.map(|score| root(score as f32) as i32 + 10));
            self.lottery.draw(&mut self.rng)
        };
        let mut tally = Tally {
            too_close,
            ending: Ending::NoPlace,
            ..Tally::new(category, 1, self.sites.len())
        };
        if let Some(site) = chosen.map(|index| self.sites[index]) {
            (tally.placed, tally.ending) = (1, Ending::Done);
            self.contents[site.unit()].has_exit_at_centre = site.spot.is_none();
            self.exits.push(site);
            self.put(category, 0, site, 1);
        }
        self.tallies.push(tally);
    }

    /// Exit spots in rooms, then alcoves; failing both, corridors. Returns how many spots were too
    /// near the ship.
    fn list_exit_sites(&mut self, map: &Map<'f>) -> usize {
        self.sites.clear();
        let mut too_close = 0;
        let taken = self.exits.first().map(|exit| (exit.unit, exit.place()));
        for (index, room) in map.rooms() {
            for spot in room.piece.spots(SpawnType::Exit) {
                let site = Site::new(index, Some(spot));
                if index == 0 && self.is_near_ship(room, spot.index) {
                    too_close += 1;
                } else if taken != Some((site.unit, site.place())) {
                    self.sites.push(site);
                }
            }
        }
        self.list_centres(map.alcoves());
        if self.sites.is_empty() {
            self.list_centres(
                (0..)
                    .zip(&map.units)
                    .filter(|(_, unit)| unit.traits.has(Traits::CORRIDOR)),
            );
        }
        too_close
    }

    #[inline]
    fn list_centres<U>(&mut self, units: impl Iterator<Item = (u16, U)>) {
        let free =
            units.filter(|&(index, _)| !self.contents[usize::from(index)].has_exit_at_centre);
        self.sites
            .extend(free.map(|(index, _)| Site::new(index, None)));
    }

    /// Measured in the room's own coordinates, unturned.
    #[inline]
    fn is_near_ship(&self, room: &MapUnit, spot: u16) -> bool {
        let spots = &self.floor.spec.units[room.index()].spots;
        let ship = self.starts.first().and_then(|ship| ship.spot);
        ship.is_some_and(|ship| {
            is_within(
                spots[usize::from(ship.index)].position,
                spots[usize::from(spot)].position,
                SHIP_CLEARANCE,
            )
        })
    }
}
