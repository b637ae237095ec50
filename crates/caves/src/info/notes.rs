//! Settings that look as if they did something, and do not.

use std::fmt;

use levelwright_cavegen::{Fault, Mode};
use levelwright_pikmin2::{Caves, MistakenSwitch, Sublevel};
use serde::{Serialize, Serializer};

/// A setting that has no effect, or exceeds a limit of the game. It displays as a sentence, and in
/// JSON it is that sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// A battle floor asks for a geyser or a clogged hole.
    ExitInBattle,
    /// The final floor has its geyser off.
    FinalWithoutGeyser,
    /// The final floor has its hole clogged.
    FinalClogged,
    /// A switch is neither 0 nor 1.
    Switch(MistakenSwitch),
    /// The backdrop of this name has no file.
    NoBackdrop(String),
    /// The invisible floor is on, and does less than it seems to.
    InvisibleFloor,
    /// There is a timer for the Waterwraith, and no Waterwraith.
    NoWaterwraith,
    /// What the generator finds wrong.
    Fault(Fault),
}

impl Note {
    pub(super) fn all(caves: &Caves, Sublevel { spec, settings, .. }: &Sublevel) -> Vec<Self> {
        let (is_battle, is_clogged) = (spec.mode == Mode::Battle, settings.clogged_hole.is_on());
        let is_final = spec.is_final && !is_battle;
        let exits = [
            (is_battle && (spec.has_geyser || is_clogged)).then_some(Self::ExitInBattle),
            (is_final && !spec.has_geyser).then_some(Self::FinalWithoutGeyser),
            (is_final && is_clogged).then_some(Self::FinalClogged),
        ];
        let mut enemies = spec.enemies.iter().chain(&spec.dead_end_objects);
        let has_wraith = enemies.any(|entry| entry.name.eq_ignore_ascii_case("BlackMan"));
        let backdrop = &settings.backdrop;
        let scenery = [
            (caves.lacks_backdrop(backdrop)).then(|| Self::NoBackdrop(backdrop.clone())),
            (settings.invisible_floor.is_on()).then_some(Self::InvisibleFloor),
            (settings.waterwraith_timer > 0.0 && !has_wraith).then_some(Self::NoWaterwraith),
        ];
        let mut faults = spec.faults();
        faults.retain(|fault| !(spec.lift_limits && fault.is_liftable()));
        (exits.into_iter().flatten())
            .chain(settings.mistaken_switches().map(Self::Switch))
            .chain(scenery.into_iter().flatten())
            .chain(faults.into_iter().map(Self::Fault))
            .collect()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ExitInBattle => f.write_str(
                "A geyser (`f007`) or a clogged hole (`f010`) is asked for, but a battle has no exits.",
            ),
            Self::FinalWithoutGeyser => {
                f.write_str("The geyser (`f007`) is off, but the final floor always has one.")
            }
            Self::FinalClogged => f.write_str(
                "The hole is clogged (`f010`), but the final floor has no hole, and a geyser is never clogged.",
            ),
            Self::Switch(MistakenSwitch { title, value, .. }) => {
                write!(f, "The {title} is set to {value}, but only exactly 1 turns it on.")
            }
            Self::NoBackdrop(name) => write!(
                f,
                "The backdrop (`f00A`) is `{name}`, which has no file, so there is no backdrop."
            ),
            Self::InvisibleFloor => f.write_str(
                "The invisible floor (`f013`) only stops things from going below height 0: it changes no layout, and does nothing where there is real ground.",
            ),
            Self::NoWaterwraith => {
                f.write_str("The Waterwraith has a timer (`f016`), but the floor lists none.")
            }
            Self::Fault(fault) => {
                let mut clause = fault.to_string();
                if let Some(first) = clause.get_mut(..1) {
                    first.make_ascii_uppercase();
                }
                write!(f, "{clause}.")
            }
        }
    }
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
