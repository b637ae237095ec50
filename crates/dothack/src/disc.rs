//! Where the scene files and the overlay are, in whatever the user has.

use std::collections::BTreeMap;

use levelwright_core::{Error, Result};
use levelwright_vfs::{Source, path};

use crate::archive::{self, Archive};
use crate::boot::Boot;
use crate::ccs::Ccs;
use crate::tables::Tables;

pub(crate) const ARCHIVE: &str = "DATA/DATA.BIN";
pub(crate) const OVERLAY: &str = "DATA/GCMN.PRG";

/// The tables of the overlay at `path`, read with the executable that is near it.
pub(crate) fn read_tables(source: &Source, path: &str, overlay: &[u8]) -> Result<Tables> {
    let executable =
        Boot::near(source, path::parent(path)).and_then(|boot| source.read(&boot.path).ok());
    Tables::from_code(overlay, executable.as_deref())
        .map_err(|cause| Error::other(cause).in_file(path))
}

/// The scene files of one `DATA.BIN`, or of one folder that they were extracted to.
pub(crate) struct Library<'a> {
    pub source: &'a Source,
    /// The archive or the folder.
    pub path: String,
    /// Each file's path, by its stem in lower case.
    files: BTreeMap<String, String>,
}

pub(crate) fn is_archive(source: &Source, path: &str) -> bool {
    source.blob(path).is_ok_and(|file| archive::sniff(&file))
}

fn is_scene_name(name: &str) -> bool {
    ["cmp", "ccs"]
        .iter()
        .any(|extension| path::extension(name).eq_ignore_ascii_case(extension))
}

impl<'a> Library<'a> {
    /// The library that `scope` is, holds or lies in.
    pub fn find(source: &'a Source, scope: &str) -> Result<Option<Self>> {
        let place = if source.is_folder(scope) || scope.is_empty() {
            let mut archives = [ARCHIVE, path::name(ARCHIVE)]
                .into_iter()
                .map(|name| path::join(scope, name));
            archives
                .find(|path| is_archive(source, path) || source.is_folder(path))
                .unwrap_or_else(|| scope.to_owned())
        } else if is_archive(source, scope) {
            scope.to_owned()
        } else if is_scene_name(scope) {
            path::parent(scope).to_owned()
        } else if path::name(scope).eq_ignore_ascii_case(path::name(OVERLAY)) {
            return Self::find(source, path::parent(scope));
        } else {
            return Ok(None);
        };
        let library = Self::open(source, &place)?;
        Ok((!library.files.is_empty()).then_some(library))
    }

    pub fn open(source: &'a Source, path: &str) -> Result<Self> {
        let scenes = source
            .list(path)?
            .into_iter()
            .filter(|entry| !entry.is_folder && is_scene_name(&entry.path));
        let files = scenes
            .map(|entry| (path::stem(&entry.path).to_ascii_lowercase(), entry.path))
            .collect();
        Ok(Self {
            source,
            path: path.to_owned(),
            files,
        })
    }

    pub fn stems(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn path_of(&self, stem: &str) -> Option<&str> {
        self.files
            .get(&stem.to_ascii_lowercase())
            .map(String::as_str)
    }

    /// Whether `path` is that of one of the scene files.
    pub fn is_member(&self, path: &str) -> bool {
        self.files
            .values()
            .any(|own| own.eq_ignore_ascii_case(path))
    }

    /// Inflates and reads one scene file, and gives its path too.
    pub fn load(&self, stem: &str) -> Result<(&str, Ccs)> {
        let missing = || {
            Error::refused(format!(
                "{} has no scene file {stem}",
                self.source.locate(&self.path)
            ))
        };
        let path = self.path_of(stem).ok_or_else(missing)?;
        let ccs = Ccs::parse(&self.source.read(path)?)
            .map_err(|cause| Error::other(cause).in_file(path))?;
        Ok((path, ccs))
    }

    /// The archive and the executable that indexes it, if this library has both.
    pub fn indexed(&self) -> Option<(Archive, Boot)> {
        let boot = Boot::near(self.source, path::parent(&self.path))?;
        Some((
            Archive::open(&self.source.blob(&self.path).ok()?).ok()??,
            boot,
        ))
    }

    /// The overlay among the scene files, or beside what holds them.
    pub fn overlay(&self) -> Option<String> {
        let beside = |folder| path::join(folder, path::name(OVERLAY));
        [beside(path::parent(&self.path)), beside(&self.path)]
            .into_iter()
            .find(|path| self.source.is_file(path))
    }

    /// The disc's own tables, if it has an overlay.
    pub fn tables(&self) -> Result<Option<Tables>> {
        self.overlay()
            .map(|path| read_tables(self.source, &path, &self.source.read(&path)?))
            .transpose()
    }
}
