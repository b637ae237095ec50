//! Paths inside a source: names joined by `/` on every system, with `""` for the root.

pub use crate::names::portable;

/// `name` inside `folder`.
pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || folder.ends_with('/') || name.is_empty() {
        [folder, name].concat()
    } else {
        [folder, "/", name].concat()
    }
}

/// All but the last name.
pub fn parent(path: &str) -> &str {
    last(path, b'/').map_or("", |at| &path[..at])
}

/// The last name.
pub fn name(path: &str) -> &str {
    last(path, b'/').map_or(path, |at| &path[at + 1..])
}

/// The last name without its extension.
pub fn stem(path: &str) -> &str {
    split_extension(name(path)).0
}

/// What follows the last dot of the last name, or `""`.
pub fn extension(path: &str) -> &str {
    split_extension(name(path)).1
}

fn split_extension(name: &str) -> (&str, &str) {
    let dot = last(name, b'.').filter(|&at| at > 0);
    dot.map_or((name, ""), |at| (&name[..at], &name[at + 1..]))
}

/// As `rfind`, whose search takes longer to set up than a name takes to read.
fn last(text: &str, mark: u8) -> Option<usize> {
    text.bytes().rposition(|byte| byte == mark)
}

/// The names in `path`.
pub fn names(path: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    path.split('/').filter(|name| !matches!(*name, "" | "."))
}

/// What follows `folder` in `path`, if `path` is that folder or lies in it.
pub fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let (start, rest) = path.split_at_checked(folder.len())?;
    if !start.eq_ignore_ascii_case(folder) {
        None
    } else if folder.is_empty() || rest.is_empty() {
        Some(rest)
    } else {
        rest.strip_prefix('/')
    }
}

const ARCHIVE_EXTENSIONS: [&str; 4] = ["szs", "arc", "rarc", "big"];

/// Whether `name` is one that an archive may have when it is unpacked beside itself.
pub(crate) fn is_archive_name(name: &str) -> bool {
    has_extension(name, &ARCHIVE_EXTENSIONS)
}

/// Whether `name` is one that only disc images have.
pub(crate) fn is_disc_name(name: &str) -> bool {
    let known = [
        "iso", "gcm", "rvz", "wia", "gcz", "ciso", "wbfs", "chd", "cso",
    ];
    has_extension(name, &known)
}

fn has_extension(name: &str, known: &[&str]) -> bool {
    let mut known = known.iter();
    known.any(|known| extension(name).eq_ignore_ascii_case(known))
}

/// The folder to unpack the container `name` into. It is `texts.d` for `texts.szs`, unless that
/// could as well be the folder of another of the `rivals`, among which `name` is.
pub(crate) fn unpacked_name<'a>(name: &str, rivals: impl Iterator<Item = &'a str>) -> String {
    let sharing = rivals.filter(|rival| stem(rival).eq_ignore_ascii_case(stem(name)));
    if is_archive_name(name) && sharing.count() <= 1 {
        format!("{}.d", stem(name))
    } else {
        format!("{name}.d")
    }
}

/// The names that the unpacked folder of the archive `name` may have.
pub(crate) fn unpacked_names(name: &str) -> Vec<String> {
    if !is_archive_name(name) {
        return Vec::new();
    }
    vec![
        format!("{}.d", stem(name)),
        format!("{name}.d"),
        stem(name).to_owned(),
    ]
}

/// The paths of the archives that `folder` may have been unpacked from.
pub(crate) fn archives_beside(folder: &str) -> Vec<String> {
    let base = folder.strip_suffix(".d").unwrap_or(folder);
    if base != folder && is_archive_name(base) {
        return vec![base.to_owned()];
    }
    let paths = ARCHIVE_EXTENSIONS.map(|extension| format!("{base}.{extension}"));
    paths.into()
}
