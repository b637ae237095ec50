//! How far the player has got and what they are running for, as a request says it.

use serde::{Deserialize, Serialize};

use super::{BuiltInRun, FloorOptions, Result, SavedGame, Session};
use crate::caves::{Queries, Run};

/// What bears on a layout's objects and its time, besides its floor and seed.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Play {
    /// The run to estimate times for, in place of each floor's usual one.
    #[cfg_attr(feature = "ts", ts(optional))]
    pub run: Option<RunChoice>,
    /// How far the player has got.
    #[cfg_attr(feature = "ts", ts(skip))]
    pub saved: SavedGame,
}

/// A run.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RunChoice {
    /// A built-in one. In a session [with host files](Session::with_host_files), or else a path.
    Named(String),
    /// A file that the caller has read.
    File {
        /// Its name.
        name: String,
        /// What it says.
        text: String,
    },
}

/// Asks which runs are built in.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ListRuns {}

/// A built-in run.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ListedRun {
    /// What to call it in a request.
    pub id: String,
    /// Its name for reading.
    pub name: String,
    /// What it is for.
    pub summary: String,
    /// Its file.
    pub text: String,
}

impl From<&BuiltInRun> for ListedRun {
    fn from(run: &BuiltInRun) -> Self {
        let first_line = run.text.lines().next().unwrap_or_default();
        Self {
            id: run.id.to_owned(),
            name: run.name.to_owned(),
            summary: first_line.trim_start_matches(['#', ' ']).to_owned(),
            text: run.text.to_owned(),
        }
    }
}

impl Session {
    /// A reader of queries about floors that are loaded and played in this way.
    pub(super) fn queries(&self, options: FloorOptions, play: &Play) -> Result<Queries<'_>> {
        let run = play.run.as_ref().map(|it| self.run_of(it)).transpose()?;
        Ok(Queries::new(self.caves()?, self.load_options(options))
            .with_carriers(options.carriers())
            .with_saved_game(play.saved.clone())
            .with_run(run))
    }

    fn run_of(&self, choice: &RunChoice) -> Result<Run> {
        let run = match choice {
            RunChoice::File { name, text } => Run::parse(name, text)?,
            RunChoice::Named(name) => match BuiltInRun::find(name) {
                Ok(built_in) => return Ok(built_in.run()),
                Err(unknown) => {
                    let is_path = name.contains(['.', '/', '\\']);
                    let text = match self.host_text(name, Run::LONGEST) {
                        Some(Ok(text)) => text,
                        Some(Err(error)) if is_path => return Err(error.into()),
                        _ => return Err(crate::Error::from(unknown).into()),
                    };
                    Run::parse(name, &text)?
                }
            },
        };
        run.check_names(self.caves()?)?;
        Ok(run)
    }
}
