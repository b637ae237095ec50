//! What a command reads when its path may be left out, and saying which game that is.

use std::env;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use levelwright::vfs::Source;
use levelwright::{AtHand, Project};

use crate::context::Context;
use crate::messages;

/// The variable that names the game to read when no path does.
const USUAL_GAME: &str = "LEVELWRIGHT_GAME";

/// The path that was typed, or else the game at hand. It displays as what is read, in words.
pub struct Input {
    /// Without the mod.
    game: Project,
    /// `None` for the demo that stands in for no game.
    path: Option<PathBuf>,
    /// The command's options, with the mod at hand if they name none.
    context: Context,
}

impl Input {
    /// For a command that reads a game.
    pub fn game(typed: Option<&Path>, context: &Context) -> Result<Self> {
        if let Some(path) = typed {
            return Self::typed(path, context);
        }
        let (input, reason) = Self::at_hand(context)?;
        // What the current folder decides is easy to overlook, and so is a mod over the demo.
        let is_surprise = match reason {
            AtHand::Usual | AtHand::UsualInsteadOf(_) => false,
            AtHand::UsualWithMod(_) => context.mod_folder.is_none(),
            AtHand::Enclosing(_) => true,
            AtHand::Demo => input.has_mod(),
        };
        if is_surprise {
            messages::status(format_args!("Reading {input}"));
        }
        if matches!(reason, AtHand::Enclosing(_)) && input.game.is_part_of_game() {
            messages::status(format_args!(
                "This is only part of a game. If it is a mod, set {USUAL_GAME} to its game, or name the game and give this folder as `--mod`"
            ));
        }
        Ok(input)
    }

    /// For a command that also takes the loose game files in the current folder.
    pub fn files(typed: Option<&Path>, context: &Context) -> Result<Self> {
        if let Some(path) = typed {
            return Self::typed(path, context);
        }
        let ((input, _), here) = (Self::at_hand(context)?, env::current_dir()?);
        if input.is_bare_demo()
            && let Some(loose) = Project::loose(&here)?
        {
            return Ok(Self::new(loose, Some(here), context));
        }
        Ok(input)
    }

    fn new(game: Project, path: Option<PathBuf>, context: &Context) -> Self {
        Self {
            game: context.with_options(game),
            path,
            context: context.clone(),
        }
    }

    fn typed(path: &Path, context: &Context) -> Result<Self> {
        Ok(Self::new(Project::open(path)?, Some(path.into()), context))
    }

    fn at_hand(context: &Context) -> Result<(Self, AtHand)> {
        let (path, usual) = usual_game()?.unzip();
        let (game, reason) = Project::at_hand(usual, env::current_dir()?)?;
        let mut input = Self::new(game, path, context);
        match &reason {
            AtHand::Usual | AtHand::Demo => {}
            AtHand::UsualWithMod(own) => _ = input.context.mod_folder.get_or_insert(own.clone()),
            AtHand::UsualInsteadOf(other) => messages::warning(format_args!(
                "reading {}, which {USUAL_GAME} names, and not the game in {}; name that one to read it",
                input.game_name(),
                other.display()
            )),
            AtHand::Enclosing(root) => input.path = Some(root.clone()),
        }
        Ok((input, reason))
    }

    /// The game, with the mod over it.
    pub fn to_read(&self) -> Result<Project> {
        self.context.with_mod(self.game.clone())
    }

    /// The same, for a command whose first write makes the mod folder.
    pub fn to_edit(&self) -> Result<Project> {
        self.context.with_mod_to_edit(self.game.clone())
    }

    /// See [`Project::as_typed`].
    pub fn as_typed(&self) -> Result<(Source, String)> {
        let path = self.path.as_deref().unwrap_or(Project::DEMO.as_ref());
        Ok(self.to_read()?.as_typed(path))
    }

    pub fn has_mod(&self) -> bool {
        self.context.mod_folder.is_some()
    }

    /// Whether it is the demo, for want of any game.
    pub fn is_demo(&self) -> bool {
        self.path.is_none()
    }

    pub fn is_bare_demo(&self) -> bool {
        self.is_demo() && !self.has_mod()
    }

    /// Follows a listing of the demo, which could be mistaken for the user's own game.
    pub fn say_if_demo(&self) {
        if self.is_bare_demo() {
            messages::status("This is the built-in demo, as no game was named");
        }
    }

    fn game_name(&self) -> impl fmt::Display {
        (self.path.as_deref()).map_or("the built-in demo".into(), Path::to_string_lossy)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.context.mod_folder {
            Some(folder) => write!(f, "{} with the mod {}", self.game_name(), folder.display()),
            None => write!(f, "{}", self.game_name()),
        }
    }
}

/// The game that `LEVELWRIGHT_GAME` names.
fn usual_game() -> Result<Option<(PathBuf, Project)>> {
    let Some(game) = env::var_os(USUAL_GAME).filter(|it| !it.is_empty()) else {
        return Ok(None);
    };
    // `set NAME="value"` in cmd.exe keeps the quotes.
    let game = game
        .to_str()
        .map_or(game.as_os_str(), |it| it.trim().trim_matches('"').as_ref());
    let found = Project::open(game).and_then(|it| {
        it.source().entry(it.scope())?;
        Ok(it)
    });
    let project = found.context("LEVELWRIGHT_GAME names no game")?;
    Ok(Some((game.into(), project)))
}
