//! The two forms of JSON that the option `tables` takes.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Row, SceneSet, Table, TableError, Tables};

/// What `dump` prints for the overlay.
#[derive(Deserialize)]
struct DumpForm {
    scene_sets: Vec<SceneSet>,
    model_tables: Vec<Table<Value>>,
    #[serde(default)]
    object_tables: Vec<Table<Value>>,
}

/// One class, with rows as numbers.
#[derive(Deserialize)]
struct RawForm {
    scene_set: SceneSet,
    model_table: Vec<Value>,
    #[serde(default)]
    object_table: Vec<Value>,
}

impl From<RawForm> for DumpForm {
    fn from(raw: RawForm) -> Self {
        let names = ["model_table", "object_table"];
        let table = |name: &str, rows| {
            vec![Table {
                name: name.into(),
                address: None,
                rows,
            }]
        };
        Self {
            scene_sets: vec![SceneSet {
                tables: names.map(String::from).into(),
                ..raw.scene_set
            }],
            model_tables: table(names[0], raw.model_table),
            object_tables: table(names[1], raw.object_table),
        }
    }
}

impl Tables {
    /// Reads tables given by hand: a dump of the overlay, or one class's raw rows.
    pub fn from_json(json: &Value) -> Result<Self, TableError> {
        let mut json = json.clone();
        if let Some(fields) = json.as_object_mut() {
            fields.retain(|name, _| name != "format" && name != "schema");
        }
        let form = match json.get("scene_set") {
            Some(_) => located::<RawForm>(&json).map(DumpForm::from),
            None => located(&json),
        };
        let form = form.map_err(TableError::Shape)?;
        let tables = Self {
            scene_sets: form.scene_sets,
            model_tables: form
                .model_tables
                .into_iter()
                .map(typed)
                .collect::<Result<_, _>>()?,
            object_tables: form
                .object_tables
                .into_iter()
                .map(typed)
                .collect::<Result<_, _>>()?,
        };
        tables.within_limits()
    }
}

fn located<T: DeserializeOwned>(json: &Value) -> Result<T, String> {
    levelwright_core::json::from_value(json).map_err(|error| error.to_string())
}

fn typed<R: Row>(table: Table<Value>) -> Result<Table<R>, TableError> {
    let row = |json: &Value| match json.get("type") {
        Some(_) => located(json).and_then(R::from_raw),
        None => located(json).map(Some),
    };
    Table::collect(table.name, table.address, table.rows.iter().map(row))
}
