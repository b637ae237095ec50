//! `ls`: what a folder, disc image or archive holds.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use levelwright::vfs::{self, Entry, Source};
use serde_json::json;

use crate::{Context, Input, Outcome, messages, output};

/// List a folder, a disc image or an archive
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright ls pikmin2.rvz/user/Mukki/mapunits
  levelwright ls tricky.iso/data/models/gari.big
  levelwright ls -r my-hack/ --json

Each line has a size in bytes and a path that can be added to PATH.")]
pub struct Args {
    /// A disc image, folder, archive or file [default: LEVELWRIGHT_GAME, else the game around the current folder, else the built-in demo]
    path: Option<PathBuf>,

    /// List every file below PATH, inside archives too
    #[arg(short, short_alias = 'R', long)]
    recursive: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let input = Input::game(args.path.as_deref(), context)?;
    let (source, scope) = input.as_typed()?;
    messages::disc_oddities(&source);
    let own = source.entry(&scope)?;
    let mut out = output::stdout();
    let mut unreadable = 0;
    if own.is_folder || own.container.is_some() {
        for entry in entries(&source.at(&scope)?, args.recursive)? {
            match entry {
                Ok(entry) => print(&mut out, &entry.path, &entry, context.json)?,
                Err(error) => {
                    messages::warning(error);
                    unreadable += 1;
                }
            }
        }
    } else {
        print(&mut out, own.name(), &own, context.json)?;
    }
    out.flush()?;
    input.say_if_demo();
    anyhow::ensure!(
        unreadable == 0,
        "{} could not be listed",
        output::counted(unreadable, "item")
    );
    Ok(Outcome::Done)
}

fn entries(
    inside: &Source,
    recursive: bool,
) -> Result<Box<dyn Iterator<Item = vfs::Result<Entry>>>> {
    Ok(if recursive {
        // A walk begins with the container that it was given.
        Box::new(
            inside
                .walk("")
                .filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.path.is_empty())),
        )
    } else {
        Box::new(inside.list("")?.into_iter().map(Ok))
    })
}

fn print(out: &mut impl Write, path: &str, entry: &Entry, as_json: bool) -> std::io::Result<()> {
    if as_json {
        let kind = if entry.is_folder { "folder" } else { "file" };
        let mut record = json!({ "path": path, "kind": kind, "size": entry.size });
        if let Some(format) = &entry.container {
            record["container"] = format.as_str().into();
        }
        return output::json_line(out, &record);
    }
    match &entry.container {
        Some(format) => writeln!(out, "{:>10}  {path}  ({format})", entry.size),
        None if entry.is_folder => writeln!(out, "{:>10}  {path}/", ""),
        None => writeln!(out, "{:>10}  {path}", entry.size),
    }
}
