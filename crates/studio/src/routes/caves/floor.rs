//! What a floor is made of, for the form that edits it.

use axum::Json;
use axum::extract::State;
use levelwright::caves::Species;
use levelwright::caves::info::FloorInfo;
use serde_json::{Value, json};

use crate::failure::Reply;
use crate::shared::Shared;
use levelwright::api::FloorName;

/// It answers even for a floor that cannot be generated, so that the form can mend it.
pub async fn describe(
    State(workspace): State<Shared>,
    Json(name): Json<FloorName>,
) -> Reply<Json<Value>> {
    let described = workspace.read(move |snapshot| {
        let (caves, sublevel) = (snapshot.caves()?, snapshot.sublevel(&name)?);
        let (cave, field) = (
            &sublevel.cave,
            format!("floors.{}", sublevel.settings.record),
        );
        let floors = (1..=sublevel.floor_count).map(|number| cave.floor_id(number));
        let species = (Species::all().iter())
            .map(|species| json!({ "name": species.name, "english": species.english }));
        Ok(json!({
            "info": FloorInfo::new(caves, &sublevel),
            "own_mode": cave.mode,
            "is_mode_guessed": cave.is_mode_guessed,
            "floors": floors.collect::<Vec<_>>(),
            "file": cave.path,
            "record": snapshot.file(&cave.path)?.get(field.as_str())?,
            "field": field,
            "warnings": sublevel.warnings,
            "species": species.collect::<Vec<_>>(),
            "treasures": caves.treasures().all(),
            "unit_lists": caves.unit_list_names(),
        }))
    });
    described.await.map(Json)
}
