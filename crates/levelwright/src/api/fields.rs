//! A file's fields, a part at a time.

use levelwright_core::{Guide, Identities};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Request, Result, Snapshot};
use crate::Field;

/// About how many values one answer holds. The page asks for the rest as it is unfolded.
const VALUES_AT_ONCE: usize = 400;

const FIELDS_IN_A_GIST: usize = 6;

/// Asks for the value of a field.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ReadFields {
    /// The file.
    pub path: String,
    /// The field or its address; empty for the whole file.
    pub field: Field,
}

/// The value of a field.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Fields {
    /// As in a dump, but that a long part is a record with `$folded`, to be asked for by itself.
    #[cfg_attr(feature = "ts", ts(type = "any"))]
    pub value: Value,
    /// What a form shows and offers for it.
    pub guide: Guide,
    /// Why nothing in its file can be edited, if that is so.
    pub why_read_only: Option<&'static str>,
    /// Where it now is.
    pub field: Field,
    /// Which record of its file is which.
    pub identities: Identities,
}

impl Request for ReadFields {
    type Response = Fields;

    fn answer(self, snapshot: &Snapshot) -> Result<Fields> {
        let version = snapshot.version(&self.path)?;
        let field = version.ids.field(&self.field)?;
        let whole = match field.steps()[..] {
            [] => version.file.dump()?,
            _ => version.file.get(field.clone())?,
        };
        let value = folded(&whole, VALUES_AT_ONCE);
        Ok(Fields {
            guide: version.file.guide(&field, &whole, &value),
            why_read_only: version.file.why_read_only(),
            value,
            field,
            identities: version.ids.clone(),
        })
    }
}

/// A value with the [`gist`] of each part that is over its share of `budget`.
fn folded(value: &Value, budget: usize) -> Value {
    let fit = |part: &Value, parts: usize| {
        // Short lists such as positions always fit.
        if count(part) > (budget / parts).max(4) {
            gist(part)
        } else {
            part.clone()
        }
    };
    match value {
        Value::Array(list) => list.iter().map(|part| fit(part, list.len())).collect(),
        Value::Object(record) => {
            let field = |(name, part): (&String, _)| (name.clone(), fit(part, record.len()));
            record.iter().map(field).collect()
        }
        _ => value.clone(),
    }
}

/// `{"$folded": a list's length}`, with a record's name or else its first few plain fields.
fn gist(part: &Value) -> Value {
    let mut gist = json!({ "$folded": part.as_array().map(Vec::len) });
    if part["name"].is_string() {
        gist["name"] = part["name"].clone();
        return gist;
    }
    let fields = part.as_object().into_iter().flatten();
    let plain = fields.filter(|(_, value)| value.is_number() || value.is_boolean());
    for (name, value) in plain.take(FIELDS_IN_A_GIST) {
        gist[name] = value.clone();
    }
    gist
}

fn count(value: &Value) -> usize {
    match value {
        Value::Array(list) => list.iter().map(count).sum(),
        Value::Object(record) => record.values().map(count).sum(),
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_folded_can_still_be_told_apart() {
        let long = vec![0; 50];
        let value = json!([long, { "name": "a", "n": 1, "list": long }, { "n": 2, "list": long }]);
        let gists = json!([{ "$folded": 50 }, { "$folded": null, "name": "a" }, { "$folded": null, "n": 2 }]);
        assert_eq!(folded(&value, 30), gists);
    }
}
