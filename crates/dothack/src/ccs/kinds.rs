//! Records that say what they are, as in `{"kind": "dummy", …}`.
//!
//! serde's own `tag` and `flatten` copy a whole record before they read it, at sixty times the size
//! of a model. These read it as it comes.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserializer, MapAccess, Visitor};

/// A type that reads itself from a record's fields, of which the first is its kind.
pub(super) trait FromFields: Sized {
    fn from_fields<'de, A: MapAccess<'de>>(fields: A) -> Result<Self, A::Error>;
}

pub(super) fn deserialize<'de, T: FromFields, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    struct Record<T>(PhantomData<T>);

    impl<'de, T: FromFields> Visitor<'de> for Record<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("fields in braces")
        }

        fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
            T::from_fields(fields)
        }
    }

    from.deserialize_map(Record(PhantomData))
}

/// Declares an enum whose variants are records, told apart by their `kind`.
macro_rules! kinds {
    ($name:ident { $($variant:ident($type:ty),)* }) => {
        #[derive(Debug, Clone, PartialEq, serde::Serialize)]
        #[serde(tag = "kind", rename_all = "snake_case")]
        pub(crate) enum $name { $($variant($type),)* }

        impl $crate::ccs::kinds::FromFields for $name {
            fn from_fields<'de, A>(mut fields: A) -> std::result::Result<Self, A::Error>
            where
                A: serde::de::MapAccess<'de>,
            {
                use levelwright_core::json::KIND;

                #[derive(serde::Deserialize)]
                #[serde(rename_all = "snake_case")]
                enum Kind { $($variant,)* }

                if fields.next_key::<String>()?.as_deref() != Some(KIND) {
                    return Err(serde::de::Error::missing_field(KIND));
                }
                let kind = fields.next_value()?;
                let rest = serde::de::value::MapAccessDeserializer::new(fields);
                match kind {
                    $(Kind::$variant => serde::Deserialize::deserialize(rest).map(Self::$variant),)*
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                $crate::ccs::kinds::deserialize(from)
            }
        }
    };
}
pub(super) use kinds;
