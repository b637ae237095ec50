//! What stands in alcoves and what falls into them: `RandCapEnemyUnit`.

use super::{Board, Category, Contents, Ending, Site, Tally};
use crate::map::Map;
use crate::prepare::Roster;

impl<'f> Board<'f> {
    #[inline(never)]
    pub fn place_dead_end_objects(&mut self, map: &Map<'f>) {
        let rosters = &self.floor.rosters;
        self.sites.clear();
        self.list_alcoves(map);
        self.fill_alcoves(Category::GroundDeadEnd, &rosters.ground, |alcove| {
            alcove.treasures > 0
        });
        self.fill_alcoves(Category::FallingDeadEnd, &rosters.falling, |alcove| {
            alcove.keeps_falling_objects_out
        });
    }

    /// Gives each listed alcove one entry. Past the minimums each spends a draw, even on an empty list.
    #[inline]
    fn fill_alcoves(
        &mut self,
        category: Category,
        roster: &Roster,
        is_taken: impl Fn(&Contents) -> bool,
    ) {
        let mut tally = Tally::new(category, roster.total_minimum(), 0);
        if roster.is_empty() {
            tally.places = (self
                .sites
                .iter()
                .filter(|it| !is_taken(&self.contents[it.unit])))
            .count();
            self.rng.skip(tally.places);
            return self.count(tally);
        }
        for place in 0..self.sites.len() {
            let index = self.sites[place].unit;
            if is_taken(&self.contents[index]) {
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
