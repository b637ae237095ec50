//! Replacing several host files so that a crash leaves all of them new or all of them old.
//!
//! 1. A journal that lists the files is put in the folder above them all, and kept locked.
//! 2. Each new file is written beside the old one under a staging name, and synced.
//! 3. A last line is added to the journal. This is the moment of commitment.
//! 4. The staged files are renamed into place, and the journal is deleted.
//!
//! Whoever next passes through that folder waits for the lock. If the journal is still there, its
//! writer died: with the last line, step 4 is done again; without it, the staged files are deleted.
//! A journal can name only files below itself, so one in a downloaded folder can harm nothing else.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use crate::error::At;
use crate::host::Stamp;
use crate::{Blob, Error, ErrorKind, Result};

const JOURNAL: &str = ".levelwright-journal";
const STAGED: &str = ".levelwright-new";
const FIRST_LINE: &str = "levelwright journal 1";
/// No relative path starts with a slash, so no file's line looks like this one.
const COMMITTED: &str = "/committed";
const JOURNAL_BYTES: u64 = 64 << 20;

/// Whether `name` is that of a journal or a staged file.
pub(crate) fn is_ours(name: &str) -> bool {
    name == JOURNAL || name.ends_with(STAGED)
}

pub(crate) fn same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

/// Writes one file's contents.
pub(crate) type Fill = Box<dyn FnOnce(&mut File) -> Result<()>>;

/// Host files to write together.
#[derive(Default)]
pub(crate) struct Transaction {
    files: Vec<(PathBuf, Fill)>,
    unchanged: Vec<(PathBuf, Option<Stamp>)>,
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

    /// Writes `path`, unless it has been saved since it had `stamp`.
    pub fn replace(&mut self, path: PathBuf, stamp: Option<Stamp>, blob: Blob) {
        self.unchanged.push((path.clone(), stamp));
        self.write(path, blob);
    }

    /// Writes everything, and gives the paths written.
    pub fn run(self) -> Result<Vec<PathBuf>> {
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
        let mut journal = Journal::begin(targets).at(paths[0].display())?;
        let staged = check_unchanged(&self.unchanged).and_then(|()| {
            for ((target, fill), path) in journal.targets.iter().zip(fills).zip(&paths) {
                stage(target, fill, !self.are_copies || target.exists()).at(path.display())?;
            }
            check_unchanged(&self.unchanged)?;
            journal
                .append(&format!("{COMMITTED}\n"))
                .at(paths[0].display())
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

fn check_unchanged(stamps: &[(PathBuf, Option<Stamp>)]) -> Result<()> {
    match stamps
        .iter()
        .find(|(path, stamp)| Stamp::read(path) != *stamp)
    {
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
            (.., true) => Err(Error::unsupported(
                "the file is read-only; make it writable, or write a copy with `-o`",
            )),
            _ => Ok(fs::canonicalize(path)?),
        };
    }
    let path = std::path::absolute(path)?;
    let (folder, name) = path
        .parent()
        .zip(path.file_name())
        .ok_or(ErrorKind::IsFolder)?;
    fs::create_dir_all(folder)?;
    Ok(fs::canonicalize(folder)?.join(name))
}

fn staged_path(target: &Path) -> PathBuf {
    let mut path = OsString::from(target);
    path.push(STAGED);
    path.into()
}

fn stage(target: &Path, fill: Fill, sync: bool) -> Result<()> {
    let path = staged_path(target);
    ignore_missing(fs::remove_file(&path))?;
    let mut file = File::create_new(&path)?;
    fill(&mut file)?;
    if let Ok(old) = fs::metadata(target) {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(old.permissions());
    }
    if sync {
        file.sync_all()?;
        sync_folder_of(&path);
    }
    Ok(())
}

/// Makes a new name last through a power cut, on the systems where a folder can be synced.
fn sync_folder_of(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
}

fn ignore_missing(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| {
        if error.kind() == io::ErrorKind::NotFound {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// A locked journal.
struct Journal {
    path: PathBuf,
    file: File,
    targets: Vec<PathBuf>,
}

impl Journal {
    fn begin(targets: Vec<PathBuf>) -> Result<Self> {
        let mut above = targets
            .first()
            .into_iter()
            .flat_map(|first| first.ancestors().skip(1));
        let folder = above.find(|folder| targets.iter().all(|target| target.starts_with(folder)));
        let folder = folder
            .ok_or_else(|| Error::unsupported("the files of one edit must be on one drive"))?;
        let mut text = format!("{FIRST_LINE}\n");
        for target in &targets {
            text += &(encode_line(target.strip_prefix(folder).unwrap_or(target))? + "\n");
        }
        let path = folder.join(JOURNAL);
        let file = loop {
            recover(folder)?;
            let file = match File::options()
                .read(true)
                .append(true)
                .create_new(true)
                .open(&path)
            {
                Err(error)
                    if error.kind() == io::ErrorKind::AlreadyExists
                        && !path.is_symlink()
                        && !path.is_dir() =>
                {
                    continue;
                }
                file => file?,
            };
            // A reader may have taken the empty journal for a dead one before we locked it.
            if lock_if_current(&file, &path)? {
                break file;
            }
        };
        let mut journal = Self {
            path,
            file,
            targets,
        };
        match journal.append(&text) {
            Ok(()) => Ok(journal),
            Err(error) => journal.undo().and(Err(error.into())),
        }
    }

    fn append(&mut self, text: &str) -> io::Result<()> {
        self.file.write_all(text.as_bytes())?;
        self.file.sync_all()?;
        sync_folder_of(&self.path);
        Ok(())
    }

    fn finish(self) -> Result<()> {
        for (done, target) in self.targets.iter().enumerate() {
            if let Err(error) = ignore_missing(fs::rename(staged_path(target), target)) {
                let untouched = done == 0
                    && self
                        .targets
                        .iter()
                        .all(|target| staged_path(target).exists());
                let outcome = if untouched {
                    "nothing was changed"
                } else {
                    "the edit is half written, and the next command will finish it"
                };
                let cause = format!(
                    "cannot replace the file ({error}); {outcome}. Close any program that has it open"
                );
                let error = Error::unsupported(cause).at(target.display());
                if untouched {
                    self.undo()?;
                }
                return Err(error);
            }
        }
        let mut one_a_folder: Vec<&PathBuf> = self.targets.iter().collect();
        one_a_folder.dedup_by_key(|target| target.parent());
        one_a_folder
            .into_iter()
            .for_each(|target| sync_folder_of(target));
        self.close()
    }

    fn undo(self) -> Result<()> {
        // Take back the commitment first, in case we die among the deletions.
        let length = self.file.metadata()?.len();
        File::options()
            .write(true)
            .open(&self.path)?
            .set_len(length.saturating_sub(1))?;
        for target in &self.targets {
            ignore_missing(fs::remove_file(staged_path(target))).at(target.display())?;
        }
        self.close()
    }

    /// Deletes the journal while it is still locked, so that no waiter acts on it.
    fn close(self) -> Result<()> {
        ignore_missing(fs::remove_file(&self.path)).at(self.path.display())
    }
}

/// Waits for the lock on `file`, and says whether it is still the journal at `path`.
fn lock_if_current(file: &File, path: &Path) -> io::Result<bool> {
    match file.lock() {
        Err(error) if error.kind() != io::ErrorKind::Unsupported => return Err(error),
        _ => {}
    }
    match same_file::Handle::from_path(path) {
        Ok(current) => Ok(current == same_file::Handle::from_file(file.try_clone()?)?),
        Err(_) => Ok(false),
    }
}

/// Finishes or undoes the transaction whose journal is in `folder`, if its writer has died.
pub(crate) fn recover(folder: &Path) -> Result<()> {
    let path = folder.join(JOURNAL);
    while fs::symlink_metadata(&path).is_ok_and(|it| it.is_file()) {
        let file = match File::options().read(true).write(true).open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            file => file.at(path.display())?,
        };
        if !lock_if_current(&file, &path).at(path.display())? {
            continue;
        }
        let mut bytes = Vec::new();
        (&file)
            .take(JOURNAL_BYTES)
            .read_to_end(&mut bytes)
            .at(path.display())?;
        let text = String::from_utf8_lossy(&bytes);
        let real = fs::canonicalize(folder).at(folder.display())?;
        let targets = text
            .lines()
            .skip(1)
            .filter_map(|line| decode_line(&real, line))
            .collect();
        let journal = Journal {
            path: path.clone(),
            file,
            targets,
        };
        return if text.ends_with(&format!("\n{COMMITTED}\n")) {
            journal.finish()
        } else {
            journal.undo()
        };
    }
    Ok(())
}

fn encode_line(relative: &Path) -> Result<String> {
    let line = relative
        .to_str()
        .filter(|line| !line.contains(['\n', '\r']));
    let line = line.ok_or_else(|| {
        Error::unsupported("the name is not Unicode text on one line; rename the file")
    })?;
    Ok(line.replace(std::path::MAIN_SEPARATOR, "/"))
}

/// The file that `line` names, if it really lies below `folder`.
fn decode_line(folder: &Path, line: &str) -> Option<PathBuf> {
    let mut target = folder.to_owned();
    for component in Path::new(line).components() {
        let Component::Normal(name) = component else {
            return None;
        };
        target.push(name);
    }
    fs::canonicalize(target.parent()?)
        .ok()?
        .starts_with(folder)
        .then_some(target)
}
