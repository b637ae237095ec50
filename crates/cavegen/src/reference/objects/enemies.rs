//! The four types of main enemy: `RandEnemyUnit`.
//!
//! Each pass draws a place and then an entry. The entry is drawn even if no place was found.

use super::Site;
use super::amounts::{Choice, choose};
use super::battle::Side;
use super::quotas::Quotas;
use crate::placement::Category;
use crate::reference::Cave;
use crate::reference::arithmetic::distance;
use crate::spec::{Mode, SpawnType, UnitKind};

/// How far enemies in rooms keep from the ship, and from an Onion.
const FROM_SHIP: f32 = 300.0;
const FROM_ONION: f32 = 400.0;
/// How far two of the types keep from the exits. The decompilation's C has 150 for both, but the
/// machine code has these.
const SPECIAL_FROM_EXIT: f32 = 150.0;
const HARD_FROM_EXIT: f32 = 200.0;
/// How much likelier a seam enemy is at a room's door than at a corridor's, outside battle.
const ROOM_DOOR_WEIGHT: i32 = 100;

impl Cave<'_> {
    /// `setEnemySlot`. A floor that asks for no enemies does not even get its minimums.
    pub(in crate::reference) fn place_enemies(&mut self, quotas: Quotas) {
        if self.spec.max_enemies <= 0 {
            return;
        }
        let mut total = self.place_seam_enemies(quotas.seam);
        for (spawn_type, quota) in [
            (SpawnType::Special, quotas.special),
            (SpawnType::Hard, quotas.hard),
            (SpawnType::Easy, quotas.easy),
        ] {
            total += self.place_room_enemies(spawn_type, quota, self.spec.max_enemies - total);
        }
    }

    /// `setEnemyTypeC`. Returns how many it placed.
    fn place_seam_enemies(&mut self, quota: i32) -> i32 {
        if self.spec.mode == Mode::Battle && quota > 0 {
            self.fail_to_share_seam_enemies();
        }
        let entries = self.entries_of(SpawnType::Seam);
        self.make_passes(0, quota, |cave, placed| {
            let site = cave.draw_seam();
            let choice = choose(&entries, placed, &mut cave.random);
            cave.put(Category::SeamEnemy, choice?.entry, site?);
            Some(1)
        })
    }

    /// `setSlotEnemyTypeC`
    pub(super) fn draw_seam(&mut self) -> Option<Site> {
        let mut doors = Vec::new();
        for door in self.free_doors() {
            let weight = match self.units[door.unit].spec.kind {
                UnitKind::DeadEnd => continue,
                UnitKind::Room if self.spec.mode != Mode::Battle => ROOM_DOOR_WEIGHT,
                UnitKind::Room | UnitKind::Corridor => 1,
            };
            doors.push((Site::door(door), weight));
        }
        self.random.pick_by_weight(&doors)
    }

    /// `setEnemyTypeF`, `B` and `A`. `vacancies` is what earlier types have left of the floor's number.
    /// Returns how many it placed.
    fn place_room_enemies(&mut self, spawn_type: SpawnType, quota: i32, vacancies: i32) -> i32 {
        let shared = if self.spec.mode == Mode::Battle && quota > 0 {
            self.share_between_sides(spawn_type)
        } else {
            0
        };
        let entries = self.entries_of(spawn_type);
        self.make_passes(shared, quota, |cave, placed| {
            let site = cave.draw_enemy_spot(spawn_type, None);
            let Choice { entry, owed } = choose(&entries, placed, &mut cave.random)?;
            // A group of filler is held to the floor's number alone, so it can pass its type's quota.
            cave.occupy(site?, spawn_type, entry, owed.unwrap_or(vacancies - placed))
        })
    }

    /// `setSlotEnemyTypeF`, `B` and `A`: a free spot in a room. All are as likely, unless battle mode
    /// asks for a side.
    pub(super) fn draw_enemy_spot(
        &mut self,
        spawn_type: SpawnType,
        side: Option<Side>,
    ) -> Option<Site> {
        let spots: Vec<(Site, i32)> = (self.rooms().into_iter())
            .flat_map(|room| self.free_spots(room, spawn_type))
            .filter(|&site| !self.is_too_close(site, spawn_type))
            .map(|site| (site, side.map_or(1, |side| self.weight_on(side, site))))
            .collect();
        self.random.pick_by_weight(&spots)
    }

    fn is_too_close(&self, site: Site, spawn_type: SpawnType) -> bool {
        self.objects.iter().any(|object| {
            let clearance = match (object.category, spawn_type) {
                (Category::Ship, _) => FROM_SHIP,
                (Category::Onion, _) => FROM_ONION,
                (Category::Hole | Category::Geyser, SpawnType::Special) => SPECIAL_FROM_EXIT,
                (Category::Hole | Category::Geyser, SpawnType::Hard) => HARD_FROM_EXIT,
                _ => return false,
            };
            distance(self.position(site), object.position()) < clearance
        })
    }

    /// Puts one enemy on a spot or, if they are easy ones, a group of no more than `most`. Returns how
    /// many that was. A group of none is a failure.
    pub(super) fn occupy(
        &mut self,
        site: Site,
        spawn_type: SpawnType,
        entry: usize,
        most: i32,
    ) -> Option<i32> {
        match spawn_type {
            SpawnType::Special => self.put(Category::SpecialEnemy, entry, site),
            SpawnType::Hard => self.put(Category::HardEnemy, entry, site),
            _ => {
                let size = self.draw_group_size(site, most);
                self.put_group(entry, site, size);
                return (size != 0).then_some(size);
            }
        }
        Some(1)
    }
}
