//! The hole and the geyser: `setGoalSlot`.

use super::Site;
use crate::placement::Category;
use crate::reference::Cave;
use crate::reference::arithmetic::{distance, square_root};
use crate::spec::{Mode, SpawnType, UnitKind};

/// How near the ship an exit may be, if it is in the ship's own room.
const FROM_SHIP: f32 = 150.0;

impl Cave<'_> {
    pub(in crate::reference) fn place_exits(&mut self) {
        if self.spec.mode == Mode::Battle {
            return;
        }
        if !self.spec.is_final {
            self.place_exit(Category::Hole);
        }
        if self.spec.is_final || self.spec.has_geyser {
            self.place_exit(Category::Geyser);
        }
    }

    /// Story mode takes a site with the top score. Challenge mode only leans towards high ones. With no
    /// site, the floor goes without.
    fn place_exit(&mut self, exit: Category) {
        let scored = self.exit_sites().into_iter();
        let mut sites: Vec<_> = scored.map(|it| (it, self.units[it.unit].score)).collect();
        let chosen = if self.spec.mode == Mode::Story {
            self.random.pick_best(&sites)
        } else {
            for (_, score) in &mut sites {
                *score = square_root(*score as f32) as i32 + 10;
            }
            self.random.pick_by_weight(&sites)
        };
        if let Some(site) = chosen {
            self.put(exit, 0, site);
        }
    }

    /// The rooms' exit spots and then the alcoves. Only if there are none, the corridors.
    fn exit_sites(&self) -> Vec<Site> {
        let free_centres = |units: Vec<usize>| {
            let centres = units.into_iter().map(Site::centre);
            centres.filter(|&site| self.is_free(site))
        };
        let mut sites: Vec<Site> = (self.rooms().into_iter())
            .flat_map(|room| self.free_spots(room, SpawnType::Exit))
            .filter(|&site| !self.is_beside_ship(site))
            .chain(free_centres(self.units_where(|unit| unit.is_alcove())))
            .collect();
        if sites.is_empty() {
            let corridors = self.units_where(|unit| unit.spec.kind == UnitKind::Corridor);
            sites.extend(free_centres(corridors));
        }
        sites
    }

    /// `isFixObjSet`, which measures in the room's own coordinates.
    fn is_beside_ship(&self, site: Site) -> bool {
        self.starts.iter().any(|&ship| {
            ship.unit == site.unit
                && distance(self.spot(ship).position, self.spot(site).position) < FROM_SHIP
        })
    }
}
