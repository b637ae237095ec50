//! Folders, and the parameters, text and pictures of one file. Paths are within the source.

use std::collections::BTreeMap;

use levelwright_base::text::{self, Mark};
use levelwright_core::{Guide, HEAD_LEN, Identities, Text, Users};
use serde::{Deserialize, Serialize};

use super::{Binary, Error, MOST_FILES_SEARCHED, Request, Result, Snapshot};
use crate::vfs::{Entry, Source};
use crate::{Parameter, unread};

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
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct FileInfo {
    /// The name of its format. A text file of no known format has none, and no fields.
    pub format: Option<&'static str>,
    /// What such a file is, if that can be told.
    pub what: Option<&'static str>,
    /// In bytes. A file that is absent, and reads as defaults, has none.
    pub size: Option<usize>,
    /// Its table of parameters, if its format has one.
    pub parameters: Vec<Parameter>,
    /// What a form shows and offers for each of them, by its field.
    pub guides: BTreeMap<String, Guide>,
    /// The names of its pictures.
    pub pictures: Vec<String>,
    /// Its content, if that is text and not too long.
    pub text: Option<String>,
    /// Which of its records is which.
    pub identities: Identities,
}

impl Request for DescribeFile {
    type Response = FileInfo;

    fn answer(self, snapshot: &Snapshot) -> Result<FileInfo> {
        let path = snapshot.inside(&self.path)?;
        let version = match snapshot.version(path) {
            Ok(version) => version,
            Err(error) => return plain_text(snapshot.project.source(), path).ok_or(error),
        };
        let file = &version.file;
        // A file that does not parse is still shown, as text, beside the reason.
        let pictures = file.images().unwrap_or_default().into_iter().flatten();
        let parameters = file.parameters().unwrap_or_default();
        let guides = parameters
            .iter()
            .map(|it| (it.field.clone(), it.guide.clone()));
        Ok(FileInfo {
            format: Some(file.format()),
            what: None,
            size: file.bytes().map(<[u8]>::len),
            guides: guides.collect(),
            parameters,
            pictures: pictures.map(|(name, _)| name).collect(),
            text: file.bytes().and_then(text_of),
            identities: version.ids.clone(),
        })
    }
}

/// A file of no known format, if it is text.
fn plain_text(source: &Source, path: &str) -> Option<FileInfo> {
    let path = source.unwrapped(path);
    let entry = source.entry(&path).ok()?;
    let is_plain = !entry.is_folder && entry.container.is_none();
    let blob = source.blob(&path).ok().filter(|_| is_plain)?;
    let bytes = blob.head(LONGEST_TEXT as u64 + 1).ok()?;
    Some(FileInfo {
        text: Some(text_of(&bytes)?),
        what: unread::title(entry.name(), &bytes[..bytes.len().min(HEAD_LEN)]),
        size: Some(bytes.len()),
        ..FileInfo::default()
    })
}

fn text_of(bytes: &[u8]) -> Option<String> {
    if bytes.len() > LONGEST_TEXT {
        return None;
    }
    let whole = match Mark::of(bytes) {
        Some(_) => text::decode(bytes),
        None => Text::decode(bytes),
    };
    // Archives pad with zeros, and DOS marks the end.
    let text = whole.trim_end_matches(['\0', '\x1A']);
    let is_odd =
        |it: &char| it.is_control() && !it.is_whitespace() || *it == char::REPLACEMENT_CHARACTER;
    // A few are an editor's damage to a comment.
    let is_text = !text.contains('\0') && text.chars().filter(is_odd).count() <= text.len() / 8;
    (is_text && text.is_empty() == whole.is_empty()).then(|| text.to_owned())
}

/// Asks which levels an edit to a file would change, if it is of a kind that levels share.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct FindUsers {
    /// The file.
    pub path: String,
}

impl Request for FindUsers {
    type Response = Option<Users>;

    fn answer(self, snapshot: &Snapshot) -> Result<Option<Users>> {
        let (source, path) = (snapshot.project.source(), snapshot.inside(&self.path)?);
        let mut games = crate::games().iter();
        Ok(games.find_map(|game| game.0.users(source, path)))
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
