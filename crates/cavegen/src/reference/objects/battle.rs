//! What battle mode does differently: two Onions far apart, and enemies shared between their sides.

use super::Site;
use super::amounts::first_owed;
use crate::placement::Category;
use crate::reference::Cave;
use crate::reference::arithmetic::distance;
use crate::spec::SpawnType;
use crate::warning::{Limit, Warning};

/// Pellet Posies and Female Sheargrubs, which each player finds at home.
const HOME_SPECIES: [&str; 2] = ["Pelplant", "UjiA"];
/// They take a spot within these distances of the Onion, if there is one.
const HOME_NEAREST: f32 = 200.0;
const HOME_FARTHEST: f32 = 12_800.0;

#[derive(Clone, Copy)]
pub enum Side {
    Red,
    Blue,
}

impl Side {
    fn other(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }
}

impl Cave<'_> {
    /// `setVersusOnyon`: red goes as far as it can from a random room, and blue as far from red.
    pub(super) fn place_onions(&mut self) -> Result<(), Warning> {
        let crash = Warning {
            limit: Limit::NoSecondBase,
            count: 0,
        };
        let any_room = self.random.pick(&self.rooms()).ok_or(crash)?;
        self.score_from(&[any_room]);
        let red = self.farthest_start(any_room).ok_or(crash)?;

        self.score_from(&[red.unit]);
        (self.units.iter_mut()).for_each(|unit| unit.lean = unit.score);
        let blue = self.farthest_start(red.unit).ok_or(crash)?;

        self.score_from(&[blue.unit]);
        (self.units.iter_mut()).for_each(|unit| unit.lean -= unit.score);

        self.starts = vec![red, blue];
        self.put(Category::Onion, Side::Red as usize, red);
        self.put(Category::Onion, Side::Blue as usize, blue);
        Ok(())
    }

    /// `getMaxScoreRoomMapNode`: a start spot in the other room with the top score. Each spot that ties
    /// with the best so far, even in the same room, replaces it on the toss of a coin.
    fn farthest_start(&mut self, from: usize) -> Option<Site> {
        let mut farthest: Option<(Site, i32)> = None;
        for room in self.rooms().into_iter().filter(|&room| room != from) {
            let score = self.units[room].score;
            for site in self.free_spots(room, SpawnType::Start) {
                if farthest.is_none_or(|(_, best)| {
                    score > best || (score == best && self.random.chance(0.5))
                }) {
                    farthest = Some((site, score));
                }
            }
        }
        farthest.map(|(site, _)| site)
    }

    /// The nearer a site is to one side's Onion and the farther from the other's, the more it weighs.
    pub(super) fn weight_on(&self, side: Side, site: Site) -> i32 {
        let onion = self.starts[side as usize];
        let lean = self.units[onion.unit].lean + self.units[site.unit].lean;
        match side {
            Side::Red => (-lean).max(1),
            Side::Blue => lean.max(1),
        }
    }

    fn draw_side(&mut self) -> Side {
        [Side::Red, Side::Blue][self.random.index(2)]
    }

    /// `setVersusEnemyTypeC` means to share out the seam enemies. It draws a side and a place, and then
    /// gives up, because it never chose an entry.
    pub(super) fn fail_to_share_seam_enemies(&mut self) {
        if first_owed(&self.entries_of(SpawnType::Seam), 0).is_some() {
            self.draw_side();
            self.draw_seam();
        }
    }

    /// `setVersusEnemyTypeF`, `B` and `A`: each entry's minimum is placed on alternate sides, until that
    /// first fails. Returns how many were placed.
    pub(super) fn share_between_sides(&mut self, spawn_type: SpawnType) -> i32 {
        let is_easy = spawn_type == SpawnType::Easy;
        let mut placed = if is_easy { self.place_home_groups() } else { 0 };
        let mut goal = 0;
        for amount in self.entries_of(spawn_type) {
            goal += amount.minimum();
            let owed = goal - placed;
            if owed <= 0 {
                continue;
            }
            let mut side = self.draw_side();
            for turn in 1..=owed {
                if placed >= goal {
                    break;
                }
                // The last of an odd number belongs to neither side, but a group always has one.
                let has_side = is_easy || turn < owed || owed % 2 == 0;
                let added = self
                    .draw_enemy_spot(spawn_type, has_side.then_some(side))
                    .and_then(|site| self.occupy(site, spawn_type, amount.entry, goal - placed));
                match added {
                    Some(added) => placed += added,
                    None => return placed,
                }
                side = side.other();
            }
        }
        placed
    }

    /// `setVersusEasyEnemy`: half of each home species goes beside each Onion, as one group, whatever
    /// type its entries have. Returns how many were placed.
    fn place_home_groups(&mut self) -> i32 {
        // By species: the last of its entries, and the sum of their minimums.
        let mut species = [(0, 0); 2];
        for position in 0..self.enemy_list.len() {
            let amount = self.enemy_list[position];
            let name = &self.spec.enemies[amount.entry].name;
            if let Some(which) = (HOME_SPECIES.iter()).position(|it| it.eq_ignore_ascii_case(name))
            {
                species[which] = (amount.entry, species[which].1 + amount.minimum());
                // At the front of the list, these groups count towards this entry's minimum.
                self.enemy_list[..=position].rotate_right(1);
            }
        }
        let mut placed = 0;
        for (entry, total) in species {
            let mut half = (total / 2) as f32;
            if total % 2 != 0 {
                half += 2.0 * self.random.fraction();
            }
            let blue = half as i32;
            for (side, size) in [(Side::Red, total - blue), (Side::Blue, blue)] {
                if let Some(site) = self.home_spot(side) {
                    self.put_group(entry, site, size);
                    placed += size;
                }
            }
        }
        placed
    }

    /// `getVersusEasyEnemyBaseGen`: the nearest free easy spot of an Onion's room that is not too near,
    /// or else the last that is. It measures in the room's own coordinates.
    fn home_spot(&self, side: Side) -> Option<Site> {
        let onion = self.starts[side as usize];
        let (mut too_near, mut nearest, mut least) = (None, None, HOME_FARTHEST);
        for site in self.free_spots(onion.unit, SpawnType::Easy) {
            let away = distance(self.spot(site).position, self.spot(onion).position);
            if away < HOME_NEAREST {
                too_near = Some(site);
            } else if away < least {
                (nearest, least) = (Some(site), away);
            }
        }
        nearest.or(too_near)
    }
}
