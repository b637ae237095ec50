//! A mod that lies a folder or two too deep, as unzipping may leave it.

use crate::mods::typed;
use crate::{Entry, Refusal, Result, Source, path};

/// How many folders of its own a mod is looked for in.
const MOST_WRAPPED: usize = 3;

impl Source {
    /// Refuses a mod that changes nothing, where a folder inside it would.
    #[doc(hidden)]
    pub fn refuse_idle_mod(&self) -> Result<()> {
        // A mod at work may have a backup of itself inside, which matters only to `pack`.
        if self.is_mod_in_effect() {
            return Ok(());
        }
        self.refuse_nested_mod()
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
    pub(crate) fn refuse_nested_mod(&self) -> Result<()> {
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
                return self.refuse_at(Refusal::NestedMod, typed(&start.path));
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

    /// The archive that `folder` stands for by its name: `texts.szs`, `texts.szs.d` or `texts.d`.
    pub(crate) fn archive_unpacked_in(&self, folder: &str) -> Option<String> {
        let bare = folder.strip_suffix(".d");
        match bare.unwrap_or(folder) {
            name if path::is_archive_name(name) => Some(name.to_owned()),
            _ => bare.map(|stem| {
                Some(format!("{stem}.arc"))
                    .filter(|arc| self.is_file(arc))
                    .unwrap_or(format!("{stem}.szs"))
            }),
        }
    }
}
