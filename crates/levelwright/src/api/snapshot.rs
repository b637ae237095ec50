//! The project at one moment, and the only ways in which a request may name a part of it.

use std::sync::{Arc, OnceLock};

use super::levels::LatestScene;
use super::{Error, ErrorKind, Result, caves};
use crate::draft::{Ledger, Version};
use crate::{Draft, GameFile, Level, Project};

/// Where looking through a folder gives up. A whole extracted disc has a few thousand files.
pub const MOST_FILES_SEARCHED: usize = 100_000;

/// The project with its unsaved edits showing, and what has been worked out from it. Later edits
/// leave it as it is, so work on it holds up nothing else.
pub struct Snapshot {
    /// What requests read.
    pub project: Project,
    /// Its caves, which keep the floors lately asked about.
    pub caves: caves::Session,
    pub(super) scene: LatestScene,
    listing: OnceLock<Listing>,
    ledger: Ledger,
}

/// The levels, and why any game could not list its own.
#[derive(Default)]
pub(super) struct Listing {
    pub levels: Vec<Level>,
    pub errors: Vec<Error>,
}

impl Snapshot {
    /// Starts with nothing worked out.
    pub(super) fn of(draft: &Draft) -> Self {
        let project = draft.project().clone();
        Self {
            ledger: draft.ledger().clone(),
            caves: caves::Session::new(project.clone()),
            project,
            scene: LatestScene::default(),
            listing: OnceLock::new(),
        }
    }

    /// Game by game, so that one game's broken file does not hide the others.
    pub(super) fn listing(&self) -> &Listing {
        self.listing.get_or_init(|| {
            let mut listing = Listing::default();
            for &game in crate::games() {
                match self.project.levels_of(game) {
                    Ok(mut levels) => listing.levels.append(&mut levels),
                    Err(error) => listing.errors.push(error.into()),
                }
            }
            listing
        })
    }

    /// A listed level by its key. The looser names that [`Project::level`] takes can be paths on
    /// this computer, so a request's words never reach it.
    pub(super) fn level(&self, key: &str) -> Result<&Level> {
        let found = (self.listing().levels.iter()).find(|level| level.key() == key);
        found.ok_or_else(|| Error::refused(format!("there is no level `{key}` here")))
    }

    /// The file that a request names.
    pub fn file(&self, path: &str) -> Result<GameFile> {
        Ok(self.project.file(self.inside(path)?)?)
    }

    /// The same, with the ids that an edit names its records by.
    pub(super) fn version(&self, path: &str) -> Result<Arc<Version>> {
        Ok(self.ledger.identify(self.file(path)?))
    }

    /// Passes a request's path only if it stays within the source.
    pub(super) fn inside<'a>(&self, path: &'a str) -> Result<&'a str> {
        let climbs = path.split(['/', '\\']).any(|name| name.trim_end() == "..");
        let is_absolute = path.starts_with(['/', '\\']) || path.contains(':');
        let is_outside = climbs || is_absolute;
        #[cfg(feature = "host")]
        let is_outside = is_outside || self.project.is_linked_out(path);
        if is_outside {
            let reason = format!("`{path}` leads outside what the studio has open");
            return Err(Error::new(ErrorKind::Forbidden, reason));
        }
        Ok(path)
    }
}
