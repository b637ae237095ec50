//! `levels`: what there is to view and export.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use levelwright::Level;

use crate::game_flags::ListingFlags;
use crate::{Context, Input, Outcome, messages, output};

/// List the levels of a disc, folder or file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright levels
  levelwright levels tricky.iso --json
  levelwright levels DATA.BIN --tables tables.json")]
pub struct Args {
    /// A disc image, folder, archive or level file [default: LEVELWRIGHT_GAME, else the game around the current folder, else the built-in demo]
    path: Option<PathBuf>,

    #[command(flatten)]
    flags: ListingFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let input = Input::game(args.path.as_deref(), context)?;
    let project = args.flags.apply(input.to_read()?);
    messages::disc_oddities(project.source());
    let levels = project.levels()?;
    if levels.is_empty() {
        return Err(project.no_levels().into());
    }
    args.flags.warn_if_idle(&levels);
    let mut out = output::stdout();
    if context.json {
        levels
            .iter()
            .try_for_each(|level| output::json_line(&mut out, level))?;
    } else {
        for game in levelwright::games() {
            let own = levels.iter().filter(|level| level.game == game.id());
            let rows: Vec<_> = own.map(row).collect();
            if !rows.is_empty() {
                writeln!(out, "{}", game.title())?;
                output::table(&mut out, &rows)?;
            }
        }
    }
    out.flush()?;
    input.say_if_demo();
    Ok(Outcome::Done)
}

fn row(level: &Level) -> [String; 4] {
    let lists = [("versions", &level.versions), ("with", &level.companions)];
    let notes = lists.iter().filter(|(_, names)| !names.is_empty());
    let notes: Vec<_> = notes
        .map(|(what, names)| format!("{what}: {}", names.join(", ")))
        .collect();
    let title = if level.title == level.id {
        ""
    } else {
        &level.title
    };
    [
        format!("  {}", level.id),
        level.kind.to_owned(),
        title.to_owned(),
        notes.join("; "),
    ]
}
