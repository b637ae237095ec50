//! What an audit can find, and why it happens.

use std::fmt;
use std::str::FromStr;

use levelwright_base::Severity;
use serde::{Deserialize, Serialize};

/// A kind of finding. The graver ones come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Trouble {
    /// The game crashes.
    Crash,
    /// The hole or the geyser has no place.
    NoExit,
    /// A treasure, or the enemy that carries it, does not appear.
    MissingTreasure,
    /// No route leads from a treasure to the ship.
    NoRoute,
    /// The layout exceeds a limit of the game, which may then misbehave.
    Limit,
    /// An object has no floor beneath it.
    OutOfBounds,
    /// There are fewer of a Candypop Bud than its minimum.
    MissingBud,
    /// There are fewer of an enemy than its minimum.
    MissingEnemy,
    /// There are fewer gates than `f004`.
    MissingGate,
    /// A unit's water floods a unit that has none.
    WaterSpill,
    /// A treasure's route to the ship goes through water.
    WaterRoute,
    /// A unit's water reaches into a unit that has none, but stays below its floor.
    BuriedWater,
    /// An enemy with filler weight and no minimum does not appear.
    MissingFiller,
    /// Plants do not fit.
    MissingPlants,
    /// Plants have no floor beneath them.
    PlantsOutOfBounds,
}

impl Trouble {
    /// Every kind, in order.
    pub const ALL: &[Self] = {
        use Trouble::*;
        &[
            Crash,
            NoExit,
            MissingTreasure,
            NoRoute,
            Limit,
            OutOfBounds,
            MissingBud,
            MissingEnemy,
            MissingGate,
            WaterSpill,
            WaterRoute,
            BuriedWater,
            MissingFiller,
            MissingPlants,
            PlantsOutOfBounds,
        ]
    };

    /// An error if the floor cannot be finished with all its treasure, a warning if it is not what
    /// its files ask for, and a note if nearly every floor has some of it.
    pub fn severity(self) -> Severity {
        if self <= Self::NoRoute {
            Severity::Error
        } else if self <= Self::WaterRoute {
            Severity::Warning
        } else {
            Severity::Note
        }
    }
}

/// Its name in JSON.
impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Why a finding happens. It displays as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// The map has too few alcoves for the list, even were they all free.
    TooFewDeadEnds,
    /// The map has too few spots of the entry's type, even were they all free.
    TooFewSpots,
    /// There were places enough, but other objects took them or stood too near.
    CrowdedOut,
    /// `f002`, `f003` or one of the game's own limits was reached.
    LimitReached,
    /// The entry has no minimum, and chance chose others.
    NeverDrawn,
    /// A spot drew a group of none, which ends the placing of easy enemies.
    EmptyGroup,
    /// The game places no entry of this type, or none of this enemy in this mode.
    NeverPlaced,
    /// The layout is more than the game can handle.
    GameLimit,
    /// Its spot, door or alcove has no floor.
    NoFloor,
    /// Its spot has floor, but its group spreads past the edge.
    Scattered,
    /// The waypoints' links do not lead to the ship.
    WaypointsNotLinked,
    /// It starts in water.
    InWater,
    /// It starts on dry ground, and water lies on the way.
    CrossesWater,
    /// A waterbox is larger than its unit.
    OversizedWaterbox,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooFewDeadEnds => "too few dead ends",
            Self::TooFewSpots => "too few spots of its type",
            Self::CrowdedOut => "crowded out",
            Self::LimitReached => "a limit reached",
            Self::NeverDrawn => "never drawn as filler",
            Self::EmptyGroup => "a spot drew an empty group",
            Self::NeverPlaced => "the game never places such an entry",
            Self::GameLimit => "it exceeds a limit of the game",
            Self::NoFloor => "no floor at its spot",
            Self::Scattered => "its group spreads past the floor",
            Self::WaypointsNotLinked => "no waypoints lead to the ship",
            Self::InWater => "it starts in water",
            Self::CrossesWater => "water lies on the way",
            Self::OversizedWaterbox => "a waterbox is larger than its unit",
        })
    }
}

/// Findings that are intended: a kind, written `water-spill`, or one name of a kind, written
/// `missing-enemy:Egg`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Allowance {
    kind: Trouble,
    name: Option<String>,
}

impl Allowance {
    pub(super) fn covers(&self, kind: Trouble, name: &str) -> bool {
        self.kind == kind
            && self
                .name
                .as_ref()
                .is_none_or(|own| own.eq_ignore_ascii_case(name))
    }
}

/// Text that names no [`Trouble`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the kinds of finding are {}", Trouble::ALL.iter().map(Trouble::to_string).collect::<Vec<_>>().join(", "))]
pub struct UnknownTrouble;

impl TryFrom<String> for Allowance {
    type Error = <Self as FromStr>::Err;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl FromStr for Allowance {
    type Err = UnknownTrouble;

    fn from_str(text: &str) -> Result<Self, UnknownTrouble> {
        let (kind, name) = text
            .split_once(':')
            .map_or((text, None), |(kind, name)| (kind, Some(name)));
        let is_named = |known: &&Trouble| known.to_string().eq_ignore_ascii_case(kind);
        Ok(Self {
            kind: *Trouble::ALL.iter().find(is_named).ok_or(UnknownTrouble)?,
            name: name.map(str::to_owned),
        })
    }
}
