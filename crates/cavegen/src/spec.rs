//! What the generator is given: one floor of a cave, as the game holds it after reading its files.

use serde::{Deserialize, Serialize};

/// The most doors that a unit may have for Levelwright to generate with it.
pub const MOST_DOORS: usize = 64;

/// The side of a map cell, in game units.
pub const CELL_SIZE: f32 = 170.0;

/// The game mode, which decides the rules. A cave's file has no say in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Exits and treasures go to the places farthest from the ship.
    #[default]
    Story,
    /// Exits and treasures go anywhere, with far places more likely.
    Challenge,
    /// Two Onions and no exit; enemies are shared out between the sides.
    Battle,
}

impl Mode {
    /// The mode's name in commands and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Story => "story",
            Self::Challenge => "challenge",
            Self::Battle => "battle",
        }
    }
}

/// One floor's settings, entries and units. Numbers are as read, even when out of range.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FloorSpec {
    /// The rules to generate by.
    pub mode: Mode,
    /// Whether this is the cave's last floor, which has a geyser and no hole.
    pub is_final: bool,
    /// `f002`: how many main enemies to aim for. Zero or less turns them all off.
    pub max_enemies: i32,
    /// `f003`: the most loose treasures.
    pub max_treasures: i32,
    /// `f004`: the most gates.
    pub max_gates: i32,
    /// `f005`: how many rooms to place.
    pub rooms: i32,
    /// `f006`: the chance that corridors are tried before rooms.
    pub corridor_chance: f32,
    /// `f007` is exactly 1: a geyser as well as the hole.
    pub has_geyser: bool,
    /// `f014`: the percent chance that an open door is kept for a dead end.
    pub dead_end_percent: i32,
    /// The unit list, in file order.
    pub units: Vec<UnitSpec>,
    /// TekiInfo: main enemies and plants.
    pub enemies: Vec<EnemyEntry>,
    /// ItemInfo: loose treasures.
    pub treasures: Vec<TreasureEntry>,
    /// GateInfo.
    pub gates: Vec<GateEntry>,
    /// CapInfo: what goes in dead ends, less the entries that the game ignores.
    pub dead_end_objects: Vec<EnemyEntry>,
    /// The ready-made maps of a battle stage that names some.
    pub presets: Option<Presets>,
    /// Generate as a romhack that has patched out the game's loop and array limits would.
    pub lift_limits: bool,
}

/// A TekiInfo or CapInfo entry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EnemyEntry {
    /// The enemy's name as the file spells it, without fall prefix or carried treasure.
    pub name: String,
    /// The treasure that it carries.
    pub carrying: Option<String>,
    /// The fall mode; 0 stands on the ground.
    pub fall: u8,
    /// Its minimum and filler weight, which [`Category::amount`](crate::Category::amount) reads.
    pub amount: i32,
    /// The type number. See [`SpawnType`].
    pub spawn_type: i32,
}

/// An ItemInfo entry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TreasureEntry {
    /// The treasure's name as the file spells it.
    pub name: String,
    /// Its minimum and filler weight, as a packed [`Amount`](crate::Amount).
    pub amount: i32,
}

/// A GateInfo entry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GateEntry {
    /// The gate's health.
    pub life: f32,
    /// How likely this entry is against the others.
    pub weight: i32,
}

/// The meaning of a type number, on an entry or on a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SpawnType {
    /// 0: a group of easy enemies. In CapInfo, a pair.
    Easy = 0,
    /// 1: one hard enemy.
    Hard = 1,
    /// 2: a treasure.
    Treasure = 2,
    /// 4: the hole or the geyser.
    Exit = 4,
    /// 5: an enemy on the seam between two units.
    Seam = 5,
    /// 6: a plant.
    Plant = 6,
    /// 7: the ship, or an Onion.
    Start = 7,
    /// 8: a special enemy.
    Special = 8,
}

impl SpawnType {
    /// The type with this number, if the game uses it.
    pub fn from_number(number: i32) -> Option<Self> {
        use SpawnType::*;
        [Easy, Hard, Treasure, Exit, Seam, Plant, Start, Special]
            .into_iter()
            .find(|&spawn_type| spawn_type as i32 == number)
    }
}

/// The three kinds of unit, by their numbers in a unit list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum UnitKind {
    /// Closes a door. Some are [alcoves](UnitSpec::is_alcove), and can hold objects.
    DeadEnd = 0,
    /// Holds most of the floor's objects.
    Room = 1,
    /// Joins rooms.
    Corridor = 2,
}

/// One piece of the map, unturned. Positions count from its centre.
#[derive(Clone, Debug, PartialEq)]
pub struct UnitSpec {
    /// The name of the unit's folder, as the unit list spells it.
    pub name: String,
    /// Cells along x.
    pub width: i32,
    /// Cells along z.
    pub depth: i32,
    /// Which queue it is drawn from.
    pub kind: UnitKind,
    /// Its doors, in file order.
    pub doors: Vec<DoorSpec>,
    /// `layout.txt`.
    pub spots: Vec<Spot>,
    /// `route.txt`. Only carry routes read it.
    pub waypoints: Vec<Waypoint>,
    /// `waterbox.txt`. Generation does not read it.
    pub water: Vec<WaterBox>,
}

/// A side of a unit, or the way that a door faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Towards -z.
    North = 0,
    /// Towards +x.
    East = 1,
    /// Towards +z.
    South = 2,
    /// Towards -x.
    West = 3,
}

impl Direction {
    /// Every direction, at the index of its number.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// This direction after some quarter turns.
    #[inline]
    pub const fn turned(self, turn: u8) -> Self {
        Self::ALL[(self as usize + turn as usize) % 4]
    }

    /// The direction that faces this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }
}

/// An opening, one cell wide, in a unit's side.
#[derive(Clone, Debug, PartialEq)]
pub struct DoorSpec {
    /// The side that it is on.
    pub direction: Direction,
    /// Cells from the low end of that side.
    pub offset: i32,
    /// Index of the waypoint that stands in it.
    pub waypoint: usize,
    /// The ways from here to the unit's other doors.
    pub links: Vec<DoorLink>,
}

/// A way across a unit, used to score how far places are from the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorLink {
    /// Its length in game units.
    pub distance: f32,
    /// Index of the door that it leads to.
    pub door: usize,
    /// Whether the unit's enemies add to its cost.
    pub passes_enemies: bool,
}

/// A place where an object may stand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    /// The type number. See [`SpawnType`].
    pub spawn_type: i32,
    /// x, y and z.
    pub position: [f32; 3],
    /// The facing, in degrees.
    pub angle: f32,
    /// How far a group spreads.
    pub radius: f32,
    /// The smallest group.
    pub min_group: i32,
    /// The largest group.
    pub max_group: i32,
}

/// A point of the network along which Pikmin carry things.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waypoint {
    /// x, y and z.
    pub position: [f32; 3],
    /// How wide the path is here.
    pub radius: f32,
    /// Indices of the waypoints that it leads to, one way.
    pub links: Vec<usize>,
}

/// A body of water, by two corners as stored. The surface is the second corner's y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WaterBox {
    /// x1, y1 and z1.
    pub first: [f32; 3],
    /// x2, y2 and z2.
    pub second: [f32; 3],
}

/// A battle stage's ready-made maps.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Presets {
    /// The chance that one of them is used in place of a random map.
    pub chance: f32,
    /// Each map's units, in placing order.
    pub maps: Vec<Vec<PresetUnit>>,
}

/// One unit of a ready-made map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PresetUnit {
    /// A name from the floor's unit list.
    pub name: String,
    /// Quarter turns.
    pub turn: i32,
    /// The least corner's x, in cells.
    pub x: i32,
    /// The least corner's z, in cells.
    pub z: i32,
}
