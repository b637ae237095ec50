//! Loose treasures: `RandItemUnit`.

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
        let wanted = spec.max_treasures.min(self.unread.treasures_after);
        if wanted <= 0 {
            return;
        }
        self.update_scores(map);
        self.list(Listing::Treasures, |board| board.list_treasure_sites(map));
        self.weigh_treasure_sites(map);
        let is_story = spec.mode == Mode::Story;
        self.fill(
            Tally::new(Category::Treasure, wanted, self.sites.len()),
            #[inline(always)]
            |board, placed| {
                let site = match is_story {
                    true => board.weights.pick_among_best(&mut board.rng),
                    false => board.weights.draw(&mut board.rng),
                };
                let choice = roster.next(placed, &mut board.rng);
                let (site, choice) = (site.ok_or(Ending::NoPlace)?, choice.ok_or(Ending::NoEntry)?);
                let (index, site) = (site, board.sites.remove(site));
                board.contents[site.unit].treasures += 1;
                match is_story {
                    _ if placed + 1 == wanted => {}
                    true => board.shun(index, site.unit),
                    false => board.weights.strike(index),
                }
                board.put(Category::Treasure, choice.entry, site, 1);
                Ok(1)
            },
        );
    }

    #[inline(never)]
    pub(super) fn list_treasure_sites(&mut self, map: &Map<'f>) -> usize {
        self.sites.clear();
        for (index, room) in map.rooms() {
            let spots = room.piece.spots(SpawnType::Treasure);
            (self.sites).extend(spots.iter().map(|spot| Site::on(index, spot)));
        }
        let in_rooms = self.sites.len();
        self.list_centres(map.item_units().iter().map(|&it| (it, true)));
        // The game lists them in placed order, which this already is unless a dead end came before a room.
        if !self.sites[in_rooms.saturating_sub(1)..]
            .iter()
            .take(2)
            .is_sorted()
        {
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
        self.weights.add_up(sites.map(|(site, score)| {
            let spots = || map.unit(site.unit).piece.spots(SpawnType::Treasure).len();
            match site.is_centre() {
                true => 10 * score + 1,
                false => score / spots() as i32 + 1,
            }
        }));
    }

    /// Takes out the worth of a site that has just been taken, and lowers that of the others in its unit.
    #[inline(always)]
    fn shun(&mut self, taken: usize, unit: u16) {
        self.weights.remove(taken);
        let worth = self.scores.of_unit(unit) / (1 + i32::from(self.contents[unit].treasures));
        for (weight, site) in self.weights.iter_mut().zip(&*self.sites) {
            *weight = if site.unit == unit { worth } else { *weight };
        }
    }
}
