//! What a folder is, when it is not a whole game: a mod, or some loose files.

use std::path::Path;

use levelwright_core::{HEAD_LEN, Recognition, Result};

use crate::{Project, games};

/// With more files than this, a folder is taken for a home or a drive, and is not searched.
const MOST_LOOSE_FILES: usize = 2000;

impl Project {
    /// A small folder with game files in it or below it. A large one is given up on at once.
    pub fn loose(folder: impl AsRef<Path>) -> Result<Option<Self>> {
        let project = Self::open(folder)?;
        let files = project.source().files(project.scope());
        let files: Vec<_> = files.take(MOST_LOOSE_FILES + 1).collect();
        let is_wanted = files.len() <= MOST_LOOSE_FILES
            && (files.iter().flatten()).any(|entry| project.is_game_file(&entry.path));
        Ok(is_wanted.then_some(project))
    }

    fn is_game_file(&self, path: &str) -> bool {
        let (source, file) = (self.source(), self.place(path));
        let is_container = || source.entry(path).is_ok_and(|it| it.container.is_some());
        let head = source.blob(path).ok();
        let head = head.and_then(|blob| blob.head(HEAD_LEN as u64).ok());
        let format = head.and_then(|head| games::recognise(file, &head));
        // An archive that is too damaged to open is worth a check too.
        file.has_extension("szs")
            || format.is_some_and(|(_, recognition)| recognition > Recognition::Guess)
            || is_container()
    }

    /// Whether the source is a folder with only some of a game's files, as a mod folder is. What
    /// holds between those and the rest can only be checked [over the game](Self::with_mod).
    pub fn is_part_of_game(&self) -> bool {
        let source = self.source();
        let is_folder = source.host_path("").is_some_and(|it| it.is_dir());
        let is_whole_disc = source.system_file("apploader.img").is_some();
        is_folder && !is_whole_disc && self.games().iter().any(|game| game.0.is_part(source))
    }

    /// Whether it can be taken for a mod of `game`: a part of the same game, kept elsewhere.
    pub fn is_mod_of(&self, game: &Self) -> bool {
        let is_shared = |it: &crate::Game| it.is_at(game.source());
        self.is_part_of_game() && self.games().iter().any(is_shared) && !self.is_same_game(game)
    }

    /// Whether the two were opened from the same disc or game folder.
    pub fn is_same_game(&self, other: &Self) -> bool {
        let place = |it: &Self| it.source().host_path("")?.canonicalize().ok();
        place(self) == place(other)
    }
}
