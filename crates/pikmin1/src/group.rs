//! A group of entries: in a file, and in a dump.

use std::collections::HashMap;

use levelwright_base::UnknownName;
use levelwright_base::binary::{ReadError, Reader};
use levelwright_core::{Error, Result, Value, json};
use serde::{Deserialize, Serialize};
use serde_json::Map;

use crate::entry::{Datum, Entry, Kind, Label};
use crate::labels::Labels;
use crate::stream::Writer;
use crate::table::{Declaration, Schema, declared};

pub const TERMINATOR: [u8; 4] = [0xFF; 4];

/// A group as a dump shows it: a record of labels, in the file's order.
///
/// A value stands bare where the built-in table gives its type, so a dump builds the same with or
/// without a `main.dol`. Anything else is spelt out, as in `{"f32": 1.5, "guessed": true}`. Of
/// repeated labels, the game uses the last; the earlier ones are `p48#1`, `p48#2` and so on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Group(Map<String, Value>);

/// How to read groups.
pub struct Rules<'a> {
    pub labels: &'a Labels,
    /// Whether to read an unknown label of size 8 as a string, as its author meant. The game does not.
    pub guess_strings: bool,
}

impl Rules<'_> {
    /// Reads entries up to a terminator, and says whether there was one before the file ended.
    pub fn partial_group(&self, reader: &mut Reader<'_>, schema: &Schema) -> (Group, bool) {
        let declarations = self.labels.of(schema);
        let mut entries = Vec::new();
        let is_whole = loop {
            match reader.attempt(|reader| self.entry(reader, declarations)) {
                Ok(Some(entry)) => entries.push(entry),
                end => break end.is_ok(),
            }
        };
        (Group::from_entries(&entries, schema), is_whole)
    }

    pub fn group(&self, reader: &mut Reader<'_>, schema: &Schema) -> Result<Group, ReadError> {
        let (group, is_whole) = self.partial_group(reader, schema);
        is_whole.then_some(group).ok_or_else(|| reader.cut_off())
    }

    /// `None` for the terminator.
    fn entry(
        &self,
        reader: &mut Reader<'_>,
        declarations: &[Declaration],
    ) -> Result<Option<Entry>, ReadError> {
        let word: [u8; 4] = reader.read()?;
        if word == TERMINATOR {
            return Ok(None);
        }
        let [label @ .., size] = word;
        let label = Label(label);
        // The game ignores the size of a label that it knows.
        let kind = declared(declarations, label).map(|declaration| declaration.kind);
        let datum = match (kind, size) {
            (Some(Kind::Float), _) => Datum::Float(reader.read()?),
            (Some(Kind::Integer), _) => Datum::Integer(reader.read()?),
            (Some(_), _) => Datum::String(reader.read()?),
            (None, 4) => Datum::guess(label, reader.read()?),
            (None, 8) if self.guess_strings && is_string_next(*reader) => {
                Datum::String(reader.read()?)
            }
            (None, _) => Datum::Bytes(reader.bytes(size.into())?.into()),
        };
        Ok(Some(Entry {
            label,
            size,
            datum,
            guessed: kind.is_none(),
        }))
    }
}

fn is_string_next(mut ahead: Reader<'_>) -> bool {
    // Looking ahead must stay cheap, or a file of false lengths would take quadratic time.
    let length = ahead.read::<u32>();
    let skipped = length.and_then(|length| ahead.bytes(length as usize));
    skipped.is_ok() && is_group_next(ahead.rest())
}

/// Whether the bytes begin with a terminator, or with a label and size that the game could have written.
pub fn is_group_next(bytes: &[u8]) -> bool {
    match bytes.first_chunk() {
        Some(&[a, b, c, 4 | 8]) => Label([a, b, c]).is_readable(),
        other => other == Some(&TERMINATOR),
    }
}

impl Group {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn from_entries(entries: &[Entry], schema: &Schema) -> Self {
        let values = entries.iter().map(|entry| to_json(entry, schema));
        Self(keys(entries).into_iter().zip(values).collect())
    }

    pub fn entries(&self, schema: &Schema) -> Result<Vec<Entry>> {
        let entry = |(key, value): (&String, _)| {
            let (label, _) = key.split_once('#').unwrap_or((key, ""));
            let label =
                Label::parse(label).ok_or_else(|| unknown_label(key, &schema.declarations))?;
            from_json(label, value, &schema.declarations).map_err(|error| error.at_field(key))
        };
        self.0.iter().map(entry).collect()
    }

    pub fn write_entries(&self, out: &mut Writer, schema: &Schema) -> Result<()> {
        for entry in self.entries(schema)? {
            out.bytes(entry.label.0);
            out.bytes([entry.size]);
            match &entry.datum {
                Datum::Float(bits) => out.bytes(bits.to_be_bytes()),
                Datum::Integer(integer) => out.i32(*integer),
                Datum::String(string) => out.string(string)?,
                Datum::Bytes(bytes) => out.bytes(&bytes.0),
            }
        }
        Ok(())
    }

    pub fn write(&self, out: &mut Writer, schema: &Schema) -> Result<()> {
        self.write_entries(out, schema)?;
        out.bytes(TERMINATOR);
        Ok(())
    }
}

/// Each entry's name in a dump.
pub fn keys(entries: &[Entry]) -> Vec<String> {
    let last: HashMap<_, _> = entries
        .iter()
        .enumerate()
        .map(|(at, entry)| (entry.label, at))
        .collect();
    let mut seen: HashMap<Label, usize> = HashMap::new();
    let key = |(at, &Entry { label, .. }): (usize, &Entry)| {
        let count = seen
            .entry(label)
            .and_modify(|count| *count += 1)
            .or_insert(1);
        if last[&label] == at {
            label.to_string()
        } else {
            format!("{label}#{count}")
        }
    };
    entries.iter().enumerate().map(key).collect()
}

fn to_json(entry: &Entry, schema: &Schema) -> Value {
    let kind = entry.datum.kind();
    let mut details = Map::new();
    if let Datum::String(string) = &entry.datum {
        details.extend(
            string
                .length
                .map(|length| ("length".to_owned(), length.into())),
        );
    }
    if usize::from(entry.size) != entry.datum.size() {
        details.insert("size".to_owned(), entry.size.into());
    }
    if entry.guessed {
        details.insert("guessed".to_owned(), true.into());
    }
    let is_declared =
        declared(&schema.declarations, entry.label).is_some_and(|known| known.kind == kind);
    if is_declared && details.is_empty() {
        return entry.datum.to_json();
    }
    details.shift_insert(0, kind.name().to_owned(), entry.datum.to_json());
    details.into()
}

/// What a spelt-out value may say besides its type.
#[derive(Deserialize)]
struct Details {
    length: Option<usize>,
    size: Option<u8>,
    #[serde(default)]
    guessed: bool,
}

/// The type of a value that is spelt out.
pub fn spelt_kind(value: &Value) -> Option<Kind> {
    value.as_object()?.keys().find_map(|key| Kind::named(key))
}

pub fn from_json(label: Label, value: &Value, declarations: &[Declaration]) -> Result<Entry> {
    let (Some(kind), Value::Object(record)) = (spelt_kind(value), value) else {
        let declaration = declared(declarations, label)
            .ok_or_else(|| unknown_label(&label.to_string(), declarations))?;
        return Entry::new(label, Datum::from_json(declaration.kind, value)?);
    };
    let mut record = record.clone();
    let mut datum = Datum::from_json(kind, &record.shift_remove(kind.name()).unwrap_or_default())?;
    let details: Details = json::from_value(&record.into())?;
    if let Datum::String(string) = &mut datum {
        string.length = details.length;
    }
    let entry = Entry::new(label, datum)?;
    Ok(Entry {
        size: details.size.unwrap_or(entry.size),
        guessed: details.guessed,
        ..entry
    })
}

/// Names the nearest labels, by spelling or else by a word of their meaning.
pub fn unknown_label(name: &str, declarations: &[Declaration]) -> Error {
    let word = name.to_lowercase().replace('_', " ");
    let by_meaning = declarations
        .iter()
        .filter(|known| word.len() > 3 && known.meaning.to_lowercase().contains(&word));
    let by_meaning: Vec<_> = by_meaning
        .take(4)
        .map(|known| format!("`{}` ({})", known.label, known.meaning))
        .collect();
    if by_meaning.is_empty() {
        return UnknownName::new(
            "label",
            name,
            declarations.iter().map(|known| known.label.to_string()),
        )
        .into();
    }
    Error::refused(format!(
        "unknown label `{name}`; did you mean {}?",
        by_meaning.join(", ")
    ))
}
