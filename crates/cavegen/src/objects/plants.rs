//! Decorative plants: `RandPlantUnit`.

use super::{Board, Category, Ending, Site, Tally};
use crate::map::Map;
use crate::prepare::Floor;
use crate::spec::{Mode, SpawnType};
use crate::warning::Limit;

impl<'f> Board<'f> {
    /// Spends the plants' draws, one each. Nothing later depends on where they stand.
    #[inline]
    pub fn defer_plants(&mut self, map: &Map<'f>) {
        self.plant_draws = self.rng.defer(plant_count(self.floor, map));
    }

    /// Makes the draws that [`defer_plants`](Self::defer_plants) spent.
    pub fn place_plants(&mut self, map: &Map<'f>) {
        let rosters = &self.floor.rosters;
        let was_reordered =
            self.floor.spec.mode == Mode::Battle && self.enemies.quota(SpawnType::Easy) > 0;
        let roster = if was_reordered {
            &rosters.reordered_plants
        } else {
            &rosters.plants
        };
        if roster.total_minimum() <= 0 {
            return;
        }
        self.sites.clear();
        for (index, unit) in (0..).zip(&map.units) {
            self.sites.extend(
                unit.piece
                    .spots(SpawnType::Plant)
                    .iter()
                    .map(|spot| Site::on(index, spot)),
            );
        }
        self.warnings.check(Limit::Places, self.sites.len(), 512);
        let mut rng = self.plant_draws;
        self.fill(
            Tally::new(Category::Plant, roster.total_minimum(), self.sites.len()),
            |board, placed| {
                if board.sites.is_empty() {
                    return Err(Ending::NoPlace);
                }
                let site = board.sites.remove(rng.pick(board.sites.len()));
                board.put(
                    Category::Plant,
                    roster.next_owed(placed).ok_or(Ending::NoEntry)?.entry,
                    site,
                    1,
                );
                Ok(1)
            },
        );
    }
}

/// How many plants a map gets.
#[inline]
pub(crate) fn plant_count(floor: &Floor, map: &Map) -> usize {
    let wanted = (floor.rosters.plants.total_minimum().max(0) as usize).min(floor.bounds.passes);
    let mut spots = 0;
    for unit in &map.units {
        if spots >= wanted {
            break;
        }
        spots += unit.piece.spots(SpawnType::Plant).len();
    }
    wanted.min(spots)
}
