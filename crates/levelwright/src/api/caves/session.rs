//! One game's caves, and the floors lately asked about.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use levelwright_cavesearch::Routes;
use serde::Deserialize;

use super::{Error, Result};
use crate::Project;
use crate::caves::{Caves, Floor, Layout, LoadOptions, Mode, Sublevel};
use crate::maps::CaveMap;

/// How many floors are kept. A floor's art is some megabytes.
const KEPT: usize = 8;

/// How to load the floors that a request names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct FloorOptions {
    /// The mode to generate in, in place of the cave's own.
    #[cfg_attr(feature = "ts", ts(type = "string | null"))]
    pub mode: Option<Mode>,
    /// Whether to lift the game's limits, even where the game and the project do not.
    pub lift_limits: bool,
}

/// How a request names a floor.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct FloorName {
    /// Any name that it goes by, such as `SCx7`.
    pub sublevel: String,
    /// How to load it.
    #[serde(flatten)]
    pub options: FloorOptions,
}

/// Answers requests about a project's caves. It reads a file only when a request needs it, and keeps
/// what it has read, so make a new one when the project changes. Threads may share it.
pub struct Session {
    pub(super) project: Project,
    names_host_files: bool,
    caves: OnceLock<Caves>,
    recent: Mutex<Vec<(FloorName, Arc<Loaded>)>>,
}

/// A floor that is ready to be generated.
pub(super) struct Loaded {
    pub sublevel: Sublevel,
    pub floor: Floor,
    pub routes: Routes,
    map: OnceLock<CaveMap>,
}

impl Loaded {
    /// The layout of a seed as typed, unless the game would crash before it had one.
    pub fn playable(&self, seed: &str) -> Result<Layout> {
        let layout = self.floor.generate(seed.parse()?);
        match layout.warnings.iter().find(|it| it.is_crash()) {
            Some(&crash) => Err(Error::Crashes(crash)),
            None => Ok(layout),
        }
    }

    pub fn map(&self, caves: &Caves) -> &CaveMap {
        (self.map).get_or_init(|| CaveMap::new(caves, &self.sublevel, &self.floor))
    }
}

impl Session {
    /// A session whose requests reach nothing outside the project, wherever they come from.
    pub fn new(project: Project) -> Self {
        Self {
            project,
            names_host_files: false,
            caves: OnceLock::new(),
            recent: Mutex::default(),
        }
    }

    /// Lets a floor's name be the path of any file on this computer, such as `my/cave.txt:2`.
    #[must_use]
    pub fn with_host_files(self) -> Self {
        Self {
            names_host_files: true,
            ..self
        }
    }

    /// The project that it answers about.
    pub fn project(&self) -> &Project {
        &self.project
    }

    pub(super) fn caves(&self) -> Result<&Caves> {
        if let Some(caves) = self.caves.get() {
            return Ok(caves);
        }
        let caves = self.project.caves()?;
        Ok(self.caves.get_or_init(|| caves))
    }

    pub(super) fn load_options(&self, options: FloorOptions) -> LoadOptions {
        let lift_limits = options.lift_limits || self.project.lifts_limits();
        let load = LoadOptions::default().mode(options.mode);
        let load = load.lift_limits(lift_limits);
        if self.names_host_files {
            load
        } else {
            load.game_only()
        }
    }

    pub(super) fn sublevel(&self, name: &FloorName) -> Result<Sublevel> {
        let options = self.load_options(name.options);
        Ok(self.caves()?.sublevel(&name.sublevel, options)?)
    }

    pub(super) fn load(&self, name: &FloorName) -> Result<Arc<Loaded>> {
        self.recall(name, || self.sublevel(name))
    }

    /// As [`Self::load`], for a sublevel that has been read with these options.
    pub(super) fn prepare(
        &self,
        sublevel: &Sublevel,
        options: FloorOptions,
    ) -> Result<Arc<Loaded>> {
        let name = FloorName {
            sublevel: sublevel.id.clone(),
            options,
        };
        self.recall(&name, || Ok(sublevel.clone()))
    }

    /// The lock is held while a floor loads, so that requests that come together load it once.
    fn recall(
        &self,
        name: &FloorName,
        read: impl FnOnce() -> Result<Sublevel>,
    ) -> Result<Arc<Loaded>> {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, loaded)) = recent.iter().find(|(known, _)| known == name) {
            return Ok(loaded.clone());
        }
        let sublevel = read()?;
        let floor = sublevel.floor()?;
        let loaded = Arc::new(Loaded {
            routes: Routes::new(&floor),
            floor,
            sublevel,
            map: OnceLock::new(),
        });
        recent.insert(0, (name.clone(), loaded.clone()));
        recent.truncate(KEPT);
        Ok(loaded)
    }
}
