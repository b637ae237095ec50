//! Projects among the computer's own files.

mod at_hand;
mod links;

use std::path::{Path, PathBuf};

use levelwright_core::Result;
use levelwright_vfs::Source;

use crate::gate::GameRules;
use crate::{Project, games};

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

    /// All of the game that a folder is or lies in, if there is one.
    pub fn enclosing(folder: impl AsRef<Path>) -> Result<Option<Self>> {
        let project = Self::open(folder)?.at("");
        Ok((!project.games().is_empty()).then_some(project))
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
        link.canonicalize()
            .ok()?
            .components()
            .chain(rest.components())
            .collect(),
    )
}
