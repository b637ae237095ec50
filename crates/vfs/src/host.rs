//! The computer's own files, with names matched in any case.

use std::ffi::OsStr;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::write::journal;
use crate::{names, path};

/// Enough about a file to notice that it was saved again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    pub len: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        Self {
            len: metadata.len(),
            modified: metadata.modified().ok(),
        }
    }

    /// The stamp of the file at `path`, if there is one.
    pub fn read(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().as_ref().map(Self::of)
    }
}

/// A file or folder on the host.
pub(crate) struct Item {
    pub name: String,
    pub path: PathBuf,
    pub metadata: Metadata,
}

impl Item {
    /// Leaves out pipes and devices, which may never end, and links that lead nowhere.
    fn new(name: String, path: PathBuf) -> Option<Self> {
        let metadata = fs::metadata(&path)
            .ok()
            .filter(|it| it.is_file() || it.is_dir())?;
        Some(Self {
            name,
            path,
            metadata,
        })
    }
}

/// A host name as it appears in paths. One that is not Unicode holds a disc's own bytes.
pub(crate) fn name_of(name: &OsStr) -> String {
    name.to_str()
        .map_or_else(|| names::decode(name.as_encoded_bytes()), str::to_owned)
}

/// Whether joining `name` to a folder gives something directly inside it. `C:` would not.
pub(crate) fn is_plain(name: &str) -> bool {
    Path::new(name)
        .components()
        .eq([Component::Normal(OsStr::new(name))])
}

/// Whether a new file can have this name. Windows would take `nul.txt` for a device, and `map:1`
/// for a hidden stream of the file `map`.
pub(crate) fn can_be_made(name: &str) -> bool {
    is_plain(name) && (!cfg!(windows) || names::portable(name) == name)
}

/// Replaces `to`. Windows refuses while another program has either file open, as virus scanners
/// and indexers do for a moment after every write.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        cfg!(windows)
            && matches!(
                error.raw_os_error(),
                Some(ACCESS_DENIED | SHARING_VIOLATION)
            )
    };
    retry_while(is_held, || fs::rename(from, to))
}

/// Tries again after longer and longer pauses, for about a second in all.
fn retry_while(
    may_pass: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    for doublings in 0..10 {
        match attempt() {
            Err(error) if may_pass(&error) => {
                std::thread::sleep(Duration::from_millis(1 << doublings));
            }
            outcome => return outcome,
        }
    }
    attempt()
}

/// The item `name` in `folder`: the exact spelling if it exists, or else any other.
pub(crate) fn find(folder: &Path, name: &str) -> Option<Item> {
    if !is_plain(name) {
        return None;
    }
    Item::new(name.to_owned(), folder.join(name)).or_else(|| {
        let entries = fs::read_dir(folder).ok()?.flatten();
        let named = entries.map(|entry| (name_of(&entry.file_name()), entry));
        let (name, entry) = named
            .filter(|(it, _)| it.eq_ignore_ascii_case(name))
            .min_by(|a, b| a.0.cmp(&b.0))?;
        Item::new(name, entry.path())
    })
}

/// All in `folder`, which may be missing, but for litter and the files of a write in progress.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<Item>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut items = Vec::new();
    for entry in entries {
        let entry = entry?;
        let name = name_of(&entry.file_name());
        if !journal::is_ours(&name) && !is_litter(&name) && !leads_back(&entry, folder) {
            items.extend(Item::new(name, entry.path()));
        }
    }
    Ok(items)
}

/// Whether Windows or macOS leaves files of this name in the folders that it shows.
fn is_litter(name: &str) -> bool {
    let known = [
        "Thumbs.db",
        "ehthumbs.db",
        "desktop.ini",
        ".DS_Store",
        "__MACOSX",
    ];
    name.starts_with("._") || known.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// Whether file managers hide this file or folder.
pub(crate) fn is_hidden(path: &Path) -> bool {
    #[cfg(windows)]
    {
        use std::os::windows::fs::MetadataExt;
        const HIDDEN: u32 = 2;
        if fs::metadata(path).is_ok_and(|it| it.file_attributes() & HIDDEN != 0) {
            return true;
        }
    }
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
}

/// A path for a message: from the current folder if it lies below it.
pub(crate) fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path);
    path.display().to_string()
}

/// Whether `entry` links to a folder on the way to itself, which would make a walk endless.
fn leads_back(entry: &fs::DirEntry, folder: &Path) -> bool {
    entry.file_type().is_ok_and(|kind| kind.is_symlink())
        && fs::canonicalize(entry.path()).is_ok_and(|target| {
            folder
                .ancestors()
                .any(|above| fs::canonicalize(above).is_ok_and(|above| above.starts_with(&target)))
        })
}

/// Splits a path into its root (`/`, `C:\`) and the names below that, with no `..` left.
pub(crate) fn split(path: &Path) -> io::Result<(PathBuf, String)> {
    let path = if path.as_os_str().is_empty() {
        Path::new(".")
    } else {
        path
    };
    let mut whole = PathBuf::new();
    for component in std::path::absolute(path)?.components() {
        if component == Component::ParentDir {
            // `link/..` is the folder above the link's target.
            whole = fs::canonicalize(&whole).unwrap_or(whole);
            whole.pop();
        } else {
            whole.push(component);
        }
    }
    let (mut root, mut below) = (PathBuf::new(), String::new());
    for component in whole.components() {
        match component {
            Component::Normal(name) => below = path::join(&below, &name_of(name)),
            other => root.push(other),
        }
    }
    Ok((root, below))
}

/// Whether both paths lead to one existing file.
pub(crate) fn same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

#[cfg(test)]
mod tests {
    use io::ErrorKind::{NotFound, ResourceBusy};

    use super::*;

    #[test]
    fn only_a_refusal_that_may_pass_is_tried_again() {
        let outcome = |refusals: &[io::ErrorKind]| {
            let mut refusals = refusals.iter();
            let attempt = || refusals.next().map_or(Ok(()), |&kind| Err(kind.into()));
            retry_while(|error| error.kind() == ResourceBusy, attempt).map_err(|it| it.kind())
        };
        assert_eq!(outcome(&[ResourceBusy, ResourceBusy]), Ok(()));
        assert_eq!(outcome(&[ResourceBusy, NotFound]), Err(NotFound));
    }
}
