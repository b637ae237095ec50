//! How far each seam and unit is from the start, enemies included: `RandMapScore::setMapUnitScore`.
//!
//! The game settles one seam at a time, cheapest first, and offers the score to the unit on the far
//! side. Links never cost less than nothing, so that comes to plain shortest paths, with each unit
//! scoring its threat plus its lowest seam, and the order of work is free. It only shows on a map
//! with more seams than the game has steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bytemuck::Zeroable;

use super::Board;
use crate::map::{Map, MapUnit};
use crate::prepare::{Traits, UNREACHABLE};
use crate::spec::MOST_DOORS;
use crate::table::{List, Table};
use crate::warning::Limit;

/// What an enemy on a seam adds to its score.
pub(super) const TOLL: i32 = 5;
/// One more door's links could overfill a list that is longer than this.
const MOST_WAITING: usize = u16::MAX as usize - 2 * MOST_DOORS;

#[derive(Debug, Zeroable)]
pub(crate) struct Scores {
    /// Whether they count every enemy placed so far.
    are_current: bool,
    /// Whether they are of this map at all.
    exist: bool,
    /// Whether the tolls and threats are of this map.
    are_prepared: bool,
    /// By door: the score of its seam, and the cost of stepping onto it.
    seams: Table<i32>,
    tolls: Table<i32>,
    /// By unit: the score of its lowest seam, and what its enemies add.
    lowest: Table<i32>,
    threats: Table<i32>,
    /// Doors whose links are to be followed.
    waiting: List<u16>,
}

impl Board<'_> {
    /// Scores from the ship, or from both Onions, unless nothing has changed since the last time.
    #[inline]
    pub fn update_scores(&mut self, map: &Map) {
        if !std::mem::replace(&mut self.scores.are_current, true) {
            let starts = [0, 1].map(|index| self.starts.get(index).map_or(0, |site| site.unit));
            self.score_from(map, &starts[..self.starts.len()]);
        }
    }

    pub(super) fn score_from(&mut self, map: &Map, starts: &[u16]) {
        self.scores.prepare(map);
        self.scores
            .run(map, starts, self.floor.bounds.scoring_steps);
        if !self.unread.warnings {
            let unscored = self.scores.unscored_doors(map);
            self.warnings.check(Limit::UnscoredDoors, unscored, 0);
        }
    }
}

impl Scores {
    /// The next map is another.
    #[inline]
    pub fn forget(&mut self) {
        (self.are_current, self.exist, self.are_prepared) = (false, false, false);
    }

    /// Readies the tables for a map with no enemies, unless that is done.
    #[inline]
    pub fn prepare(&mut self, map: &Map) {
        if !std::mem::replace(&mut self.are_prepared, true) {
            self.tolls.reset(map.door_count(), 0);
            self.threats.reset(map.units.len() as u16, 0);
        }
    }

    #[inline]
    pub fn add_threat(&mut self, unit: u16, threat: i32) {
        self.threats[unit] += threat;
        self.are_current = false;
    }

    /// Notes an enemy on the seam between two doors.
    #[inline]
    pub fn add_toll(&mut self, sides: [u16; 2]) {
        for door in sides {
            self.tolls[door] = TOLL;
        }
        self.are_current = false;
    }

    /// The score of a door's seam, or -1 if scoring did not reach it.
    #[inline]
    pub fn of_door(&self, door: u16) -> i32 {
        let score = self.seams[door];
        if score == UNREACHABLE { -1 } else { score }
    }

    #[inline]
    pub fn has_reached(&self, unit: u16) -> bool {
        self.exist & (self.lowest[unit] != UNREACHABLE)
    }

    /// The score of a unit, or -1 if scoring did not reach it.
    #[inline]
    pub fn of_unit(&self, unit: u16) -> i32 {
        let (lowest, threat) = (self.lowest[unit], self.threats[unit]);
        if lowest == UNREACHABLE {
            -1
        } else {
            lowest + threat
        }
    }

    #[inline(never)]
    fn run(&mut self, map: &Map, starts: &[u16], steps: usize) {
        self.exist = true;
        let has_enough_steps = usize::from(map.door_count() / 2) <= steps;
        self.begin(map, starts);
        if !(has_enough_steps && self.spread(map)) {
            self.pin_seams_of(map, starts, -UNREACHABLE);
            self.begin(map, starts);
            self.settle_cheapest_first(map, steps);
        }
        self.pin_seams_of(map, starts, -UNREACHABLE);
    }

    /// `setStartMapNodeScore`
    #[inline(always)]
    fn begin(&mut self, map: &Map, starts: &[u16]) {
        self.seams.reset(map.door_count(), UNREACHABLE);
        self.lowest.reset(map.units.len() as u16, UNREACHABLE);
        self.waiting.clear();
        for &start in starts {
            self.lowest[start] = 0;
            for door in map.unit(start).doors() {
                if self.seams[door] == UNREACHABLE {
                    let score = self.threats[start] + 1 + self.tolls[door];
                    self.seams[door] = score;
                    self.seams[map.partner(door)] = score;
                    self.waiting.push_if(map.partner(door), true);
                }
            }
        }
        self.pin_seams_of(map, starts, UNREACHABLE);
    }

    /// A start's seams keep their scores even if there is a cheaper way round, so while scores spread
    /// their tolls are too high to pay. This adds to those tolls.
    #[inline(always)]
    fn pin_seams_of(&mut self, map: &Map, starts: &[u16], surcharge: i32) {
        for &start in starts {
            for door in map.unit(start).doors() {
                self.tolls[door] += surcharge;
                self.tolls[map.partner(door)] += surcharge;
            }
        }
    }

    /// Lowers scores until none can be lowered. It gives up if that takes absurdly long.
    #[inline(always)]
    fn spread(&mut self, map: &Map) -> bool {
        let mut next = 0;
        while usize::from(next) < self.waiting.len() {
            if self.waiting.len() > MOST_WAITING {
                return false;
            }
            let arrival = self.run_through_passages(map, self.waiting.table()[next]);
            next += 1;
            let Some((door, index, unit)) = arrival else {
                continue;
            };
            let (so_far, threat) = (self.seams[door], self.threats[index]);
            let (first_door, has_shortcuts) = (unit.first_door, unit.piece.has_shortcuts);
            let mut waiting = self.waiting.filler();
            for link in &unit.piece.doors[usize::from(door - first_door)].links {
                let target = first_door + link.door;
                let score = so_far + link.cost_under(threat) + self.tolls[target];
                let (known, partner) = (self.seams[target], map.partner(target));
                (self.seams[target], self.seams[partner]) = (score.min(known), score.min(known));
                waiting.push_if(partner, score < known);
                if has_shortcuts {
                    waiting.push_if(target, score < known);
                }
            }
        }
        true
    }

    /// Carries a door's score on as far as there is only one way to go. Returns the door that it ends
    /// at with its unit, unless it has met a lower score on the way.
    #[inline(always)]
    fn run_through_passages<'m>(
        &mut self,
        map: &'m Map,
        mut door: u16,
    ) -> Option<(u16, u16, &'m MapUnit<'m>)> {
        let mut score = self.seams[door];
        loop {
            let index = map.owner(door);
            let unit = map.unit(index);
            self.lowest[index] = self.lowest[index].min(score);
            if !unit.traits.has(Traits::PASSAGE) {
                return (unit.door_count > 1).then_some((door, index, unit));
            }
            let side = (door - unit.first_door) % 2;
            let other = unit.first_door + (side ^ 1);
            score += unit.piece.crossings[usize::from(side)] + self.tolls[other];
            if score >= self.seams[other] {
                return None;
            }
            door = map.partner(other);
            (self.seams[other], self.seams[door]) = (score, score);
        }
    }

    /// The game's own order, ties going to the first unit, door and link, until its steps run out.
    #[cold]
    fn settle_cheapest_first(&mut self, map: &Map, steps: usize) {
        let (mut links, mut reached) = (BinaryHeap::new(), self.waiting.to_vec());
        for steps_left in (0..=steps).rev() {
            for door in reached.drain(..) {
                let offers = self.arrive(map, door).enumerate();
                links.extend(offers.map(|(link, (target, score))| {
                    Reverse((score + self.tolls[target], door, link, target))
                }));
            }
            let cheapest =
                std::iter::from_fn(|| links.pop()).find(|&Reverse((score, _, _, target))| {
                    score < UNREACHABLE && self.seams[target] == UNREACHABLE
                });
            let Some(Reverse((score, _, _, target))) = cheapest.filter(|_| steps_left > 0) else {
                break;
            };
            for side in [target, map.partner(target)] {
                self.seams[side] = score;
                reached.push(side);
            }
        }
    }

    /// Offers a door's score to its unit. Returns, for each link from the door, the door that it leads
    /// to and the score that it would give before the toll.
    #[inline(always)]
    fn arrive<'m>(
        &mut self,
        map: &'m Map<'m>,
        door: u16,
    ) -> impl Iterator<Item = (u16, i32)> + use<'m> {
        let (index, score) = (map.owner(door), self.seams[door]);
        self.lowest[index] = self.lowest[index].min(score);
        let (unit, threat) = (*map.unit(index), self.threats[index]);
        let links = &unit.piece.doors[usize::from(door - unit.first_door)].links;
        links
            .iter()
            .map(move |link| (unit.first_door + link.door, score + link.cost_under(threat)))
    }

    /// How many doors meet another and have no score.
    #[inline(never)]
    fn unscored_doors(&self, map: &Map) -> usize {
        let doors = (0..map.door_count()).zip(map.partners());
        let unscored = doors.zip(self.seams.first(map.door_count()));
        let count: u16 = unscored
            .map(|((door, &partner), &score)| u16::from((door != partner) & (score == UNREACHABLE)))
            .sum();
        count.into()
    }
}
