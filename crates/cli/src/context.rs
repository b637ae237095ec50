//! The options that every command takes, and opening a path with them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use levelwright::vfs::Consent;
use levelwright::{GameFile, Project};

use crate::messages;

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
    pub force: bool,

    #[arg(skip)]
    allowed: Vec<String>,
}

impl Context {
    /// Opens the user's path, with the mod folder over it.
    pub fn open(&self, path: &Path) -> Result<Project> {
        self.with_mod(self.open_without_mod(path)?)
    }

    /// Like [`Self::open`], for a command whose first write makes the mod folder.
    pub fn open_to_edit(&self, path: &Path) -> Result<Project> {
        self.with_mod_to_edit(self.open_without_mod(path)?)
    }

    /// Opens `path` to be edited where it is or, if there is to be a `copy`, only to be read.
    pub fn open_for(&self, path: &Path, copy: Option<&Path>) -> Result<Project> {
        match copy {
            Some(_) => self.open(path),
            None => self.open_to_edit(path),
        }
    }

    /// Opens a path that the mod does not lie over.
    pub fn open_without_mod(&self, path: &Path) -> Result<Project> {
        Ok(self.with_options(Project::open(path)?))
    }

    /// Applies every option but the mod folder.
    pub fn with_options(&self, project: Project) -> Project {
        let mut consent = Consent::default();
        (consent.force, consent.allowed) = (self.force, self.allowed.clone());
        project
            .with_lifted_limits(self.lift_limits)
            .with_consent(consent)
    }

    pub fn with_mod(&self, project: Project) -> Result<Project> {
        Ok(match &self.mod_folder {
            Some(folder) => project.with_existing_mod(folder)?,
            None => project,
        })
    }

    pub fn with_mod_to_edit(&self, project: Project) -> Result<Project> {
        Ok(match &self.mod_folder {
            Some(folder) => project.with_mod(folder)?,
            None => project,
        })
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
        let project = self.apply(context.open(path)?)?;
        let file = project.file_to_read(project.scope())?;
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
