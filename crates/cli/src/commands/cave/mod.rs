//! `cave`: Pikmin 2's random caves. One module a subcommand.

mod asked;
mod audit;
mod gallery;
mod generate;
mod info;
mod list;
mod listing;
mod merge;
mod saved_game;
mod search;
mod stats;
mod sweep;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use levelwright::Project;
use levelwright::caves::{Caves, Floor, Limit, LoadOptions, Mode, Seed, Sublevel};

use crate::{Context, Outcome, messages};

/// Generate, search and explain Pikmin 2's caves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright cave list
  levelwright cave generate SCx7 0x1234ABCD --game pikmin2.iso")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    List(list::Args),
    Info(info::Args),
    Generate(generate::Args),
    Search(search::Args),
    Stats(stats::Args),
    Audit(audit::Args),
    Merge(merge::Args),
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    match args.command {
        Command::List(args) => list::run(args, context),
        Command::Info(args) => info::run(args, context),
        Command::Generate(args) => generate::run(args, context),
        Command::Search(args) => search::run(args, context),
        Command::Stats(args) => stats::run(args, context),
        Command::Audit(args) => audit::run(args, context),
        Command::Merge(args) => merge::run(args, context),
    }
}

/// The options that say which game to read, and by which rules.
#[derive(clap::Args)]
struct GameOptions {
    /// A Pikmin 2 disc image or folder [default: LEVELWRIGHT_GAME, else the game around the current folder, else the built-in demo]
    #[arg(long, value_name = "PATH")]
    game: Option<PathBuf>,

    /// The rules to generate by [default: the cave's own]
    #[arg(long, value_enum, ignore_case = true)]
    mode: Option<ModeName>,

    /// Generate as a romhack that patches out the game's limits does
    #[arg(long)]
    lift_limits: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ModeName {
    Story,
    Challenge,
    Battle,
}

impl GameOptions {
    fn project(&self, context: &Context) -> Result<Project> {
        let (context, game) = context.or_game_at_hand(self.game.as_deref())?;
        context.open(game.as_deref())
    }

    fn open(&self, context: &Context) -> Result<Caves> {
        Ok(self.project(context)?.caves()?)
    }

    fn load_options(&self) -> LoadOptions {
        let mode = self.mode.map(|mode| match mode {
            ModeName::Story => Mode::Story,
            ModeName::Challenge => Mode::Challenge,
            ModeName::Battle => Mode::Battle,
        });
        LoadOptions::default()
            .mode(mode)
            .lift_limits(self.lift_limits)
    }

    /// Loads a floor, and tells the user where the game would stumble on its files.
    fn sublevel(&self, caves: &Caves, name: &str) -> Result<Sublevel> {
        let sublevel = caves.sublevel(name, self.load_options())?;
        sublevel.warnings.iter().for_each(messages::warning);
        Ok(sublevel)
    }
}

/// Floors share files, so each warning is given once.
fn warn_once(sublevels: &[Sublevel]) {
    let mut given = BTreeSet::new();
    let warnings = sublevels.iter().flat_map(|sublevel| &sublevel.warnings);
    (warnings.map(ToString::to_string))
        .filter(|warning| given.insert(warning.clone()))
        .for_each(messages::warning);
}

/// Speaks up if passing the game's limits is a floor's habit, and not the trouble of a rare seed.
fn suggest_lifting_limits(id: &str, floor: &Floor) {
    let passes_limits = |&seed: &u32| {
        let warnings = floor.generate(Seed::new(seed)).warnings;
        // No patch mends a stray door.
        warnings.iter().any(|own| own.limit != Limit::StrayDoors)
    };
    // Most seeds and not all, as even a huge floor can close up after a room or two.
    if !floor.spec().lift_limits && (0..8).filter(passes_limits).count() > 4 {
        messages::warning(format_args!(
            "{id} passes the game's limits on seed after seed (`cave audit` says which); if its romhack patches them, add --lift-limits"
        ));
    }
}
