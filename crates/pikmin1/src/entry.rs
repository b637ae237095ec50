//! One label with its value.

use std::fmt;

use levelwright_core::{Bytes, Error, Result, Value, json};

use crate::stream::Str;

/// Three bytes that name a parameter within its group.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub [u8; 3]);

impl Label {
    /// Reads what [`Label`] displays as.
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(bytes) = text.as_bytes().try_into() {
            return Some(Self(bytes));
        }
        let digits = text.strip_prefix("0x").filter(|digits| digits.len() == 6)?;
        let [_, bytes @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Self(bytes))
    }

    /// Whether it could be a label that somebody chose.
    pub fn is_readable(self) -> bool {
        self.0
            .iter()
            .all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.0;
        if self.is_readable() {
            write!(f, "{}", self.0.escape_ascii())
        } else {
            write!(f, "0x{a:02x}{b:02x}{c:02x}")
        }
    }
}

/// The type of a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Float,
    Integer,
    String,
    /// What follows an unknown label whose size fits none of the game's types.
    Bytes,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Float => "f32",
            Self::Integer => "i32",
            Self::String => "string",
            Self::Bytes => "bytes",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Float, Self::Integer, Self::String, Self::Bytes]
            .into_iter()
            .find(|kind| kind.name() == name)
    }
}

/// A value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Datum {
    /// The bits, so that a NaN equals itself.
    Float(u32),
    Integer(i32),
    String(Str),
    Bytes(Bytes),
}

impl Datum {
    /// Tells a float from an integer by its bits. Zero is both, and most labels are floats.
    pub fn guess(label: Label, bits: u32) -> Self {
        if is_everyday_float(bits) || (bits == 0 && label.0[0] != b'i') {
            Self::Float(bits)
        } else {
            Self::Integer(bits.cast_signed())
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Float(_) => Kind::Float,
            Self::Integer(_) => Kind::Integer,
            Self::String(_) => Kind::String,
            Self::Bytes(_) => Kind::Bytes,
        }
    }

    /// The size byte that the game's writer gives it: its size in memory, so 8 for any string.
    pub fn size(&self) -> usize {
        match self {
            Self::Float(_) | Self::Integer(_) => 4,
            Self::String(_) => 8,
            Self::Bytes(bytes) => bytes.len(),
        }
    }

    /// The value as a person types it. A string's padding is left out.
    pub fn to_json(&self) -> Value {
        let value = match self {
            Self::Float(bits) => json::to_value(&f32::from_bits(*bits)),
            Self::Integer(integer) => json::to_value(integer),
            Self::String(string) => json::to_value(&string.text),
            Self::Bytes(bytes) => json::to_value(bytes),
        };
        // Only a map with keys that are not text can fail to serialize.
        value.unwrap_or_default()
    }

    pub fn from_json(kind: Kind, value: &Value) -> Result<Self> {
        Ok(match kind {
            Kind::Float => Self::Float(json::from_value::<f32>(value)?.to_bits()),
            Kind::Integer => Self::Integer(json::from_value(value)?),
            Kind::String => Self::String(Str::new(json::from_value(value)?)),
            Kind::Bytes => Self::Bytes(json::from_value(value)?),
        })
    }
}

/// Whether the bits are those of a float that somebody might have typed. As an integer, the
/// smallest of them is over 800 million.
pub fn is_everyday_float(bits: u32) -> bool {
    (1e-7..1e10).contains(&f32::from_bits(bits).abs())
}

/// A label and its value, as a file stores them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub label: Label,
    /// How much the game skips if it does not know the label.
    pub size: u8,
    pub datum: Datum,
    /// Whether the type was told from the value, for want of a declaration.
    pub guessed: bool,
}

impl Entry {
    pub fn new(label: Label, datum: Datum) -> Result<Self> {
        let size = u8::try_from(datum.size())
            .map_err(|_| Error::refused("an entry holds at most 255 bytes"))?;
        Ok(Self {
            label,
            size,
            datum,
            guessed: false,
        })
    }
}
