//! How hard each seam and unit is to reach from the start: `RandMapScore`.
//!
//! A score is about a tenth of the distance walked, plus something for each enemy on the way. Gates
//! never count, because they are placed after the last scoring.

use crate::placement::Category;
use crate::reference::Cave;
use crate::reference::map::{DoorId, UNSCORED};

const STEPS: usize = 500;
const EASY_ENEMY: i32 = 2;
const HARD_ENEMY: i32 = 10;
const SEAM_ENEMY: i32 = 5;
/// No link is followed to a score this high.
const TOO_FAR: i32 = 12_800_000;

impl Cave<'_> {
    /// `setMapUnitScore`: scores the map from the ship, or from both Onions at once.
    pub(in crate::reference) fn score(&mut self) {
        let rooms: Vec<usize> = self.starts.iter().map(|start| start.unit).collect();
        self.score_from(&rooms);
    }

    pub(super) fn score_from(&mut self, rooms: &[usize]) {
        for unit in &mut self.units {
            unit.score = UNSCORED;
            unit.doors.iter_mut().for_each(|door| door.score = UNSCORED);
        }
        for &room in rooms {
            self.offer_score(room, 0);
            for door in self.doors_of(room) {
                if self.door(door).score == UNSCORED {
                    self.settle(door, self.units[room].score + 1 + self.toll(door));
                }
            }
        }
        for _ in 0..self.loop_limit(STEPS, usize::MAX) {
            match self.cheapest_link() {
                Some((door, score)) => self.settle(door, score),
                None => break,
            }
        }
    }

    /// `setUnitAndDoorScore`: of all links from a scored door to an unscored one, the first that gives
    /// the lowest score. Returns the door that it leads to, and that score.
    fn cheapest_link(&self) -> Option<(DoorId, i32)> {
        let (mut cheapest, mut lowest) = (None, TOO_FAR);
        for from in self.doors().filter(|&id| self.door(id).score != UNSCORED) {
            for link in &self.units[from.unit].spec.doors[from.number].links {
                let to = DoorId {
                    number: link.door,
                    ..from
                };
                if self.door(to).score != UNSCORED {
                    continue;
                }
                let mut score = self.door(from).score + self.toll(to);
                if link.passes_enemies {
                    score += self.threat(from.unit);
                }
                score = score.saturating_add((link.distance / 10.0) as i32);
                if score < lowest {
                    (cheapest, lowest) = (Some((to, score)), score);
                }
            }
        }
        cheapest
    }

    /// Scores a seam, and offers that score to the unit on its far side.
    fn settle(&mut self, door: DoorId, score: i32) {
        self.door_mut(door).score = score;
        if let Some(far_side) = self.door(door).across {
            self.door_mut(far_side).score = score;
            self.offer_score(far_side.unit, score);
        }
    }

    /// `setMapNodeScore`: a unit adds its own enemies, and keeps the lowest that it is offered.
    fn offer_score(&mut self, unit: usize, score: i32) {
        let offered = score + self.threat(unit);
        let held = &mut self.units[unit].score;
        if *held == UNSCORED || offered < *held {
            *held = offered;
        }
    }

    /// `setEnemyScore`: what the enemies in a unit add.
    fn threat(&self, unit: usize) -> i32 {
        let inside = self.objects.iter().filter(|object| object.unit == unit);
        let threats = inside.map(|object| match object.category {
            Category::EasyEnemy => EASY_ENEMY,
            Category::HardEnemy => HARD_ENEMY,
            _ => 0,
        });
        threats.sum()
    }

    /// `getGateScore`: what an enemy on a seam adds.
    fn toll(&self, door: DoorId) -> i32 {
        SEAM_ENEMY * self.objects_on_seam(door).count() as i32
    }
}
