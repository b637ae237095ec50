//! `cave list`: a game's caves and the names that they go by.

use std::io::Write;

use anyhow::Result;
use levelwright::api::caves::{CaveListRequest, ListedCave, Session};

use super::GameOptions;
use crate::{Context, Outcome, messages, output};

/// List a game's caves and floors
#[derive(clap::Args)]
#[command(after_help = "\
With --mode, only the caves of that mode are listed.

Examples:
  levelwright cave list
  levelwright cave list --game pikmin2.iso --mode challenge")]
pub struct Args {
    /// Also list the caveinfo files that the game never plays
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    game: GameOptions,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let input = args.game.input(context)?;
    let list = Session::new(input.to_read()?).list(CaveListRequest {
        mode: args.game.options().mode,
        unplayed: args.all,
    })?;
    list.warnings.iter().for_each(messages::warning);
    let mut out = output::stdout();
    if context.json {
        list.caves
            .iter()
            .try_for_each(|row| output::json_line(&mut out, row))?;
    } else {
        let heading = ["Cave", "Name", "Mode", "Floors", "File"].map(str::to_owned);
        let table: Vec<_> = [heading]
            .into_iter()
            .chain(list.caves.iter().map(cells))
            .collect();
        output::table(&mut out, &table)?;
    }
    out.flush()?;
    input.say_if_demo();
    if list.hidden > 0 && !context.json {
        let files = output::counted(list.hidden, "file");
        messages::status(format!("--all adds {files} that the game never plays"));
    }
    Ok(Outcome::Done)
}

fn cells(row: &ListedCave) -> [String; 5] {
    [
        row.abbreviations.join(" "),
        row.name.clone(),
        row.mode.name().to_owned() + if row.mode_guessed { " (guessed)" } else { "" },
        row.floors.to_string(),
        row.file.clone(),
    ]
}
