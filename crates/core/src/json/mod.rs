//! JSON for people, exact to the bit.
//!
//! Documents use plain `f32` fields and plain serde derives. Going through [`to_value`] and
//! [`from_value`], not their namesakes in `serde_json`, gives them three things:
//!
//! - An `f32` is written in the fewest digits that read back to the same bits. An infinity or a
//!   NaN, which JSON lacks, is written as `{"f32_bits": "7fc00000"}`.
//! - A field that the type lacks is refused, with the nearest right ones.
//! - An error names the field at fault.
//!
//! A whole document is held as a [`Tree`], never as a `Value`. For the same reason, a large one
//! must not be read through `#[serde(tag)]` or `flatten`, which copy all that they cover. A type
//! that asks for a map is given the record's [`KIND`] first, and can choose its variant by that.

mod de;
mod float;
mod mismatch;
mod print;
mod read;
mod ser;
mod tree;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use print::{brief, pretty};
pub use tree::Tree;
pub(crate) use tree::{Gap, Node, Part, Shape};

use crate::{Error, Result};

/// The field that says which of several kinds a record is.
#[doc(hidden)]
pub const KIND: &str = "kind";

impl Tree {
    /// A document, or any part of one.
    pub fn of<T: Serialize + ?Sized>(document: &T) -> Result<Self> {
        let mut tree = Self::unfilled();
        let filled = document.serialize(ser::Filler(&mut tree));
        filled.map(|()| tree).map_err(Error::other)
    }

    /// Reads it as a document, or any part of one.
    pub fn to_document<T: DeserializeOwned>(&self) -> Result<T> {
        self.to(de::Strays::Refused)
    }

    /// Reads as much of it as the type has a place for, and passes over other fields.
    pub fn to_excerpt<T: DeserializeOwned>(&self) -> Result<T> {
        self.to(de::Strays::Skipped)
    }

    fn to<T: DeserializeOwned>(&self, strays: de::Strays) -> Result<T> {
        T::deserialize(de::Strict(self.root(), strays)).map_err(mismatch::Mismatch::into_error)
    }
}

/// Turns a document, or any part of one, into a value.
pub fn to_value<T: Serialize + ?Sized>(document: &T) -> Result<Value> {
    Ok(Tree::of(document)?.to_value())
}

/// Reads a document, or any part of one, from a value.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T> {
    Tree::from(value).to_document()
}

/// Parses a JSON file as an editor or a shell saved it, with or without a byte-order mark.
pub fn parse(bytes: &[u8]) -> Result<Value> {
    Ok(Tree::read(bytes)?.to_value())
}
