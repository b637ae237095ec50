//! What is said of a query that can be answered, but was probably not meant.

use std::fmt;

/// A name that is real but does nothing on its floor, which is often a slip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The floor's name.
    pub floor: String,
    /// The name of the object or the unit.
    pub name: String,
    /// Why it does nothing.
    pub kind: NoteKind,
}

/// What a [`Note`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoteKind {
    /// The floor lists no such object.
    NoObject,
    /// It lists none that carries this treasure.
    NoCarrier(String),
    /// Its unit list has no such unit.
    NoUnit,
    /// It asks for the object, but the game never places that entry.
    NeverPlaced,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { floor, name, kind } = self;
        match kind {
            NoteKind::NoObject => write!(f, "{floor} has no `{name}`"),
            NoteKind::NoCarrier(treasure) => {
                write!(f, "{floor} has no `{name}` that carries `{treasure}`")
            }
            NoteKind::NoUnit => write!(f, "{floor} has no `{name}` in its unit list"),
            NoteKind::NeverPlaced => write!(
                f,
                "{floor} asks for a `{name}` that the game never places, so it is missing on every seed"
            ),
        }
    }
}
