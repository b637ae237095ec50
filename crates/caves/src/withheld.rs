//! What the game generates and then declines to create, given how far the player has got.

use levelwright_cavegen::{Layout, Mode, Object, ObjectKind};
use levelwright_pikmin2::{Caves, Sublevel};
use serde::Serialize;

/// From this many Pikmin of its colour, an early Violet or Ivory Candypop Bud stays away.
const ENOUGH_PIKMIN: u32 = 20;
const EMERGENCE_CAVE: &str = "t_01";
const WHITE_FLOWER_GARDEN: &str = "f_02";

/// The facts of a saved game that decide what is created. By default nothing is withheld.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedGame {
    /// The internal names of the treasures already collected.
    pub collected: Vec<String>,
    /// Purple Pikmin, in the cave and out of it.
    pub purples: u32,
    /// White Pikmin, in the cave and out of it.
    pub whites: u32,
    /// Whether Blue Pikmin are still to be met.
    pub blues_unmet: bool,
    /// Whether Yellow Pikmin are still to be met.
    pub yellows_unmet: bool,
    /// Whether White Pikmin are still to be met.
    pub whites_unmet: bool,
    /// Whether the Waterwraith has been killed on this visit.
    pub waterwraith_killed: bool,
}

/// An object, or the treasure in it, that the game does not create. Nothing else moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Withheld {
    /// Its index in [`Layout::objects`].
    pub object: usize,
    /// Whether the object is there all the same, and only drops nothing.
    pub cargo_only: bool,
    /// Why.
    pub reason: Withholding,
}

/// Why something is [`Withheld`]. It displays as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Withholding {
    /// The treasure is unique, and collected.
    Collected,
    /// The player has 20 Pikmin of the Bud's colour.
    EnoughPikmin,
    /// The player has not met the Bud's colour.
    NotMet,
    /// The Waterwraith is dead.
    Killed,
}

impl std::fmt::Display for Withholding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Collected => "already collected",
            Self::EnoughPikmin => "20 or more Pikmin of its colour",
            Self::NotMet => "its colour is not yet met",
            Self::Killed => "already killed",
        })
    }
}

impl SavedGame {
    /// What the game leaves out of a layout of `sublevel`, in the order of its objects.
    pub fn withheld(&self, caves: &Caves, sublevel: &Sublevel, layout: &Layout) -> Vec<Withheld> {
        let judge = |(object, it): (usize, &Object)| {
            let is_gone = |treasure: &str| {
                sublevel.spec.mode != Mode::Battle && self.has_collected(caves, treasure)
            };
            let whole = match it.kind {
                ObjectKind::Treasure => is_gone(&it.name).then_some(Withholding::Collected),
                ObjectKind::Enemy if sublevel.spec.mode == Mode::Story => {
                    self.keeps_away(&it.name, sublevel)
                }
                _ => None,
            };
            let cargo = it
                .carrying
                .as_deref()
                .is_some_and(is_gone)
                .then_some(Withholding::Collected);
            Some(Withheld {
                object,
                cargo_only: whole.is_none(),
                reason: whole.or(cargo)?,
            })
        };
        layout
            .objects
            .iter()
            .enumerate()
            .filter_map(judge)
            .collect()
    }

    /// A treasure that the game's table lacks is taken to be unique, as nearly all are.
    fn has_collected(&self, caves: &Caves, spelled: &str) -> bool {
        let record = caves.treasures().find(spelled);
        let name = record.map_or(spelled, |treasure| &treasure.name);
        record.is_none_or(|treasure| treasure.unique)
            && self
                .collected
                .iter()
                .any(|collected| collected.eq_ignore_ascii_case(name))
    }

    /// `Pom::Mgr::birth`, and the like test for the Waterwraith.
    fn keeps_away(&self, enemy: &str, sublevel: &Sublevel) -> Option<Withholding> {
        let is_in = |slot| sublevel.cave.story_slot.as_deref() == Some(slot);
        let has_enough =
            |count, home| count >= ENOUGH_PIKMIN && (sublevel.number <= 2 || is_in(home));
        match enemy.to_ascii_lowercase().as_str() {
            "blackpom" if has_enough(self.purples, EMERGENCE_CAVE) => {
                Some(Withholding::EnoughPikmin)
            }
            "whitepom" if self.whites_unmet => {
                (!is_in(WHITE_FLOWER_GARDEN)).then_some(Withholding::NotMet)
            }
            "whitepom" if has_enough(self.whites, WHITE_FLOWER_GARDEN) => {
                Some(Withholding::EnoughPikmin)
            }
            "bluepom" if self.blues_unmet => Some(Withholding::NotMet),
            "yellowpom" if self.yellows_unmet => Some(Withholding::NotMet),
            "blackman" if self.waterwraith_killed => Some(Withholding::Killed),
            _ => None,
        }
    }
}
