//! Which seams are still free for an enemy or a gate.

use bytemuck::Zeroable;

use crate::map::{Map, MapUnit};
use crate::rng::Rng;
use crate::table::Table;

#[derive(Debug, Zeroable)]
pub(super) struct Seams {
    /// How many are free.
    free: u16,
    /// By door: whether something stands on its seam.
    is_taken: Table<bool>,
    /// By door: 1 if it has no seam to offer, being taken or open.
    is_lost: Table<u8>,
    /// By unit: how many of its doors are taken, or meet no other and so have no seam.
    lost_doors: Table<u8>,
}

impl Seams {
    #[inline]
    pub fn clear(&mut self, map: &Map, open_doors: u16) {
        self.free = (map.standing_doors() - open_doors) / 2;
        self.is_taken.reset(map.door_count(), false);
        self.is_lost.reset(map.door_count(), 0);
        self.lost_doors.reset(map.units.len() as u16, 0);
        if open_doors > 0 {
            for (index, unit) in (0..).zip(&map.units) {
                for door in unit.doors().filter(|&door| map.partner(door) == door) {
                    self.is_lost[door] = 1;
                    self.lost_doors[index] += 1;
                }
            }
        }
    }

    #[inline]
    pub fn free_count(&self) -> usize {
        self.free.into()
    }

    /// Whether nothing stands in a door, which may be an open one.
    #[inline]
    pub fn is_free(&self, door: u16) -> bool {
        !self.is_taken[door]
    }

    #[inline]
    pub fn take(&mut self, map: &Map, door: u16) {
        let partner = map.partner(door);
        let is_seam = partner != door;
        // Stray doors can share a partner, which is then taken more than once.
        self.free = self.free.saturating_sub(is_seam.into());
        for side in [door, partner] {
            let was_taken = std::mem::replace(&mut self.is_taken[side], true);
            self.is_lost[side] = 1;
            self.lost_doors[map.owner(side)] += u8::from(is_seam & !was_taken);
        }
    }

    /// Each unit, and how many of its doors are on free seams.
    #[inline(always)]
    fn by_unit<'m>(&'m self, map: &'m Map) -> impl Iterator<Item = (&'m MapUnit<'m>, i32)> {
        let lost = self.lost_doors.first(map.units.len() as u16);
        let units = map.units.iter().zip(lost);
        units.map(|(unit, lost)| (unit, i32::from(unit.door_count - lost)))
    }

    /// Weighs each door of a free seam by its unit. Returns how many have weight, and the total.
    #[inline(always)]
    pub fn weigh(&self, map: &Map, weight: impl Fn(&MapUnit) -> i32) -> (usize, i32) {
        let (mut listed, mut total) = (0, 0);
        for (unit, free) in self.by_unit(map) {
            listed += free * i32::from(weight(unit) != 0);
            total += free * weight(unit);
        }
        (listed as usize, total)
    }

    /// One of those doors, by weight. Rooms come early and weigh the most, so the search is short.
    /// With no weight there is no draw.
    #[inline(always)]
    pub fn draw(
        &self,
        map: &Map,
        weight: impl Fn(&MapUnit) -> i32,
        total: i32,
        rng: &mut Rng,
    ) -> Option<u16> {
        let mut roll = (total != 0).then(|| rng.pick_weight(total))?;
        let (unit, _) = self.by_unit(map).find(|&(unit, free)| {
            let is_here = roll < free * weight(unit);
            roll -= if is_here { 0 } else { free * weight(unit) };
            is_here
        })?;
        let (mut chosen, mut to_pass) = (unit.first_door, roll as u32 / weight(unit) as u32);
        for &is_lost in &self.is_lost.first(unit.doors().end)[unit.first_door.into()..] {
            to_pass = to_pass.wrapping_sub(u32::from(is_lost ^ 1));
            chosen += u16::from(to_pass.cast_signed() >= 0);
        }
        Some(chosen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::objects::lottery::Sums;
    use crate::steps::{Phase, Stepper, Unread};
    use crate::tests::invented;
    use crate::{Floor, Seed};

    #[test]
    fn a_draw_by_unit_picks_the_door_that_a_draw_by_door_would() {
        let weight = |unit: &MapUnit| [0, 1, 100][unit.index() % 3];
        let mut seams: Box<Seams> = crate::table::allocate();
        for number in 0..100 {
            let floor = Floor::new(invented::floor(number)).unwrap();
            let mut stepper = Stepper::new(&floor, Unread::default());
            stepper.reset(Seed::new(number as u32));
            stepper.advance(Phase::Map);
            let (map, mut rng, mut taken) = (&stepper.builder.map, Rng(number as u32), vec![]);
            seams.clear(map, stepper.builder.open_doors());
            for _ in 0..20 {
                let is_free = |door: &u16| map.partner(*door) != *door && !taken.contains(door);
                let doors: Vec<u16> = (0..map.door_count()).filter(is_free).collect();
                let (mut sums, mut plain_rng) = (Sums::default(), rng);
                sums.add_up(doors.iter().map(|&door| weight(map.unit(map.owner(door)))));
                let expected = sums.draw(&mut plain_rng).map(|index| doors[index]);

                let drawn = seams.draw(map, weight, seams.weigh(map, weight).1, &mut rng);
                assert_eq!((drawn, rng), (expected, plain_rng));
                assert_eq!(seams.free_count(), doors.len() / 2);
                let Some(door) = drawn else { break };
                seams.take(map, door);
                taken.extend([door, map.partner(door)]);
            }
        }
    }
}
