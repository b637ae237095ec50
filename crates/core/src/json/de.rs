//! A deserializer that refuses whatever the type has no place for, in words a modder knows.

use std::fmt::Display;

use indexmap::IndexMap;
use levelwright_base::UnknownName;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Expected, Unexpected, Visitor};

use super::tree::Parts;
use super::{KIND, Node, Shape, float};

type Record<'de> = IndexMap<&'de str, Node<'de>>;
type Names = &'static [&'static str];
type Result<T> = std::result::Result<T, Mismatch>;

/// A value that does not fit its type.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Mismatch(String);

impl de::Error for Mismatch {
    fn custom<T: Display>(reason: T) -> Self {
        Self(reason.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => Unexpected::Other("null"),
            other => other,
        };
        Self::custom(format_args!("expected {expected}, found {found}"))
    }

    fn unknown_variant(name: &str, choices: Names) -> Self {
        Self::custom(UnknownName::new("value", name, choices))
    }

    fn unknown_field(name: &str, choices: Names) -> Self {
        Self::custom(UnknownName::new("field", name, choices))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Strict<'de>(pub(super) Node<'de>);

impl<'de> Strict<'de> {
    fn expected(self, what: impl Display) -> Mismatch {
        Mismatch::custom(format_args!("expected {what}, found {}", self.0.brief()))
    }

    /// Takes `3.0` for 3, as scripts in languages with one kind of number write it.
    fn whole<T: TryFrom<i128> + Display>(self, least: T, most: T) -> Result<T> {
        let exact = self.0.as_number().and_then(|number| number.as_i128());
        let float = || self.float().filter(|float| float.fract() == 0.0);
        let whole = exact.or_else(|| float().map(|float| float as i128));
        whole
            .and_then(|whole| T::try_from(whole).ok())
            .ok_or_else(|| self.expected(format_args!("a whole number from {least} to {most}")))
    }

    fn float(self) -> Option<f64> {
        self.0.as_number()?.as_f64()
    }

    /// Of several fields with one name, the last counts.
    fn record(self) -> Option<Record<'de>> {
        let fields = self.0.parts();
        let fields = fields.filter_map(|field| Some((field.name?, field.value)));
        self.0.is_record().then(|| fields.collect())
    }

    fn entries(self) -> Option<Entries<'de>> {
        self.0.is_list().then(|| Entries {
            rest: self.0.parts(),
            len: self.0.parts().count(),
        })
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.whole(<$type>::MIN, <$type>::MAX)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Strict<'de> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0.shape() {
            Shape::Null => visitor.visit_unit(),
            Shape::Switch(switch) => visitor.visit_bool(switch),
            Shape::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(whole)) => visitor.visit_i64(whole),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Shape::Text(text) => visitor.visit_borrowed_str(text),
            Shape::List => self.deserialize_seq(visitor),
            Shape::Record => match float::from_bits(self.0) {
                Some(float) => visitor.visit_f32(float),
                None => visitor.visit_map(Fields::new(self.record().unwrap_or_default())),
            },
        }
    }

    whole_numbers! {
        deserialize_i8 visit_i8 i8;
        deserialize_i16 visit_i16 i16;
        deserialize_i32 visit_i32 i32;
        deserialize_i64 visit_i64 i64;
        deserialize_u8 visit_u8 u8;
        deserialize_u16 visit_u16 u16;
        deserialize_u32 visit_u32 u32;
        deserialize_u64 visit_u64 u64;
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.float().map(|wide| wide as f32) {
            Some(float) if float.is_finite() => visitor.visit_f32(float),
            Some(_) => Err(self.expected("a number that fits a 32-bit float")),
            None => visitor
                .visit_f32(float::from_bits(self.0).ok_or_else(|| self.expected("a number"))?),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0.shape() {
            Shape::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let entries = self.entries();
        visitor.visit_seq(entries.ok_or_else(|| self.expected("a list in square brackets"))?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        match self.entries().filter(|entries| entries.len == len) {
            Some(entries) => visitor.visit_seq(entries),
            None => Err(self.expected(format_args!("a list of {len} values"))),
        }
    }

    fn deserialize_tuple_struct<V>(self, _: &str, len: usize, visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut record = self
            .record()
            .ok_or_else(|| self.expected("fields in braces"))?;
        if let Some(kind) = record.get_index_of(KIND) {
            record.move_index(kind, 0);
        }
        visitor.visit_map(Fields::new(record))
    }

    fn deserialize_struct<V>(self, _: &str, fields: Names, visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        let Some(record) = self.record() else {
            return Err(self.expected(format_args!("{{\"{}\": …}}", fields.join("\": …, \""))));
        };
        match record.keys().find(|key| !fields.contains(key)) {
            Some(stray) => Err(Mismatch::unknown_field(stray, fields)),
            None => visitor.visit_map(Fields::new(record)),
        }
    }

    fn deserialize_enum<V>(self, _: &str, variants: Names, visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        match (self.0.as_str(), self.record()) {
            (Some(name), _) => visitor.visit_enum(StrDeserializer::new(name)),
            (_, Some(record)) if record.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Fields::new(record)))
            }
            _ => Err(Mismatch::unknown_variant(&self.0.brief(), variants)),
        }
    }

    serde::forward_to_deserialize_any! {
        bool f64 char str string bytes byte_buf unit unit_struct identifier ignored_any
    }
}

struct Entries<'de> {
    rest: Parts<'de>,
    /// How many are left.
    len: usize,
}

impl<'de> de::SeqAccess<'de> for Entries<'de> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(entry) = self.rest.next() else {
            return Ok(None);
        };
        self.len -= 1;
        seed.deserialize(Strict(entry.value)).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.len)
    }
}

struct Fields<'de> {
    rest: indexmap::map::IntoIter<&'de str, Node<'de>>,
    current: Option<(&'de str, Node<'de>)>,
}

impl<'de> Fields<'de> {
    fn new(record: Record<'de>) -> Self {
        Self {
            rest: record.into_iter(),
            current: None,
        }
    }
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.current = self.rest.next();
        self.current
            .map(|(key, _)| seed.deserialize(StrDeserializer::new(key)))
            .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let current = self.current.take();
        let (_, value) = current.ok_or_else(|| Mismatch::custom("a value has no name"))?;
        seed.deserialize(Strict(value))
    }
}
