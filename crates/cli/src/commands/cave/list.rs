//! `cave list`: a game's caves and the names that they go by.

use std::io::Write;

use anyhow::Result;
use levelwright::caves::{Cave, Mode};
use serde::Serialize;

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

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    name: &'a str,
    abbreviations: &'a [String],
    mode: Mode,
    mode_guessed: bool,
    played: bool,
    file: &'a str,
    floors: u32,
    sublevels: Vec<String>,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let caves = args.game.open(context)?;
    let mode = args.game.load_options().mode;
    let of_mode = caves
        .all()
        .iter()
        .filter(|cave| mode.is_none_or(|mode| mode == cave.mode));
    let (shown, hidden): (Vec<_>, Vec<_>) = of_mode.partition(|cave| args.all || cave.is_played);
    let rows: Vec<_> = shown.into_iter().map(row).collect();
    let mut out = output::stdout();
    if context.json {
        rows.iter()
            .try_for_each(|row| output::json_line(&mut out, row))?;
    } else {
        let heading = ["Cave", "Name", "Mode", "Floors", "File"].map(str::to_owned);
        let table: Vec<_> = [heading]
            .into_iter()
            .chain(rows.iter().map(cells))
            .collect();
        output::table(&mut out, &table)?;
    }
    out.flush()?;
    if !hidden.is_empty() && !context.json {
        let files = output::counted(hidden.len(), "file");
        messages::status(format!("--all adds {files} that the game never plays"));
    }
    Ok(Outcome::Done)
}

fn row(cave: &Cave) -> Row<'_> {
    let floors = cave
        .floor_count()
        .inspect_err(|error| messages::warning(error))
        .unwrap_or(0);
    Row {
        id: cave.id(),
        name: &cave.name,
        abbreviations: &cave.abbreviations,
        mode: cave.mode,
        mode_guessed: cave.is_mode_guessed,
        played: cave.is_played,
        file: levelwright::vfs::path::name(&cave.path),
        floors,
        sublevels: (1..=floors).map(|floor| cave.floor_id(floor)).collect(),
    }
}

fn cells(row: &Row) -> [String; 5] {
    [
        row.abbreviations.join(" "),
        row.name.to_owned(),
        row.mode.name().to_owned() + if row.mode_guessed { " (guessed)" } else { "" },
        row.floors.to_string(),
        row.file.to_owned(),
    ]
}
