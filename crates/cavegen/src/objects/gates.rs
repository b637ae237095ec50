//! Gates: `RandGateUnit`.

use super::{Board, Category, Ending, Seam, Tally};
use crate::UnitKind;
use crate::map::Map;
use crate::warning::Limit;

impl<'f> Board<'f> {
    pub fn place_gates(&mut self, map: &Map<'f>) {
        let wanted = self.floor.spec.max_gates;
        if wanted <= 0 {
            return;
        }
        self.update_scores(map);
        let doors = map.units.iter().flat_map(|unit| unit.doors());
        let free_seams = doors.filter(|&door| self.is_free(door)).count() / 2;
        self.fill(
            Tally::new(Category::Gate, wanted, free_seams),
            |board, _| {
                let choice = board.floor.rosters.gates.draw_filler(&mut board.rng);
                let door = (board.door_of_full_alcove(map))
                    .or_else(|| board.first_open_entrance(map))
                    .or_else(|| board.rng.chance(0.8).then(|| board.near_room_door(map))?)
                    .or_else(|| board.any_door(map));
                let (choice, door) = (choice.ok_or(Ending::NoEntry)?, door.ok_or(Ending::NoPlace)?);
                board.put_on_seam(map, Category::Gate, choice.entry, door);
                Ok(1)
            },
        );
    }

    #[inline]
    fn is_free(&self, door: usize) -> bool {
        self.seams[door] == Seam::Free
    }

    /// `getItemSetCapDoor`: a door of an alcove that holds an exit, a treasure or a standing object.
    fn door_of_full_alcove(&mut self, map: &Map<'f>) -> Option<usize> {
        let full = map.units.iter().zip(&self.units).filter(|(unit, state)| {
            unit.piece.is_alcove()
                && (state.has_exit_at_centre || state.treasures > 0 || state.has_guarded_object)
        });
        let mut doors = full
            .flat_map(|(unit, _)| unit.doors())
            .filter(|&door| self.seams[door] == Seam::Free);
        let count = doors.clone().count();
        self.warnings.check(Limit::Places, count, 512);
        (count > 0).then(|| doors.nth(self.rng.pick(count)))?
    }

    /// `getRoomMinScoreDoor`: the way into the first room, the ship's aside, that is not yet barred.
    fn first_open_entrance(&self, map: &Map<'f>) -> Option<usize> {
        let has_ship = self.floor.spec.mode != crate::Mode::Battle;
        let rooms = map
            .units
            .iter()
            .skip(has_ship.into())
            .filter(|unit| unit.piece.is_room());
        rooms
            .filter_map(|room| room.doors().min_by_key(|&door| self.door_scores[door]))
            .find(|&door| self.door_scores[door] < 128_000 && self.is_free(door))
    }

    /// `getRoomLowScoreDoor`: a room's door, the nearer the start the likelier.
    fn near_room_door(&mut self, map: &Map<'f>) -> Option<usize> {
        let doors = map
            .units
            .iter()
            .filter(|unit| unit.piece.is_room())
            .flat_map(|room| room.doors());
        let top = doors
            .filter(|&door| self.is_free(door))
            .fold(0, |top, door| self.door_scores[door].max(top));
        let listed = self.weigh_free_doors(map, |unit, score| {
            if unit.piece.is_room() {
                top + 1 - score
            } else {
                0
            }
        });
        self.warnings.check(Limit::Places, listed, 512);
        self.lottery.draw(&mut self.rng)
    }

    /// `getRandomScoreDoor`
    fn any_door(&mut self, map: &Map<'f>) -> Option<usize> {
        let listed = self.weigh_free_doors(map, |unit, _| {
            match (unit.kind(), unit.piece.doors.len() as i32) {
                (UnitKind::Corridor, doors) => 10 / doors,
                (_, doors) => doors,
            }
        });
        self.warnings.check(Limit::Places, listed, 1024);
        self.lottery.draw(&mut self.rng)
    }
}
