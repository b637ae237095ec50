//! What stands in alcoves and what falls into them: `RandCapEnemyUnit`.

use super::{Board, Category, Contents, Ending, Site, Tally};
use crate::map::Map;
use crate::prepare::Roster;

impl<'f> Board<'f> {
    #[inline(never)]
    pub fn place_dead_end_objects(&mut self, map: &Map<'f>) {
        let rosters = &self.floor.rosters;
        self.fill_alcoves(map, Category::GroundDeadEnd, &rosters.ground, |alcove| {
            alcove.treasures > 0
        });
        self.fill_alcoves(map, Category::FallingDeadEnd, &rosters.falling, |alcove| {
            alcove.keeps_falling_objects_out
        });
    }

    /// Gives each alcove one entry. Past the minimums each spends a draw, even on an empty list.
    #[inline]
    fn fill_alcoves(
        &mut self,
        map: &Map<'f>,
        category: Category,
        roster: &Roster,
        is_taken: impl Fn(&Contents) -> bool,
    ) {
        let mut tally = Tally::new(category, roster.total_minimum(), 0);
        for (index, _) in map.alcoves() {
            if self.has_exit_at_centre(index) | is_taken(&self.contents[index]) {
                continue;
            }
            tally.places += 1;
            let Some(choice) = roster
                .next_owed(tally.placed)
                .or_else(|| roster.draw_filler(&mut self.rng))
            else {
                continue;
            };
            let effect = self.floor.rosters.dead_end_effects[usize::from(choice.entry)];
            let count = if effect.comes_in_pairs && choice.owed != Some(1) {
                2
            } else {
                1
            };
            let alcove = &mut self.contents[index];
            alcove.keeps_falling_objects_out |= effect.keeps_falling_objects_out;
            alcove.has_guarded_object |= effect.draws_a_gate;
            tally.placed += count;
            self.put(category, choice.entry, Site::centre(index), count);
        }
        if tally.placed < tally.wanted {
            tally.ending = Ending::NoPlace;
        }
        self.count(tally);
    }
}
