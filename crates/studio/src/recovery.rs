//! Keeping unsaved edits in files, so that none is lost however the program stops.
//!
//! A run with unsaved edits has a file of them, named for its game and mod, and holds a lock beside
//! it. The system lets go of a lock when its process ends, so a file whose lock is free was left
//! behind. Two studios on one game never take each other's edits.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use levelwright::Project;
use levelwright::api::{self, Recovery, RecoveryStore, Workspace};
use sha2::{Digest, Sha256};

const EDITS: &str = "edits";
const LOCK: &str = "lock";
const PARTIAL: &str = "part";

/// The usual folder for unsaved edits: in `%LOCALAPPDATA%` on Windows, and `~/.local/state` elsewhere.
pub fn usual_recovery_folder() -> io::Result<PathBuf> {
    let folders = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    // Windows has no folder for state. What the crate calls its cache is the local data folder.
    let local = folders.state_dir().unwrap_or_else(|| folders.cache_dir());
    Ok(local.join("levelwright").join("unsaved"))
}

/// Edits that an earlier run left, and that cannot be brought back. Their file stays.
#[derive(Debug)]
pub struct Unrestored {
    /// Where they are kept.
    pub file: PathBuf,
    /// Why they cannot be made.
    pub cause: api::Error,
    /// Each in words, if the file can be read.
    pub edits: Vec<String>,
}

/// Opens a workspace with the latest edits that were left in `folder`, and keeps its own there.
pub fn open_workspace(project: Project, folder: PathBuf) -> (Workspace, Vec<Unrestored>) {
    let mut unrestored = Vec::new();
    for slot in Slot::left_in(&folder, &key_of(&project)) {
        match restore(&project, slot.path(EDITS)) {
            Ok(workspace) if workspace.status().restored.is_none() => drop(slot.remove()),
            Ok(workspace) => {
                let slot = Some(slot);
                return (workspace.with_store(Store { folder, slot }), unrestored);
            }
            Err(failure) => unrestored.push(*failure),
        }
    }
    let store = Store { folder, slot: None };
    (Workspace::new(project).with_store(store), unrestored)
}

fn restore(project: &Project, file: PathBuf) -> Result<Workspace, Box<Unrestored>> {
    let mut edits = Vec::new();
    let restored = fs::read(&file)
        .map_err(api::Error::refused)
        .and_then(|bytes| {
            let recovery = Recovery::read(&bytes)?;
            edits.extend(recovery.edits());
            Workspace::restore(project.clone(), &recovery)
        });
    restored.map_err(|cause| Box::new(Unrestored { file, cause, edits }))
}

struct Store {
    folder: PathBuf,
    /// Only while there are unsaved edits.
    slot: Option<Slot>,
}

impl Store {
    fn write(&mut self, key: &str, recovery: &Recovery) -> io::Result<()> {
        if let Some(slot) = self.slot.as_ref().filter(|slot| slot.key == key) {
            return slot.write(recovery);
        }
        // This is the first edit, or the user has chosen a mod folder.
        let slot = Slot::create(&self.folder, key)?;
        match slot.write(recovery) {
            Ok(()) => self.slot.replace(slot).map_or(Ok(()), Slot::remove),
            failed => slot.remove().and(failed),
        }
    }

    fn located(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", self.folder.display()))
    }
}

impl RecoveryStore for Store {
    fn keep(&mut self, project: &Project, recovery: &Recovery) -> io::Result<()> {
        let written = self.write(&key_of(project), recovery);
        written.map_err(|error| self.located(error))
    }

    fn clear(&mut self) -> io::Result<()> {
        let removed = self.slot.take().map_or(Ok(()), Slot::remove);
        removed.map_err(|error| self.located(error))
    }
}

/// One run's files, which no other run touches while this lives.
struct Slot {
    key: String,
    /// Their path, but for the extension.
    stem: PathBuf,
    lock: File,
}

impl Slot {
    fn create(folder: &Path, key: &str) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let run = getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?;
        Self::take(key, folder.join(format!("{key}-{run:016x}")))
    }

    fn take(key: &str, stem: PathBuf) -> io::Result<Self> {
        let lock = File::create(stem.with_extension(LOCK))?;
        lock.try_lock()?;
        let key = key.to_owned();
        Ok(Self { key, stem, lock })
    }

    /// The slots of runs that have ended, the latest first.
    fn left_in(folder: &Path, key: &str) -> impl Iterator<Item = Self> + use<> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries
            .filter(|it| (it.file_name().as_encoded_bytes()).starts_with(key.as_bytes()))
            .filter(|it| it.path().extension() == Some(EDITS.as_ref()))
            .map(|it| (it.metadata().and_then(|it| it.modified()).ok(), it.path()))
            .collect();
        files.sort();
        let key = key.to_owned();
        (files.into_iter().rev())
            .filter_map(move |(_, file)| Self::take(&key, file.with_extension("")).ok())
    }

    fn path(&self, extension: &str) -> PathBuf {
        self.stem.with_extension(extension)
    }

    fn write(&self, recovery: &Recovery) -> io::Result<()> {
        let mut file = File::create(self.path(PARTIAL))?;
        recovery.write(&mut file)?;
        file.sync_all()?;
        fs::rename(self.path(PARTIAL), self.path(EDITS))
    }

    fn remove(self) -> io::Result<()> {
        let [edits, partial, lock] = [EDITS, PARTIAL, LOCK].map(|it| self.path(it));
        remove_if_there(&edits)?;
        remove_if_there(&partial)?;
        drop(self.lock);
        remove_if_there(&lock)
    }
}

fn remove_if_there(file: &Path) -> io::Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// A name for a game with its mod, however their paths were spelt and whichever part was opened.
fn key_of(project: &Project) -> String {
    let source = project.source();
    // A demo's only root is its mod, which can also be opened as a game.
    let mut digest = Sha256::new_with_prefix([u8::from(source.is_in_memory())]);
    for root in source.host_roots() {
        digest.update(real_path(&root).as_os_str().as_encoded_bytes());
        digest.update([0]);
    }
    hex::encode(&digest.finalize()[..8])
}

/// The one spelling of a path, whose last parts need not exist yet.
fn real_path(path: &Path) -> PathBuf {
    let real = path.ancestors().find_map(|above| {
        let rest = path.strip_prefix(above).ok()?.components();
        Some(
            levelwright::vfs::real_path(above)
                .ok()?
                .components()
                .chain(rest)
                .collect(),
        )
    });
    real.unwrap_or_else(|| path.to_owned())
}
