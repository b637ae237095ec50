//! `levels`: what there is to view and export.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use levelwright::Level;

use crate::{Context, Outcome, output};

/// List the levels of a disc, folder or file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright levels
  levelwright levels tricky.iso --json")]
pub struct Args {
    /// A disc image, folder, archive or level file [default: the built-in demo]
    path: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let project = context.open(args.path.as_deref())?;
    let levels = project.levels()?;
    if levels.is_empty() {
        return Err(project.no_levels().into());
    }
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
