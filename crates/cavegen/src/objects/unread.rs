//! Passing over steps whose objects nothing will read.
//!
//! Later steps need only the draws that such a step makes, and their number is plain when the step
//! is sure to have enough places. When it is not sure, the step is done after all.

use super::enemies::listing_of;
use super::{Board, Category};
use crate::clearance::{SHIP_CLEARANCE, is_surely_beyond};
use crate::map::{Map, MapUnit};
use crate::prepare::{Floor, Traits};
use crate::rng::Rng;
use crate::spec::{Mode, SpawnType};

/// What neither the caller nor a later step will look at, and so may be left out or be wrong. By
/// default that is nothing.
#[derive(Clone, Copy, Debug)]
pub struct Unread {
    /// The tallies go with them.
    pub(crate) warnings: bool,
    /// A bit for each category that need not be recorded.
    categories: u16,
    /// The treasures that come after so many.
    pub(super) treasures_after: i32,
    exits: bool,
    seam_enemies: bool,
    special_enemies: bool,
    hard_enemies: bool,
    /// Which spots they take, though not which rooms.
    pub(super) hard_places: bool,
    pub(super) easy_places: bool,
}

impl Default for Unread {
    fn default() -> Self {
        Self {
            warnings: false,
            categories: 0,
            treasures_after: i32::MAX,
            exits: false,
            seam_enemies: false,
            special_enemies: false,
            hard_enemies: false,
            hard_places: false,
            easy_places: false,
        }
    }
}

/// The objects of a category that are looked at: those of one entry, or with `None` all of them.
pub type Read = (Category, Option<usize>);

impl Unread {
    /// For a caller that looks at the map and at some objects, and not at the warnings.
    pub fn besides(objects: &[Read], floor: &Floor) -> Self {
        let read: Vec<Category> = objects.iter().map(|it| it.0).collect();
        let last_treasure = |&(category, entry): &Read| match category {
            Category::Treasure => floor.rosters.treasures.last_place_of(entry?),
            _ => (category < Category::Treasure).then_some(0),
        };
        let treasures = objects
            .iter()
            .try_fold(0, |most, it| Some(last_treasure(it)?.max(most)));
        let may_pass = floor.rosters.are_plain && floor.spec.mode != Mode::Battle;
        let none_of = |these: &[Category]| may_pass && !read.iter().any(|it| these.contains(it));
        // From the treasures on, steps go by the exits and by the scores, which count enemies.
        let stops_early = read.iter().all(|&category| category < Category::Treasure);
        let special_enemies = none_of(&[Category::SpecialEnemy]);
        let hard_enemies = stops_early && none_of(&[Category::HardEnemy]);
        Self {
            warnings: true,
            categories: match floor.spec.mode {
                // A home group looks at what stands already.
                Mode::Battle => 0,
                _ => (read.iter().chain(&[Category::Ship]))
                    .fold(u16::MAX, |rest, &it| rest & !bit(it)),
            },
            treasures_after: treasures.filter(|_| may_pass).unwrap_or(i32::MAX),
            exits: special_enemies && hard_enemies && none_of(&[Category::Hole, Category::Geyser]),
            seam_enemies: stops_early && none_of(&[Category::SeamEnemy]),
            special_enemies,
            hard_enemies,
            hard_places: none_of(&[Category::HardEnemy]),
            easy_places: none_of(&[Category::EasyEnemy]) && floor.has_plain_groups(),
        }
    }

    #[inline(always)]
    pub(super) fn has(self, category: Category) -> bool {
        self.categories & bit(category) != 0
    }
}

impl Floor {
    /// Whether no spot has a negative group size.
    pub(super) fn has_plain_groups(&self) -> bool {
        let mut spots = self.spec.units.iter().flat_map(|unit| &unit.spots);
        spots.all(|it| it.min_group.min(it.max_group) >= 0)
    }
}

#[inline(always)]
fn bit(category: Category) -> u16 {
    1 << category as u16
}

/// Each method says whether it passed over its step.
impl Board<'_> {
    /// Enemies keep away from the exits, so those must be sure to be passed over too.
    #[inline]
    pub fn pass_over_exits(&mut self, map: &Map, quota_draws: Rng) -> bool {
        self.has_passed_exits = false;
        // With the notebook open, to place them is less work than to make sure.
        if !self.unread.exits || self.notebook.page.is_some() {
            return false;
        }
        self.draw_quotas(quota_draws);
        let exits = self.floor.exit_count();
        let mut centres = (map.units.iter())
            .filter(|unit| unit.traits.has(Traits::CORRIDOR) | unit.traits.is_alcove());
        let is_sure = centres.nth(exits - 1).is_some()
            && self.has_spots_for_quota(map, SpawnType::Special)
            && self.has_spots_for_quota(map, SpawnType::Hard);
        if is_sure {
            self.rng.skip(exits);
            self.has_passed_exits = true;
        }
        is_sure
    }

    /// It takes two of the doors that have weight to make sure of a seam.
    pub(super) fn pass_over_seam_enemies(&mut self, weighted_doors: usize) -> bool {
        let is_sure = self.unread.seam_enemies
            && self.wanted(SpawnType::Seam) <= (weighted_doors / 2).min(self.floor.bounds.passes);
        if is_sure {
            self.spend_draws_of(SpawnType::Seam);
        }
        is_sure
    }

    #[inline(always)]
    pub(super) fn pass_over_room_enemies(&mut self, map: &Map, spawn_type: SpawnType) -> bool {
        let is_unread = match spawn_type {
            SpawnType::Special => self.unread.special_enemies,
            SpawnType::Hard => self.unread.hard_enemies,
            _ => false,
        };
        let has_spots = || match self.notebook.page {
            Some(_) => (self.notebook.len_of(listing_of(spawn_type)))
                .is_some_and(|it| self.wanted(spawn_type) <= it.min(self.floor.bounds.passes)),
            None => self.has_spots_for_quota(map, spawn_type),
        };
        let is_sure = is_unread && (self.has_passed_exits || has_spots());
        if is_sure {
            self.spend_draws_of(spawn_type);
        }
        is_sure
    }

    pub(super) fn wanted(&self, spawn_type: SpawnType) -> usize {
        self.enemies.quota(spawn_type).max(0) as usize
    }

    /// Whether it has, wherever the exits are.
    fn has_spots_for_quota(&self, map: &Map, spawn_type: SpawnType) -> bool {
        let (wanted, rooms) = (self.wanted(spawn_type), map.rooms().map(|(_, room)| room));
        let ship = self.starts.first().map(|ship| ship.position(map));
        wanted <= self.floor.bounds.passes
            && surely_clear_spots(rooms, spawn_type, ship.into_iter(), wanted) == wanted
    }

    /// Each enemy draws its place, and past the minimums its entry too.
    pub(super) fn spend_draws_of(&mut self, spawn_type: SpawnType) {
        let quota = self.enemies.quota(spawn_type);
        let filler = quota - self.floor.rosters.of_enemy_type(spawn_type).total_minimum();
        self.rng.skip((quota + filler) as usize);
        self.enemies.total += quota;
    }
}

/// How many of some rooms' enemy spots are clear of every exit that there could be, and of the ship
/// at each of some places. It counts no further than `enough`.
#[inline]
pub(crate) fn surely_clear_spots<'m>(
    rooms: impl Iterator<Item = &'m MapUnit<'m>>,
    spawn_type: SpawnType,
    ships: impl Iterator<Item = [f32; 3]> + Clone,
    enough: usize,
) -> usize {
    let mut clear = 0;
    for room in rooms {
        let (centre, spots) = (room.centre(), room.piece.spots(spawn_type));
        for spot in spots.iter().filter(|spot| spot.is_safe_from_exits) {
            if clear == enough {
                return clear;
            }
            let [x, y, z] = spot.offset;
            let position = [centre[0] + x, y, centre[2] + z];
            let is_far = |ship| is_surely_beyond(position, ship, SHIP_CLEARANCE);
            clear += usize::from(ships.clone().all(is_far));
        }
    }
    clear
}
