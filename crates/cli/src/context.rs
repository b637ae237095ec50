//! The options that every command takes, and opening a path with them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use levelwright::vfs::{Consent, Source};
use levelwright::{GameFile, Project};

use crate::messages;

/// The variable that names the game to read when no path does.
const USUAL_GAME: &str = "LEVELWRIGHT_GAME";

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Context {
    /// Print results as JSON
    #[arg(long, global = true)]
    pub json: bool,

    /// Lay a folder over the game: reads look there first, and writes go there
    #[arg(long = "mod", value_name = "DIR", global = true)]
    pub mod_folder: Option<PathBuf>,

    /// Take Pikmin 2 for a romhack that patches out the game's limits
    #[arg(long, global = true)]
    pub lift_limits: bool,

    /// Write even where that looks like a mistake, replaces another kind of file or breaks the game
    #[arg(short, long, global = true)]
    force: bool,

    #[arg(skip)]
    allowed: Vec<String>,
}

impl Context {
    /// Like [`Self::open`], but an extracted disc is all of its folder, `sys/` and `files/`.
    pub fn open_as_typed(&self, path: Option<&Path>) -> Result<(Source, String)> {
        let project = self.open(path)?;
        let typed = path.and_then(|path| path.canonicalize().ok());
        let is_typed = |source: &Source| {
            source
                .host_path("")
                .and_then(|path| path.canonicalize().ok())
                == typed
        };
        Ok(match project.source().parent() {
            Some((above, _)) if typed.is_some() && is_typed(&above) => (above, String::new()),
            _ => (project.source().clone(), project.scope().to_owned()),
        })
    }

    /// Opens the user's path, or the demo if there is none, with the mod folder over it.
    pub fn open(&self, path: Option<&Path>) -> Result<Project> {
        let project = self.open_without_mod(path)?;
        Ok(match &self.mod_folder {
            Some(folder) => project.with_existing_mod(folder)?,
            None => project,
        })
    }

    /// Like [`Self::open`], for a command whose first write makes the mod folder.
    pub fn open_to_edit(&self, path: Option<&Path>) -> Result<Project> {
        let project = self.open_without_mod(path)?;
        Ok(match &self.mod_folder {
            Some(folder) => project.with_mod(folder)?,
            None => project,
        })
    }

    /// Opens `path` to be edited where it is or, if there is to be a `copy`, only to be read.
    pub fn open_for(&self, path: &Path, copy: Option<&Path>) -> Result<Project> {
        match copy {
            Some(_) => self.open(Some(path)),
            None => self.open_to_edit(Some(path)),
        }
    }

    /// Opens a path that the mod does not lie over.
    pub fn open_without_mod(&self, path: Option<&Path>) -> Result<Project> {
        let mut consent = Consent::default();
        (consent.force, consent.allowed) = (self.force, self.allowed.clone());
        let project = path.map_or_else(Project::demo, Project::open)?;
        Ok(project
            .with_lifted_limits(self.lift_limits)
            .with_consent(consent))
    }

    /// What a command with no path means: `LEVELWRIGHT_GAME`, with the mod around the current folder
    /// over it, or else the game around that folder. `None` leaves the demo.
    fn take_game_at_hand(&mut self) -> Result<Option<PathBuf>> {
        let root = |it: Project| PathBuf::from(it.source().locate(""));
        let around = Project::enclosing(std::env::current_dir()?);
        let Some((path, game)) = usual_game()? else {
            return Ok(around?.map(root));
        };
        match around.ok().flatten() {
            Some(own) if own.is_mod_of(&game) => drop(self.mod_folder.get_or_insert(root(own))),
            Some(other) if !other.is_same_game(&game) => messages::warning(format_args!(
                "reading {}, which {USUAL_GAME} names, and not the game in {}; name that one to read it",
                path.display(),
                root(other).display()
            )),
            _ => {}
        }
        Ok(Some(path))
    }

    /// The path that was `typed`, or else the game at hand, with the options to open it by.
    pub fn or_game_at_hand(&self, typed: Option<&Path>) -> Result<(Self, Option<PathBuf>)> {
        let mut context = self.clone();
        if let Some(path) = typed {
            return Ok((context, Some(path.to_owned())));
        }
        let path = context.take_game_at_hand()?;
        let is_usual = std::env::var_os(USUAL_GAME).is_some_and(|it| !it.is_empty());
        // What the current folder decides is easy to overlook, and so is a mod over the demo.
        if context.mod_folder != self.mod_folder
            || !is_usual && (path.is_some() || self.mod_folder.is_some())
        {
            messages::status(format_args!("Reading {}", context.name(path.as_deref())));
        }
        if let Some(folder) = path.as_ref().filter(|_| !is_usual)
            && Project::open(folder)?.is_part_of_game()
        {
            messages::status(format_args!(
                "This is only part of a game. If it is a mod, set {USUAL_GAME} to its game, or name the game and give this folder as `--mod`"
            ));
        }
        Ok((context, path))
    }

    /// Follows a listing of the demo, which could be mistaken for the user's own game.
    pub fn say_if_demo(&self, path: Option<&Path>) {
        if path.is_none() && self.mod_folder.is_none() {
            messages::status("This is the built-in demo, as no game was named");
        }
    }

    /// The game at hand, or failing that the loose game files in the current folder.
    pub fn take_files_at_hand(&mut self) -> Result<Option<PathBuf>> {
        let game = self.take_game_at_hand()?;
        if game.is_some() || self.mod_folder.is_some() {
            return Ok(game);
        }
        let here = std::env::current_dir()?;
        Ok(Project::loose(&here)?.map(|_| here))
    }

    /// What [`Self::open`] reads, in words.
    pub fn name(&self, path: Option<&Path>) -> String {
        let game = path.map_or("the built-in demo".into(), Path::to_string_lossy);
        match &self.mod_folder {
            Some(folder) => format!("{game} with the mod {}", folder.display()),
            None => game.into_owned(),
        }
    }

    /// The mod folder, if it has yet to be made.
    pub fn new_mod(&self) -> Option<&Path> {
        self.mod_folder.as_deref().filter(|folder| !folder.exists())
    }
}

/// The option of commands that change a game's files.
#[derive(clap::Args)]
pub struct AllowOption {
    /// Write even if that adds `check` errors of this code
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,
}

impl AllowOption {
    pub fn apply(&self, context: &Context) -> Context {
        let allowed = self.allow.iter().map(|code| code.trim().to_owned());
        Context {
            allowed: allowed.collect(),
            ..context.clone()
        }
    }
}

/// The game that `LEVELWRIGHT_GAME` names.
fn usual_game() -> Result<Option<(PathBuf, Project)>> {
    let Some(game) = std::env::var_os(USUAL_GAME).filter(|it| !it.is_empty()) else {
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
    let project = anyhow::Context::context(found, "LEVELWRIGHT_GAME names no game")?;
    Ok(Some((game.into(), project)))
}

/// The option of commands that read one file.
#[derive(clap::Args)]
pub struct FormatOption {
    /// Read the file as this format, such as pikmin2.waterbox, whatever it looks like
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
}

impl FormatOption {
    /// Opens a file to read. One that is missing and reads as defaults gets a word, as the path may be a slip.
    pub fn read(&self, path: &Path, context: &Context) -> Result<(Project, GameFile)> {
        let project = self.apply(context.open(Some(path))?)?;
        let file = project.file(project.scope())?;
        if let Some(served) = file.served_from() {
            messages::status(format_args!("The game reads this file from {served}"));
        } else if file.bytes().is_none() {
            messages::warning(format_args!(
                "{} does not exist; these are the game's defaults",
                path.display()
            ));
        }
        Ok((project, file))
    }

    pub fn apply(&self, project: Project) -> Result<Project> {
        Ok(match &self.format {
            Some(name) => project.with_format(name)?,
            None => project,
        })
    }
}
