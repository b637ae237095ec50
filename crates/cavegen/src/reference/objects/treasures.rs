//! Loose treasures: `RandItemUnit`.

use super::Site;
use super::amounts::{Amount, choose};
use crate::placement::{Category, Place};
use crate::reference::Cave;
use crate::spec::{Mode, SpawnType, UnitKind};

impl Cave<'_> {
    /// As with enemies, a pass draws a place, and then an entry even if it found no place.
    pub(in crate::reference) fn place_treasures(&mut self) {
        let amounts = self.spec.treasures.iter().map(|treasure| treasure.amount);
        let entries: Vec<Amount> = (amounts.enumerate())
            .map(|(entry, packed)| Amount { entry, packed })
            .collect();
        self.make_passes(0, self.spec.max_treasures, |cave, placed| {
            let site = cave.draw_treasure_site();
            let choice = choose(&entries, placed, &mut cave.random);
            cave.put(Category::Treasure, choice?.entry, site?);
            Some(1)
        });
    }

    fn draw_treasure_site(&mut self) -> Option<Site> {
        let sites = self.treasure_sites().into_iter();
        if self.spec.mode == Mode::Story {
            let sites: Vec<_> = sites.map(|site| (site, self.story_worth(site))).collect();
            self.random.pick_best(&sites)
        } else {
            let sites: Vec<_> = sites.map(|it| (it, self.challenge_weight(it))).collect();
            self.random.pick_by_weight(&sites)
        }
    }

    /// The rooms' free treasure spots, mixed with the free centres of other units named `item…`.
    fn treasure_sites(&self) -> Vec<Site> {
        let mut sites = Vec::new();
        for (index, unit) in self.units.iter().enumerate() {
            if unit.spec.kind == UnitKind::Room {
                sites.extend(self.free_spots(index, SpawnType::Treasure));
            } else if unit.is_named_item() && self.is_free(Site::centre(index)) {
                sites.push(Site::centre(index));
            }
        }
        sites
    }

    /// `getItemHardSetMapNode`: a room is worth less for each treasure that it already has.
    fn story_worth(&self, site: Site) -> i32 {
        let score = self.units[site.unit].score;
        if site.place == Place::Centre {
            return score + 1;
        }
        let held = (self.objects.iter())
            .filter(|object| object.category == Category::Treasure && object.unit == site.unit);
        score / (1 + held.count() as i32)
    }

    /// `getItemNormalSetMapNode`: a room's score is shared among all its treasure spots, used or not.
    fn challenge_weight(&self, site: Site) -> i32 {
        let unit = &self.units[site.unit];
        if site.place == Place::Centre {
            return 10 * unit.score + 1;
        }
        unit.score / unit.spots(SpawnType::Treasure).count() as i32 + 1
    }
}
