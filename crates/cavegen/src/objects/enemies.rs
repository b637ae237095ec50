//! The four types of main enemy: `RandEnemyUnit`.

use super::{Board, Category, Ending, Placement, Site, Tally};
use crate::clearance::{ONION_CLEARANCE, SHIP_CLEARANCE, exit_clearance};
use crate::map::{Map, MapUnit};
use crate::math::{MARGIN, is_within};
use crate::prepare::{Choice, ENEMY_TYPES, Traits};
use crate::rng::Rng;
use crate::spec::{Mode, SpawnType};
use crate::warning::Limit;

#[derive(Debug, Default)]
pub(super) struct Census {
    /// How many of each type are wanted, by type number.
    quotas: [i32; 9],
    /// How many are placed, of all types.
    pub total: i32,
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
            for _ in 0..self.floor.filler_slots {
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
        let room_weight = if self.floor.spec.mode == Mode::Battle {
            1
        } else {
            100
        };
        let weight = |unit: &MapUnit| {
            room_weight * i32::from(unit.traits.has(Traits::ROOM))
                + i32::from(unit.traits.has(Traits::CORRIDOR))
        };
        let (listed, mut total) = self.seams.weigh(map, weight);
        if self.pass_over_seam_enemies(listed) {
            return;
        }
        self.warnings.check(Limit::SeamDoors, listed, 256);
        if self.floor.spec.mode == Mode::Battle && roster.next_owed(0).is_some() {
            // `setVersusEnemyTypeC` draws a side and a place, then gives up for want of an entry.
            self.rng.skip(1 + usize::from(listed > 0));
        }
        self.fill(
            Tally::new(Category::SeamEnemy, quota, self.seams.free_count()),
            |board, placed| {
                let door = board.seams.draw(map, weight, total, &mut board.rng);
                let choice = roster.next(placed, &mut board.rng);
                let (door, choice) = (door.ok_or(Ending::NoPlace)?, choice.ok_or(Ending::NoEntry)?);
                let sides = [door, map.partner(door)];
                for side in sides {
                    total -= weight(map.unit(map.owner(side)));
                }
                board.scores.add_toll(sides);
                board.put_on_seam(map, Category::SeamEnemy, choice.entry, door);
                board.enemies.total += 1;
                Ok(1)
            },
        );
    }

    /// Type 8, 1 or 0, on spots in rooms.
    pub fn place_room_enemies(&mut self, map: &Map<'f>, spawn_type: SpawnType) {
        let quota = self.enemies.quota(spawn_type);
        if quota <= 0 || self.pass_over_room_enemies(map, spawn_type) {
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
        let starts = self.starts.iter().map(|start| (start, start_clearance));
        let exits = self
            .exits
            .iter()
            .filter_map(|exit| Some((exit, exit_clearance(spawn_type)?)));
        self.kept_clear.clear();
        for (site, clearance) in starts.chain(exits) {
            self.kept_clear.push((site.position(map), clearance));
        }
        self.sites.clear();
        let mut spots = 0;
        for (index, room) in map.rooms() {
            let (first, own) = (self.sites.len(), room.piece.spots(spawn_type));
            spots += own.len();
            self.sites
                .extend(own.iter().map(|spot| Site::new(index, Some(spot))));
            let (centre, spot_box) = (room.centre(), room.piece.spot_box(spawn_type));
            for &(point, clearance) in &self.kept_clear {
                let [x, z] = [point[0] - centre[0], point[2] - centre[2]];
                if !spot_box.is_beyond(clearance + MARGIN, x, z) {
                    let kept = keep_beyond(&mut self.sites[first..], centre, point, clearance);
                    self.sites.truncate(first + kept);
                }
            }
        }
        spots - self.sites.len()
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
            // A size below none, which only a negative number in a file gives, leaves the spot free.
            let site = match size > 0 {
                true => self.sites.remove(site),
                false => self.sites[site],
            };
            self.put_group(site, choice.entry, size);
            return Ok(size);
        }
        let site = self.sites.remove(site);
        self.put(category_of(spawn_type), choice.entry, site, 1);
        if spawn_type == SpawnType::Hard {
            self.scores.add_threat(site.unit, 10);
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
        self.enemies.total += size;
        if size < 0 {
            return;
        }
        self.warnings
            .check(Limit::GroupSize, size as usize, Limit::GROUP_SIZE);
        self.placements.push(Placement {
            category: Category::EasyEnemy,
            entry,
            unit: site.unit,
            place: site.place(),
            count: size,
            scatter: Some(self.rng.defer(2 * size as usize)),
        });
        self.scores.add_threat(site.unit, 2 * size);
    }
}

/// Moves to the front those of a room's sites that are clear of a point, and returns how many.
#[inline]
fn keep_beyond(sites: &mut [Site], centre: [f32; 3], point: [f32; 3], clearance: f32) -> usize {
    let mut kept = 0;
    for index in 0..sites.len() {
        let site = sites[index];
        let [x, y, z] = site.spot.map_or([0.0; 3], |spot| spot.offset);
        sites[kept] = site;
        kept += usize::from(!is_within(
            [centre[0] + x, y, centre[2] + z],
            point,
            clearance,
        ));
    }
    kept
}

#[inline]
fn category_of(spawn_type: SpawnType) -> Category {
    match spawn_type {
        SpawnType::Special => Category::SpecialEnemy,
        SpawnType::Hard => Category::HardEnemy,
        _ => Category::EasyEnemy,
    }
}
