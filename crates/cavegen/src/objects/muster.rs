//! Enemies whose places nothing will read, but whose rooms and draws later steps go by.

use super::Board;
use super::enemies::{EASY_THREAT, HARD_THREAT, group_size};
use crate::map::Map;
use crate::spec::SpawnType;

impl Board<'_> {
    /// Works out, on the listed sites, only the draws and what they add to the scores. It says whether it
    /// could.
    #[inline(always)]
    pub(super) fn muster(&mut self, map: &Map, spawn_type: SpawnType) -> bool {
        let (wanted, passes) = (self.wanted(spawn_type), self.floor.bounds.passes);
        match spawn_type {
            SpawnType::Hard
                if self.unread.hard_places && wanted <= self.sites.len().min(passes) =>
            {
                self.muster_hard_enemies(wanted);
            }
            SpawnType::Easy if self.unread.easy_places && self.sites.len() < passes => {
                self.muster_easy_enemies(map);
            }
            _ => return false,
        }
        true
    }

    #[inline(never)]
    fn muster_hard_enemies(&mut self, wanted: usize) {
        let [first, last] = [self.sites[0].unit, self.sites[self.sites.len() - 1].unit];
        if first == last {
            self.scores.add_threat(first, HARD_THREAT * wanted as i32);
            return self.spend_draws_of(SpawnType::Hard);
        }
        let roster = self.floor.rosters.of_enemy_type(SpawnType::Hard);
        let (mut rng, owed) = (self.rng, roster.total_minimum() as usize);
        for placed in 0..wanted {
            let site = self.sites.remove(rng.pick(self.sites.len()));
            self.scores.add_threat(site.unit, HARD_THREAT);
            if placed >= owed {
                rng.draw();
            }
        }
        self.rng = rng;
        self.enemies.total += wanted as i32;
    }

    #[inline(never)]
    fn muster_easy_enemies(&mut self, map: &Map) {
        let roster = self.floor.rosters.of_enemy_type(SpawnType::Easy);
        let room = self.floor.spec.max_enemies - self.enemies.total;
        let (mut rng, mut placed) = (self.rng, 0);
        while placed < self.enemies.quota(SpawnType::Easy) {
            let site = (!self.sites.is_empty()).then(|| rng.pick(self.sites.len()));
            let most = match roster.next_owed(placed).and_then(|it| it.owed) {
                Some(owed) => owed,
                None => {
                    rng.draw();
                    room - placed
                }
            };
            let Some(site) = site.map(|it| self.sites.remove(it)) else {
                break;
            };
            let size = group_size(site.spot(map), most, &mut rng);
            if size == 0 {
                break;
            }
            rng.skip(2 * size as usize);
            self.scores.add_threat(site.unit, EASY_THREAT * size);
            placed += size;
        }
        self.rng = rng;
        self.enemies.total += placed;
    }
}
