//! The files that lie beside a course's `.pbd` and complete it.

use levelwright_core::{Error, File, Result};
use levelwright_vfs::{Entry, path};

use crate::bytes::Packed;
use crate::ltg::Grid;
use crate::names::Names;
use crate::ssf::Behaviour;
use crate::ssh::Bank;

/// How the neighbours' names end.
const SUFFIXES: [&str; 5] = [".map", ".ltg", ".ssf", ".ssh", "_L.ssh"];

/// The courses of which `file` is a neighbour.
pub(crate) fn courses_using(file: File<'_>) -> Vec<String> {
    let uses_it = |course: &String| {
        let neighbours = Neighbours::of(File::new(file.source, course));
        let mut paths = SUFFIXES.iter().filter_map(|suffix| neighbours.path(suffix));
        paths.any(|path| path.eq_ignore_ascii_case(file.path))
    };
    let beside = Neighbours::of(file).folder.into_iter().map(|it| it.path);
    let courses = beside.filter(|it| path::extension(it).eq_ignore_ascii_case("pbd"));
    courses.filter(uses_it).collect()
}

/// A neighbour, and what it holds.
pub(crate) struct Found<T> {
    pub path: String,
    pub content: T,
}

/// Each method gives `None` for a file that is not there, and an error for one that is damaged.
pub(crate) struct Neighbours<'a> {
    file: File<'a>,
    folder: Vec<Entry>,
}

impl<'a> Neighbours<'a> {
    pub fn of(file: File<'a>) -> Self {
        let file = File::new(file.source, file.source.wrapped(file.path));
        Self {
            file,
            folder: file
                .source
                .list(path::parent(file.path))
                .unwrap_or_default(),
        }
    }

    /// The path of the file named as this one's stem and a suffix.
    pub fn path(&self, suffix: &str) -> Option<String> {
        let name = format!("{}{suffix}", self.file.stem());
        let found = self
            .folder
            .iter()
            .find(|entry| !entry.is_folder && entry.name().eq_ignore_ascii_case(&name));
        found
            .map(|entry| entry.path.clone())
            .or_else(|| self.shortened(suffix))
            .map(|path| self.file.source.unwrapped(&path))
    }

    /// Names on the disc keep to eight letters, so `elysium.pbd` has `elysiu_L.ssh`.
    fn shortened(&self, suffix: &str) -> Option<String> {
        let (stem, suffix) = (self.file.stem().to_lowercase(), suffix.to_lowercase());
        let fits = |entry: &&Entry| {
            let name = entry.name().to_lowercase();
            let is_anothers = |start: &str| {
                self.folder
                    .iter()
                    .any(|other| other.name().eq_ignore_ascii_case(&format!("{start}.pbd")))
            };
            name.strip_suffix(&suffix).is_some_and(|start| {
                start.len() >= 4 && stem.starts_with(start) && !is_anothers(start)
            })
        };
        let is_sky = stem.ends_with("_sky");
        self.folder
            .iter()
            .filter(|_| suffix.starts_with('_') && !is_sky)
            .find(fits)
            .map(|entry| entry.path.clone())
    }

    fn load<T>(
        &self,
        suffix: &str,
        read: impl Fn(&[u8]) -> crate::error::Result<T>,
    ) -> Result<Option<Found<T>>> {
        let Some(path) = self.path(suffix) else {
            return Ok(None);
        };
        let content = read(&self.file.source.read(&path)?);
        let content =
            content.map_err(|error| Error::from(error).in_file(self.file.source.locate(&path)))?;
        Ok(Some(Found { path, content }))
    }

    pub fn names(&self) -> Result<Option<Found<Names>>> {
        self.load(".map", |bytes| Ok(Names::read(bytes)))
    }

    pub fn grid(&self) -> Result<Option<Found<Grid>>> {
        self.load(".ltg", Grid::read)
    }

    pub fn behaviour(&self) -> Result<Option<Found<Behaviour>>> {
        self.load(".ssf", Behaviour::read)
    }

    pub fn textures(&self) -> Result<Option<Found<Bank>>> {
        self.load(".ssh", Bank::read)
    }

    pub fn lightmaps(&self) -> Result<Option<Found<Bank>>> {
        self.load("_L.ssh", Bank::read)
    }
}

/// The content of a neighbour that is there and readable. One that is damaged is reported on its own.
pub(crate) fn readable<T>(neighbour: Result<Option<Found<T>>>) -> Option<T> {
    neighbour.ok().flatten().map(|found| found.content)
}
