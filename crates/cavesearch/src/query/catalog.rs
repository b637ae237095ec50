//! What a query needs to know of a game: its floors and its names.

use std::sync::Arc;

use levelwright_base::Advice;
use levelwright_cavegen::Floor;

/// A game, as far as queries see it.
pub trait Catalog {
    /// The floor that a sublevel such as `scx7` stands for. It must have a [name](Floor::named).
    fn floor(&self, sublevel: &str) -> Result<Arc<Floor>, Advice>;

    /// The names that the game knows.
    fn glossary(&self) -> Glossary;
}

/// The names of a game. A floor's own names work in queries even when they are not here.
#[derive(Clone, Debug, Default)]
pub struct Glossary {
    /// Enemies, plants and hazards.
    pub enemies: Vec<Term>,
    /// Treasures, in the order of the game's table.
    pub treasures: Vec<Term>,
    /// What is wrong with that table, if it is there and could not be read to its end.
    pub treasure_fault: Option<String>,
    /// Units.
    pub units: Vec<String>,
}

/// An enemy or a treasure.
#[derive(Clone, Debug)]
pub struct Term {
    pub(super) name: String,
    pub(super) english: Option<String>,
    pub(super) value: i32,
}

impl Term {
    /// From its internal name, the name that players know, and a treasure's value in Pokos.
    pub fn new(name: impl Into<String>, english: Option<String>, value: i32) -> Self {
        Self {
            name: name.into(),
            english,
            value,
        }
    }
}

impl Glossary {
    pub(super) fn enemy(&self, spelled: &str) -> Option<&Term> {
        self.enemies
            .iter()
            .find(|term| term.name.eq_ignore_ascii_case(spelled))
    }

    /// The game takes the first treasure whose name starts with what the file says.
    pub(super) fn treasure(&self, spelled: &str) -> Option<&Term> {
        self.treasures
            .iter()
            .find(|term| term.name.starts_with(spelled))
    }
}
