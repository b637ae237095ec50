//! Every label that the retail game declares, with its type, default and meaning.
//!
//! Labels, types and defaults come from the projectPiki/pikmin decompilation (CC0). The meanings
//! are model-labelled from its field names, and untested in the game.

use std::sync::LazyLock;

use crate::entry::{Datum, Kind, Label};
use crate::stream::Str;

/// A parameter that the game looks for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Declaration {
    pub label: Label,
    pub kind: Kind,
    /// `None` where a trace of `main.dol` could not tell.
    pub default: Option<Datum>,
    pub meaning: &'static str,
}

/// One group of one kind of file.
#[derive(Debug)]
pub struct Schema {
    /// The file's path below `dataDir`, or a pattern.
    pub file: &'static str,
    /// `global`, `shared`, `local` or `record`.
    pub role: &'static str,
    /// What the group describes, such as `navi`. Files share a group by sharing its name.
    pub name: &'static str,
    pub declarations: Vec<Declaration>,
}

/// A group in which the game looks for nothing, though it still needs the terminator.
pub static EMPTY: Schema = Schema {
    file: "",
    role: "local",
    name: "",
    declarations: Vec::new(),
};

pub static SCHEMAS: LazyLock<Vec<Schema>> = LazyLock::new(|| {
    let mut schemas: Vec<Schema> = Vec::new();
    for row in include_str!("../data/parameters.tsv").lines().skip(1) {
        let (schema, declaration) = parse_row(row).expect("the built-in table is well formed");
        match schemas
            .last_mut()
            .filter(|last| (last.file, last.name) == (schema.file, schema.name))
        {
            Some(last) => last.declarations.push(declaration),
            None => schemas.push(Schema {
                declarations: vec![declaration],
                ..schema
            }),
        }
    }
    schemas
});

fn parse_row(row: &'static str) -> Option<(Schema, Declaration)> {
    let cells: Vec<_> = row.split('\t').collect();
    let [file, _, role, label, kind, default, meaning, name] = cells.try_into().ok()?;
    let kind = Kind::named(kind)?;
    let default = Some(match kind {
        Kind::Float => Datum::Float(default.parse::<f32>().ok()?.to_bits()),
        Kind::Integer => Datum::Integer(default.parse().ok()?),
        Kind::String | Kind::Bytes => Datum::String(Str::new(default.into())),
    });
    let declaration = Declaration {
        label: Label::parse(label)?,
        kind,
        default,
        meaning,
    };
    Some((
        Schema {
            file,
            role,
            name,
            declarations: Vec::new(),
        },
        declaration,
    ))
}

/// The group with this name, or the empty one.
pub fn named(name: &str) -> &'static Schema {
    SCHEMAS
        .iter()
        .find(|schema| schema.name == name)
        .unwrap_or(&EMPTY)
}

/// The declaration that gets a label's entries: the first, where the game declares one twice.
pub fn declared(declarations: &[Declaration], label: Label) -> Option<&Declaration> {
    declarations
        .iter()
        .find(|declaration| declaration.label == label)
}
