//! The one spelling of a path.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The absolute path of a file or folder that exists, with no link or `..` in it.
///
/// Use it in place of [`fs::canonicalize`], which on Windows fails for everything on a drive that
/// the mount manager does not know: a mounted image, a RAM disk, some shared and cloud folders.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    resolve(path.as_ref(), &|path| fs::canonicalize(path))
}

/// Asks the `system` first, and where it cannot say, goes on by hand from the folder above.
fn resolve(path: &Path, system: &dyn Fn(&Path) -> io::Result<PathBuf>) -> io::Result<PathBuf> {
    if let Ok(real) = system(path) {
        return Ok(real);
    }
    // This also fails for links that go round in a circle.
    fs::metadata(path)?;
    let path = std::path::absolute(path)?;
    let Some(folder) = path.parent() else {
        return Ok(path);
    };
    let mut real = resolve(folder, system)?;
    match path.file_name() {
        None => _ = real.pop(),
        Some(_) if path.is_symlink() => return resolve(&real.join(path.read_link()?), system),
        Some(name) => real.push(stored_name(&real, name).as_deref().unwrap_or(name)),
    }
    Ok(real)
}

/// How `folder` spells `name`, if that is in another case.
fn stored_name(folder: &Path, name: &OsStr) -> Option<OsString> {
    let folded = |name: &OsStr| name.to_string_lossy().to_uppercase();
    let (wanted, mut other) = (folded(name), None);
    for stored in fs::read_dir(folder).ok()?.flatten() {
        let stored = stored.file_name();
        if stored == name {
            return None;
        }
        if folded(&stored) == wanted {
            other = Some(stored);
        }
    }
    other
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Asserts that each of `paths` comes out as the system has it, on a drive mounted at `top`
    /// of which the system can say nothing.
    fn assert_as_the_system(top: &Path, paths: &[&str]) {
        let elsewhere = |path: &Path| match path.ancestors().any(|it| it.ends_with("drive")) {
            true => Err(io::ErrorKind::Unsupported.into()),
            false => real_path(path),
        };
        for path in paths.iter().map(|path| top.join("drive").join(path)) {
            let by_hand = resolve(&path, &elsewhere).ok();
            assert_eq!(by_hand, real_path(&path).ok(), "{path:?}");
        }
    }

    fn drive() -> tempfile::TempDir {
        let top = tempfile::tempdir().unwrap();
        fs::create_dir_all(top.path().join("drive/Game/user")).unwrap();
        fs::write(top.path().join("drive/Game/É.txt"), "").unwrap();
        top
    }

    #[test]
    fn a_path_is_resolved_where_the_system_cannot() {
        let paths = ["", "Game/É.txt", "Game/./user/../É.txt", "Game/none"];
        assert_as_the_system(drive().path(), &paths);
    }

    #[test]
    fn a_name_in_another_case_is_given_as_it_is_stored() {
        let top = drive();
        let stored = |name: &str| stored_name(&top.path().join("drive/Game"), name.as_ref());
        assert_eq!(stored("é.TXT"), Some("É.txt".into()));
        assert_eq!(stored("É.txt"), None);
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_there_too() {
        let top = drive();
        for (link, target) in [("in", "Game/user"), ("out", ".."), ("round", "round")] {
            std::os::unix::fs::symlink(target, top.path().join("drive").join(link)).unwrap();
        }
        assert_as_the_system(top.path(), &["in", "in/../É.txt", "out", "round"]);
    }
}
