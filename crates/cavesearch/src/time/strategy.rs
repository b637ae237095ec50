//! How one floor is played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Squad;

/// What the player is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// The treasures whose Pokos are worth their time.
    Pokos,
    /// Every treasure.
    Treasures,
    /// The Key, which opens the exit.
    Key,
    /// The treasures and the corpses whose Pokos are worth their time.
    Score,
}

/// What a run says of one floor. Names are internal ones, in lower case, and times are in seconds.
///
/// Checkpoints store it, so its serialised form must stay readable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strategy {
    /// The run's name.
    pub run: String,
    /// What the player is after.
    pub goal: Goal,
    /// The Pikmin at hand.
    pub squad: Squad,
    /// The captain's speed, in game units a second.
    pub walk_speed: f32,
    /// What a Poko is worth, where the goal is Pokos or a score.
    pub per_poko: f32,
    /// What collecting a treasure takes once it is home.
    pub per_treasure: f32,
    /// What a treasure costs by its absence, where the goal is all of them.
    pub missing_treasure: f32,
    /// What a load costs that must be carried out of water by Pikmin that cannot swim.
    pub out_of_water: f32,
    /// The same, if it must be carried from dry land into water.
    pub through_water: f32,
    /// The treasures that are never fetched.
    pub leave: Vec<String>,
    /// The treasures that the run cannot do without.
    pub need: Vec<String>,
    /// What it is worth to walk to each of some enemies or Candypop Buds.
    pub visit: BTreeMap<String, f32>,
    /// What it takes to kill each enemy. Any other takes nothing.
    pub enemies: BTreeMap<String, f32>,
}
