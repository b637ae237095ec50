//! How far each seam and unit is from the start, enemies included: `RandMapScore::setMapUnitScore`.
//!
//! The game settles one seam at a time, cheapest first, and offers the score to the unit on the far
//! side. Links never cost less than nothing, so that comes to plain shortest paths, with each unit
//! scoring its threat plus its lowest seam, and the order of work is free. It only shows on a map
//! with more seams than the game has steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Board, Seam, UnitState, refill};
use crate::index_list::IndexList;
use crate::map::{Map, MapUnit};
use crate::warning::Limit;

/// The game takes no link that costs this much.
pub(crate) const UNREACHABLE: i32 = 12_800_000;
/// What an enemy on a seam adds to its score.
const TOLL: i32 = 5;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// By door: the cost of stepping onto its seam.
    tolls: Vec<i32>,
    /// Doors whose links are still to be followed.
    waiting: IndexList,
}

impl Board<'_> {
    /// Scores from the ship, or from both Onions, unless nothing has changed since the last time.
    pub fn update_scores(&mut self, map: &Map) {
        if std::mem::replace(&mut self.are_scores_current, true) {
            return;
        }
        let starts = [0, 1].map(|index| self.starts.get(index).map(|site| site.unit()));
        self.score_from(map, starts.into_iter().flatten());
    }

    pub(super) fn score_from(&mut self, map: &Map, starts: impl Iterator<Item = usize> + Clone) {
        self.score_start_seams(map, starts.clone());
        if map.door_count() / 2 > self.floor.bounds.scoring_steps {
            self.settle_cheapest_first(map);
        } else {
            self.spread_scores(map);
        }
        let mut unscored = 0;
        for (score, unit) in self.door_scores.iter_mut().zip(map.joined_doors()) {
            unscored += usize::from(unit.is_some() & (*score == UNREACHABLE));
            *score = if *score == UNREACHABLE { -1 } else { *score };
        }
        for unit in &mut self.units {
            unit.score = if unit.score == UNREACHABLE {
                -1
            } else {
                unit.score + unit.threat
            };
        }
        for start in starts {
            self.units[start].score = self.units[start].threat;
        }
        self.warnings.check(Limit::UnscoredDoors, unscored, 0);
    }

    /// `setStartMapNodeScore`. These seams keep their scores even if there is a cheaper way round.
    fn score_start_seams(&mut self, map: &Map, starts: impl Iterator<Item = usize>) {
        let Scratch { tolls, waiting } = &mut self.scoring;
        refill(&mut self.door_scores, map.door_count(), UNREACHABLE);
        tolls.clear();
        tolls.extend(
            self.seams
                .iter()
                .map(|&seam| if seam == Seam::Enemy { TOLL } else { 0 }),
        );
        waiting.clear();
        for unit in &mut self.units {
            unit.score = UNREACHABLE;
        }
        for start in starts {
            for door in map.units[start].doors() {
                if self.door_scores[door] == UNREACHABLE {
                    let score = self.units[start].threat + 1 + tolls[door];
                    for side in [door, map.partner(door)] {
                        self.door_scores[side] = score;
                        tolls[side] = UNREACHABLE;
                    }
                    waiting.push_if(map.partner(door) as u32, true);
                }
            }
        }
    }

    fn spread_scores(&mut self, map: &Map) {
        let Scratch { tolls, waiting } = &mut self.scoring;
        let mut next = 0;
        while let Some(&door) = waiting.get(next) {
            next += 1;
            let (unit, offers) = arrive(
                map,
                &mut self.units,
                door as usize,
                self.door_scores[door as usize],
            );
            for (target, score) in offers {
                let (score, partner) = (score + tolls[target], map.partner(target));
                let is_lower = score < self.door_scores[target];
                let score = score.min(self.door_scores[target]);
                self.door_scores[target] = score;
                self.door_scores[partner] = score;
                waiting.push_if(partner as u32, is_lower);
                waiting.push_if(target as u32, is_lower & unit.piece.has_shortcuts);
            }
        }
    }

    /// The game's own order, ties going to the first unit, door and link, until its steps run out.
    #[cold]
    fn settle_cheapest_first(&mut self, map: &Map) {
        let Scratch { tolls, waiting } = &mut self.scoring;
        let mut links = BinaryHeap::new();
        for steps_left in (0..=self.floor.bounds.scoring_steps).rev() {
            for door in waiting.iter().map(|&door| door as usize) {
                let offers = arrive(map, &mut self.units, door, self.door_scores[door])
                    .1
                    .enumerate();
                links.extend(offers.map(|(link, (target, score))| {
                    Reverse((score + tolls[target], door, link, target))
                }));
            }
            waiting.clear();
            let cheapest =
                std::iter::from_fn(|| links.pop()).find(|&Reverse((score, _, _, target))| {
                    score < UNREACHABLE && self.door_scores[target] == UNREACHABLE
                });
            let Some(Reverse((score, _, _, target))) = cheapest.filter(|_| steps_left > 0) else {
                break;
            };
            for side in [target, map.partner(target)] {
                self.door_scores[side] = score;
                waiting.push_if(side as u32, true);
            }
        }
    }
}

/// Offers a door's score to its unit. Returns the unit, and for each link from the door, the door
/// that it leads to and the score that it would give.
#[inline]
fn arrive<'m>(
    map: &'m Map,
    units: &mut [UnitState],
    door: usize,
    score: i32,
) -> (
    &'m MapUnit<'m>,
    impl Iterator<Item = (usize, i32)> + use<'m>,
) {
    let (index, number) = map.locate(door);
    let (unit, state) = (&map.units[index], &mut units[index]);
    state.score = state.score.min(score);
    let threat = state.threat;
    let offers = unit.piece.doors[number].links.iter().map(move |link| {
        (
            (unit.first_door + link.door) as usize,
            score + link.cost + i32::from(link.passes_enemies) * threat,
        )
    });
    (unit, offers)
}
