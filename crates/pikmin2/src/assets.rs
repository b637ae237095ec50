//! Collision, radar pictures and icons, by the names that a caveinfo file uses.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use levelwright_cavegen::{Ground, Terrain, UnitSpec};
use levelwright_core::Result;
use levelwright_scene::Image;

use crate::graphics::read_texture;
use crate::{Caves, Collision, Sublevel};

impl Caves {
    /// A unit's collision mesh.
    pub fn unit_collision(&self, unit: &str) -> Result<Collision> {
        let texts = format!("{}/texts.szs", self.unit_folder(unit));
        Collision::load(self.source(), &texts, &mut Vec::new())
    }

    /// A unit's picture on the radar, unturned, with -z at the top; `None` if it has no readable one.
    ///
    /// Every channel is the same: bright and solid on the ground, black and clear off it. Stretch it
    /// over the unit, as romhacks do not keep to the game's 8 pixels a cell.
    #[doc(hidden)]
    pub fn unit_radar(&self, unit: &str) -> Option<Image> {
        self.picture(&format!("{}/arc.szs", self.unit_folder(unit)))
    }

    /// An enemy's icon in the Piklopedia. Hazards, eggs and some plants have none.
    #[doc(hidden)]
    pub fn enemy_icon(&self, enemy: &str) -> Option<Image> {
        self.picture(&self.folders.enemy_icon(enemy)?)
    }

    /// The icon of the treasure that the game picks for this name.
    #[doc(hidden)]
    pub fn treasure_icon(&self, treasure: &str) -> Option<Image> {
        let name = self
            .treasures()
            .find(treasure)
            .map_or(treasure, |found| &found.name);
        self.picture(&self.folders.treasure_icon(name)?)
    }

    fn picture(&self, folder: &str) -> Option<Image> {
        let bytes = self.source().read(&format!("{folder}/texture.bti")).ok()?;
        read_texture("", &bytes).ok().map(|texture| texture.image)
    }

    /// Reads the collision of every unit that a floor can use.
    pub fn terrain(&self, sublevel: &Sublevel) -> Terrain {
        let ground = |unit: &UnitSpec| Some(self.shared_collision(&unit.name)? as Arc<dyn Ground>);
        Terrain {
            units: sublevel.spec.units.iter().map(ground).collect(),
            invisible_floor: sublevel.settings.invisible_floor.is_on(),
        }
    }

    fn shared_collision(&self, unit: &str) -> Option<Arc<Collision>> {
        let shared = || (self.collisions.0.lock()).unwrap_or_else(PoisonError::into_inner);
        let known = shared().get(unit).and_then(Weak::upgrade);
        known.or_else(|| {
            let collision = Arc::new(self.unit_collision(unit).ok()?);
            shared().insert(unit.to_owned(), Arc::downgrade(&collision));
            Some(collision)
        })
    }
}

/// The collision that some [`Terrain`] still holds, by unit. Floors share most of their units, and an
/// audit holds all the floors of a game at once.
#[derive(Debug, Default)]
pub(crate) struct SharedCollisions(Mutex<HashMap<String, Weak<Collision>>>);
