//! Projects among the computer's own files.

mod at_hand;
mod links;

use std::path::{Path, PathBuf};

use levelwright_core::Result;
use levelwright_vfs::{Source, real_path};

use crate::gate::GameRules;
use crate::{Project, games};
pub use at_hand::AtHand;

impl Project {
    /// Opens a path, which may go on through containers. Its last parts need not exist yet.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if let Some(inside) = path.to_str().and_then(|path| path.strip_prefix(Self::DEMO)) {
            return Ok(Self::demo()?.at(inside.replace('\\', "/").trim_matches('/')));
        }
        let typed = Self::on_host(path)?;
        // A link into a game hides the rest of that game, which an edit may break.
        let is_in_game = |project: &Self| games::is_root(project.source());
        let real = (!is_in_game(&typed)).then(|| without_links(path)).flatten();
        let real = real.and_then(|real| Self::on_host(&real).ok());
        Ok(real.filter(is_in_game).unwrap_or(typed))
    }

    fn on_host(path: &Path) -> Result<Self> {
        let (source, inside) = Source::open_with(path, games::containers())?;
        Ok(Self::around(
            source.with_rules(GameRules::default()),
            inside,
        ))
    }

    /// The source and the path within it that `typed` names, if this was opened from there. An
    /// extracted disc is then all of its folder, `sys/` and `files/`, and not only the game's root.
    pub fn as_typed(&self, typed: &Path) -> (Source, String) {
        let typed = real_path(typed).ok();
        let place = |source: &Source| real_path(source.host_path("")?).ok();
        match self.source().parent() {
            Some((above, _)) if typed.is_some() && place(&above) == typed => (above, String::new()),
            _ => (self.source().clone(), self.scope().to_owned()),
        }
    }

    /// Lays a folder over the game: reads look there first, and writes go there.
    pub fn with_mod(self, folder: impl AsRef<Path>) -> Result<Self> {
        self.map_source(|source| source.with_mod(folder))
    }

    /// Like [`Self::with_mod`], but refuses a folder that does not exist. Use it to read a mod.
    pub fn with_existing_mod(self, folder: impl AsRef<Path>) -> Result<Self> {
        self.map_source(|source| source.with_existing_mod(folder))
    }
}

/// Where `path` really leads, if that is through a link. It may go on into containers.
fn without_links(path: &Path) -> Option<PathBuf> {
    let link = path.ancestors().find(|above| above.is_symlink())?;
    let rest = path.strip_prefix(link).ok()?;
    Some(
        real_path(link)
            .ok()?
            .components()
            .chain(rest.components())
            .collect(),
    )
}
