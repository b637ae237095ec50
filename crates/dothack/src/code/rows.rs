//! Rows of the two kinds of table, as they lie in memory.

use super::memory::Memory;
use crate::tables::{RawRow, Row, Table, TableError, Tables};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Model,
    Object,
}

/// What some words look like, whatever their draw pass and position type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Row,
    /// A row that names nothing, or just zeros.
    Blank,
    Neither,
}

impl Kind {
    pub const ALL: [Self; 2] = [Self::Model, Self::Object];

    /// What the symbols of such tables contain.
    pub fn word(self) -> &'static str {
        match self {
            Self::Model => "MODELTABLE",
            Self::Object => "OBJTABLE",
        }
    }

    /// What each of a row's names starts with.
    fn prefixes(self) -> &'static [&'static str] {
        match self {
            Self::Model => &["MDL_"],
            Self::Object => &["CMP_", "ANM_"],
        }
    }

    /// The draw pass, the names, the position type, the dummy and the clip distance.
    pub fn row_len(self) -> u32 {
        4 * (4 + self.prefixes().len() as u32)
    }

    pub fn shape(self, memory: &Memory<'_>, address: u32) -> Shape {
        let Some(row) = StoredRow::at(memory, self, address) else {
            return Shape::Neither;
        };
        if row.names().all(|name| name == 0) {
            return Shape::Blank;
        }
        let fits = |(name, prefix)| {
            name == 0
                || memory
                    .string(name)
                    .is_some_and(|name| name.starts_with(prefix))
        };
        let is_row = (1.0..1e9).contains(&row.clip)
            && row.names().zip(self.prefixes().iter().copied()).all(fits);
        if is_row { Shape::Row } else { Shape::Neither }
    }

    /// Whether the row's draw pass and position type are ones that the game has.
    pub fn has_known_values(self, memory: &Memory<'_>, address: u32) -> bool {
        StoredRow::at(memory, self, address)
            .is_some_and(|row| (0..4).contains(&row.pass) && (0..3).contains(&row.postype))
    }
}

struct StoredRow<'a> {
    pass: i32,
    names: &'a [[u8; 4]],
    postype: i32,
    dummy: u32,
    clip: f32,
}

impl<'a> StoredRow<'a> {
    fn at(memory: &Memory<'a>, kind: Kind, address: u32) -> Option<Self> {
        let [pass, names @ .., postype, dummy, clip] = memory.words(address, kind.row_len()) else {
            return None;
        };
        (names.len() == kind.prefixes().len()).then(|| Self {
            pass: i32::from_le_bytes(*pass),
            names,
            postype: i32::from_le_bytes(*postype),
            dummy: u32::from_le_bytes(*dummy),
            clip: f32::from_le_bytes(*clip),
        })
    }

    fn names(&self) -> impl Iterator<Item = u32> {
        self.names.iter().map(|&name| u32::from_le_bytes(name))
    }

    fn resolve(&self, memory: &Memory<'_>) -> Result<RawRow, String> {
        let name = |address| match (address, memory.string(address)) {
            (0, _) => Ok(None),
            (_, Some(name)) => Ok(Some(name.to_owned())),
            (_, None) => Err(format!("there is no name at {address:#010x}")),
        };
        let raw = RawRow {
            pass: self.pass.into(),
            postype: self.postype.into(),
            // With position type 0 this word may hold anything.
            posname: memory.string(self.dummy).map(String::from),
            clip: self.clip,
            ..RawRow::default()
        };
        Ok(match self.names().collect::<Vec<_>>()[..] {
            [model] => RawRow {
                model: name(model)?,
                ..raw
            },
            [clump, anime] => RawRow {
                clump: name(clump)?,
                anime: name(anime)?,
                ..raw
            },
            _ => raw,
        })
    }
}

/// Where a table lies.
#[derive(Debug, Clone, Copy)]
pub(super) struct Extent {
    pub kind: Kind,
    pub address: u32,
    pub rows: u32,
}

impl Extent {
    pub fn row_addresses(self) -> impl ExactSizeIterator<Item = u32> + DoubleEndedIterator {
        (0..self.rows).map(move |row| self.address.wrapping_add(row * self.kind.row_len()))
    }

    pub fn end(self) -> u32 {
        self.address.wrapping_add(self.rows * self.kind.row_len())
    }

    fn read<R: Row>(self, name: String, memory: &Memory<'_>) -> Result<Table<R>, TableError> {
        let row = |address| {
            let stored =
                StoredRow::at(memory, self.kind, address).ok_or("it lies outside the overlay")?;
            R::from_raw(stored.resolve(memory)?)
        };
        Table::collect(name, Some(self.address), self.row_addresses().map(row))
    }

    pub fn read_into(
        self,
        tables: &mut Tables,
        name: String,
        memory: &Memory<'_>,
    ) -> Result<(), TableError> {
        match self.kind {
            Kind::Model => tables.model_tables.push(self.read(name, memory)?),
            Kind::Object => tables.object_tables.push(self.read(name, memory)?),
        }
        Ok(())
    }
}
