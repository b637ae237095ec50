//! A serializer that passes everything on to another, except that it keeps `f32` exact.

use serde::ser::{self, Serialize, SerializeMap, Serializer};

use super::float;

/// Wraps a value, a serializer or one of its compounds, so that the wrapping reaches every level.
pub(super) struct Exact<T>(pub(super) T);

impl<T: Serialize + ?Sized> Serialize for Exact<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(Exact(serializer))
    }
}

type Name = &'static str;

macro_rules! pass_on {
    ($($method:ident($($argument:ident: $type:ty),*);)*) => {$(
        fn $method(self, $($argument: $type),*) -> Result<S::Ok, S::Error> {
            self.0.$method($($argument),*)
        }
    )*};
}

macro_rules! pass_on_inner {
    ($($method:ident($($argument:ident: $type:ty),*);)*) => {$(
        fn $method<T>(self, $($argument: $type,)* inner: &T) -> Result<S::Ok, S::Error>
        where
            T: Serialize + ?Sized,
        {
            self.0.$method($($argument,)* &Exact(inner))
        }
    )*};
}

macro_rules! pass_on_compound {
    ($($method:ident($($argument:ident: $type:ty),*) -> $compound:ident;)*) => {$(
        type $compound = Exact<S::$compound>;

        fn $method(self, $($argument: $type),*) -> Result<Self::$compound, S::Error> {
            self.0.$method($($argument),*).map(Exact)
        }
    )*};
}

impl<S: Serializer> Serializer for Exact<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    fn serialize_f32(self, value: f32) -> Result<S::Ok, S::Error> {
        if value.is_finite() {
            return self.0.serialize_f64(float::shortest(value));
        }
        let mut record = self.0.serialize_map(Some(1))?;
        record.serialize_entry(float::BITS, &format!("{:08x}", value.to_bits()))?;
        record.end()
    }

    pass_on! {
        serialize_bool(value: bool);
        serialize_i8(value: i8);
        serialize_i16(value: i16);
        serialize_i32(value: i32);
        serialize_i64(value: i64);
        serialize_u8(value: u8);
        serialize_u16(value: u16);
        serialize_u32(value: u32);
        serialize_u64(value: u64);
        serialize_f64(value: f64);
        serialize_char(value: char);
        serialize_str(value: &str);
        serialize_bytes(value: &[u8]);
        serialize_none();
        serialize_unit();
        serialize_unit_struct(name: Name);
        serialize_unit_variant(name: Name, index: u32, variant: Name);
    }

    pass_on_inner! {
        serialize_some();
        serialize_newtype_struct(name: Name);
        serialize_newtype_variant(name: Name, index: u32, variant: Name);
    }

    pass_on_compound! {
        serialize_seq(len: Option<usize>) -> SerializeSeq;
        serialize_map(len: Option<usize>) -> SerializeMap;
        serialize_tuple(len: usize) -> SerializeTuple;
        serialize_struct(name: Name, len: usize) -> SerializeStruct;
        serialize_tuple_struct(name: Name, len: usize) -> SerializeTupleStruct;
        serialize_tuple_variant(name: Name, index: u32, variant: Name, len: usize) -> SerializeTupleVariant;
        serialize_struct_variant(name: Name, index: u32, variant: Name, len: usize) -> SerializeStructVariant;
    }
}

macro_rules! compounds {
    ($($compound:ident { $($method:ident($($key:ident)?)),* })*) => {$(
        impl<C: ser::$compound> ser::$compound for Exact<C> {
            type Ok = C::Ok;
            type Error = C::Error;

            $(fn $method<T>(&mut self, $($key: Name,)? part: &T) -> Result<(), C::Error>
            where
                T: Serialize + ?Sized,
            {
                self.0.$method($($key,)? &Exact(part))
            })*

            fn end(self) -> Result<C::Ok, C::Error> {
                self.0.end()
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(key) }
    SerializeStructVariant { serialize_field(key) }
}
