//! A serializer that fills a [`Tree`] as `serde_json` would a `Value`, but keeps `f32` exact.

use serde::ser::{self, Error as _, Serialize, Serializer};
use serde_json::{Error, Result, Value};

use super::{Tree, float};
use crate::Bytes;

type Name = &'static str;

pub(super) struct Filler<'a>(pub(super) &'a mut Tree);

/// A list or record that is being filled.
pub(super) struct Open<'a> {
    tree: &'a mut Tree,
    start: usize,
    /// The record around it that names its variant.
    variant: Option<usize>,
}

impl<'a> Filler<'a> {
    fn open(self, variant: Option<Name>, open: fn(&mut Tree) -> usize) -> Open<'a> {
        let tree = self.0;
        let variant = variant.map(|name| {
            let start = tree.open_record();
            tree.push_name(name);
            start
        });
        Open {
            start: open(tree),
            tree,
            variant,
        }
    }

    fn only_field<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Result<()> {
        let mut record = self.open(None, Tree::open_record);
        ser::SerializeStruct::serialize_field(&mut record, name, value)?;
        record.close()
    }
}

impl Open<'_> {
    fn close(self) -> Result<()> {
        for start in [self.start].into_iter().chain(self.variant) {
            self.tree.close(start);
        }
        Ok(())
    }
}

macro_rules! scalars {
    ($($method:ident($($argument:tt: $type:ty),*) => $push:ident($($value:expr)?);)*) => {$(
        fn $method(self, $($argument: $type),*) -> Result<()> {
            self.0.$push($($value)?);
            Ok(())
        }
    )*};
}

macro_rules! openers {
    ($($method:ident($($argument:tt: $type:ty),*) -> $compound:ident => $variant:expr, $open:ident;)*) => {$(
        type $compound = Open<'a>;

        fn $method(self, $($argument: $type),*) -> Result<Open<'a>> {
            Ok(self.open($variant, Tree::$open))
        }
    )*};
}

impl<'a> Serializer for Filler<'a> {
    type Ok = ();
    type Error = Error;

    scalars! {
        serialize_bool(value: bool) => push_switch(value);
        serialize_i8(value: i8) => push_signed(value.into());
        serialize_i16(value: i16) => push_signed(value.into());
        serialize_i32(value: i32) => push_signed(value.into());
        serialize_i64(value: i64) => push_signed(value);
        serialize_u8(value: u8) => push_unsigned(value.into());
        serialize_u16(value: u16) => push_unsigned(value.into());
        serialize_u32(value: u32) => push_unsigned(value.into());
        serialize_u64(value: u64) => push_unsigned(value);
        serialize_f64(value: f64) => push_float(value);
        serialize_char(value: char) => push_text(value.encode_utf8(&mut [0; 4]));
        serialize_str(value: &str) => push_text(value);
        serialize_none() => push_null();
        serialize_unit() => push_null();
        serialize_unit_struct(_: Name) => push_null();
        serialize_unit_variant(_: Name, _: u32, variant: Name) => push_text(variant);
    }

    openers! {
        serialize_seq(_: Option<usize>) -> SerializeSeq => None, open_list;
        serialize_tuple(_: usize) -> SerializeTuple => None, open_list;
        serialize_tuple_struct(_: Name, _: usize) -> SerializeTupleStruct => None, open_list;
        serialize_tuple_variant(_: Name, _: u32, variant: Name, _: usize) -> SerializeTupleVariant => Some(variant), open_list;
        serialize_map(_: Option<usize>) -> SerializeMap => None, open_record;
        serialize_struct(_: Name, _: usize) -> SerializeStruct => None, open_record;
        serialize_struct_variant(_: Name, _: u32, variant: Name, _: usize) -> SerializeStructVariant => Some(variant), open_record;
    }

    fn serialize_f32(self, value: f32) -> Result<()> {
        if value.is_finite() {
            return self.serialize_f64(float::shortest(value));
        }
        self.only_field(float::BITS, &format!("{:08x}", value.to_bits()))
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<()> {
        self.collect_seq(value)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Result<()> {
        inner.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, inner: &T) -> Result<()> {
        if name != Bytes::SERDE_NAME {
            return inner.serialize(self);
        }
        let digits = serde_json::to_value(inner)?;
        self.0.push_hex(digits.as_str().unwrap_or_default());
        Ok(())
    }

    fn serialize_newtype_variant<T>(self, _: Name, _: u32, variant: Name, inner: &T) -> Result<()>
    where
        T: Serialize + ?Sized,
    {
        self.only_field(variant, inner)
    }
}

macro_rules! compounds {
    ($($compound:ident::$method:ident($($name:ident)?);)*) => {$(
        impl ser::$compound for Open<'_> {
            type Ok = ();
            type Error = Error;

            #[inline(never)]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? part: &T) -> Result<()> {
                $(self.tree.push_name($name);)?
                part.serialize(Filler(self.tree))
            }

            fn end(self) -> Result<()> {
                self.close()
            }
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element();
    SerializeTuple::serialize_element();
    SerializeTupleStruct::serialize_field();
    SerializeTupleVariant::serialize_field();
    SerializeStruct::serialize_field(name);
    SerializeStructVariant::serialize_field(name);
}

impl ser::SerializeMap for Open<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        match serde_json::to_value(key)? {
            Value::String(name) => self.tree.push_name(&name),
            Value::Number(number) => self.tree.push_name(&number.to_string()),
            _ => return Err(Error::custom("a field's name must be text")),
        }
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.serialize(Filler(self.tree))
    }

    fn end(self) -> Result<()> {
        self.close()
    }
}
