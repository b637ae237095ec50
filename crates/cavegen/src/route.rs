//! The terms of a carry route. The [`reference`](mod@crate::reference) shows how the game finds one.

use std::fmt;

use serde::Serialize;

/// What decides the way that Pikmin take. By default they cannot swim, and every gate stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Carriers {
    /// Whether all of them are Blue Pikmin or Bulbmin.
    pub swim: bool,
    /// Whether every gate has fallen.
    pub gates_down: bool,
}

/// The way home from one object.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Route {
    /// The waypoints that the game chooses, in order. The carriers may cut the first.
    pub waypoints: Vec<[f32; 3]>,
    /// Whether one of them has a gate, or had.
    pub gated: bool,
    /// Whether one of them is under water.
    pub wet: bool,
    /// How far the carriers walk, as seen from above.
    pub length: f32,
    /// The object, each point that the carriers steer for, and the ship.
    #[serde(skip)]
    pub track: Vec<[f32; 3]>,
}

/// Its length, and what is on it.
impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0} units{}", self.length, self.hindrances())
    }
}

impl Route {
    /// What is on it, as the end of a phrase.
    pub fn hindrances(&self) -> &'static str {
        match (self.gated, self.wet) {
            (true, true) => ", through a gate and water",
            (true, false) => ", through a gate",
            (false, true) => ", through water",
            (false, false) => "",
        }
    }
}
