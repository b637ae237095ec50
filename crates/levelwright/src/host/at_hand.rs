//! Which game is meant when none is named, and what a folder is when it is not a whole game.

use std::path::{Path, PathBuf};

use levelwright_core::{HEAD_LEN, Recognition, Result};
use levelwright_vfs::real_path;

use crate::{Project, games};

/// With more files than this, a folder is taken for a home or a drive, and is not searched.
const MOST_LOOSE_FILES: usize = 2000;

/// Why [`Project::at_hand`] chose what it did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AtHand {
    /// It is the usual game.
    Usual,
    /// It is the usual game, and the folder is in this mod of it, which is yet to be laid over it.
    UsualWithMod(PathBuf),
    /// It is the usual game, though the folder is in this other one.
    UsualInsteadOf(PathBuf),
    /// It is the game at this path, which the folder is in.
    Enclosing(PathBuf),
    /// There is no game, so it is the demo.
    Demo,
}

impl Project {
    /// What someone who works in `folder` means when they name no game: their `usual` game if they
    /// have one, or else the game around the folder, or else the demo.
    pub fn at_hand(usual: Option<Self>, folder: impl AsRef<Path>) -> Result<(Self, AtHand)> {
        let root = |it: &Self| PathBuf::from(it.source().locate(""));
        let around = Self::enclosing(folder);
        let Some(usual) = usual else {
            return Ok(match around? {
                Some(game) => {
                    let path = root(&game);
                    (game, AtHand::Enclosing(path))
                }
                None => (Self::demo()?, AtHand::Demo),
            });
        };
        let reason = match around.ok().flatten().filter(|it| !it.is_same_game(&usual)) {
            Some(own) if own.is_part_of(&usual) => AtHand::UsualWithMod(root(&own)),
            Some(other) => AtHand::UsualInsteadOf(root(&other)),
            None => AtHand::Usual,
        };
        Ok((usual, reason))
    }

    /// All of the game that a folder is or lies in, if there is one.
    fn enclosing(folder: impl AsRef<Path>) -> Result<Option<Self>> {
        let project = Self::open(folder)?.at("");
        Ok((!project.games().is_empty()).then_some(project))
    }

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
        // What a console boots a disc by comes with the whole of it, and with no mod.
        let is_whole_disc =
            source.system_file("apploader.img").is_some() || source.is_file("SYSTEM.CNF");
        is_folder && !is_whole_disc && self.games().iter().any(|game| game.0.is_part(source))
    }

    /// Whether it has some of the files of the game that `game` is.
    fn is_part_of(&self, game: &Self) -> bool {
        let is_shared = |it: &crate::Game| it.is_at(game.source());
        self.is_part_of_game() && self.games().iter().any(is_shared)
    }

    /// Whether the two were opened from the same disc or game folder.
    fn is_same_game(&self, other: &Self) -> bool {
        let place = |it: &Self| real_path(it.source().host_path("")?).ok();
        place(self) == place(other)
    }
}
