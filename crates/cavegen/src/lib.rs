//! Pikmin 2's cave generator, exact to the bit.

mod spec;

pub use spec::{
    CELL_SIZE, Direction, DoorLink, DoorSpec, EnemyEntry, FloorSpec, GateEntry, Mode, PresetUnit,
    Presets, SpawnType, Spot, TreasureEntry, UnitKind, UnitSpec, WaterBox, Waypoint,
};
