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
        let doors = map.joined_doors().zip(&self.seams);
        let free_seams = doors
            .filter(|&(unit, &seam)| unit.is_some() & (seam == Seam::Free))
            .count()
            / 2;
        self.list_doors_of_full_alcoves(map);
        self.fill(
            Tally::new(Category::Gate, wanted, free_seams),
            |board, _| {
                let choice = board.floor.rosters.gates.draw_filler(&mut board.rng);
                let door = (board.door_of_full_alcove())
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

    /// The free doors of alcoves that hold an exit, a treasure or a standing object.
    fn list_doors_of_full_alcoves(&mut self, map: &Map<'f>) {
        self.doors.clear();
        for (index, alcove) in map.alcoves() {
            let state = &self.units[index];
            let is_full =
                state.has_exit_at_centre | (state.treasures > 0) | state.has_guarded_object;
            for door in alcove.doors() {
                self.doors
                    .push_if(door as u32, is_full & self.is_free(door));
            }
        }
        self.warnings.check(Limit::Places, self.doors.len(), 512);
    }

    /// `getItemSetCapDoor`: one of those, if any is still free.
    fn door_of_full_alcove(&mut self) -> Option<usize> {
        self.doors
            .retain(|door| self.seams[door as usize] == Seam::Free);
        (!self.doors.is_empty()).then(|| self.doors[self.rng.pick(self.doors.len())] as usize)
    }

    /// `getRoomMinScoreDoor`: the way into the first room, the ship's aside, that is not yet barred.
    fn first_open_entrance(&self, map: &Map<'f>) -> Option<usize> {
        let has_ship = self.floor.spec.mode != crate::Mode::Battle;
        let rooms = map.rooms().skip(has_ship.into());
        rooms
            .filter_map(|(_, room)| room.doors().min_by_key(|&door| self.door_scores[door]))
            .find(|&door| self.door_scores[door] < 128_000 && self.is_free(door))
    }

    /// `getRoomLowScoreDoor`: a room's door, the nearer the start the likelier.
    fn near_room_door(&mut self, map: &Map<'f>) -> Option<usize> {
        let doors = map.rooms().flat_map(|(_, room)| room.doors());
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
                (UnitKind::Corridor, doors) => 10 / doors.max(1),
                (_, doors) => doors,
            }
        });
        self.warnings.check(Limit::Places, listed, 1024);
        self.lottery.draw(&mut self.rng)
    }
}
