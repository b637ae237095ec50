//! One seed's layout: its map, and the facts about all that can be clicked on it.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use levelwright::caves::{Build, Category, Caves, Object, ObjectKind, PlacedUnit, Route, Seed};
use levelwright::maps::{MapOptions, Overlay};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{enemy_title, treasure_title};
use crate::failure::Reply;
use crate::shared::Shared;
use levelwright::api::FloorName;

#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    floor: FloorName,
    seed: String,
    /// The names of overlays, and `legend`. Others are passed over, as they come from the address.
    #[serde(default)]
    show: Vec<String>,
    #[serde(default)]
    format: Format,
    /// For a Gecko code: the disc that the game was made from.
    disc_id: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    #[default]
    Png,
    Svg,
}

impl Request {
    fn shows(&self, name: &str) -> bool {
        self.show.iter().any(|shown| shown == name)
    }

    fn map_options(&self) -> MapOptions {
        let overlays = Overlay::ALL.iter().copied();
        overlays
            .filter(|overlay| self.shows(overlay.name()))
            .fold(MapOptions::default(), MapOptions::with)
    }
}

pub async fn describe(
    State(workspace): State<Shared>,
    Json(request): Json<Request>,
) -> Reply<Json<Value>> {
    let described = workspace.read(move |snapshot| {
        let seed: Seed = request.seed.parse()?;
        let (caves, prepared) = (snapshot.caves()?, snapshot.prepared(&request.floor)?);
        let layout = prepared.floor.floor().generate(seed);
        let options = request.map_options().heading(false);
        let options = options.legend(request.shows("legend"));
        let routes = (prepared.floor.routes()).carry_each(&layout, 0..layout.objects.len());
        let objects =
            (layout.objects.iter().zip(routes)).map(|(placed, route)| object(caves, placed, route));
        let warnings = layout.warnings.iter().map(ToString::to_string);
        Ok(json!({
            "seed": seed,
            "svg": prepared.map.draw(&layout, &options).svg(),
            "objects": objects.collect::<Vec<_>>(),
            "units": layout.units.iter().map(unit).collect::<Vec<_>>(),
            "warnings": warnings.collect::<Vec<_>>(),
            "art_warnings": prepared.map.warnings(),
            "mode_guessed": prepared.sublevel.guess_of_mode().map(|it| &it.message),
        }))
    });
    described.await.map(Json)
}

/// The code that forces the seed and the game that it is for, or else the `choices` of game.
pub async fn gecko(
    State(workspace): State<Shared>,
    Json(request): Json<Request>,
) -> Reply<Json<Value>> {
    let made = workspace.read(move |snapshot| {
        let (caves, sublevel) = (snapshot.caves()?, snapshot.sublevel(&request.floor)?);
        let choices = Build::choices(caves);
        if request.disc_id.is_none() && !choices.is_empty() {
            let choices = choices.iter().map(|it| [it.name, it.disc_id]);
            return Ok(json!({ "choices": choices.collect::<Vec<_>>() }));
        }
        let build = Build::for_floor(caves, &sublevel, request.disc_id.as_deref())?;
        let lines = build.gecko_code(request.seed.parse()?);
        Ok(json!({ "lines": lines, "name": build.name, "disc_id": build.disc_id }))
    });
    made.await.map(Json)
}

/// The map as a file, with its heading and legend.
pub async fn picture(
    State(workspace): State<Shared>,
    Json(request): Json<Request>,
) -> Reply<Response> {
    let drawn = workspace.read(move |snapshot| {
        let prepared = snapshot.prepared(&request.floor)?;
        let layout = prepared.floor.floor().generate(request.seed.parse()?);
        let picture = prepared.map.draw(&layout, &request.map_options());
        Ok(match request.format {
            Format::Png => ("image/png", picture.to_png()?),
            Format::Svg => ("image/svg+xml", picture.svg().into()),
        })
    });
    let (kind, bytes) = drawn.await?;
    Ok(([(header::CONTENT_TYPE, kind)], bytes).into_response())
}

fn object(caves: &Caves, object: &Object, route: Option<Route>) -> Value {
    let (title, treasure) = match object.kind {
        ObjectKind::Treasure => (treasure_title(caves, &object.name), Some(&object.name)),
        _ => (enemy_title(&object.name), object.carrying.as_ref()),
    };
    let mut facts = json!(object);
    facts["title"] = json!(title);
    facts["unit"] = json!(object.unit);
    facts["is_enemy"] = json!(object.is_enemy());
    facts["is_plant"] = json!(object.category == Category::Plant);
    facts["list"] = json!(list_of(object.category));
    facts["entry"] = json!(object.entry);
    facts["treasure"] = json!(treasure.and_then(|name| caves.treasures().find(name)));
    facts["route"] = json!(route.map(|it| json!({ "length": it.length, "gated": it.gated })));
    facts
}

/// The list of a floor's record that such objects come from.
fn list_of(category: Category) -> Option<&'static str> {
    use Category::*;
    match category {
        SeamEnemy | SpecialEnemy | HardEnemy | EasyEnemy | Plant => Some("enemies"),
        Treasure => Some("treasures"),
        Gate => Some("gates"),
        GroundDeadEnd | FallingDeadEnd => Some("dead_ends"),
        _ => None,
    }
}

fn unit(unit: &PlacedUnit) -> Value {
    let mut facts = json!(unit);
    facts["kind"] = json!(unit.kind);
    facts["size"] = json!([unit.width, unit.depth]);
    facts["doors"] = json!(unit.doors.len());
    facts["score"] = json!(unit.score);
    facts
}
