//! The four types of main enemy: `RandEnemyUnit`.

use super::notebook::Listing;
use super::{Board, Category, Ending, Placement, Site, Tally};
use crate::clearance::{ONION_CLEARANCE, SHIP_CLEARANCE, exit_clearance};
use crate::map::{Map, MapUnit};
use crate::prepare::{Choice, ENEMY_TYPES, PieceSpot, Traits};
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
    #[inline]
    pub fn draw_quotas(&mut self, mut rng: Rng) {
        self.enemies = Census::default();
        if self.floor.spec.max_enemies <= 0 {
            return;
        }
        let quotas = self.floor.rosters.quotas.draw(&mut rng);
        for (spawn_type, quota) in ENEMY_TYPES.into_iter().zip(quotas) {
            self.enemies.quotas[spawn_type as usize] = quota;
        }
    }

    /// Type 5, on the seams between units.
    #[inline(never)]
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
    #[inline(always)]
    pub fn place_room_enemies(&mut self, map: &Map<'f>, spawn_type: SpawnType) {
        let quota = self.enemies.quota(spawn_type);
        if quota <= 0 || self.pass_over_room_enemies(map, spawn_type) {
            return;
        }
        let is_battle = self.floor.spec.mode == Mode::Battle;
        let too_close = self.list(listing_of(spawn_type), |it| {
            it.list_enemy_sites(map, spawn_type)
        });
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
                map,
                site.ok_or(Ending::NoPlace)?,
                choice.ok_or(Ending::NoEntry)?,
                spawn_type,
            )
        });
    }

    /// Lists the spots of a type that are far enough from starts and exits, and counts the others.
    #[inline(never)]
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
        let (mut points, mut count) = ([([0.0; 3], 0.0); 4], 0);
        for (point, (site, clearance)) in points.iter_mut().zip(starts.chain(exits)) {
            (*point, count) = ((site.position(map), clearance), count + 1);
        }
        self.sites.clear();
        let mut spots = 0;
        for (unit, room) in map.rooms() {
            spots += room.piece.spots(spawn_type).len();
            let centre = room.centre();
            for quad in room.piece.quads(spawn_type) {
                let (clear, mut kept) = (quad.clear_of(centre, &points[..count]), 0);
                let slots = self.sites.spare(4);
                for (place, spot) in quad.indices.into_iter().enumerate() {
                    slots[kept] = Site { unit, spot };
                    kept += (clear >> place & 1) as usize;
                }
                self.sites.keep(kept);
            }
        }
        (self.warnings).check(Limit::EnemySpots, self.sites.len(), 128);
        spots - self.sites.len()
    }

    /// Puts an enemy or a group on one of the listed sites, and says how many that was.
    #[inline(always)]
    pub(super) fn occupy(
        &mut self,
        map: &Map<'f>,
        site: usize,
        choice: Choice,
        spawn_type: SpawnType,
    ) -> Result<i32, Ending> {
        if spawn_type == SpawnType::Easy {
            let size = self.group_size(self.sites[site].spot(map), choice);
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
    fn group_size(&mut self, spot: Option<&PieceSpot>, choice: Choice) -> i32 {
        let (least, most) = spot.map_or((0, 0), |spot| (spot.min_group, spot.max_group));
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
        let scatter = Some(self.rng.defer(2 * size as usize));
        self.record(Placement {
            category: Category::EasyEnemy,
            entry,
            unit: site.unit,
            place: site.place(),
            count: size,
            scatter,
        });
        self.scores.add_threat(site.unit, 2 * size);
    }
}

#[inline]
pub(super) fn listing_of(spawn_type: SpawnType) -> Listing {
    match spawn_type {
        SpawnType::Special => Listing::Special,
        SpawnType::Hard => Listing::Hard,
        _ => Listing::Easy,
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
