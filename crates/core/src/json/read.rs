//! JSON text into a [`Tree`], a piece at a time, so that the text is never held whole.

use std::fmt;
use std::io::{self, BufReader, Read};

use levelwright_base::Diagnostic;
use levelwright_base::text::Decoding;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Tree;
use crate::{Error, Result};

impl Tree {
    /// Parses a JSON file as an editor or a shell saved it, with or without a byte-order mark.
    pub fn read(mut input: impl Read) -> Result<Self> {
        Self::read_any(&mut input)
    }

    /// Not generic, so that it is optimised whoever calls it.
    fn read_any(input: &mut dyn Read) -> Result<Self> {
        let mut text = Decoding::new(input);
        let mut tree = Self::unfilled();
        let mut json = serde_json::Deserializer::from_reader(BufReader::new(&mut text));
        let parsed = Filler(&mut tree).deserialize(&mut json);
        let parsed = parsed.and_then(|()| json.end());
        // A wrong encoding further on is the likelier cause of a fault here.
        io::copy(&mut text, &mut io::sink()).map_err(Error::other)?;
        if let Some(encoding) = text.malformed() {
            let message = format!("the JSON is not valid {encoding}");
            let finding = Diagnostic::error("invalid-json", message);
            return Err(finding.help("save it as UTF-8").into());
        }
        match parsed {
            Ok(()) => Ok(tree),
            Err(cause) if cause.is_io() => Err(Error::other(cause)),
            Err(cause) => {
                let message = format!("this is not valid JSON: {cause}");
                Err(Diagnostic::error("invalid-json", message).into())
            }
        }
    }
}

/// Adds the next value to the tree.
struct Filler<'a>(&'a mut Tree);

impl<'de> DeserializeSeed<'de> for Filler<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident($($value:ident: $type:ty)?) => $push:ident;)*) => {$(
        fn $method<E: de::Error>(self, $($value: $type)?) -> Result<(), E> {
            self.0.$push($($value)?);
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Filler<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    scalars! {
        visit_unit() => push_null;
        visit_bool(switch: bool) => push_switch;
        visit_u64(whole: u64) => push_unsigned;
        visit_i64(whole: i64) => push_signed;
        visit_f64(float: f64) => push_float;
        visit_str(text: &str) => push_text;
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let start = self.0.open_list();
        while entries.next_element_seed(Filler(self.0))?.is_some() {}
        self.0.close(start);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let start = self.0.open_record();
        while fields.next_key_seed(Name(self.0))?.is_some() {
            fields.next_value_seed(Filler(self.0))?;
        }
        self.0.close(start);
        Ok(())
    }
}

/// Adds the next field's name to the tree.
struct Name<'a>(&'a mut Tree);

impl<'de> DeserializeSeed<'de> for Name<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Name<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    scalars! {
        visit_str(name: &str) => push_name;
    }
}
