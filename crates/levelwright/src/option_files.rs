//! Files that the user gives to games' options. Games see only their bytes.

use std::path::{Path, PathBuf};

use levelwright_core::{Error, GameOption, LevelOptions, OptionFile, OptionKind, Result};

use crate::{Game, Project};

impl Project {
    /// Gives a game's option, such as .hack's `tables`, a file that is read afresh on each use.
    #[must_use]
    pub fn with_option_file(mut self, option: &str, file: impl Into<PathBuf>) -> Self {
        self.option_files.insert(option.to_owned(), file.into());
        self
    }

    /// The files given to [`Self::with_option_file`].
    pub fn option_files(&self) -> impl Iterator<Item = &Path> {
        self.option_files.values().map(PathBuf::as_path)
    }

    /// Adds the project's files for those of a game's options that have no value yet.
    pub(crate) fn read_option_files(
        &self,
        game: Game,
        mut to: LevelOptions,
    ) -> Result<LevelOptions> {
        for option in game.options() {
            if let Some(path) = self
                .option_files
                .get(option.name)
                .filter(|_| !to.has(option))
            {
                let name = path.display().to_string();
                let bytes = self
                    .read_for(option, path)
                    .map_err(|error| error.in_file(&name))?;
                to = to.with_file(option.name, OptionFile { name, bytes });
            }
        }
        Ok(to)
    }

    fn read_for(&self, option: &GameOption, path: &Path) -> Result<Vec<u8>> {
        let OptionKind::File { max_len, expected } = option.kind else {
            return Err(Error::refused(format!("`{}` takes no file", option.name)));
        };
        let (folder, name) = self.source().open_outside(path)?;
        if folder.is_folder(&name) || folder.blob(&name)?.len() > max_len {
            return Err(Error::refused(expected));
        }
        Ok(folder.read(&name)?)
    }
}
