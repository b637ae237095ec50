//! The cave floors of one snapshot, each read once however many seeds are looked at.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::Deserialize;

use super::{Result, Snapshot};
use crate::caves::{Caves, Floor, LoadOptions, Mode, NamedFloor, Sublevel};
use crate::maps::CaveMap;

/// How many floors keep their art, which is some megabytes each.
const KEPT: usize = 8;

/// How a request names a floor.
#[derive(Clone, PartialEq, Deserialize)]
pub struct FloorName {
    /// Its short name, such as `SCx-7`.
    pub sublevel: String,
    /// The rules to generate by, if not the cave's own.
    pub mode: Option<Mode>,
    /// Whether the game's limits are patched out.
    #[serde(default)]
    pub lift_limits: bool,
}

impl FloorName {
    /// Every floor that a request names is loaded with these, so none is a file outside the game.
    pub fn options(&self) -> LoadOptions {
        let options = LoadOptions::default().game_only();
        options.mode(self.mode).lift_limits(self.lift_limits)
    }
}

/// A floor that is ready to be generated and drawn.
pub struct Prepared {
    /// What its files say.
    pub sublevel: Sublevel,
    /// Its generator.
    pub floor: NamedFloor,
    /// Its art.
    pub map: CaveMap,
}

#[derive(Default)]
pub(super) struct Floors {
    caves: OnceLock<Caves>,
    recent: Mutex<Vec<(FloorName, Arc<Prepared>)>>,
}

impl Snapshot {
    /// The game's caves.
    pub fn caves(&self) -> Result<&Caves> {
        if let Some(caves) = self.floors.caves.get() {
            return Ok(caves);
        }
        let caves = self.project.caves()?;
        Ok(self.floors.caves.get_or_init(|| caves))
    }

    /// What a floor's files say.
    pub fn sublevel(&self, name: &FloorName) -> Result<Sublevel> {
        Ok(self.caves()?.sublevel(&name.sublevel, name.options())?)
    }

    /// The lock is held while a floor loads, so that requests that come together load it once.
    pub fn prepared(&self, name: &FloorName) -> Result<Arc<Prepared>> {
        let mut recent = (self.floors.recent.lock()).unwrap_or_else(PoisonError::into_inner);
        if let Some((_, prepared)) = recent.iter().find(|(known, _)| known == name) {
            return Ok(prepared.clone());
        }
        let sublevel = self.sublevel(name)?;
        let floor = Floor::new(sublevel.spec.clone())?;
        let prepared = Arc::new(Prepared {
            map: CaveMap::new(self.caves()?, &sublevel, &floor),
            floor: NamedFloor::new(&sublevel.id, floor),
            sublevel,
        });
        recent.insert(0, (name.clone(), prepared.clone()));
        recent.truncate(KEPT);
        Ok(prepared)
    }
}
