//! How a document holds bytes that are not understood, and text that may not be UTF-8.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Deref, DerefMut};

use levelwright_base::text::shift_jis;
use serde::de::{self, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Bytes of unknown meaning. In JSON they are a string of hexadecimal digits.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    /// How a serializer can tell these from other text.
    pub(crate) const SERDE_NAME: &str = "$levelwright::Bytes";

    /// Whether there are none; for `skip_serializing_if`.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Deref for Bytes {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Bytes {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}

impl<T: Into<Vec<u8>>> From<T> for Bytes {
    fn from(bytes: T) -> Self {
        Self(bytes.into())
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        raw::serialize(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut digits = String::deserialize(deserializer)?;
        digits.retain(|digit| !digit.is_ascii_whitespace());
        let bytes = hex::decode(digits).map_err(|cause| {
            de::Error::custom(format_args!(
                "expected pairs of hexadecimal digits: {cause}"
            ))
        })?;
        Ok(Self(bytes))
    }
}

/// `#[serde(with = "raw")]` makes a `Vec<u8>` count as [`Bytes`].
pub mod raw {
    use super::{Bytes, Deserialize, Deserializer, Serializer};

    /// As [`Bytes`] are written.
    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(Bytes::SERDE_NAME, &hex::encode(bytes))
    }

    /// As [`Bytes`] are read.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        Bytes::deserialize(deserializer).map(|bytes| bytes.0)
    }
}

/// Text as a file stores it, in any encoding.
///
/// In JSON it is the first of these that gives the same bytes back: a plain string (UTF-8),
/// `{"shift_jis": "ピクミン"}`, or `{"hex": "83ff"}`.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(pub Vec<u8>);

impl Text {
    /// Whether it is empty; for `skip_serializing_if`.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Stored text as a person reads it: UTF-8 if it is that, else Shift-JIS.
    pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
        str::from_utf8(bytes).map_or_else(|_| shift_jis::decode(bytes), Cow::Borrowed)
    }
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl<T: Into<Vec<u8>>> From<T> for Text {
    fn from(bytes: T) -> Self {
        Self(bytes.into())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Self::decode(&self.0))
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = match Self::decode(&self.0) {
            Cow::Borrowed(text) => return serializer.serialize_str(text),
            Cow::Owned(text) => text,
        };
        let mut map = serializer.serialize_map(Some(1))?;
        if shift_jis::encode(&text).is_some_and(|bytes| *bytes == *self.0) {
            map.serialize_entry("shift_jis", &text)?;
        } else {
            map.serialize_entry("hex", &hex::encode(&self.0))?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextVisitor)
    }
}

struct TextVisitor;

impl<'de> Visitor<'de> for TextVisitor {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Text, E> {
        Ok(text.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Text, A::Error> {
        match map.next_key::<String>()?.as_deref().unwrap_or_default() {
            "hex" => Ok(Text(map.next_value::<Bytes>()?.0)),
            "shift_jis" => shift_jis::encode(&map.next_value::<String>()?)
                .map(Text::from)
                .ok_or_else(|| de::Error::custom("the text has a character that Shift-JIS lacks")),
            other => Err(de::Error::unknown_field(other, &["shift_jis", "hex"])),
        }
    }
}
