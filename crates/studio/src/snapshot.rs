//! The project at one moment, and the only ways in which a request may name a part of it.

use std::path::Path;
use std::sync::OnceLock;

use levelwright::{GameFile, Level, Project};

use crate::failure::{Failure, Reply};
use crate::floors::Floors;
use crate::scenes::Scenes;

/// Where looking through a folder gives up. A whole extracted disc has a few thousand files.
pub const MOST_FILES_SEARCHED: usize = 100_000;

/// The project with its unsaved edits showing. Work on it holds up no other request.
pub struct Snapshot {
    pub project: Project,
    /// Rises with every edit, undo and change on disk, so it is the key for any cache.
    pub revision: u64,
    pub floors: Floors,
    pub scenes: Scenes,
    levels: OnceLock<Listing>,
}

/// The levels, and why any game could not list its own.
#[derive(Default, serde::Serialize)]
pub struct Listing {
    pub levels: Vec<Level>,
    pub errors: Vec<String>,
}

impl Snapshot {
    pub fn new(project: Project, revision: u64) -> Self {
        Self {
            project,
            revision,
            floors: Floors::default(),
            scenes: Scenes::default(),
            levels: OnceLock::new(),
        }
    }

    /// Game by game, so that one game's broken file does not hide the others.
    pub fn listing(&self) -> &Listing {
        self.levels.get_or_init(|| {
            let mut listing = Listing::default();
            for &game in levelwright::games() {
                match self.project.levels_of(game) {
                    Ok(mut levels) => listing.levels.append(&mut levels),
                    Err(error) => listing.errors.push(error.to_string()),
                }
            }
            listing
        })
    }

    /// A listed level by its key, `game:id`, which for an event area may end in a room's number. The
    /// library's looser names can be paths on this computer, so a request's words never reach them.
    pub fn level(&self, key: &str) -> Reply<Level> {
        let listed = |key: &str| {
            let mut levels = self.listing().levels.iter();
            (levels.find(|level| key.split_once(':') == Some((level.game, &level.id)))).cloned()
        };
        let room = || {
            let (area, room) = key.rsplit_once(':')?;
            let mut level = listed(area).filter(|level| level.kind == "event area")?;
            level.id = format!("{}:{}", level.id, room.parse::<u32>().ok()?);
            Some(level)
        };
        (listed(key).or_else(room))
            .ok_or_else(|| Failure::refused(format!("there is no level `{key}` here")))
    }

    /// The file that a request names.
    pub fn file(&self, path: &str) -> Reply<GameFile> {
        Ok(self.project.file(self.inside(path)?)?)
    }

    /// Passes a request's path only if it stays within the source.
    pub fn inside<'a>(&self, path: &'a str) -> Reply<&'a str> {
        let climbs = path.split(['/', '\\']).any(|name| name.trim_end() == "..");
        if climbs || path.starts_with(['/', '\\']) || path.contains(':') || self.is_linked_out(path)
        {
            let reason = format!("`{path}` leads outside what the studio has open");
            return Err(Failure::forbidden(reason));
        }
        Ok(path)
    }

    /// Whether a symbolic link takes the path, or the part of it that exists, out of its folder.
    fn is_linked_out(&self, path: &str) -> bool {
        let source = self.project.source();
        let mut ancestors = Path::new(path).ancestors().filter_map(Path::to_str);
        let existing = ancestors.find(|path| source.exists(path));
        let real = |path: &Path| path.canonicalize().ok();
        let Some(target) = existing.and_then(|path| real(&source.host_path(path)?)) else {
            return false;
        };
        let roots = source.host_roots();
        !(roots.iter().filter_map(|root| real(root))).any(|root| target.starts_with(root))
    }
}
