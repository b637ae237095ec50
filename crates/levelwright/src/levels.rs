//! Listing, finding and assembling levels.

use levelwright_base::{Remedy, UnknownName, plain_name};
use levelwright_core::{Error, Level, LevelOptions, Result};
use levelwright_pikmin2::LIFT_LIMITS;
use levelwright_scene::Scene;
use levelwright_vfs::path;

use crate::{Game, Project, games};

impl Project {
    /// Every game's levels in the scope.
    pub fn levels(&self) -> Result<Vec<Level>> {
        self.source().entry(self.scope())?;
        let mut levels = Vec::new();
        for &game in games() {
            levels.append(&mut self.levels_of(game)?);
        }
        Ok(levels)
    }

    /// One game's levels in the scope, whatever is wrong with another's files.
    pub fn levels_of(&self, game: Game) -> Result<Vec<Level>> {
        let options = self.completed(game, LevelOptions::default())?;
        game.0.levels(self.source(), self.scope(), &options)
    }

    /// A level by its id, title or file stem, whatever the case, spaces and punctuation. With no
    /// name, the only level in the scope.
    pub fn level(&self, name: Option<&str>) -> Result<Level> {
        let levels = self.levels()?;
        let Some(name) = name else {
            return self.only(
                &levels.iter().collect::<Vec<_>>(),
                "there are several levels here",
            );
        };
        let found = best_matches(&levels, name);
        if !found.is_empty() {
            return self.only(&found, &format!("`{name}` fits several levels"));
        }
        for &game in games() {
            let options = self.completed(game, LevelOptions::default())?;
            if let Some(level) = game
                .0
                .find_level(self.source(), self.scope(), name, &options)?
            {
                return Ok(level);
            }
        }
        if levels.is_empty() {
            return Err(self.no_levels());
        }
        let names = levels.iter().flat_map(|level| [&level.id, &level.title]);
        Err(UnknownName::new("level", name, names).into())
    }

    /// Assembles a level. Layers that the game does not draw are in the scene, but hidden.
    pub fn scene(&self, level: &Level, options: &LevelOptions) -> Result<Scene> {
        let declared: Vec<_> = games().iter().flat_map(|game| game.options()).collect();
        options.check_against(&declared)?;
        let game = games::game_named(level.game)?;
        (game.0).scene(
            self.source(),
            level,
            &self.completed(game, options.clone())?,
        )
    }

    /// Adds to `options` what holds for the whole project.
    fn completed(&self, game: Game, mut options: LevelOptions) -> Result<LevelOptions> {
        if self.lifts_limits() {
            options = options.with_switch(LIFT_LIMITS.name);
        }
        self.read_option_files(game, options)
    }

    fn only(&self, levels: &[&Level], ambiguity: &str) -> Result<Level> {
        match levels {
            [] => Err(self.no_levels()),
            [level] => Ok((*level).clone()),
            [first, second, ..] => Err(Error::refused(Remedy::ListLevels.to(format!(
                "{ambiguity}; name one, such as `{}` or `{}`, or list them all",
                first.id, second.id
            )))),
        }
    }

    /// Why a scope has no levels.
    pub fn no_levels(&self) -> Error {
        let reason = self
            .unknown_game()
            .map(Into::into)
            .or_else(|| self.explain_unread())
            .unwrap_or_else(|| "there are no levels here".into());
        Error::refused(reason).in_file(self.source().locate(self.scope()))
    }

    /// Says so if the source has the folders of no game that we know.
    pub(crate) fn unknown_game(&self) -> Option<String> {
        if !self.scope().is_empty() || !self.games().is_empty() {
            return None;
        }
        if let Some((root, _)) = self.nested().first() {
            let root = self.source().locate(root);
            return Some(format!(
                "this is not a game's own folder; name one of those in it, such as {root}"
            ));
        }
        let titles: Vec<_> = games().iter().map(|game| game.title()).collect();
        let this = self
            .source()
            .disc_id()
            .map_or("this".to_owned(), |id| format!("this disc ({id})"));
        Some(format!(
            "{this} holds none of the games that Levelwright knows ({})",
            titles.join(", ")
        ))
    }
}

/// The levels that fit the most exact kind of name that any level fits.
fn best_matches<'a>(levels: &'a [Level], name: &str) -> Vec<&'a Level> {
    let plain = plain_name(name);
    let fits = |other: &str| !plain.is_empty() && plain_name(other) == plain;
    let tests: [&dyn Fn(&Level) -> bool; 4] = [
        &|level| level.id == name || level.key() == name,
        &|level| fits(&level.id),
        &|level| fits(&level.title) || level.aliases.iter().any(|alias| fits(alias)),
        &|level| fits(path::stem(&level.path)) || fits(path::name(&level.path)),
    ];
    let found = tests.iter().map(|test| {
        levels
            .iter()
            .filter(|level| test(level))
            .collect::<Vec<_>>()
    });
    found
        .into_iter()
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}
