//! Where the scene files and the overlay are, in whatever the user has.

use std::collections::BTreeMap;

use levelwright_core::{Error, Result};
use levelwright_vfs::{Source, path};

use crate::archive::{self, Archive};
use crate::boot::Boot;
use crate::ccs::{Ccs, NAMED_LEN};
use crate::known;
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
    /// Each file's path, by each stem that the game may know it by, in lower case.
    files: BTreeMap<String, String>,
}

pub(crate) fn is_archive(source: &Source, path: &str) -> bool {
    source.blob(path).is_ok_and(|file| archive::sniff(&file))
        && source
            .entry(path)
            .is_ok_and(|entry| entry.container.as_deref() == Some(archive::FORMAT))
}

/// The name in the header of the scene file at `path`, if it is one.
fn own_name(source: &Source, path: &str) -> Option<String> {
    let head = |path| source.blob(path).ok()?.head(NAMED_LEN as u64).ok();
    let stored = head(path)?;
    // Looking into every compressed file would unpack all of another game's archives.
    match archive::is_gzip(&stored) || is_scene_name(path) {
        true => Ccs::own_name(&head(&source.unwrapped(path))?),
        false => Ccs::own_name(&stored),
    }
}

/// The stems that the game may know loose files by, each with its path, the surest first.
///
/// Tools number the files that they extract, so a header's name counts. But a modder's copy of one
/// town as another keeps the first one's header, so a name that the game uses counts for more.
fn loose_stems(source: &Source, paths: Vec<String>) -> Vec<(String, String)> {
    let (mut named, mut by_header, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for path in paths {
        let (stem, own) = (stem_in_name(&path), own_name(source, &path));
        if is_scene_name(&path) {
            named.push((stem.clone(), path.clone()));
        } else if own.is_some() {
            others.push((path::name(&path).to_ascii_lowercase(), path.clone()));
        }
        let own = if known::is_scene_file(&stem) {
            own.and(Some(stem))
        } else {
            own
        };
        by_header.extend(
            own.filter(|own| !own.is_empty())
                .map(|own| (own.to_ascii_lowercase(), path)),
        );
    }
    [named, by_header, others].concat()
}

fn stem_in_name(path: &str) -> String {
    path::stem(path).to_ascii_lowercase()
}

pub(crate) fn is_scene_name(name: &str) -> bool {
    ["cmp", "ccs"]
        .iter()
        .any(|extension| path::extension(name).eq_ignore_ascii_case(extension))
}

impl<'a> Library<'a> {
    /// The library that `scope` is, holds or lies in.
    pub fn find(source: &'a Source, scope: &str) -> Result<Option<Self>> {
        let scope = source.wrapped(scope);
        let place = if source.is_folder(scope) || scope.is_empty() {
            let mut archives = [ARCHIVE, path::name(ARCHIVE)]
                .into_iter()
                .map(|name| path::join(scope, name));
            archives
                .find(|path| is_archive(source, path) || source.is_folder(path))
                .unwrap_or_else(|| scope.to_owned())
        } else if is_archive(source, scope) {
            scope.to_owned()
        } else if is_scene_name(scope) || own_name(source, scope).is_some() {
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
        let entries = source.list(path)?.into_iter().filter(|it| !it.is_folder);
        let paths = entries.map(|entry| entry.path);
        let stems = if is_archive(source, path) {
            let scenes = paths.filter(|path| is_scene_name(path));
            scenes.map(|path| (stem_in_name(&path), path)).collect()
        } else {
            loose_stems(source, paths.collect())
        };
        // Of two files with one stem, the later would win.
        let files = stems.into_iter().rev().collect();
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
        self.stem_of(path).is_some()
    }

    /// The stem of the file at `path`. Of two, that in its header.
    pub fn stem_of(&self, path: &str) -> Option<&str> {
        let path = self.source.wrapped(path);
        let stems = self
            .files
            .iter()
            .filter(|(_, own)| own.eq_ignore_ascii_case(path));
        let is_its_name = |stem: &&str| {
            [path::name(path), path::stem(path)]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(stem))
        };
        stems
            .map(|(stem, _)| stem.as_str())
            .min_by_key(|stem| (is_its_name(stem), stem.len()))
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
        let ccs = Ccs::parse(&self.source.read(&self.source.unwrapped(path))?)
            .and_then(|ccs| Ccs::check_version(ccs.version).map(|()| ccs))
            .map_err(|cause| Error::other(cause).in_file(path))?;
        Ok((path, ccs))
    }

    /// The archive and the executable that indexes it, if this library has both.
    pub fn indexed(&self) -> Option<(Archive, Boot)> {
        let boot = Boot::near(self.source, path::parent(&self.path))?;
        let file = self.source.blob(&self.path).ok()?;
        Some((Archive::open(&file, self.source, &self.path).ok()??, boot))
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
