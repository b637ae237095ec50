//! Where the player starts: `setStartSlot`.

use crate::placement::Category;
use crate::reference::Cave;
use crate::spec::{Mode, SpawnType};
use crate::warning::Warning;

impl Cave<'_> {
    /// The ship lands on any start spot of the first room.
    pub(in crate::reference) fn place_start(&mut self) -> Result<(), Warning> {
        if self.spec.mode == Mode::Battle {
            return self.place_onions();
        }
        let spots = self.free_spots(0, SpawnType::Start);
        if let Some(site) = self.random.pick(&spots) {
            self.starts.push(site);
            self.put(Category::Ship, 0, site);
        }
        Ok(())
    }
}
