//! JSON for people, exact to the bit.
//!
//! Documents use plain `f32` fields and plain serde derives. Going through [`to_value`] and
//! [`from_value`], not their namesakes in `serde_json`, gives them three things:
//!
//! - An `f32` is written in the fewest digits that read back to the same bits. An infinity or a
//!   NaN, which JSON lacks, is written as `{"f32_bits": "7fc00000"}`.
//! - A field that the type lacks is refused, with the nearest right ones. Structs behind
//!   `#[serde(tag)]` need `deny_unknown_fields` for that, and `flatten` defeats it.
//! - An error names the field at fault.

mod de;
mod float;
mod print;
mod ser;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use print::{brief, pretty};

use crate::{Diagnostic, Error, Result};

/// Turns a document, or any part of one, into a tree.
pub fn to_value<T: Serialize + ?Sized>(document: &T) -> Result<Value> {
    serde_json::to_value(ser::Exact(document)).map_err(Error::other)
}

/// Reads a document, or any part of one, from a tree.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(de::Strict(value)).map_err(de::Mismatch::into_error)
}

/// Parses a JSON file as an editor or a shell saved it, with or without a byte-order mark.
pub fn parse(bytes: &[u8]) -> Result<Value> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let message = format!("the JSON is not valid {}", encoding.name());
        let finding = Diagnostic::error("invalid-json", message);
        return Err(finding.help("save it as UTF-8").into());
    }
    serde_json::from_str(&text).map_err(|cause| {
        Diagnostic::error("invalid-json", format!("this is not valid JSON: {cause}")).into()
    })
}
