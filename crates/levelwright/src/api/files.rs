//! Folders, and the fields, parameters and pictures of one file. Paths are within the source.

use levelwright_core::Text;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Binary, Error, MOST_FILES_SEARCHED, Request, Result, Snapshot};
use crate::vfs::{Entry, Source};
use crate::{Field, GameFile, Parameter};

/// About how many values one answer holds. The page asks for the rest as it is unfolded.
const VALUES_AT_ONCE: usize = 400;

const FIELDS_IN_A_GIST: usize = 6;

/// How many files a search by name gives.
const MOST_MATCHES: usize = 200;

/// The most of a text file that is shown.
const LONGEST_TEXT: usize = 1 << 20;

/// Asks what a folder or an archive holds.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ListFolder {
    /// The folder or archive.
    pub path: String,
}

/// Asks for the files whose paths have some text in them. Archives are not searched.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct FindFiles {
    /// The folder to search.
    pub path: String,
    /// The text, in any case.
    pub name: String,
}

/// A file or a folder.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct FileEntry {
    /// Where it is.
    pub path: String,
    /// The last part of its path.
    pub name: String,
    /// In bytes.
    pub size: u64,
    /// Whether it is a folder.
    pub is_folder: bool,
    /// The kind of archive, if it is one.
    pub container: Option<String>,
}

impl Request for ListFolder {
    type Response = Vec<FileEntry>;

    fn answer(self, snapshot: &Snapshot) -> Result<Vec<FileEntry>> {
        let source = snapshot.project.source();
        let entries = source.list(snapshot.inside(&self.path)?)?.into_iter();
        Ok(entries.map(|entry| FileEntry::of(source, entry)).collect())
    }
}

impl Request for FindFiles {
    type Response = Vec<FileEntry>;

    fn answer(self, snapshot: &Snapshot) -> Result<Vec<FileEntry>> {
        let (source, name) = (snapshot.project.source(), self.name.to_lowercase());
        let files = source.files(snapshot.inside(&self.path)?);
        Ok(files
            .take(MOST_FILES_SEARCHED)
            .flatten()
            .filter(|entry| entry.path.to_lowercase().contains(&name))
            .filter(|entry| snapshot.inside(&entry.path).is_ok())
            .take(MOST_MATCHES)
            .map(|entry| FileEntry::of(source, entry))
            .collect())
    }
}

impl FileEntry {
    fn of(source: &Source, entry: Entry) -> Self {
        // A listing does not look into files to see which are archives.
        let looked_into = source.entry(&entry.path).ok();
        Self {
            name: entry.name().to_owned(),
            size: entry.size,
            is_folder: entry.is_folder,
            container: looked_into.and_then(|entry| entry.container),
            path: entry.path,
        }
    }
}

/// Asks what there is to show of a file.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DescribeFile {
    /// The file.
    pub path: String,
}

/// What there is to show of a file, besides its fields.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct FileInfo {
    /// The name of its format.
    pub format: &'static str,
    /// In bytes. A file that is absent, and reads as defaults, has none.
    pub size: Option<usize>,
    /// Its table of parameters, if its format has one.
    pub parameters: Vec<Parameter>,
    /// The names of its pictures.
    pub pictures: Vec<String>,
    /// Its content, if that is text and not too long.
    pub text: Option<String>,
}

impl Request for DescribeFile {
    type Response = FileInfo;

    fn answer(self, snapshot: &Snapshot) -> Result<FileInfo> {
        let file = snapshot.file(&self.path)?;
        // A file that does not parse is still shown, as text, beside the reason.
        let pictures = file.images().unwrap_or_default().into_iter().flatten();
        Ok(FileInfo {
            format: file.format(),
            size: file.bytes().map(<[u8]>::len),
            parameters: file.parameters().unwrap_or_default(),
            pictures: pictures.map(|(name, _)| name).collect(),
            text: text_of(&file),
        })
    }
}

fn text_of(file: &GameFile) -> Option<String> {
    let is_text = |bytes: &&[u8]| bytes.len() <= LONGEST_TEXT && !bytes.contains(&0);
    let bytes = file.bytes().filter(is_text)?;
    Some(Text::decode(bytes).into_owned())
}

/// Asks for the value of a field.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ReadFields {
    /// The file.
    pub path: String,
    /// The field; empty for the whole file.
    pub field: Field,
}

/// The value of a field.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Fields {
    /// As in a dump, but that a long part is a record with `$folded`, to be asked for by itself.
    #[cfg_attr(feature = "ts", ts(type = "any"))]
    pub value: Value,
}

impl Request for ReadFields {
    type Response = Fields;

    fn answer(self, snapshot: &Snapshot) -> Result<Fields> {
        let file = snapshot.file(&self.path)?;
        let mut value = match self.field.steps()[..] {
            [] => file.dump()?,
            _ => file.get(self.field)?,
        };
        fold(&mut value, VALUES_AT_ONCE);
        Ok(Fields { value })
    }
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

/// Asks for one of a file's pictures, as a PNG.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ReadPicture {
    /// The file.
    pub path: String,
    /// The picture's place among those that the file's description names.
    pub index: usize,
}

impl Request for ReadPicture {
    type Response = Binary;

    fn answer(self, snapshot: &Snapshot) -> Result<Binary> {
        let pictures = snapshot.file(&self.path)?.images()?;
        let found = pictures.into_iter().flatten().nth(self.index);
        let (_, picture) = found.ok_or_else(|| Error::refused("the file has no such picture"))?;
        Ok(picture.to_png().into())
    }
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
