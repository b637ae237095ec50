//! The cave floors of one snapshot, each read once however many seeds are looked at.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use levelwright::caves::{Caves, Floor, LoadOptions, Mode, NamedFloor, Sublevel};
use levelwright::maps::CaveMap;
use serde::Deserialize;

use crate::failure::Reply;
use crate::snapshot::Snapshot;

/// How many floors keep their art, which is some megabytes each.
const KEPT: usize = 8;

/// How a request names a floor.
#[derive(Clone, PartialEq, Deserialize)]
pub struct FloorName {
    pub sublevel: String,
    pub mode: Option<Mode>,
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
    pub sublevel: Sublevel,
    pub floor: NamedFloor,
    pub map: CaveMap,
}

#[derive(Default)]
pub struct Floors {
    caves: OnceLock<Caves>,
    recent: Mutex<Vec<(FloorName, Arc<Prepared>)>>,
}

impl Snapshot {
    pub fn caves(&self) -> Reply<&Caves> {
        if let Some(caves) = self.floors.caves.get() {
            return Ok(caves);
        }
        let caves = self.project.caves()?;
        Ok(self.floors.caves.get_or_init(|| caves))
    }

    pub fn sublevel(&self, name: &FloorName) -> Reply<Sublevel> {
        Ok(self.caves()?.sublevel(&name.sublevel, name.options())?)
    }

    /// The lock is held while a floor loads, so that requests that come together load it once.
    pub fn prepared(&self, name: &FloorName) -> Reply<Arc<Prepared>> {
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
