//! What the game makes of the settings that the generator has no use for.

use serde::Serialize;

/// A floor's parameters that play no part in generation. Numbers are as read.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Settings {
    /// Which of the file's records serves this floor: `floors.N` to `get` and `set`.
    pub record: usize,
    /// `f007`. It adds a geyser.
    pub geyser: Switch,
    /// `f008`: the unit list's file.
    pub unit_list: String,
    /// `f009`: the lighting's file.
    pub lighting: String,
    /// `f00A`: the backdrop's archive, without `.szs`.
    pub backdrop: String,
    /// `f010`. It clogs the hole.
    pub clogged_hole: Switch,
    /// `f011`: soil, metal, concrete, tile, garden or toy, from 0.
    pub sound: i32,
    /// `f012`: normal, boss or rest, from 0.
    pub music: i32,
    /// `f013`. It lays an invisible floor at height 0.
    pub invisible_floor: Switch,
    /// `f016`: seconds until the Waterwraith falls.
    pub waterwraith_timer: f32,
    /// `f017`. Anything but 0 puts two sinking blocks on random waypoints.
    pub sinking_blocks: i32,
}

impl Settings {
    /// Whether two sinking blocks are placed.
    pub fn has_sinking_blocks(&self) -> bool {
        self.sinking_blocks != 0
    }

    /// The switches that are set to neither 0 nor 1, and so are off.
    pub fn mistaken_switches(&self) -> impl Iterator<Item = MistakenSwitch> + use<> {
        let switches = [
            ("geyser", "geyser (`f007`)", self.geyser),
            ("clogged_hole", "clogged hole (`f010`)", self.clogged_hole),
            (
                "invisible_floor",
                "invisible floor (`f013`)",
                self.invisible_floor,
            ),
        ];
        (switches.into_iter())
            .filter(|(.., switch)| !switch.is_on() && switch.0 != 0)
            .map(|(field, title, Switch(value))| MistakenSwitch {
                field,
                title,
                value,
            })
    }
}

/// A setting that is on or off, with the number that its file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Switch(pub i32);

impl Switch {
    /// The game takes only exactly 1 for on.
    pub fn is_on(self) -> bool {
        self.0 == 1
    }
}

/// A [`Switch`] that looks as if it were on, and is off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MistakenSwitch {
    /// Its field in the floor's record.
    pub field: &'static str,
    /// Its name in words, with its tag.
    pub title: &'static str,
    /// The number that it is set to.
    pub value: i32,
}
