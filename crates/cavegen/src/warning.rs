//! The game's limits, and what it does when a layout exceeds one.

use std::fmt;

use serde::{Serialize, Serializer};

/// The most entries with a filler weight, for each type of enemy and for treasures.
pub(crate) const WEIGHTED_ENEMIES: usize = 128;
pub(crate) const WEIGHTED_TREASURES: usize = 512;

/// A limit of the game's generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    /// A room with a start spot is needed.
    NoStart,
    /// Battle mode needs two rooms with start spots.
    NoSecondBase,
    /// Every door must be closed within 500 rounds.
    OpenDoors,
    /// Scoring takes 500 steps, and only follows links.
    UnscoredDoors,
    /// Each loop that places objects makes 100 passes.
    Passes,
    /// 256 doors can be listed for a seam enemy.
    SeamDoors,
    /// 16 doors to a unit.
    UnitDoors,
    /// 16 short straight corridors, and 16 long ones.
    Straights,
    /// 128 turns of two-door corridors of one cell.
    LinkPieces,
    /// 128 different rooms on a map.
    RoomNames,
    /// 16 start spots in the first room.
    StartSpots,
    /// 16 rooms in battle mode.
    BattleRooms,
    /// 16 enemies to a group.
    GroupSize,
    /// 128 spots for each type of enemy.
    EnemySpots,
    /// 128 entries with filler weight for each type of enemy; 512 for treasures.
    WeightedEntries,
    /// 512 places for an exit, a plant, a treasure or a gate; 1,024 for a gate's last resort.
    Places,
    /// Levelwright's own: a map is built up to 500 cells across, and up to 30,000 doors.
    MapSize,
    /// Each door needs a place of its own on a side of its unit.
    StrayDoors,
}

impl Limit {
    /// The game's room for [`UnitDoors`](Self::UnitDoors).
    pub const UNIT_DOORS: usize = 16;
    /// Its room for [`Straights`](Self::Straights) of each length.
    pub const STRAIGHTS: usize = 16;
    /// Its room for [`LinkPieces`](Self::LinkPieces), which have four turns each.
    pub const LINK_PIECES: usize = 128;
    /// Its room for the enemies of a [group](Self::GroupSize).
    pub const GROUP_SIZE: usize = 16;

    /// Whether the limit is the size of an array, which the game fills without checking.
    pub(crate) fn is_array(self) -> bool {
        use Limit::*;
        !matches!(
            self,
            NoStart | NoSecondBase | OpenDoors | UnscoredDoors | Passes | MapSize | StrayDoors
        )
    }
}

/// A layout on which the game would crash or misbehave. In JSON it is its message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The limit exceeded.
    pub limit: Limit,
    /// How many there were of what the limit counts.
    pub count: usize,
}

impl Warning {
    /// Whether the game is known to crash, as opposed to carrying on with wrong or corrupt data.
    pub fn is_crash(&self) -> bool {
        match self.limit {
            Limit::NoStart | Limit::NoSecondBase | Limit::OpenDoors => true,
            // From here the list reaches the return address of `setSlotEnemyTypeC`.
            Limit::SeamDoors => self.count >= 280,
            _ => false,
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.count;
        let (things, room) = match self.limit {
            Limit::NoStart => {
                return f.write_str("no room has a start spot: the game builds no map and crashes");
            }
            Limit::NoSecondBase => {
                return f
                    .write_str("no second room has a start spot for an Onion: the game crashes");
            }
            Limit::OpenDoors => {
                return write!(
                    f,
                    "the map ends with {count} open door(s): the game crashes when it scores them"
                );
            }
            Limit::MapSize => {
                return write!(
                    f,
                    "the map still has {count} open door(s) at Levelwright's limit of 500 cells across or 30,000 doors: this is not the game's layout"
                );
            }
            Limit::StrayDoors => {
                return write!(
                    f,
                    "the map has {count} door(s) off their unit's side or on top of another: the game joins its units wrongly there"
                );
            }
            Limit::UnscoredDoors => {
                return write!(
                    f,
                    "scoring does not reach {count} door(s): the game puts exits and treasures astray"
                );
            }
            Limit::Passes => {
                return write!(
                    f,
                    "a list is {count} short after 100 passes: the game leaves the rest out"
                );
            }
            Limit::SeamDoors => ("doors could take a seam enemy", "256"),
            Limit::UnitDoors => ("doors are in one unit", "16"),
            Limit::Straights => ("straight corridors are of one length", "16"),
            Limit::LinkPieces => ("turns of small two-door corridors are listed", "128"),
            Limit::RoomNames => ("different rooms are placed", "128"),
            Limit::StartSpots => ("start spots are in the first room", "16"),
            Limit::BattleRooms => ("rooms are on a battle map", "16"),
            Limit::GroupSize => ("enemies are in one group", "16"),
            Limit::EnemySpots => ("spots could take one type of enemy", "128"),
            Limit::WeightedEntries => ("entries have filler weight", "128 (512 for treasures)"),
            Limit::Places => (
                "places could take one object",
                "512 (1,024 for a gate's last resort)",
            ),
        };
        let effect = if self.is_crash() {
            "and crashes"
        } else {
            "and may crash or differ from this layout"
        };
        write!(
            f,
            "{count} {things}, with room for {room}: the game overwrites its stack {effect}"
        )
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The limits that one layout exceeded, each with its worst count.
#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings(pub Vec<Warning>);

impl Warnings {
    #[inline]
    pub fn check(&mut self, limit: Limit, count: usize, most: usize) {
        if count > most {
            self.note(limit, count);
        }
    }

    #[cold]
    pub fn note(&mut self, limit: Limit, count: usize) {
        match self.0.iter_mut().find(|warning| warning.limit == limit) {
            Some(warning) => warning.count = warning.count.max(count),
            None => self.0.push(Warning { limit, count }),
        }
    }
}

/// How long the generator's loops may run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoopBounds {
    pub rounds: usize,
    pub scoring_steps: usize,
    pub passes: usize,
}

impl LoopBounds {
    pub const RETAIL: Self = Self {
        rounds: 500,
        scoring_steps: 500,
        passes: 100,
    };
    /// A map that cannot be closed must still end, and so must a loop whose groups are of negative size.
    pub const LIFTED: Self = Self {
        rounds: 10_000,
        scoring_steps: usize::MAX,
        passes: 1_000_000,
    };
}
