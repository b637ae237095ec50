//! A game's caves, and the names that they go by.

use serde::{Deserialize, Serialize};

use super::{Result, Session};
use crate::caves::{Cave, Mode};

/// Which caves to list.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct CaveListRequest {
    /// Only those of this mode.
    pub mode: Option<Mode>,
    /// Also the caveinfo files that the game never plays.
    pub unplayed: bool,
}

/// Some of a game's caves.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CaveList {
    /// In the game's order.
    pub caves: Vec<ListedCave>,
    /// How many files are left out because the game never plays them.
    pub hidden: usize,
    /// Why the floors of some could not be counted.
    pub warnings: Vec<String>,
}

/// One cave. It serialises to a line of `cave list --json`.
#[derive(Clone, Debug, Serialize)]
pub struct ListedCave {
    /// The shortest name that finds it.
    pub id: String,
    /// Its name in full.
    pub name: String,
    /// Its short names, the usual one first.
    pub abbreviations: Vec<String>,
    /// The mode that the game plays it in.
    pub mode: Mode,
    /// Whether that is only a guess from its file's name.
    pub mode_guessed: bool,
    /// Whether the game plays it.
    pub played: bool,
    /// The name of its file.
    pub file: String,
    /// How many floors it has, or 0 if its file cannot be read.
    pub floors: u32,
    /// The names of those floors.
    pub sublevels: Vec<String>,
}

impl Session {
    /// Lists the game's caves.
    pub fn list(&self, request: CaveListRequest) -> Result<CaveList> {
        let mut list = CaveList::default();
        let caves = self.caves()?.all().iter();
        for cave in caves.filter(|cave| request.mode.is_none_or(|mode| mode == cave.mode)) {
            if cave.is_played || request.unplayed {
                let floors =
                    (cave.floor_count()).inspect_err(|it| list.warnings.push(it.to_string()));
                list.caves.push(listed(cave, floors.unwrap_or(0)));
            } else {
                list.hidden += 1;
            }
        }
        Ok(list)
    }
}

fn listed(cave: &Cave, floors: u32) -> ListedCave {
    ListedCave {
        id: cave.id().to_owned(),
        name: cave.name.clone(),
        abbreviations: cave.abbreviations.clone(),
        mode: cave.mode,
        mode_guessed: cave.is_mode_guessed,
        played: cave.is_played,
        file: levelwright_vfs::path::name(&cave.path).to_owned(),
        floors,
        sublevels: (1..=floors).map(|floor| cave.floor_id(floor)).collect(),
    }
}
