//! What only battle mode does: two Onions far apart, and enemies shared out between their sides.

use super::{Board, Category, Ending, Site};
use crate::map::Map;
use crate::math::distance;
use crate::prepare::Choice;
use crate::spec::SpawnType;
use crate::warning::Limit;

/// A home group prefers a spot at least this far from its Onion.
const HOME_DISTANCE: f32 = 200.0;

impl<'f> Board<'f> {
    /// `setVersusOnyon`: red goes as far as it can from a random room, and blue as far from red.
    pub(super) fn place_onions(&mut self, map: &Map<'f>) {
        self.leans.clear();
        let mut rooms = map.rooms().map(|(index, _)| index);
        let count = rooms.clone().count();
        self.warnings.check(Limit::BattleRooms, count, 16);
        let origin = (count > 0)
            .then(|| rooms.nth(self.rng.pick(count)))
            .flatten();
        let red = origin.and_then(|origin| self.farthest_start(map, origin));
        let blue = red.and_then(|red| self.farthest_start(map, red.unit));
        let (Some(red), Some(blue)) = (red, blue) else {
            return self.warnings.note(Limit::NoSecondBase, 0);
        };
        let units = 0..map.units.len() as u16;
        self.leans
            .extend(units.clone().map(|unit| self.scores.of_unit(unit)));
        self.score_from(map, &[blue.unit]);
        for (lean, unit) in self.leans.iter_mut().zip(units) {
            *lean -= self.scores.of_unit(unit);
        }
        for (colour, site) in (0..).zip([red, blue]) {
            self.starts.push(site);
            self.put(Category::Onion, colour, site, 1);
        }
    }

    /// Scores the map from a room, and finds the farthest start spot in any other.
    fn farthest_start(&mut self, map: &Map<'f>, from: u16) -> Option<Site> {
        self.score_from(map, &[from]);
        let (mut farthest, mut best) = (None, i32::MIN);
        for (index, room) in map.rooms().filter(|&(index, _)| index != from) {
            let score = self.scores.of_unit(index);
            for spot in room.piece.spots(SpawnType::Start) {
                if score > best || (score == best && self.rng.chance(0.5)) {
                    (farthest, best) = (Some(Site::on(index, spot)), score);
                }
            }
        }
        farthest
    }

    /// Places each entry's minimum on alternate sides, until that fails. Returns how many were placed.
    #[inline(never)]
    pub(super) fn place_on_sides(&mut self, map: &Map<'f>, spawn_type: SpawnType) -> i32 {
        let is_easy = spawn_type == SpawnType::Easy;
        let mut placed = if is_easy {
            self.place_home_groups(map)
        } else {
            0
        };
        for &(entry, goal) in &self.floor.rosters.of_enemy_type(spawn_type).goals {
            let owed = goal - placed;
            if owed <= 0 {
                continue;
            }
            let first_side = self.rng.pick(2);
            for turn in 0..owed {
                if placed >= goal {
                    break;
                }
                let is_odd_one_out = !is_easy && owed % 2 == 1 && turn == owed - 1;
                let side = (!is_odd_one_out).then_some((first_side + turn as usize) % 2);
                let site = self.draw_site_on_side(side).ok_or(Ending::NoPlace);
                match site.and_then(|site| {
                    self.occupy(
                        map,
                        site,
                        Choice {
                            entry,
                            owed: Some(goal - placed),
                        },
                        spawn_type,
                    )
                }) {
                    Ok(added) => placed += added,
                    Err(_) => return placed,
                }
            }
        }
        placed
    }

    /// One of the listed sites: the more a unit leans to the side, the likelier its sites are.
    fn draw_site_on_side(&mut self, side: Option<usize>) -> Option<usize> {
        let onion = side.and_then(|side| Some((self.starts.get(side)?, [-1, 1][side])));
        let lean = |site: &Site| self.leans.get(site.unit()).copied().unwrap_or(0);
        let (own_lean, sign) = onion.map_or((0, 0), |(onion, sign)| (lean(onion), sign));
        let weights = self
            .sites
            .iter()
            .map(|site| (sign * (own_lean + lean(site))).max(1));
        self.weights.add_up(weights);
        self.weights.draw(&mut self.rng)
    }

    /// `setVersusEasyEnemy`: half of the Pellet Posies and Sheargrubs go beside each Onion.
    fn place_home_groups(&mut self, map: &Map<'f>) -> i32 {
        let mut placed = 0;
        for &(entry, total) in self
            .floor
            .rosters
            .home_groups
            .iter()
            .filter(|&&(_, total)| total != 0)
        {
            let extra = if total % 2 == 0 {
                0.0
            } else {
                2.0 * self.rng.fraction()
            };
            let blue = ((total / 2) as f32 + extra) as i32;
            for (side, size) in [total - blue, blue]
                .into_iter()
                .enumerate()
                .filter(|&(_, size)| size != 0)
            {
                if let Some(home) = self.home_site(map, side) {
                    self.sites.retain(|site| size < 0 || site != home);
                    self.put_group(home, entry, size);
                    placed += size;
                }
            }
        }
        placed
    }

    /// The unused easy spot in an Onion's room that is nearest but not too near; or else the last.
    fn home_site(&self, map: &Map<'f>, side: usize) -> Option<Site> {
        let onion = self.starts.get(side)?;
        let room = &map.units[onion.unit()];
        let spots = &self.floor.spec.units[room.index()].spots;
        let origin = spots[usize::from(onion.spot)].position;
        let (mut too_near, mut nearest, mut least) = (None, None, 12_800.0);
        for spot in room.piece.spots(SpawnType::Easy) {
            let site = Site::on(onion.unit, spot);
            if self
                .placements
                .iter()
                .any(|other| (other.unit, other.place) == (site.unit, site.place()))
            {
                continue;
            }
            let length = distance(spots[usize::from(spot.index)].position, origin);
            if length < HOME_DISTANCE {
                too_near = Some(site);
            } else if length < least {
                (nearest, least) = (Some(site), length);
            }
        }
        nearest.or(too_near)
    }
}
