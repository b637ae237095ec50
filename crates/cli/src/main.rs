//! The `levelwright` command: arguments in, results and messages out.

mod commands;
mod context;
mod editing;
#[cfg(test)]
mod examples;
mod failure;
mod findings;
mod game_flags;
mod habits;
mod input;
mod launch;
mod messages;
mod numbers;
mod output;
mod picture;
mod refusals;
mod remedies;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::context::Context;
use crate::input::Input;
use crate::launch::Launch;

/// Shows, checks and edits the levels of Pikmin, Pikmin 2, SSX Tricky and .hack, and generates
/// and searches Pikmin 2's caves.
#[derive(Parser)]
#[command(name = "levelwright", bin_name = "levelwright", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

const EXAMPLES: &str = "\
Examples:
  levelwright view                   Explore your game, or the built-in demo, in your browser
  levelwright levels pikmin2.iso     List a game's levels
  levelwright check my-hack/         Find what the game would get wrong

A path goes on through discs and archives:
  pikmin2.rvz/user/Mukki/mapunits/arc/room_4x4f_4_conc/texts.szs/waterbox.txt

Exit status: 0 done; 1 no match, an error found or a difference found; 2 could not do it.";

/// How a command that ran to its end came out.
#[derive(Clone, Copy)]
enum Outcome {
    /// Exit status 0.
    Done,
    /// Exit status 1: a search found nothing, a check an error, or a comparison a difference.
    Negative,
}

impl Outcome {
    fn failed_if(failed: bool) -> Self {
        if failed { Self::Negative } else { Self::Done }
    }
}

fn main() -> ExitCode {
    let launch = Launch::detect();
    match std::panic::catch_unwind(|| run(launch.as_ref())) {
        Ok(Ok(Outcome::Done)) => ExitCode::SUCCESS,
        Ok(Ok(Outcome::Negative)) => ExitCode::from(1),
        Ok(Err(error)) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            failure::report(&error);
            launch.inspect(Launch::wait_for_reader);
            ExitCode::from(2)
        }
        Err(panic) => {
            launch.inspect(Launch::wait_for_reader);
            std::panic::resume_unwind(panic)
        }
    }
}

fn run(launch: Option<&Launch>) -> anyhow::Result<Outcome> {
    let cli = match launch {
        Some(launch) => Cli::try_parse_from(launch.arguments()?)?,
        None => Cli::try_parse().unwrap_or_else(|error| habits::with_tip(error).exit()),
    };
    cli.command.run(&cli.context)
}
