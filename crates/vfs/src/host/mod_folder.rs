//! The folder that the user names as a mod, and whether it is the one that they meant.

use std::path::Path;

use super::files;
use crate::error::At;
use crate::mods::not_a_folder;
use crate::{Entry, Error, ErrorKind, Refusal, Result, Source, path};

/// How many folders of its own a mod is looked for in, as unzipping may leave it.
const MOST_WRAPPED: usize = 3;

impl Source {
    /// Lays `folder` over the [game's root](Self::game_root): reads look there first, and writes
    /// go there. The folder is made by the first write. It may keep the game's files in `files/`.
    pub fn with_mod(self, folder: impl AsRef<Path>) -> Result<Source> {
        let shown = folder.as_ref().display();
        let folder = std::path::absolute(&folder).at(&shown)?;
        if folder.is_file() {
            return Err(not_a_folder(shown));
        }
        self.with_mod_at(files::location(folder))
    }

    /// Like [`Self::with_mod`], but refuses a folder that does not exist. Use it to read a mod, as
    /// a slip of the pen would else pass off the unchanged game as the mod.
    pub fn with_existing_mod(self, folder: impl AsRef<Path>) -> Result<Source> {
        let folder = folder.as_ref();
        if folder.exists() {
            let modded = self.with_mod(folder)?;
            // A mod at work may have a backup of itself inside, which matters only to `pack`.
            if !modded.is_mod_in_effect() {
                modded.refuse_nested_mod()?;
            }
            return Ok(modded);
        }
        let (host, absolute) = Source::on_host(folder)?;
        let nearest = match host.resolve(&absolute).err().as_ref().map(Error::kind) {
            Some(ErrorKind::NotFound { nearest }) => nearest.clone(),
            _ => None,
        };
        Err(ErrorKind::NoSuchMod { nearest }).at(folder.display())
    }

    /// Whether anything at the mod's top has a name that the game has there.
    fn is_mod_in_effect(&self) -> bool {
        self.mods.last().is_some_and(|(root, folder)| {
            let game = self.without_mod().moved_to(root);
            let mut items = folder.list().into_iter().flatten();
            items.any(|item| game.exists(&item.name))
        })
    }

    /// Refuses a mod that adds a folder which holds what the game has at its root.
    pub(super) fn refuse_nested_mod(&self) -> Result<()> {
        let Some((root, folder)) = self.mods.last() else {
            return Ok(());
        };
        let (modded, game) = (self.moved_to(root), self.without_mod().moved_to(root));
        let inside = |folder: &str| modded.list(folder).unwrap_or_default();
        let is_added_folder =
            |it: &Entry| it.is_folder && !it.name().starts_with('.') && !game.exists(&it.path);
        let mut level = inside("");
        for _ in 0..MOST_WRAPPED {
            level.retain(is_added_folder);
            level = level.iter().flat_map(|it| inside(&it.path)).collect();
            if let Some(found) = level.iter().find(|it| game.has_at_root(it)) {
                let start = folder.join(path::parent(&found.path));
                return self.refuse_at(Refusal::NestedMod, files::shown(&start.path));
            }
        }
        Ok(())
    }

    /// Whether `entry` would stand for something of this game's, if it lay at a mod's top.
    fn has_at_root(&self, entry: &Entry) -> bool {
        let name = entry.name();
        if !entry.is_folder {
            return self.is_file(name);
        }
        let archive = self.archive_unpacked_in(name);
        name == "files" || self.is_folder(name) || archive.is_some_and(|it| self.is_file(&it))
    }
}
