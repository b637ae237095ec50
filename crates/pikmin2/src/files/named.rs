//! Numbers that dumps show by name. One that has no name stays a number.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name or a whole number")]
enum Stored {
    Number(i32),
    Name(String),
}

macro_rules! named_number {
    ($(#[$doc:meta])* $name:ident: $($number:literal $word:literal),*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub(crate) struct $name(pub i32);

        impl $name {
            pub const NAMES: &[&str] = &[$($word),*];
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self.0 {
                    $($number => serializer.serialize_str($word),)*
                    other => serializer.serialize_i32(other),
                }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                match Stored::deserialize(deserializer)? {
                    Stored::Number(number) => Ok(Self(number)),
                    Stored::Name(name) => match name.as_str() {
                        $($word => Ok(Self($number)),)*
                        other => Err(de::Error::unknown_variant(other, Self::NAMES)),
                    },
                }
            }
        }
    };
}

named_number! {
    /// The type of a spot or of an enemy entry.
    SpotType: 0 "easy", 1 "hard", 2 "treasure", 4 "exit", 5 "seam", 6 "plant", 7 "start", 8 "special"
}

named_number! {
    /// Which queue a unit is drawn from.
    Kind: 0 "dead_end", 1 "room", 2 "corridor"
}

named_number! {
    /// The side of a unit that a door is on.
    Side: 0 "north", 1 "east", 2 "south", 3 "west"
}
