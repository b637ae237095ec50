//! How far each seam and unit is from the start, enemies included: `RandMapScore::setMapUnitScore`.
//!
//! The game settles one seam at a time, cheapest first, and offers the score to the unit on the far
//! side. Links never cost less than nothing, so that comes to plain shortest paths, with each unit
//! scoring its threat plus its lowest seam, and the order of work is free. It only shows on a map
//! with more seams than the game has steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Board, Seam, refill};
use crate::map::Map;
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
    waiting: Vec<u32>,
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
        if map.doors.len() / 2 > self.floor.bounds.scoring_steps {
            self.settle_cheapest_first(map);
        } else {
            self.spread_scores(map);
        }
        let mut unscored = 0;
        for (unit, state) in map.units.iter().zip(&mut self.units) {
            let mut lowest = UNREACHABLE;
            for score in &mut self.door_scores[unit.doors()] {
                lowest = lowest.min(*score);
                if *score == UNREACHABLE {
                    *score = -1;
                    unscored += 1;
                }
            }
            state.score = if lowest < UNREACHABLE {
                lowest + state.threat
            } else {
                -1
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
        refill(&mut self.door_scores, map.doors.len(), UNREACHABLE);
        tolls.clear();
        tolls.extend(
            self.seams
                .iter()
                .map(|&seam| if seam == Seam::Enemy { TOLL } else { 0 }),
        );
        waiting.clear();
        for start in starts {
            for door in map.units[start].doors() {
                if self.door_scores[door] == UNREACHABLE {
                    let score = self.units[start].threat + 1 + tolls[door];
                    for side in [door, map.partner(door)] {
                        self.door_scores[side] = score;
                        tolls[side] = UNREACHABLE;
                    }
                    waiting.push(map.partner(door) as u32);
                }
            }
        }
    }

    /// Each link from a scored door: the door that it leads to, and the score that it would give.
    #[inline]
    fn offers<'m>(
        map: &'m Map,
        door: usize,
        score: i32,
        threat: i32,
    ) -> impl Iterator<Item = (usize, i32)> + 'm {
        let (unit, index) = map.locate(door);
        let unit = &map.units[unit];
        unit.piece.doors[index].links.iter().map(move |link| {
            let cost = link.cost + if link.passes_enemies { threat } else { 0 };
            ((unit.first_door + link.door) as usize, score + cost)
        })
    }

    fn spread_scores(&mut self, map: &Map) {
        let Scratch { tolls, waiting } = &mut self.scoring;
        let mut next = 0;
        while let Some(&door) = waiting.get(next) {
            next += 1;
            let door = door as usize;
            let threat = self.units[map.doors[door].unit as usize].threat;
            for (target, score) in Self::offers(map, door, self.door_scores[door], threat) {
                let score = score + tolls[target];
                if score < self.door_scores[target] {
                    let partner = map.partner(target);
                    self.door_scores[target] = score;
                    self.door_scores[partner] = score;
                    waiting.extend([partner as u32, target as u32]);
                }
            }
        }
    }

    /// The game's own order, ties going to the first unit, door and link, until its steps run out.
    #[cold]
    fn settle_cheapest_first(&mut self, map: &Map) {
        let Scratch { tolls, waiting } = &mut self.scoring;
        let mut links = BinaryHeap::new();
        for _ in 0..self.floor.bounds.scoring_steps {
            for door in waiting.drain(..).map(|door| door as usize) {
                let threat = self.units[map.doors[door].unit as usize].threat;
                let offers = Self::offers(map, door, self.door_scores[door], threat).enumerate();
                links.extend(offers.map(|(link, (target, score))| {
                    Reverse((score + tolls[target], door, link, target))
                }));
            }
            let cheapest =
                std::iter::from_fn(|| links.pop()).find(|&Reverse((score, _, _, target))| {
                    score < UNREACHABLE && self.door_scores[target] == UNREACHABLE
                });
            let Some(Reverse((score, _, _, target))) = cheapest else {
                break;
            };
            for side in [target, map.partner(target)] {
                self.door_scores[side] = score;
                waiting.push(side as u32);
            }
        }
    }
}
