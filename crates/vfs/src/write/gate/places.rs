//! Whether a new file's path has a folder too few or too many.

use super::Refusal;
use crate::node::Store;
use crate::{Source, path};

/// How many files and folders are looked at for a namesake.
const MOST_LISTED: usize = 5000;
/// How many archives are opened for one.
const MOST_OPENED: usize = 8;

impl Source {
    /// Refuses `absolute`, which does not exist, if the game has that file a little further down.
    pub(crate) fn short_path(&self, absolute: &str) -> Option<Refusal> {
        let spot = self.spot(absolute).ok()?;
        let nearest = spot.nearest_folder();
        let typed = path::below(&spot.path, &nearest.path)?;
        let start = match &nearest.store {
            // It may be the wrong one of a folder's archives.
            Store::Inside(mount, _) if !mount.is_disc() => path::parent(&mount.path),
            _ => &nearest.path,
        };
        let [only] = &self.nearest_namesakes(start, typed)[..] else {
            return None;
        };
        Some(Refusal::Elsewhere {
            meant: self.shown(only),
        })
    }

    /// The files nearest below `start` whose paths are `typed` with more folders, or an extension.
    fn nearest_namesakes(&self, start: &str, typed: &str) -> Vec<String> {
        let top = self.top();
        let (mut level, mut listed, mut opened) = (vec![start.to_owned()], 0, 0);
        while !level.is_empty() && listed < MOST_LISTED {
            let (mut found, mut below) = (Vec::new(), Vec::new());
            for entry in level.iter().flat_map(|it| top.list(it)).flatten() {
                listed += 1;
                let own = path::below(&entry.path, start).unwrap_or_default();
                if !entry.is_folder && is_fuller(own, typed) {
                    found.push(entry.path);
                } else if entry.is_folder {
                    below.push(entry.path);
                } else if path::is_archive_name(&entry.path) && opened < MOST_OPENED {
                    opened += 1;
                    below.push(entry.path);
                }
            }
            if !found.is_empty() {
                return found;
            }
            level = below;
        }
        Vec::new()
    }

    /// Refuses `path`, which this game lacks, if the game has it without a name that is doubled.
    pub(crate) fn doubled_folder(&self, path: &str) -> Option<Refusal> {
        let mut names: Vec<_> = path::names(path).collect();
        let folders = names.len().checked_sub(1)?;
        let is_doubled =
            |pair: &[&str]| path::stem(pair[0]).eq_ignore_ascii_case(path::stem(pair[1]));
        names.remove(names[..folders].windows(2).position(is_doubled)? + 1);
        let meant = names.join("/");
        self.is_file(&meant).then_some(Refusal::Elsewhere { meant })
    }
}

/// Whether `known` has all the folders of `typed` in order, and its name.
fn is_fuller(known: &str, typed: &str) -> bool {
    let name = match path::extension(typed) {
        "" => path::stem(known),
        _ => path::name(known),
    };
    let mut folders = path::names(path::parent(known));
    name.eq_ignore_ascii_case(path::name(typed))
        && path::names(path::parent(typed))
            .all(|typed| folders.any(|it| it.eq_ignore_ascii_case(typed)))
}
