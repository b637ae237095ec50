//! Reading what is typed in a query box, where the floor that is open need not be named.

use axum::Json;
use axum::extract::State;
use levelwright::caves::{Catalog, Measure, NamedFloor, Queries, Query, QueryError, Sublevel};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::failure::Reply;
use crate::shared::Shared;
use levelwright::api::{self, ErrorKind, FloorName, Snapshot};

/// Reads queries and measures about the open floor, or about the floors that they name.
pub struct Reader<'a> {
    queries: Queries<'a>,
    open: &'a FloorName,
}

impl<'a> Reader<'a> {
    pub fn new(snapshot: &'a Snapshot, open: &'a FloorName) -> api::Result<Self> {
        let queries = Queries::new(snapshot.caves()?, open.options());
        Ok(Self { queries, open })
    }

    pub fn query(&self, text: &str) -> api::Result<Query> {
        let as_typed = self.queries.query(text);
        if !self.queries.sublevels().is_empty() {
            return as_typed.map_err(|error| mistake(text, 0, &error));
        }
        let prefix = format!("\"{}\" ", self.open.sublevel);
        let prefixed = self.queries.query(&format!("{prefix}{text}"));
        prefixed.map_err(|error| mistake(text, prefix.len(), &error))
    }

    /// If there are several `floors`, the measure must name one.
    pub fn measure(&self, text: &str, floors: &[NamedFloor]) -> api::Result<Measure> {
        let measure = Measure::parse_among(text, floors, &self.queries);
        measure.map_err(|error| mistake(text, 0, &error))
    }

    /// The guessed modes of the other floors that have been named. The map tells of the open one's.
    fn guesses(&self) -> Vec<String> {
        let sublevels = self.queries.sublevels();
        let others = sublevels.iter().filter(|it| it.id != self.open.sublevel);
        let guesses = others.filter_map(Sublevel::guess_of_mode);
        guesses.map(|guess| guess.message.clone()).collect()
    }

    /// The floor that the text read so far named last, or else the open one.
    fn latest_floor(&self) -> api::Result<NamedFloor> {
        let latest = self.queries.sublevels().pop().map(|sublevel| sublevel.id);
        Ok((self.queries).floor(latest.as_ref().unwrap_or(&self.open.sublevel))?)
    }
}

/// An error in `text`, which was read after `skipped` other bytes. The page counts in UTF-16.
fn mistake(text: &str, skipped: usize, error: &QueryError) -> api::Error {
    let place = |byte: usize| {
        let before = text.get(..byte.saturating_sub(skipped)).unwrap_or(text);
        before.encode_utf16().count()
    };
    let kind = ErrorKind::Mistake {
        span: [error.span.start, error.span.end].map(place),
        suggestions: error.suggestions.clone(),
    };
    api::Error::new(kind, &error.message)
}

#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    floor: FloorName,
    text: String,
    #[serde(default)]
    is_measure: bool,
}

/// A half-typed query is no failure of the request, and needs its words most of all.
pub async fn check(
    State(workspace): State<Shared>,
    Json(request): Json<Request>,
) -> Reply<Json<Value>> {
    let checked = workspace.read(move |snapshot| {
        let reader = Reader::new(snapshot, &request.floor)?;
        let notes = if request.is_measure {
            let measure = reader.measure(&request.text, &[reader.latest_floor()?]);
            measure.map(|measure| measure.notes().to_vec())
        } else {
            (reader.query(&request.text)).map(|query| query.notes().to_vec())
        };
        let notes = notes.map(|notes| [notes, reader.guesses()].concat());
        let words = (reader.latest_floor()?).vocabulary(&reader.queries.glossary());
        Ok(match notes {
            Ok(notes) => json!({ "words": words, "notes": notes }),
            Err(failure) => json!({ "words": words, "mistake": failure }),
        })
    });
    checked.await.map(Json)
}

#[cfg(test)]
mod tests {
    use levelwright::Project;

    use super::*;

    fn read(text: &str) -> Result<String, Value> {
        let snapshot = Snapshot::new(Project::demo().unwrap());
        let open = FloorName {
            sublevel: "LB-4".to_owned(),
            mode: None,
            lift_limits: false,
        };
        let query = Reader::new(&snapshot, &open).unwrap().query(text);
        (query.map(|query| query.to_string())).map_err(|it| json!(it))
    }

    #[test]
    fn a_query_is_about_the_open_floor_unless_it_names_another() {
        assert_eq!(read("hole gated").unwrap(), "LB-4 hole gated");
        assert_eq!(read("lb2 hole gated").unwrap(), "LB-2 hole gated");
        assert_eq!(read("").unwrap(), "LB-4");
    }

    #[test]
    fn a_mistake_is_placed_in_the_text_as_the_page_counts() {
        let mistake = read("\u{FEFF}gate > 0 & domimo > 0").unwrap_err();
        assert_eq!(mistake["span"], json!([12, 18]));
        assert_eq!(mistake["suggestions"][0], "domino");
    }

    #[test]
    fn a_query_cannot_name_a_file_on_this_computer() {
        let (folder, demo) = (tempfile::tempdir().unwrap(), Project::demo().unwrap());
        let (caves, file) = (demo.caves().unwrap(), folder.path().join("cave.txt"));
        std::fs::write(&file, demo.source().read(&caves.all()[0].path).unwrap()).unwrap();
        let text = format!("\"{}:1\" gate > 0", file.display());
        assert!(
            Queries::new(&caves, Default::default())
                .query(&text)
                .is_ok()
        );
        assert!(read(&text).is_err());
    }
}
