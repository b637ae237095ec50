//! The file that the user names for a result. Every kind of result goes there by the same way.

use std::path::{Path, PathBuf};

use super::files;
use super::pack::PackFormat;
use super::transaction::Transaction;
use crate::disc::Console;
use crate::error::At;
use crate::volume::Location;
use crate::write::gate::Purpose;
use crate::{Blob, Changes, Error, ErrorKind, Label, Result, Source, path};

/// A host path that may lead into archives, and need not exist.
pub(super) struct Destination {
    /// The whole computer, with the formats and the gate of the source that writes.
    pub host: Source,
    pub path: String,
}

impl Source {
    /// Writes `content` to the host path `out`, which may lead into an archive, through the same
    /// gate as [`Self::commit`]. Gives the host files that were written.
    pub fn deliver(&self, content: Blob, out: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        self.destination(out.as_ref())?.write(content)
    }

    pub(super) fn destination(&self, out: &Path) -> Result<Destination> {
        if names_folder(out) {
            return Err(ErrorKind::IsFolder).at(out.display());
        }
        let (mut host, path) = Source::on_host(out)?;
        host.formats = self.formats.clone();
        host.rules = self.rules.clone();
        host.consent = self.consent.clone();
        Ok(Destination { host, path })
    }
}

impl Destination {
    /// Sends the write to the mod of `source`, if it is to one of the folders of the game below.
    pub fn under_mod_of(mut self, source: &Source) -> Self {
        let folder = path::parent(&self.path);
        let is_the_games = |(over, _): &(String, Location)| {
            path::below(folder, over)
                .is_some_and(|inside| !inside.is_empty() || self.host.is_file(over))
        };
        if source.tree.top == self.host.tree.top
            && source.mods.iter().any(is_the_games)
            && source.rules.is_in_game(&self.host, folder)
            && self.host.exists(folder)
        {
            self.host.mods = source.mods.clone();
        }
        self
    }

    /// Whether it is the host file `other`, however the two are spelt.
    pub fn is_at(&self, other: Option<PathBuf>) -> bool {
        let own = self.host.host_path(&self.path);
        let is_loose = || {
            self.host
                .spot(&self.path)
                .is_ok_and(|it| it.folder.nesting == 0)
        };
        own.zip(other)
            .is_some_and(|(own, other)| files::same_file(&own, &other))
            && is_loose()
    }

    /// Whether something else than `blob` is at `path`.
    pub fn holds_other(&self, path: &str, blob: &Blob) -> Result<bool> {
        Ok(self.host.is_file(path) && !self.host.blob(path)?.same_as(blob)?)
    }

    pub fn write(&self, blob: Blob) -> Result<Vec<PathBuf>> {
        self.host.commit_for(&self.changes(blob), Purpose::Copy)
    }

    /// Writes the disc `raw` as a file of `format`. `progress` is told how many bytes are done.
    pub fn write_image(
        &self,
        (console, raw): (Console, Blob),
        format: PackFormat,
        progress: impl Fn(u64, u64) + Send + Sync + 'static,
    ) -> Result<Vec<PathBuf>> {
        let (host, shown) = (&self.host, self.host.shown(&self.path));
        let spot = host.spot(&self.path)?;
        let (0, Some(target)) = (spot.folder.nesting, spot.target()) else {
            let cause = "a disc image cannot go inside an archive or another disc";
            return Err(Error::unsupported(cause).at(shown));
        };
        let fill = host
            .image_writer(console, raw.clone().observed(progress), format)
            .at(shown)?;
        host.admit_targets(&self.changes(raw), Purpose::Copy)?;
        // Windows replaces no file that is open.
        host.refresh();
        let mut transaction = Transaction::default();
        transaction.write_with(target.location.path, fill);
        transaction.run()
    }

    fn changes(&self, blob: Blob) -> Changes {
        let mut changes = Changes::new();
        changes.put(self.path.clone(), blob, Label::default());
        changes
    }
}

/// Whether `out` is a folder, or is spelt as one.
pub(super) fn names_folder(out: &Path) -> bool {
    out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator)
}
