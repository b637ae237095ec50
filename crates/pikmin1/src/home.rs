//! Where the game looks for its parameter files.

use levelwright_core::File;
use levelwright_vfs::{path, slip};

use crate::table::SCHEMAS;

const ROOT: &str = "dataDir";

/// Whether the path leads into a game's folder of data that exists.
pub fn is_in_game(file: File<'_>) -> bool {
    path::below(file.path, ROOT).is_some() && file.source.exists(ROOT)
}

/// The path of the game's file that `typed` is, or is a slip for.
pub fn of(typed: &str) -> Option<String> {
    let typed = path::below(typed, ROOT)?;
    let is_archive = |name: &str| path::extension(name).eq_ignore_ascii_case("arc");
    if typed.split('/').any(is_archive) {
        return None;
    }
    let known = SCHEMAS.iter().map(|schema| schema.file);
    let known = known.filter(|known| !known.contains('*'));
    let near = known.filter_map(|known| Some((distance(typed, known)?, known)));
    near.min().map(|(_, known)| path::join(ROOT, known))
}

fn distance(typed: &str, known: &str) -> Option<usize> {
    let between = |typed: &str, known: &str| {
        let (typed, known) = (path::name(typed), path::name(known));
        let is_same = typed.eq_ignore_ascii_case(known);
        is_same.then_some(0).or_else(|| slip(typed, known))
    };
    // Every boss's file has the same name.
    let folders = if known.starts_with("bosses/") {
        between(path::parent(typed), path::parent(known))?
    } else {
        0
    };
    Some(folders + between(typed, known)?)
}
