//! A layout's time, part by part.

use serde::Serialize;

/// Where the seconds go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "TimeParts"))]
pub struct Parts {
    /// Walking to everything that is fetched.
    pub walking: f32,
    /// Carrying it home.
    pub carrying: f32,
    /// Digging it up.
    pub digging: f32,
    /// Breaking the gates on the way.
    pub gates: f32,
    /// Fighting what holds a treasure or is in the way.
    pub enemies: f32,
    /// Getting loads across water with Pikmin that cannot swim.
    pub water: f32,
    /// Watching treasures being collected.
    pub collecting: f32,
    /// Getting to the exit, and opening it.
    pub exit: f32,
    /// Not spent on this floor: what all that is skipped or missing would have been worth.
    pub forgone: f32,
}

impl Parts {
    /// Each with its name in JSON.
    pub fn named(&self) -> [(&'static str, f32); 9] {
        [
            ("walking", self.walking),
            ("carrying", self.carrying),
            ("digging", self.digging),
            ("gates", self.gates),
            ("enemies", self.enemies),
            ("water", self.water),
            ("collecting", self.collecting),
            ("exit", self.exit),
            ("forgone", self.forgone),
        ]
    }

    /// The measure `time`.
    #[inline]
    pub fn total(&self) -> f32 {
        self.named().iter().map(|part| part.1).sum()
    }
}

/// How long one layout takes to play. Things go by their names in the cave's file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Estimate {
    /// The measure `time`.
    pub seconds: f32,
    /// Where they go.
    pub parts: Parts,
    /// What is fetched or visited.
    pub fetch: Vec<String>,
    /// What is there, but is not worth its time on this layout.
    pub skip: Vec<String>,
    /// The treasures that are there, and that the run never fetches.
    pub leave: Vec<String>,
    /// The Pokos of what is fetched.
    pub pokos: i64,
}

/// Why a layout has no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfinished {
    /// It has no hole or geyser.
    #[error("the layout has no exit")]
    NoExit,
    /// No waypoints lead to it.
    #[error("no route leads to the exit")]
    NoWayOut,
    /// A treasure that the run cannot do without is not to be had.
    #[error("a treasure that the run needs is missing or has no route")]
    NoPrize,
}
