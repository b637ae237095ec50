//! What the steps leave behind: where things stand, and how each step went.

use serde::Serialize;

use crate::rng::Rng;

/// The step of generation that placed an object. They are listed in the game's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    /// The ship.
    Ship,
    /// An Onion: entry 0 is red and entry 1 is blue.
    Onion,
    /// The hole to the next floor.
    Hole,
    /// The way out.
    Geyser,
    /// A type 5 entry of [`FloorSpec::enemies`](crate::FloorSpec::enemies).
    SeamEnemy,
    /// A type 8 entry of the same list.
    SpecialEnemy,
    /// A type 1 entry of the same list.
    HardEnemy,
    /// A type 0 entry of the same list; in battle mode also what is planted beside the Onions.
    EasyEnemy,
    /// A type 6 entry of the same list.
    Plant,
    /// An entry of [`FloorSpec::treasures`](crate::FloorSpec::treasures).
    Treasure,
    /// An entry of [`FloorSpec::dead_end_objects`](crate::FloorSpec::dead_end_objects) that stands in
    /// its alcove, or is a Candypop Bud.
    GroundDeadEnd,
    /// An entry of the same list that falls into its alcove.
    FallingDeadEnd,
    /// An entry of [`FloorSpec::gates`](crate::FloorSpec::gates).
    Gate,
}

/// Where in its unit an object stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// On, or for a group around, one of [`UnitSpec::spots`](crate::UnitSpec::spots).
    Spot(u16),
    /// At the centre.
    Centre,
    /// In one of [`UnitSpec::doors`](crate::UnitSpec::doors).
    Door(u16),
}

/// An object, or a group of the same, on the map that a [`Stepper`](crate::steps::Stepper) holds.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub(crate) category: Category,
    pub(crate) entry: u16,
    pub(crate) unit: u16,
    pub(crate) place: Place,
    pub(crate) count: i32,
    /// The draws that spread an easy group round its spot.
    pub(crate) scatter: Option<Rng>,
}

impl Placement {
    #[inline(always)]
    pub(crate) fn single(category: Category, entry: u16, unit: u16, place: Place) -> Self {
        Self {
            category,
            entry,
            unit,
            place,
            count: 1,
            scatter: None,
        }
    }

    /// The step that placed it.
    #[inline]
    pub fn category(&self) -> Category {
        self.category
    }

    /// Its index in the list that its [`Category`] names.
    #[inline]
    pub fn entry(&self) -> usize {
        self.entry.into()
    }

    /// Its unit's index among the placed units.
    #[inline]
    pub fn unit(&self) -> usize {
        self.unit.into()
    }

    /// Where it is in that unit.
    #[inline]
    pub fn place(&self) -> Place {
        self.place
    }

    /// All of it in a word, if it fits, and does not scatter.
    #[inline]
    pub(crate) fn packed(&self) -> Option<u32> {
        let (kind, number) = match self.place {
            Place::Spot(spot) => (0, spot),
            Place::Centre => (1, 0),
            Place::Door(door) => (2, door),
        };
        let is_small = (self.entry | self.unit | number) < 256 && (0..4).contains(&self.count);
        let details = (self.category as u8) << 4 | kind << 2 | (self.count as u8 % 4);
        let bytes = [details, self.entry as u8, self.unit as u8, number as u8];
        (is_small && self.scatter.is_none()).then_some(u32::from_le_bytes(bytes))
    }

    /// How many individuals it is.
    #[inline]
    pub fn count(&self) -> usize {
        self.count.max(0) as usize
    }
}

/// How one step of generation went. A step with nothing to place may leave none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The step.
    pub category: Category,
    /// How many it aimed for: a type's quota, `f003`, `f004`, or the minimums of a dead-end list.
    pub wanted: i32,
    /// How many it placed.
    pub placed: i32,
    /// How many places it had to choose from when it began. Seams count once.
    pub places: usize,
    /// How many more it would have had, were they not too near the start or an exit.
    pub too_close: usize,
    /// Why it stopped.
    pub ending: Ending,
}

impl Tally {
    #[inline]
    pub(crate) fn new(category: Category, wanted: i32, places: usize) -> Self {
        Self {
            category,
            wanted,
            placed: 0,
            places,
            too_close: 0,
            ending: Ending::Done,
        }
    }
}

/// Why a step stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// It placed all that it aimed for.
    Done,
    /// No place was left.
    NoPlace,
    /// Every minimum was met, and no entry has filler weight.
    NoEntry,
    /// A spot drew a group of no enemies.
    EmptyGroup,
    /// The game's 100 passes were used up.
    OutOfPasses,
}
