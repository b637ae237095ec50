//! The placement tables and scene sets that the game keeps in its code.

mod by_hand;

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Infection has 27 tables in all, and none has over 40 rows.
pub(crate) const MAX_TABLES: usize = 256;
pub(crate) const MAX_ROWS: usize = 4096;
/// The most scene files that one class may ask for. The game's greediest asks for nine.
pub(crate) const MAX_FILES: usize = 64;

/// When in a frame the game draws a piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum DrawPass {
    /// The ground.
    Floor,
    /// Buildings.
    Obj,
    /// A second set of buildings and props.
    Obj2,
    /// Drawn by the town's own code, as Mac Anu's tower and ships are.
    Other,
}

/// Where a piece stands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Position {
    /// At the origin.
    None,
    /// At the dummy of this name.
    Dummy(String),
    /// At the dummy of this name, which also has a rotation.
    DummyRot(String),
}

/// A piece that never moves. The game translates it to its dummy and ignores any rotation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelRow {
    /// When it is drawn.
    pub pass: DrawPass,
    /// Its `MDL_` name.
    pub model: String,
    /// Where it stands.
    pub position: Position,
    /// A distance that the ordinary draw ignores.
    pub clip: f32,
}

/// An animation, or else a clump, rooted at a dummy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectRow {
    /// When it is drawn.
    pub pass: DrawPass,
    /// Its `CMP_` name.
    pub clump: Option<String>,
    /// Its `ANM_` name.
    pub animation: Option<String>,
    /// Where it stands.
    pub position: Position,
    /// How far away, over the ground, it is still drawn.
    pub clip: f32,
}

/// One table of [`ModelRow`]s or [`ObjectRow`]s.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table<Row> {
    /// Its symbol or, on a disc without symbols, a name made from its address.
    pub name: String,
    /// Where it is in the console's memory.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub address: Option<u32>,
    /// Its rows, less those that name nothing.
    pub rows: Vec<Row>,
}

/// What the constructor of a town or an event area asks for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SceneSet {
    /// The class, such as `ROOTTOWN01` or `EVENTAREA02`.
    pub class: String,
    /// Its scene files, in the order asked.
    pub files: Vec<String>,
    /// The tables that the constructor itself refers to.
    #[serde(default)]
    pub tables: Vec<String>,
}

/// Everything that placing a disc's towns takes from the game's code.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tables {
    /// One for each class.
    pub scene_sets: Vec<SceneSet>,
    /// The tables of static models.
    pub model_tables: Vec<Table<ModelRow>>,
    /// The tables of static objects.
    pub object_tables: Vec<Table<ObjectRow>>,
}

/// Why placement tables cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// The file is not a code overlay.
    #[error("this is not a code overlay: it does not open with a whole MWo3 header")]
    NotOverlay,
    /// The overlay is shorter than its header says.
    #[error("the overlay's header promises {expected} bytes, but it has {len}; it is cut off")]
    CutOff {
        /// The size by the header.
        expected: u64,
        /// The size of the file.
        len: usize,
    },
    /// One row has a value that the game does not know.
    #[error("table {table}, row {row}: {cause}")]
    Row {
        /// The table's name.
        table: String,
        /// The row, counted from 0.
        row: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// There is more than any disc holds.
    #[error("there are over {limit} {what}, which is the limit")]
    TooMany {
        /// What there is too much of.
        what: &'static str,
        /// The most that is accepted.
        limit: usize,
    },
    /// The JSON has neither of the accepted shapes.
    #[error("{0}; expected a dump of GCMN.PRG, or `scene_set`, `model_table` and `object_table`")]
    Shape(String),
}

pub(crate) fn within(limit: usize, count: usize, what: &'static str) -> Result<(), TableError> {
    if count > limit {
        Err(TableError::TooMany { what, limit })
    } else {
        Ok(())
    }
}

impl fmt::Display for DrawPass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl Position {
    /// The dummy's name.
    pub fn dummy(&self) -> Option<&str> {
        match self {
            Self::None => None,
            Self::Dummy(name) | Self::DummyRot(name) => Some(name),
        }
    }
}

/// A row of either kind as the game stores it, with its strings looked up.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RawRow {
    #[serde(rename = "type")]
    pub pass: i64,
    pub model: Option<String>,
    pub clump: Option<String>,
    pub anime: Option<String>,
    pub postype: i64,
    pub posname: Option<String>,
    pub clip: f32,
}

impl RawRow {
    fn pass(&self) -> Result<DrawPass, String> {
        match self.pass {
            0 => Ok(DrawPass::Other),
            1 => Ok(DrawPass::Floor),
            2 => Ok(DrawPass::Obj),
            3 => Ok(DrawPass::Obj2),
            n => Err(format!(
                "unknown draw pass {n}; the game has 0 (Other), 1 (Floor), 2 (Obj) and 3 (Obj2)"
            )),
        }
    }

    fn position(&self) -> Result<Position, String> {
        match (self.postype, self.posname.clone()) {
            (0, _) => Ok(Position::None),
            (1, Some(name)) => Ok(Position::Dummy(name)),
            (2, Some(name)) => Ok(Position::DummyRot(name)),
            (n @ (1 | 2), None) => Err(format!("position type {n} needs the name of a dummy")),
            (n, _) => Err(format!(
                "unknown position type {n}; the game has 0 (None), 1 (Dummy) and 2 (DummyRot)"
            )),
        }
    }
}

/// A row of a model table or of an object table.
pub(crate) trait Row: DeserializeOwned {
    /// Gives `None` for a row that names nothing, which the game skips.
    fn from_raw(raw: RawRow) -> Result<Option<Self>, String>;

    /// The name that a scene file must hold for this row to be its own.
    fn piece(&self) -> Option<&str>;
}

impl Row for ModelRow {
    fn from_raw(raw: RawRow) -> Result<Option<Self>, String> {
        let Some(model) = raw.model.clone() else {
            return Ok(None);
        };
        Ok(Some(Self {
            pass: raw.pass()?,
            model,
            position: raw.position()?,
            clip: raw.clip,
        }))
    }

    fn piece(&self) -> Option<&str> {
        Some(&self.model)
    }
}

impl Row for ObjectRow {
    fn from_raw(raw: RawRow) -> Result<Option<Self>, String> {
        if raw.clump.is_none() && raw.anime.is_none() {
            return Ok(None);
        }
        let (pass, position) = (raw.pass()?, raw.position()?);
        Ok(Some(Self {
            pass,
            clump: raw.clump,
            animation: raw.anime,
            position,
            clip: raw.clip,
        }))
    }

    // The clump is not needed beside an animation, and Dun Loireag's table names one that is missing.
    fn piece(&self) -> Option<&str> {
        self.animation.as_deref().or(self.clump.as_deref())
    }
}

impl<R> Table<R> {
    /// Gathers rows, naming the table and the row if one is refused.
    pub(crate) fn collect(
        name: String,
        address: Option<u32>,
        rows: impl ExactSizeIterator<Item = Result<Option<R>, String>>,
    ) -> Result<Self, TableError> {
        within(MAX_ROWS, rows.len(), "rows in one table")?;
        let located = |(row, result): (usize, Result<Option<R>, String>)| {
            result
                .map_err(|cause| TableError::Row {
                    table: name.clone(),
                    row,
                    cause,
                })
                .transpose()
        };
        let rows = rows
            .enumerate()
            .filter_map(located)
            .collect::<Result<_, _>>()?;
        Ok(Self {
            name,
            address,
            rows,
        })
    }
}

impl Tables {
    pub(crate) fn within_limits(self) -> Result<Self, TableError> {
        within(
            MAX_TABLES,
            self.model_tables.len() + self.object_tables.len(),
            "tables",
        )?;
        within(MAX_TABLES, self.scene_sets.len(), "scene sets")?;
        for set in &self.scene_sets {
            within(MAX_FILES, set.files.len(), "files in one scene set")?;
        }
        Ok(self)
    }
}
