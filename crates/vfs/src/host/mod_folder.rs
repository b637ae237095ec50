//! The folder that the user names as a mod, and whether it is the one that they meant.

use std::path::Path;

use super::files;
use crate::error::At;
use crate::mods::not_a_folder;
use crate::{Error, ErrorKind, Result, Source};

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
            return modded.refuse_idle_mod().map(|()| modded);
        }
        let (host, absolute) = Source::on_host(folder)?;
        let nearest = match host.resolve(&absolute).err().as_ref().map(Error::kind) {
            Some(ErrorKind::NotFound { nearest }) => nearest.clone(),
            _ => None,
        };
        Err(ErrorKind::NoSuchMod { nearest }).at(folder.display())
    }
}
