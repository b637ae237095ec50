//! Folders, and the fields, parameters and pictures of one file.

use axum::extract::{Query, State};
use axum::routing::get;
use axum::{Json, Router};
use levelwright::vfs::{Entry, Source};
use levelwright::{Field, GameFile, Text};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::{Failure, Reply};
use crate::snapshot::MOST_FILES_SEARCHED;
use crate::workspace::Workspace;

/// About how many values one answer holds. The page asks for the rest as it is unfolded.
const VALUES_AT_ONCE: usize = 400;

const FIELDS_IN_A_GIST: usize = 6;

/// How many files a search by name gives.
const MOST_MATCHES: usize = 200;

/// The most of a text file that is shown.
const LONGEST_TEXT: usize = 1 << 20;

pub fn routes() -> Router<Workspace> {
    Router::new()
        .route("/folder", get(folder))
        .route("/find", get(find))
        .route("/file", get(file))
        .route("/fields", get(fields))
        .route("/picture", get(picture))
}

#[derive(Deserialize)]
struct Place {
    path: String,
    #[serde(default)]
    field: Field,
    #[serde(default)]
    index: usize,
}

async fn folder(State(workspace): State<Workspace>, Query(at): Query<Place>) -> Reply<Json<Value>> {
    let entries = workspace.read(move |snapshot| {
        let source = snapshot.project.source();
        let entries = source.list(snapshot.inside(&at.path)?)?;
        Ok(entries.iter().map(|entry| row(source, entry)).collect())
    });
    entries.await.map(Json)
}

#[derive(Deserialize)]
struct Search {
    path: String,
    name: String,
}

async fn find(State(workspace): State<Workspace>, Query(ask): Query<Search>) -> Reply<Json<Value>> {
    let entries = workspace.read(move |snapshot| {
        let (source, name) = (snapshot.project.source(), ask.name.to_lowercase());
        let files = source.files(snapshot.inside(&ask.path)?);
        let files = files.take(MOST_FILES_SEARCHED).flatten();
        let found = files.filter(|entry| entry.path.to_lowercase().contains(&name));
        let found = found.filter(|entry| snapshot.inside(&entry.path).is_ok());
        Ok(found
            .take(MOST_MATCHES)
            .map(|entry| row(source, &entry))
            .collect())
    });
    entries.await.map(Json)
}

fn row(source: &Source, entry: &Entry) -> Value {
    // A listing does not look into files to see which are archives.
    let looked_into = source.entry(&entry.path).ok();
    json!({
        "path": entry.path,
        "name": entry.name(),
        "size": entry.size,
        "is_folder": entry.is_folder,
        "container": looked_into.and_then(|entry| entry.container),
    })
}

async fn file(State(workspace): State<Workspace>, Query(at): Query<Place>) -> Reply<Json<Value>> {
    let description = workspace.read(move |snapshot| {
        let file = snapshot.file(&at.path)?;
        // A file that does not parse is still shown, as text, beside the reason.
        let pictures = file.images().unwrap_or_default();
        Ok(json!({
            "format": file.format(),
            "size": file.bytes().map(<[u8]>::len),
            "parameters": file.parameters().unwrap_or_default(),
            "pictures": pictures.iter().flatten().map(|(name, _)| name).collect::<Vec<_>>(),
            "text": text_of(&file),
        }))
    });
    description.await.map(Json)
}

fn text_of(file: &GameFile) -> Option<String> {
    let is_text = |bytes: &&[u8]| bytes.len() <= LONGEST_TEXT && !bytes.contains(&0);
    let bytes = file.bytes().filter(is_text)?;
    Some(Text::decode(bytes).into_owned())
}

async fn fields(State(workspace): State<Workspace>, Query(at): Query<Place>) -> Reply<Json<Value>> {
    let fields = workspace.read(move |snapshot| {
        let file = snapshot.file(&at.path)?;
        let mut value = match at.field.steps()[..] {
            [] => file.dump()?,
            _ => file.get(at.field)?,
        };
        fold(&mut value, VALUES_AT_ONCE);
        Ok(json!({ "value": value }))
    });
    fields.await.map(Json)
}

/// Replaces each part that is over its share of `budget` with its [`gist`].
fn fold(value: &mut Value, budget: usize) {
    let parts: Vec<_> = match value {
        Value::Array(list) => list.iter_mut().collect(),
        Value::Object(record) => record.values_mut().collect(),
        _ => return,
    };
    // Short lists such as positions always fit.
    let share = (budget / parts.len().max(1)).max(4);
    for part in parts.into_iter().filter(|part| count(part) > share) {
        *part = gist(part);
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

async fn picture(State(workspace): State<Workspace>, Query(at): Query<Place>) -> Reply<Vec<u8>> {
    let png = workspace.read(move |snapshot| {
        let pictures = snapshot.file(&at.path)?.images()?;
        let (_, picture) = pictures
            .iter()
            .flatten()
            .nth(at.index)
            .ok_or_else(|| Failure::refused("the file has no such picture"))?;
        Ok(picture.to_png())
    });
    png.await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_folded_can_still_be_told_apart() {
        let long = vec![0; 50];
        let mut value =
            json!([long, { "name": "a", "n": 1, "list": long }, { "n": 2, "list": long }]);
        fold(&mut value, 30);
        let gists = json!([{ "$folded": 50 }, { "$folded": null, "name": "a" }, { "$folded": null, "n": 2 }]);
        assert_eq!(value, gists);
    }
}
