//! The four types of main enemy: `RandEnemyUnit`.

use super::{Board, Category, Ending, Placement, Site, Tally};
use crate::map::Map;
use crate::math::is_within_any;
use crate::prepare::{Choice, ENEMY_TYPES};
use crate::rng::Rng;
use crate::warning::Limit;
use crate::{Mode, SpawnType, UnitKind};

pub(crate) const SHIP_CLEARANCE: f32 = 300.0;
const ONION_CLEARANCE: f32 = 400.0;

/// How far from the hole and the geyser a type of enemy keeps.
#[inline]
pub(crate) fn exit_clearance(spawn_type: SpawnType) -> Option<f32> {
    match spawn_type {
        SpawnType::Special => Some(150.0),
        SpawnType::Hard => Some(200.0),
        _ => None,
    }
}

#[derive(Debug, Default)]
pub(super) struct Census {
    /// How many of each type are wanted, by type number.
    quotas: [i32; 9],
    /// How many are placed, of all types.
    total: i32,
}

impl Census {
    #[inline]
    pub fn quota(&self, spawn_type: SpawnType) -> i32 {
        self.quotas[spawn_type as usize]
    }
}

impl<'f> Board<'f> {
    /// `setEnemyTypeWeight`: each type gets its minimums, and the slots left over go by weight.
    pub fn draw_quotas(&mut self, mut rng: Rng) {
        self.enemies = Census::default();
        if self.floor.spec.max_enemies <= 0 {
            return;
        }
        let mut total_weight = 0;
        let running_weights = self.floor.rosters.enemies.each_ref().map(|roster| {
            total_weight += roster.total_weight();
            total_weight
        });
        let mut quotas = self
            .floor
            .rosters
            .enemies
            .each_ref()
            .map(|roster| roster.total_minimum());
        if running_weights != [0; 4] {
            for _ in 0..self.floor.filler_slots() {
                let roll = rng.pick_weight(total_weight);
                if let Some(chosen) = running_weights.iter().position(|&sum| sum > roll) {
                    quotas[chosen] += 1;
                }
            }
        }
        for (spawn_type, quota) in ENEMY_TYPES.into_iter().zip(quotas) {
            self.enemies.quotas[spawn_type as usize] = quota;
        }
    }

    /// Type 5, on the seams between units.
    pub fn place_seam_enemies(&mut self, map: &Map<'f>) {
        let quota = self.enemies.quota(SpawnType::Seam);
        if quota <= 0 {
            return;
        }
        let roster = self.floor.rosters.of_enemy_type(SpawnType::Seam);
        let listed = self.weigh_seams(map);
        self.warnings.check(Limit::SeamDoors, listed, 256);
        if self.floor.spec.mode == Mode::Battle && roster.next_owed(0).is_some() {
            // `setVersusEnemyTypeC` draws a side and a place, then gives up for want of an entry.
            self.rng.skip(1 + usize::from(listed > 0));
        }
        let seams = map.joined_doors().flatten().count() / 2;
        self.fill(
            Tally::new(Category::SeamEnemy, quota, seams),
            |board, placed| {
                let door = board.lottery.draw(&mut board.rng);
                let choice = roster.next(placed, &mut board.rng);
                let (door, choice) = (door.ok_or(Ending::NoPlace)?, choice.ok_or(Ending::NoEntry)?);
                board.lottery.withdraw(door);
                board.lottery.withdraw(map.partner(door));
                board.put_on_seam(map, Category::SeamEnemy, choice.entry, door);
                board.enemies.total += 1;
                Ok(1)
            },
        );
    }

    /// Gives each door a ticket, and returns how many have weight.
    fn weigh_seams(&mut self, map: &Map<'f>) -> usize {
        let room_weight = if self.floor.spec.mode == Mode::Battle {
            1
        } else {
            100
        };
        let mut weights = [0; 3];
        weights[UnitKind::Room as usize] = room_weight;
        weights[UnitKind::Corridor as usize] = 1;
        self.weigh_free_doors(map, |unit, _| weights[unit.kind() as usize])
    }

    /// Type 8, 1 or 0, on spots in rooms.
    pub fn place_room_enemies(&mut self, map: &Map<'f>, spawn_type: SpawnType) {
        let quota = self.enemies.quota(spawn_type);
        if quota <= 0 {
            return;
        }
        let is_battle = self.floor.spec.mode == Mode::Battle;
        let too_close = self.list_enemy_sites(map, spawn_type);
        self.warnings
            .check(Limit::EnemySpots, self.sites.len(), 128);
        let mut tally = Tally {
            too_close,
            ..Tally::new(category_of(spawn_type), quota, self.sites.len())
        };
        if is_battle {
            tally.placed = self.place_on_sides(map, spawn_type);
        }
        let roster = self.floor.rosters.of_enemy_type(spawn_type);
        self.fill(tally, |board, placed| {
            let site = (!board.sites.is_empty()).then(|| board.rng.pick(board.sites.len()));
            let choice = roster.next(placed, &mut board.rng);
            board.occupy(
                site.ok_or(Ending::NoPlace)?,
                choice.ok_or(Ending::NoEntry)?,
                spawn_type,
            )
        });
    }

    /// Lists the spots of a type that are far enough from starts and exits, and counts the others.
    fn list_enemy_sites(&mut self, map: &Map<'f>, spawn_type: SpawnType) -> usize {
        let start_clearance = if self.floor.spec.mode == Mode::Battle {
            ONION_CLEARANCE
        } else {
            SHIP_CLEARANCE
        };
        // An unused place in the list keeps nothing clear.
        let mut kept_clear = [([0.0; 3], 0.0); 3];
        let starts = self.starts.iter().map(|start| (start, start_clearance));
        let exits = self
            .exits
            .iter()
            .filter_map(|exit| Some((exit, exit_clearance(spawn_type)?)));
        for (slot, (site, clearance)) in kept_clear.iter_mut().zip(starts.chain(exits)) {
            *slot = (site.position(map), clearance);
        }
        self.sites.clear();
        let mut too_close = 0;
        for (index, room) in map.rooms() {
            let centre = room.at_offset([0.0; 3]);
            for spot in room.piece.spots(spawn_type) {
                let [x, y, z] = spot.offset;
                let is_too_close = is_within_any([centre[0] + x, y, centre[2] + z], &kept_clear);
                self.sites.push(Site::new(index, Some(spot)));
                self.sites
                    .truncate(self.sites.len() - usize::from(is_too_close));
                too_close += usize::from(is_too_close);
            }
        }
        too_close
    }

    /// Puts an enemy or a group on one of the listed sites, and says how many that was.
    #[inline]
    pub(super) fn occupy(
        &mut self,
        site: usize,
        choice: Choice,
        spawn_type: SpawnType,
    ) -> Result<i32, Ending> {
        if spawn_type == SpawnType::Easy {
            let size = self.group_size(self.sites[site], choice);
            if size == 0 {
                return Err(Ending::EmptyGroup);
            }
            let site = self.sites.remove(site);
            self.put_group(site, choice.entry, size);
            return Ok(size);
        }
        let site = self.sites.remove(site);
        self.put(category_of(spawn_type), choice.entry, site, 1);
        if spawn_type == SpawnType::Hard {
            self.add_threat(site, 10);
        }
        self.enemies.total += 1;
        Ok(1)
    }

    /// Filler is only held to the floor's total, so a group can pass its type's quota.
    #[inline]
    fn group_size(&mut self, site: Site, choice: Choice) -> i32 {
        let (least, most) = site
            .spot
            .map_or((0, 0), |spot| (spot.min_group, spot.max_group));
        let ceiling = most.min(
            choice
                .owed
                .unwrap_or(self.floor.spec.max_enemies - self.enemies.total),
        );
        if ceiling <= least {
            ceiling
        } else {
            least + self.rng.pick_weight(ceiling - least + 1)
        }
    }

    /// `makeSetEnemyTypeA`. Each member spends two draws on its place round the spot.
    #[inline]
    pub(super) fn put_group(&mut self, site: Site, entry: u16, size: i32) {
        let members = size.max(0);
        self.warnings.check(Limit::GroupSize, members as usize, 16);
        self.placements.push(Placement {
            category: Category::EasyEnemy,
            entry,
            unit: site.unit,
            place: site.place(),
            count: size,
            scatter: Some(self.rng.defer(2 * members as usize)),
        });
        self.add_threat(site, 2 * members);
        self.enemies.total += size;
    }

    #[inline]
    fn add_threat(&mut self, site: Site, threat: i32) {
        self.units[site.unit()].threat += threat;
        self.are_scores_current = false;
    }
}

#[inline]
fn category_of(spawn_type: SpawnType) -> Category {
    match spawn_type {
        SpawnType::Special => Category::SpecialEnemy,
        SpawnType::Hard => Category::HardEnemy,
        _ => Category::EasyEnemy,
    }
}
