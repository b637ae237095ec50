//! Loose treasures: `RandItemUnit`.

use super::lottery::pick_among_best;
use super::{Board, Category, Ending, Site, Tally};
use crate::map::Map;
use crate::spec::{Mode, SpawnType};
use crate::warning::Limit;

impl<'f> Board<'f> {
    pub fn place_treasures(&mut self, map: &Map<'f>) {
        let wanted = self.floor.spec.max_treasures;
        if wanted <= 0 {
            return;
        }
        self.update_scores(map);
        self.list_treasure_sites(map);
        self.warnings.check(Limit::Places, self.sites.len(), 512);
        self.fill(
            Tally::new(Category::Treasure, wanted, self.sites.len()),
            |board, placed| {
                let site = board.draw_treasure_site(map);
                let choice = board.floor.rosters.treasures.next(placed, &mut board.rng);
                let (site, choice) = (site.ok_or(Ending::NoPlace)?, choice.ok_or(Ending::NoEntry)?);
                let site = board.sites.remove(site);
                board.contents[site.unit()].treasures += 1;
                board.put(Category::Treasure, choice.entry, site, 1);
                Ok(1)
            },
        );
    }

    fn list_treasure_sites(&mut self, map: &Map<'f>) {
        self.sites.clear();
        for (index, room) in map.rooms() {
            let spots = room.piece.spots(SpawnType::Treasure);
            self.sites
                .extend(spots.iter().map(|spot| Site::new(index, Some(spot))));
        }
        let centres = map
            .item_units()
            .filter(|&(index, _)| !self.contents[usize::from(index)].has_exit_at_centre);
        self.sites
            .extend(centres.map(|(index, _)| Site::new(index, None)));
        // The game lists them in placed order, which this already is unless a dead end came before a room.
        if !self.sites.is_sorted_by_key(|site| site.unit) {
            self.sites
                .sort_unstable_by_key(|site| (site.unit, site.spot.map(|spot| spot.index)));
        }
    }

    /// Story mode takes the farthest site, and shuns rooms that hold treasure. The others draw by
    /// weight.
    fn draw_treasure_site(&mut self, map: &Map<'f>) -> Option<usize> {
        let sites = (self.sites.iter()).map(|site| (site, self.scores.of_unit(site.unit)));
        if self.floor.spec.mode == Mode::Story {
            let worth = sites.map(|(site, score)| {
                match (site.spot, self.contents[site.unit()].treasures) {
                    (None, _) => score + 1,
                    (_, 0) => score,
                    (_, treasures) => score / (1 + i32::from(treasures)),
                }
            });
            return pick_among_best(worth, &mut self.rng);
        }
        self.lottery.refill(sites.map(|(site, score)| {
            let spots = || map.unit(site.unit).piece.spots(SpawnType::Treasure).len();
            match site.spot {
                Some(_) => score / spots() as i32 + 1,
                None => 10 * score + 1,
            }
        }));
        self.lottery.draw(&mut self.rng)
    }
}
