//! Decorative plants: `RandPlantUnit`.

use super::Site;
use crate::placement::Category;
use crate::reference::Cave;
use crate::spec::SpawnType;

impl Cave<'_> {
    /// Each plant takes any free plant spot, in a unit of any kind. A plant's amount is a plain count.
    pub(in crate::reference) fn place_plants(&mut self) {
        let entries = self.entries_of(SpawnType::Plant);
        let wanted = entries.iter().map(|amount| amount.packed).sum();
        self.make_passes(0, wanted, |cave, placed| {
            let spots: Vec<Site> = (0..cave.units.len())
                .flat_map(|unit| cave.free_spots(unit, SpawnType::Plant))
                .collect();
            let site = cave.random.pick(&spots)?;
            let mut sum = 0;
            let next = entries.iter().find(|amount| {
                sum += amount.packed;
                sum > placed
            })?;
            cave.put(Category::Plant, next.entry, site);
            Some(1)
        });
    }
}
