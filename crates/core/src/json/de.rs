//! A deserializer that refuses whatever the type has no place for, in words a modder knows.
//!
//! Its generic methods are compiled again for every type in every document, so each does no more
//! than call a plain function and then the visitor.

use std::fmt::Display;

use indexmap::IndexMap;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Visitor};

use super::mismatch::Mismatch;
use super::tree::Parts;
use super::{KIND, Node, Shape, float};

type Record<'de> = IndexMap<&'de str, Node<'de>, foldhash::fast::RandomState>;
type Names = &'static [&'static str];
type Result<T> = std::result::Result<T, Mismatch>;

#[derive(Clone, Copy)]
pub(super) struct Strict<'de>(pub(super) Node<'de>, pub(super) Strays);

/// What becomes of the fields that a struct lacks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strays {
    Refused,
    Skipped,
}

impl<'de> Strict<'de> {
    fn expected(self, what: impl Display) -> Mismatch {
        Mismatch::custom(format_args!("expected {what}, found {}", self.0.brief()))
    }

    /// Takes `3.0` for 3, as scripts in languages with one kind of number write it.
    fn whole(self, least: i128, most: i128) -> Result<i128> {
        let exact = self.0.as_number().and_then(|number| number.as_i128());
        let float = || self.float().filter(|float| float.fract() == 0.0);
        let whole = exact.or_else(|| float().map(|float| float as i128));
        whole
            .filter(|whole| (least..=most).contains(whole))
            .ok_or_else(|| self.expected(format_args!("a whole number from {least} to {most}")))
    }

    fn float(self) -> Option<f64> {
        self.0.as_number()?.as_f64()
    }

    fn narrow_float(self) -> Result<f32> {
        match self.float().map(|wide| wide as f32) {
            Some(float) if float.is_finite() => Ok(float),
            Some(_) => Err(self.expected("a number that fits a 32-bit float")),
            None => float::from_bits(self.0).ok_or_else(|| self.expected("a number")),
        }
    }

    /// Of several fields with one name, the last counts.
    fn record(self) -> Option<Record<'de>> {
        let fields = self.0.parts();
        let fields = fields.filter_map(|field| Some((field.name?, field.value)));
        self.0.is_record().then(|| fields.collect())
    }

    fn any_fields(self) -> Fields<'de> {
        Fields::new(self.record().unwrap_or_default(), self.1)
    }

    fn fields_with_kind_first(self) -> Result<Fields<'de>> {
        let mut record = self
            .record()
            .ok_or_else(|| self.expected("fields in braces"))?;
        if let Some(kind) = record.get_index_of(KIND) {
            record.move_index(kind, 0);
        }
        Ok(Fields::new(record, self.1))
    }

    fn fields_among(self, names: Names) -> Result<Fields<'de>> {
        let Some(mut record) = self.record() else {
            return Err(self.expected(format_args!("{{\"{}\": …}}", names.join("\": …, \""))));
        };
        if self.1 == Strays::Skipped {
            record.retain(|key, _| names.contains(key));
        }
        match record.keys().find(|key| !names.contains(key)) {
            Some(stray) => Err(Mismatch::unknown_field(stray, names)),
            None => Ok(Fields::new(record, self.1)),
        }
    }

    fn entries(self) -> Option<Entries<'de>> {
        self.0.is_list().then(|| Entries {
            rest: self.0.parts(),
            strays: self.1,
            taken: 0,
            len: self.0.parts().count(),
        })
    }

    fn list(self) -> Result<Entries<'de>> {
        self.entries()
            .ok_or_else(|| self.expected("a list in square brackets"))
    }

    fn list_of(self, len: usize) -> Result<Entries<'de>> {
        let entries = self.entries().filter(|entries| entries.len == len);
        entries.ok_or_else(|| self.expected(format_args!("a list of {len} values")))
    }

    fn variant(self, names: Names) -> Result<Variant<'de>> {
        let only_field = || self.record().filter(|record| record.len() == 1)?.pop();
        let (name, content) = match self.0.as_str() {
            Some(name) => (name, None),
            None => only_field()
                .map(|(name, content)| (name, Some(Strict(content, self.1))))
                .ok_or_else(|| Mismatch::unknown_variant(&self.0.brief(), names))?,
        };
        Ok(Variant {
            whole: self,
            name,
            content,
        })
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.whole(<$type>::MIN.into(), <$type>::MAX.into())? as $type)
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
                None => visitor.visit_map(self.any_fields()),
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
        visitor.visit_f32(self.narrow_float()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.list()?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.list_of(len)?)
    }

    fn deserialize_tuple_struct<V>(self, _: &str, len: usize, visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.fields_with_kind_first()?)
    }

    fn deserialize_struct<V>(self, _: &str, fields: Names, visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        visitor.visit_map(self.fields_among(fields)?)
    }

    fn deserialize_enum<V>(self, _: &str, variants: Names, visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        visitor.visit_enum(self.variant(variants)?)
    }

    serde::forward_to_deserialize_any! {
        bool f64 char str string bytes byte_buf unit unit_struct identifier ignored_any
    }
}

struct Entries<'de> {
    rest: Parts<'de>,
    strays: Strays,
    taken: usize,
    len: usize,
}

impl<'de> Entries<'de> {
    fn take(&mut self) -> Option<Strict<'de>> {
        let entry = self.rest.next()?;
        self.taken += 1;
        Some(Strict(entry.value, self.strays))
    }
}

impl<'de> de::SeqAccess<'de> for Entries<'de> {
    type Error = Mismatch;

    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(entry) = self.take() else {
            return Ok(None);
        };
        match seed.deserialize(entry) {
            Ok(value) => Ok(Some(value)),
            Err(mismatch) => Err(mismatch.in_entry(self.taken - 1)),
        }
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.len - self.taken)
    }
}

struct Fields<'de> {
    rest: indexmap::map::IntoIter<&'de str, Node<'de>>,
    strays: Strays,
    current: Option<(&'de str, Node<'de>)>,
}

impl<'de> Fields<'de> {
    fn new(record: Record<'de>, strays: Strays) -> Self {
        Self {
            rest: record.into_iter(),
            strays,
            current: None,
        }
    }

    fn take_name(&mut self) -> Option<&'de str> {
        self.current = self.rest.next();
        self.current.map(|(name, _)| name)
    }

    fn take_field(&mut self) -> Result<(&'de str, Node<'de>)> {
        let current = self.current.take();
        current.ok_or_else(|| Mismatch::custom("a value has no name"))
    }
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(name) = self.take_name() else {
            return Ok(None);
        };
        match seed.deserialize(StrDeserializer::<Mismatch>::new(name)) {
            Ok(key) => Ok(Some(key)),
            Err(mismatch) => Err(mismatch.in_field(name)),
        }
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (name, value) = self.take_field()?;
        within(name, seed.deserialize(Strict(value, self.strays)))
    }
}

fn within<T>(field: &str, result: Result<T>) -> Result<T> {
    match result {
        Ok(value) => Ok(value),
        Err(mismatch) => Err(mismatch.in_field(field)),
    }
}

/// A name alone, or the only field of a record.
#[derive(Clone, Copy)]
struct Variant<'de> {
    whole: Strict<'de>,
    name: &'de str,
    content: Option<Strict<'de>>,
}

impl<'de> Variant<'de> {
    fn content(self) -> Result<Strict<'de>> {
        let bare = || (self.whole).expected(format_args!("{{\"{}\": …}}", self.name));
        self.content.ok_or_else(bare)
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = Mismatch;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        let name = StrDeserializer::<Mismatch>::new(self.name);
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'de> {
    type Error = Mismatch;

    fn unit_variant(self) -> Result<()> {
        if self.content.is_some_and(|content| !content.0.is_null()) {
            return Err(self.whole.expected(format_args!("\"{}\"", self.name)));
        }
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        let content = self.content()?;
        within(self.name, seed.deserialize(content))
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        let content = self.content()?;
        within(self.name, content.deserialize_tuple(len, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, _: Names, visitor: V) -> Result<V::Value> {
        let content = self.content()?;
        within(self.name, content.deserialize_map(visitor))
    }
}
