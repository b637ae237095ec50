//! Folders, and the parameters, text and pictures of one file. Paths are within the source.

use levelwright_core::{Identities, Text};
use serde::{Deserialize, Serialize};

use super::{Binary, Error, MOST_FILES_SEARCHED, Request, Result, Snapshot};
use crate::vfs::{Entry, Source};
use crate::{GameFile, Parameter};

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
    /// Which of its records is which.
    pub identities: Identities,
}

impl Request for DescribeFile {
    type Response = FileInfo;

    fn answer(self, snapshot: &Snapshot) -> Result<FileInfo> {
        let version = snapshot.version(&self.path)?;
        let file = &version.file;
        // A file that does not parse is still shown, as text, beside the reason.
        let pictures = file.images().unwrap_or_default().into_iter().flatten();
        Ok(FileInfo {
            format: file.format(),
            size: file.bytes().map(<[u8]>::len),
            parameters: file.parameters().unwrap_or_default(),
            pictures: pictures.map(|(name, _)| name).collect(),
            text: text_of(file),
            identities: version.ids.clone(),
        })
    }
}

fn text_of(file: &GameFile) -> Option<String> {
    let is_text = |bytes: &&[u8]| bytes.len() <= LONGEST_TEXT && !bytes.contains(&0);
    let bytes = file.bytes().filter(is_text)?;
    Some(Text::decode(bytes).into_owned())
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
