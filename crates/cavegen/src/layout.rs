//! A finished floor, as plain data. It serialises to the JSON of `cave generate --json`.

use serde::Serialize;

use crate::entries::ObjectKind;
use crate::grid::{Cell, centre};
use crate::math::turn_point;
use crate::placement::{Category, Place, Tally};
use crate::seed::Seed;
use crate::spec::{Direction, UnitKind, WaterBox};
use crate::terrain::Pose;
use crate::warning::Warning;

/// What the game builds from one seed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// The seed.
    pub seed: Seed,
    /// The state of the random number generator when generation ends.
    pub rng_after: Seed,
    /// The units, in placed order.
    pub units: Vec<PlacedUnit>,
    /// One for each individual, in placed order.
    pub objects: Vec<Object>,
    /// How each step went, in the game's order.
    #[serde(skip)]
    pub tallies: Vec<Tally>,
    /// The limits of the game that the layout exceeds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

/// A unit on the map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlacedUnit {
    /// Its name.
    pub name: String,
    /// The x of its least corner, in cells.
    pub x: i32,
    /// The z of its least corner, in cells.
    pub z: i32,
    /// Its quarter turns.
    pub turn: u8,
    /// Its index in [`FloorSpec::units`](crate::FloorSpec::units).
    #[serde(skip)]
    pub index: usize,
    /// Its kind.
    #[serde(skip)]
    pub kind: UnitKind,
    /// Cells along x, as turned.
    #[serde(skip)]
    pub width: i32,
    /// Cells along z, as turned.
    #[serde(skip)]
    pub depth: i32,
    /// How far it is from the start, enemies included, as treasures see it; -1 if not reached.
    #[serde(skip)]
    pub score: i32,
    /// Its doors, in the order of [`UnitSpec::doors`](crate::UnitSpec::doors).
    #[serde(skip)]
    pub doors: Vec<PlacedDoor>,
}

/// A door of a placed unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedDoor {
    /// Its middle, at height 0.
    pub position: [f32; 3],
    /// The way that it faces, as turned.
    pub direction: Direction,
    /// The unit and door that it meets, unless it was left open.
    pub across: Option<(usize, usize)>,
    /// The score of its seam; -1 if not reached.
    pub score: i32,
}

/// One individual on the map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Object {
    /// What sort of thing it is.
    pub kind: ObjectKind,
    /// Its name as the caveinfo file spells it.
    pub name: String,
    /// The treasure that it carries.
    pub carrying: Option<String>,
    /// Its x, in game units.
    pub x: f32,
    /// The height of its spot. The game then sets it on the highest floor at its x and z.
    #[serde(skip)]
    pub y: f32,
    /// Its z, in game units.
    pub z: f32,
    /// Degrees from +z towards +x, from 0 up to 360.
    pub facing: f32,
    /// Its fall mode; 0 stands on the ground.
    pub fall: u8,
    /// The step that placed it.
    #[serde(skip)]
    pub category: Category,
    /// Its index in the list that its category names.
    #[serde(skip)]
    pub entry: usize,
    /// Its unit's index in [`Layout::units`].
    #[serde(skip)]
    pub unit: usize,
    /// Where it is in that unit.
    #[serde(skip)]
    pub place: Place,
}

impl Object {
    /// Whether it counts as an enemy, as all from the enemy table do but the decorative list.
    pub fn is_enemy(&self) -> bool {
        self.kind == ObjectKind::Enemy && self.category != Category::Plant
    }

    /// The name of the treasure that it is or carries.
    pub fn treasure(&self) -> Option<&str> {
        let loose = (self.kind == ObjectKind::Treasure).then_some(&self.name);
        loose.or(self.carrying.as_ref()).map(String::as_str)
    }

    /// x, y and z.
    pub fn position(&self) -> [f32; 3] {
        [self.x, self.y, self.z]
    }
}

impl PlacedUnit {
    /// Its centre, at height 0.
    pub fn centre(&self) -> [f32; 3] {
        centre(Cell::new(self.x, self.z), Cell::new(self.width, self.depth))
    }

    /// A point in the unit's own coordinates, in the world's.
    pub fn to_world(&self, point: [f32; 3]) -> [f32; 3] {
        let ([x, y, z], centre) = (turn_point(point, self.turn), self.centre());
        [centre[0] + x, y, centre[2] + z]
    }

    /// A point in the world, in the unit's own coordinates.
    pub fn to_local(&self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        let centre = self.centre();
        turn_point([x - centre[0], y, z - centre[2]], 4 - self.turn)
    }

    /// One of the unit's waterboxes in the world.
    pub fn water_in_world(&self, water: &WaterBox) -> WaterBox {
        water.placed(Pose::of(self))
    }
}

impl WaterBox {
    /// The same in the world, with its x and z put in order as the game does.
    #[inline]
    pub fn placed(&self, Pose { centre, turn }: Pose) -> Self {
        let [a, b] = [self.first, self.second].map(|corner| {
            let [x, y, z] = turn_point(corner, turn);
            [centre[0] + x, y, centre[1] + z]
        });
        Self {
            first: [a[0].min(b[0]), a[1], a[2].min(b[2])],
            second: [a[0].max(b[0]), b[1], a[2].max(b[2])],
        }
    }
}

impl Layout {
    /// The map's width and depth, in cells.
    pub fn size(&self) -> [i32; 2] {
        self.units.iter().fold([0, 0], |[x, z], unit| {
            [x.max(unit.x + unit.width), z.max(unit.z + unit.depth)]
        })
    }

    /// The index of each object that is a treasure or carries one.
    pub fn treasures(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.objects.len()).filter(|&index| self.objects[index].treasure().is_some())
    }

    /// The hole or the geyser that found no place, or both, with how the search for one went.
    pub fn missing_exits(&self) -> impl Iterator<Item = &Tally> {
        let is_exit = |tally: &&Tally| matches!(tally.category, Category::Hole | Category::Geyser);
        (self.tallies.iter().filter(is_exit)).filter(|tally| tally.placed == 0)
    }
}
