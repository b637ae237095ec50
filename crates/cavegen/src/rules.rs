//! What the game makes of a floor's settings, entries and units. Other crates ask here, and restate
//! none of it.

use crate::placement::Category;
use crate::spec::{EnemyEntry, FloorSpec, Mode, SpawnType, UnitKind, UnitSpec};

const CANDYPOP_BUDS: [&str; 7] = [
    "Pom",
    "BluePom",
    "RedPom",
    "YellowPom",
    "BlackPom",
    "WhitePom",
    "RandPom",
];

/// What an entry's one number asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amount {
    /// How many are placed first, as far as there is room.
    pub minimum: i32,
    /// How likely the entry is to be drawn as filler, against the others.
    pub weight: i32,
}

impl Amount {
    /// The tens of a number are the minimum, and its last digit is the weight.
    pub fn unpack(number: i32) -> Self {
        Self {
            minimum: number / 10,
            weight: number % 10,
        }
    }

    /// The number to write for it. A weight of more than one digit spills into the minimum.
    pub fn pack(self) -> i32 {
        self.minimum.wrapping_mul(10).wrapping_add(self.weight)
    }
}

impl Category {
    /// The main enemies, in the order in which they are placed.
    pub const MAIN_ENEMIES: [Self; 4] = [
        Self::SeamEnemy,
        Self::SpecialEnemy,
        Self::HardEnemy,
        Self::EasyEnemy,
    ];

    /// What the number of one of its entries asks for. A plant's is a plain count, and a gate's a
    /// plain weight.
    pub fn amount(self, number: i32) -> Amount {
        let (minimum, weight) = match self {
            Self::Plant => (number, 0),
            Self::Gate => (0, number),
            _ => return Amount::unpack(number),
        };
        Amount { minimum, weight }
    }
}

impl UnitKind {
    /// How the name of a dead end or a corridor must start, in this case, for it to hold objects.
    pub const ITEM_PREFIX: &str = "item";
}

impl UnitSpec {
    /// Whether a treasure can stand at its centre, as in an alcove.
    pub fn holds_items(&self) -> bool {
        Self::would_hold_items(self.kind == UnitKind::Room, &self.name)
    }

    /// The same for a unit of which only this much is known.
    pub fn would_hold_items(is_room: bool, name: &str) -> bool {
        !is_room && name.starts_with(UnitKind::ITEM_PREFIX)
    }

    /// Whether it is a dead end that can hold objects.
    pub fn is_alcove(&self) -> bool {
        self.kind == UnitKind::DeadEnd && self.holds_items()
    }

    /// How many of its doors have no cell edge of their own.
    pub fn stray_doors(&self) -> usize {
        let places = (self.doors.iter()).map(|door| (door.direction as i32, door.offset));
        let stray = |index| StrayDoor::find([self.width, self.depth], places.clone(), index);
        (0..self.doors.len()).filter_map(stray).count()
    }
}

/// Why a door has no cell edge of its own. The game checks for neither, and builds on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrayDoor {
    /// Its offset is not on its side of the unit, which has this many cells.
    OffSide(i32),
    /// An earlier door is in the same place.
    Twin,
}

impl StrayDoor {
    /// What is wrong with one door of a unit, given the direction and offset of each as numbers.
    pub fn find(
        [width, depth]: [i32; 2],
        doors: impl Iterator<Item = (i32, i32)> + Clone,
        index: usize,
    ) -> Option<Self> {
        let (direction, offset) = doors.clone().nth(index)?;
        let side = if direction % 2 == 0 { width } else { depth };
        if !(0..side).contains(&offset) {
            return Some(Self::OffSide(side));
        }
        let mut earlier = doors.take(index);
        (earlier.any(|place| place == (direction, offset))).then_some(Self::Twin)
    }
}

impl EnemyEntry {
    /// Whether this is one of the Candypop Buds.
    pub fn is_candypop_bud(&self) -> bool {
        (CANDYPOP_BUDS.iter()).any(|bud| self.name.eq_ignore_ascii_case(bud))
    }

    /// As a TekiInfo entry, the step that places its type, if any does.
    pub fn category(&self) -> Option<Category> {
        match SpawnType::from_number(self.spawn_type)? {
            SpawnType::Easy => Some(Category::EasyEnemy),
            SpawnType::Hard => Some(Category::HardEnemy),
            SpawnType::Seam => Some(Category::SeamEnemy),
            SpawnType::Special => Some(Category::SpecialEnemy),
            SpawnType::Plant => Some(Category::Plant),
            SpawnType::Treasure | SpawnType::Exit | SpawnType::Start => None,
        }
    }

    /// As a CapInfo entry, whether it is drawn for an alcove's floor or for its ceiling.
    pub fn dead_end_category(&self) -> Category {
        if self.fall == 0 || self.is_candypop_bud() {
            Category::GroundDeadEnd
        } else {
            Category::FallingDeadEnd
        }
    }

    /// As a CapInfo entry, whether an alcove gets two.
    pub fn comes_in_pairs(&self) -> bool {
        self.spawn_type == SpawnType::Easy as i32
    }
}

impl FloorSpec {
    /// Whether the game strikes a TekiInfo entry out, as `CaveInfo::disablePelplant` does with story
    /// mode's Pellet Posies.
    pub fn removes(&self, entry: &EnemyEntry) -> bool {
        self.mode == Mode::Story && entry.name.eq_ignore_ascii_case("Pelplant")
    }

    /// The step that places a TekiInfo entry, unless the game never does.
    pub fn category_of(&self, entry: &EnemyEntry) -> Option<Category> {
        entry.category().filter(|_| !self.removes(entry))
    }

    /// Of the hole and the geyser, those that the floor has.
    pub fn exits(&self) -> &'static [Category] {
        match (self.mode, self.is_final, self.has_geyser) {
            (Mode::Battle, ..) => &[],
            (_, true, _) => &[Category::Geyser],
            (_, false, true) => &[Category::Hole, Category::Geyser],
            (_, false, false) => &[Category::Hole],
        }
    }

    /// Whether the settings and the units let a step place anything.
    pub fn allows(&self, category: Category) -> bool {
        use Category::*;
        match category {
            Ship => self.mode != Mode::Battle,
            Onion => self.mode == Mode::Battle,
            Hole | Geyser => self.exits().contains(&category),
            SeamEnemy | SpecialEnemy | HardEnemy | EasyEnemy => self.max_enemies > 0,
            Plant => true,
            Treasure => self.max_treasures > 0,
            GroundDeadEnd | FallingDeadEnd => self.units.iter().any(UnitSpec::is_alcove),
            Gate => self.max_gates > 0,
        }
    }

    /// The amount of each entry that a step draws from.
    pub fn amounts(&self, category: Category) -> impl Iterator<Item = Amount> {
        let enemies = (self.enemies.iter()).map(|it| (self.category_of(it), it.amount));
        let dead_ends =
            (self.dead_end_objects.iter()).map(|it| (Some(it.dead_end_category()), it.amount));
        let treasures = (self.treasures.iter()).map(|it| (Some(Category::Treasure), it.amount));
        let gates = (self.gates.iter()).map(|it| (Some(Category::Gate), it.weight));
        (enemies.chain(dead_ends).chain(treasures).chain(gates))
            .filter(move |&(own, _)| own == Some(category))
            .map(move |(_, number)| category.amount(number))
    }

    /// The sum of a step's minimums.
    pub fn total_minimum(&self, category: Category) -> i64 {
        self.amounts(category).map(|it| i64::from(it.minimum)).sum()
    }

    /// Whether a step has an entry to draw as filler.
    pub fn has_filler(&self, category: Category) -> bool {
        self.amounts(category).any(|it| it.weight > 0)
    }

    /// How far the main enemies' minimums fall short of the number wanted. Filler takes these.
    pub fn filler_slots(&self) -> usize {
        let minimums = Category::MAIN_ENEMIES.map(|it| self.total_minimum(it));
        (i64::from(self.max_enemies) - minimums.iter().sum::<i64>()).max(0) as usize
    }

    /// Whether an enemy's amount, or the size of an easy spot's group, is below zero.
    pub fn has_negative_counts(&self) -> bool {
        let spots = self.units.iter().flat_map(|unit| &unit.spots);
        let mut easy = spots.filter(|spot| spot.spawn_type == SpawnType::Easy as i32);
        self.enemies.iter().any(|entry| entry.amount < 0)
            || easy.any(|spot| spot.min_group.min(spot.max_group) < 0)
    }
}
