//! Loose treasures: `RandItemUnit`.

use super::lottery::{pick_among_best, pick_by_weight};
use super::notebook::Listing;
use super::{Board, Category, Ending, Site, Tally};
use crate::map::Map;
use crate::spec::{Mode, SpawnType};
use crate::warning::Limit;

impl<'f> Board<'f> {
    /// Story mode takes the farthest site, and shuns rooms that hold treasure. The others draw by
    /// weight.
    #[inline(never)]
    pub fn place_treasures(&mut self, map: &Map<'f>) {
        let (spec, roster) = (&self.floor.spec, &self.floor.rosters.treasures);
        if spec.max_treasures <= 0 {
            return;
        }
        self.update_scores(map);
        self.list(Listing::Treasures, |board| board.list_treasure_sites(map));
        self.weigh_treasure_sites(map);
        let is_story = spec.mode == Mode::Story;
        self.fill(
            Tally::new(Category::Treasure, spec.max_treasures, self.sites.len()),
            |board, placed| {
                let site = match is_story {
                    true => pick_among_best(&board.weights, &mut board.rng),
                    false => pick_by_weight(&board.weights, &mut board.rng),
                };
                let choice = roster.next(placed, &mut board.rng);
                let (site, choice) = (site.ok_or(Ending::NoPlace)?, choice.ok_or(Ending::NoEntry)?);
                board.weights.remove(site);
                let site = board.sites.remove(site);
                board.contents[site.unit].treasures += 1;
                if is_story && placed + 1 < spec.max_treasures {
                    board.shun(site.unit);
                }
                board.put(Category::Treasure, choice.entry, site, 1);
                Ok(1)
            },
        );
    }

    #[inline(never)]
    fn list_treasure_sites(&mut self, map: &Map<'f>) -> usize {
        self.sites.clear();
        for (index, room) in map.rooms() {
            let spots = room.piece.spots(SpawnType::Treasure);
            (self.sites).extend(spots.iter().map(|spot| Site::on(index, spot)));
        }
        self.list_centres(map.item_units());
        // The game lists them in placed order, which this already is unless a dead end came before a room.
        if !self.sites.is_sorted() {
            self.sites.sort_unstable();
        }
        self.warnings.check(Limit::Places, self.sites.len(), 512);
        0
    }

    #[inline(always)]
    fn weigh_treasure_sites(&mut self, map: &Map<'f>) {
        let sites = (self.sites.iter()).map(|site| (site, self.scores.of_unit(site.unit)));
        if self.floor.spec.mode == Mode::Story {
            let worth = sites.map(|(site, score)| score + i32::from(site.is_centre()));
            return self.weights.refill(worth);
        }
        self.weights.refill(sites.map(|(site, score)| {
            let spots = || map.unit(site.unit).piece.spots(SpawnType::Treasure).len();
            match site.is_centre() {
                true => 10 * score + 1,
                false => score / spots() as i32 + 1,
            }
        }));
    }

    /// Lowers the worth of the sites of a unit that has just been given a treasure.
    #[inline(always)]
    fn shun(&mut self, unit: u16) {
        let worth = self.scores.of_unit(unit) / (1 + i32::from(self.contents[unit].treasures));
        for (weight, site) in self.weights.iter_mut().zip(&*self.sites) {
            *weight = if site.unit == unit { worth } else { *weight };
        }
    }
}
