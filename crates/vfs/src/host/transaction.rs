//! Host files that are written together, under a [journal](super::journal).

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use levelwright_base::order::distinct;

use super::journal::{self, Journal, sync_folder_of};
use super::{reading, real_path};
use crate::error::At;
use crate::{Blob, Error, ErrorKind, Result};

/// Writes one file's contents.
pub(super) type Fill = Box<dyn FnOnce(&mut File) -> Result<()>>;

/// Host files to write together.
#[derive(Default)]
pub(super) struct Transaction {
    files: Vec<(PathBuf, Fill)>,
    unchanged: Vec<(PathBuf, Option<u64>)>,
    are_copies: bool,
}

impl Transaction {
    /// For files that can be made again: new ones are not synced, which for thousands takes minutes.
    pub fn of_copies() -> Self {
        Self {
            are_copies: true,
            ..Self::default()
        }
    }

    pub fn write_with(&mut self, path: PathBuf, fill: Fill) {
        self.files.push((path, fill));
    }

    pub fn write(&mut self, path: PathBuf, blob: Blob) {
        self.write_with(path, Box::new(move |file| blob.write_to(file)));
    }

    /// Writes `path`, unless it has been saved since it had `version`.
    pub fn replace(&mut self, path: PathBuf, version: Option<u64>, blob: Blob) {
        self.unchanged.push((path.clone(), version));
        self.write(path, blob);
    }

    /// Writes everything, and gives the paths written.
    pub fn run(self) -> Result<Vec<PathBuf>> {
        let above = self
            .files
            .iter()
            .flat_map(|(path, _)| path.ancestors().skip(1));
        let mut new_folders = distinct(above.map(Path::to_owned));
        new_folders.retain(|folder| !folder.exists());
        self.write_all().inspect_err(|_| {
            // Only empty folders can be removed, so this takes nothing that another writer put there.
            new_folders
                .iter()
                .rev()
                .for_each(|folder| drop(fs::remove_dir(folder)));
        })
    }

    fn write_all(self) -> Result<Vec<PathBuf>> {
        let (paths, fills): (Vec<_>, Vec<_>) = self.files.into_iter().unzip();
        let targets = paths
            .iter()
            .map(|path| prepare(path).at(path.display()))
            .collect::<Result<Vec<_>>>()?;
        if targets.is_empty() {
            return Ok(paths);
        }
        let mut seen = HashSet::new();
        if let Some(twice) = targets.iter().find(|target| !seen.insert(*target)) {
            return Err(
                Error::unsupported("two of the files to write have this one name")
                    .at(twice.display()),
            );
        }
        let mut journal = Journal::begin(targets.clone()).at(paths[0].display())?;
        let staged = check_unchanged(&self.unchanged).and_then(|()| {
            // All at first: where two names mean one file, as `É` and `é` do on Windows, the second
            // then fails to be made, and does not take the place of the first.
            for (target, path) in targets.iter().zip(&paths) {
                journal::remove(&journal.staged(target)).at(path.display())?;
            }
            for ((target, fill), path) in targets.iter().zip(fills).zip(&paths) {
                let sync = !self.are_copies || target.exists();
                stage(target, &journal.staged(target), fill, sync).at(path.display())?;
            }
            check_unchanged(&self.unchanged)?;
            journal.commit().at(paths[0].display())
        });
        match staged {
            Ok(()) => journal.finish().map(|()| paths),
            Err(error) => {
                // If even this fails, the next reader tidies up.
                let _ = journal.undo();
                Err(error)
            }
        }
    }
}

fn check_unchanged(versions: &[(PathBuf, Option<u64>)]) -> Result<()> {
    let now = |path: &Path| Some(reading::version(path, &fs::metadata(path).ok()?));
    match versions.iter().find(|(path, then)| now(path) != *then) {
        Some((path, _)) => Err(ErrorKind::Changed).at(path.display()),
        None => Ok(()),
    }
}

/// Makes the folders above `path`, and gives the real file to replace: a link is written through.
fn prepare(path: &Path) -> Result<PathBuf> {
    if let Ok(metadata) = fs::metadata(path) {
        return match (
            metadata.is_dir(),
            metadata.is_file(),
            metadata.permissions().readonly(),
        ) {
            (true, ..) => Err(ErrorKind::IsFolder.into()),
            (_, false, _) => Err(Error::unsupported(
                "this is a device or a pipe; name an ordinary file",
            )),
            (.., true) => Err(ErrorKind::ReadOnly.into()),
            _ => Ok(real_path(path)?),
        };
    }
    let path = std::path::absolute(path)?;
    let (folder, name) = path
        .parent()
        .zip(path.file_name())
        .ok_or(ErrorKind::IsFolder)?;
    fs::create_dir_all(folder)?;
    Ok(real_path(folder)?.join(name))
}

fn stage(target: &Path, staged: &Path, fill: Fill, sync: bool) -> Result<()> {
    let mut file = File::create_new(staged)?;
    fill(&mut file)?;
    if let Ok(old) = fs::metadata(target) {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(old.permissions());
    }
    if sync {
        file.sync_all()?;
        sync_folder_of(staged);
    }
    Ok(())
}
