//! The project as a whole: its levels, its findings, and its levels as files to take away.

use axum::extract::{Query, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use levelwright::LevelOptions;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::Reply;
use crate::snapshot::{MOST_FILES_SEARCHED, Snapshot};
use crate::workspace::Workspace;

/// Real parameter files have a few kilobytes.
const LARGEST_TABLE: u64 = 1 << 16;

pub fn routes() -> Router<Workspace> {
    Router::new()
        .route("/project", get(describe))
        .route("/check", get(check))
        .route("/export", post(export))
}

async fn describe(State(workspace): State<Workspace>) -> Reply<Json<Value>> {
    let description = workspace.read(|snapshot| {
        let (project, listing) = (&snapshot.project, snapshot.listing());
        let (source, scope) = (project.source(), project.scope());
        let games = levelwright::games().iter();
        let games = games.map(|game| json!({ "id": game.id(), "title": game.title() }));
        let is_document = source.is_file(scope) && project.file(scope).is_ok();
        Ok(json!({
            "location": source.locate(scope),
            "scope": scope,
            "is_demo": source.is_in_memory(),
            "is_document": is_document,
            "disc_id": source.disc_id(),
            "games": games.collect::<Vec<_>>(),
            "tables": parameter_files(snapshot),
            "levels": listing.levels,
            "errors": listing.errors,
            "why_no_levels": listing.levels.is_empty().then(|| project.no_levels().to_string()),
        }))
    });
    description.await.map(Json)
}

/// Pikmin has no levels to show, so the browser lists its parameter files in their place.
fn parameter_files(snapshot: &Snapshot) -> Vec<Value> {
    let (project, game) = (&snapshot.project, "pikmin1");
    let games = project.games();
    let pikmin = levelwright::games().iter().find(|known| known.id() == game);
    let folder = match (project.scope(), pikmin.map(|it| it.landmarks())) {
        ("", Some([landmark, ..])) if !games.is_empty() => landmark,
        (scope, _) => scope,
    };
    let files = project.source().files(folder).take(MOST_FILES_SEARCHED);
    let is_table = |path: &str| {
        let parameters = project.file(path).and_then(|file| file.parameters());
        parameters.is_ok_and(|parameters| !parameters.is_empty())
    };
    files
        .flatten()
        .filter(|entry| entry.path.to_ascii_lowercase().ends_with(".bin"))
        .filter(|entry| entry.size <= LARGEST_TABLE && is_table(&entry.path))
        .map(|entry| json!({ "game": game, "path": entry.path }))
        .collect()
}

#[derive(Deserialize)]
struct Scope {
    /// One file, in place of all that is open.
    path: Option<String>,
}

async fn check(
    State(workspace): State<Workspace>,
    Query(scope): Query<Scope>,
) -> Reply<Json<Value>> {
    let findings = workspace.read(move |snapshot| {
        let project = &snapshot.project;
        Ok(match scope.path {
            Some(path) if path != project.scope() => project.at(snapshot.inside(&path)?).check()?,
            _ => project.check()?,
        })
    });
    let findings = findings.await?;
    Ok(Json(
        json!({ "files": findings.files, "findings": findings.diagnostics }),
    ))
}

#[derive(Deserialize)]
struct Export {
    level: String,
    options: LevelOptions,
    format: ExportFormat,
    /// The layers to write; if absent, those that the game draws.
    layers: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ExportFormat {
    Glb,
    /// A PNG from above.
    Plan,
}

async fn export(State(workspace): State<Workspace>, Json(mut ask): Json<Export>) -> Reply<Vec<u8>> {
    let bytes = workspace.read(move |snapshot| {
        ask.options.with = ask.layers.clone().unwrap_or_default();
        let level = snapshot.level(&ask.level)?;
        let mut scene = snapshot.project.scene(&level, &ask.options)?;
        if let Some(shown) = &ask.layers {
            for layer in &mut scene.layers {
                layer.visible = shown.contains(&layer.name);
            }
        }
        Ok(match ask.format {
            ExportFormat::Glb => scene.to_glb()?,
            ExportFormat::Plan => levelwright::maps::plan(&scene, None).to_png()?,
        })
    });
    bytes.await
}
