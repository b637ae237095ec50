//! A deserializer that refuses whatever the type has no place for, in words a modder knows.

use std::fmt::Display;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Expected, Unexpected, Visitor};
use serde_json::{Map, Value};

use super::{brief, float};
use crate::{Error, UnknownName};

type Names = &'static [&'static str];
type Result<T> = std::result::Result<T, Mismatch>;

/// A value that does not fit its type.
#[derive(Debug, thiserror::Error)]
#[error("{reason}")]
pub(super) struct Mismatch {
    reason: String,
    /// The path to the value, last step first; it grows as the error travels up.
    steps: Vec<String>,
}

impl Mismatch {
    fn within(mut self, step: impl Display) -> Self {
        self.steps.push(step.to_string());
        self
    }

    pub(super) fn into_error(mut self) -> Error {
        self.steps.reverse();
        Error::refused(self.reason).at_field(self.steps.join("."))
    }
}

impl de::Error for Mismatch {
    fn custom<T: Display>(reason: T) -> Self {
        Self {
            reason: reason.to_string(),
            steps: Vec::new(),
        }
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
pub(super) struct Strict<'de>(pub(super) &'de Value);

impl<'de> Strict<'de> {
    fn expected(self, what: impl Display) -> Mismatch {
        Mismatch::custom(format_args!("expected {what}, found {}", brief(self.0)))
    }

    /// Takes `3.0` for 3, as scripts in languages with one kind of number write it.
    fn whole<T: TryFrom<i128> + Display>(self, least: T, most: T) -> Result<T> {
        let exact = self.0.as_number().and_then(|number| number.as_i128());
        let float = || self.0.as_f64().filter(|float| float.fract() == 0.0);
        let whole = exact.or_else(|| float().map(|float| float as i128));
        whole
            .and_then(|whole| T::try_from(whole).ok())
            .ok_or_else(|| self.expected(format_args!("a whole number from {least} to {most}")))
    }

    fn record(self) -> Result<&'de Map<String, Value>> {
        let record = self.0.as_object();
        record.ok_or_else(|| self.expected("fields in braces"))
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
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(switch) => visitor.visit_bool(*switch),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(whole)) => visitor.visit_i64(whole),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => match float::from_bits(self.0) {
                Some(float) => visitor.visit_f32(float),
                None => self.deserialize_map(visitor),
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
        match self.0.as_f64().map(|wide| wide as f32) {
            Some(float) if float.is_finite() => visitor.visit_f32(float),
            Some(_) => Err(self.expected("a number that fits a 32-bit float")),
            None => visitor
                .visit_f32(float::from_bits(self.0).ok_or_else(|| self.expected("a number"))?),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let list = self.0.as_array();
        let list = list.ok_or_else(|| self.expected("a list in square brackets"))?;
        visitor.visit_seq(Entries(list.iter().enumerate()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        if self.0.as_array().is_none_or(|list| list.len() != len) {
            return Err(self.expected(format_args!("a list of {len} values")));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V>(self, _: &str, len: usize, visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(Fields::new(self.record()?))
    }

    fn deserialize_struct<V>(self, _: &str, fields: Names, visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        let Value::Object(record) = self.0 else {
            return Err(self.expected(format_args!("{{\"{}\": …}}", fields.join("\": …, \""))));
        };
        match record.keys().find(|key| !fields.contains(&key.as_str())) {
            Some(stray) => Err(Mismatch::unknown_field(stray, fields)),
            None => visitor.visit_map(Fields::new(record)),
        }
    }

    fn deserialize_enum<V>(self, _: &str, variants: Names, visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        match self.0 {
            Value::String(name) => visitor.visit_enum(StrDeserializer::new(name)),
            Value::Object(record) if record.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Fields::new(record)))
            }
            other => Err(Mismatch::unknown_variant(&brief(other), variants)),
        }
    }

    serde::forward_to_deserialize_any! {
        bool f64 char str string bytes byte_buf unit unit_struct identifier ignored_any
    }
}

struct Entries<'de>(std::iter::Enumerate<std::slice::Iter<'de, Value>>);

impl<'de> de::SeqAccess<'de> for Entries<'de> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((position, entry)) = self.0.next() else {
            return Ok(None);
        };
        let entry = seed.deserialize(Strict(entry));
        entry.map(Some).map_err(|error| error.within(position))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

struct Fields<'de> {
    rest: serde_json::map::Iter<'de>,
    current: Option<(&'de String, &'de Value)>,
}

impl<'de> Fields<'de> {
    fn new(record: &'de Map<String, Value>) -> Self {
        Self {
            rest: record.iter(),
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
        let (key, value) = current.ok_or_else(|| Mismatch::custom("a value has no name"))?;
        seed.deserialize(Strict(value))
            .map_err(|error| error.within(key))
    }
}
