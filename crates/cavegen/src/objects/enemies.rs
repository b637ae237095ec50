//! The four types of main enemy: `RandEnemyUnit`.

use super::notebook::Listing;
use super::{Board, Category, Ending, Placement, Site, Tally};
use crate::clearance::{ONION_CLEARANCE, SHIP_CLEARANCE, exit_clearance};
use crate::map::{Map, MapUnit};
use crate::prepare::{Choice, Clearing, ENEMY_TYPES, PieceSpot, Traits};
use crate::rng::Rng;
use crate::spec::{Mode, SpawnType};
use crate::warning::Limit;

/// What one enemy adds to its room's score.
pub(super) const HARD_THREAT: i32 = 10;
pub(super) const EASY_THREAT: i32 = 2;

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
        let weights = Traits::by_kind([0, room_weight, 1]);
        let weight = |unit: &MapUnit| weights[unit.traits.kind_bits()];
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
            #[inline(always)]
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
        if self.muster(map, spawn_type) {
            return;
        }
        self.fill(
            tally,
            #[inline(always)]
            |board, placed| {
                let site = (!board.sites.is_empty()).then(|| board.rng.pick(board.sites.len()));
                let choice = roster.next(placed, &mut board.rng);
                board.occupy(
                    map,
                    site.ok_or(Ending::NoPlace)?,
                    choice.ok_or(Ending::NoEntry)?,
                    spawn_type,
                )
            },
        );
    }

    /// Lists the spots of a type that are far enough from starts and exits, and counts the others.
    #[inline(never)]
    pub(super) fn list_enemy_sites(&mut self, map: &Map<'f>, spawn_type: SpawnType) -> usize {
        let (mut clearings, mut count) = ([Clearing::default(); 4], 0);
        let mut keep_clear = |sites: &[Site], radius| {
            for site in sites {
                let point = site.position(map);
                (clearings[count], count) = (Clearing { point, radius }, count + 1);
            }
        };
        match self.floor.spec.mode {
            Mode::Battle => keep_clear(&self.starts, ONION_CLEARANCE),
            _ => keep_clear(&self.starts, SHIP_CLEARANCE),
        }
        if let Some(radius) = exit_clearance(spawn_type) {
            keep_clear(&self.exits, radius);
        }
        self.sites.clear();
        let mut spots = 0;
        for (unit, room) in map.rooms() {
            let (set, centre) = (room.piece.spot_set(spawn_type), room.centre());
            let mut near = 0u8;
            for (index, &clearing) in clearings[..count].iter().enumerate() {
                near |= u8::from(set.may_meet(centre, clearing)) << index;
            }
            for quad in &set.quads {
                let (mut within, mut left) = (0, near);
                while left != 0 {
                    within |= quad.within(centre, clearings[left.trailing_zeros() as usize % 4]);
                    left &= left - 1;
                }
                let sites = quad.indices.map(|spot| Site { unit, spot });
                self.sites.add_four(sites, quad.count, within);
                spots += quad.count;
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
            // Filler is only held to the floor's total, so a group can pass its type's quota.
            let most = (choice.owed).unwrap_or(self.floor.spec.max_enemies - self.enemies.total);
            let size = group_size(self.sites[site].spot(map), most, &mut self.rng);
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
            self.scores.add_threat(site.unit, HARD_THREAT);
        }
        self.enemies.total += 1;
        Ok(1)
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
        self.scores.add_threat(site.unit, EASY_THREAT * size);
    }
}

/// As many as a spot draws, up to some number.
#[inline(always)]
pub(super) fn group_size(spot: Option<&PieceSpot>, most: i32, rng: &mut Rng) -> i32 {
    let (least, ceiling) = spot.map_or((0, 0), |spot| (spot.min_group, spot.max_group));
    match ceiling.min(most) {
        ceiling if ceiling <= least => ceiling,
        ceiling => least + rng.pick_weight(ceiling - least + 1),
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
pub(super) fn category_of(spawn_type: SpawnType) -> Category {
    match spawn_type {
        SpawnType::Special => Category::SpecialEnemy,
        SpawnType::Hard => Category::HardEnemy,
        _ => Category::EasyEnemy,
    }
}
