//! `view`: the studio, in the user's browser.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use levelwright_studio::{Studio, usual_recovery_folder};
use serde_json::json;

use crate::game_flags::ListingFlags;
use crate::output::counted;
use crate::{Context, Input, Outcome, messages, output};

/// See and edit levels in your browser
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright view demo:                        The built-in demo
  levelwright view my-hack/                     An extracted game, saved in place
  levelwright view pikmin2.iso --mod my-mod/    A disc, saved to a mod folder")]
pub struct Args {
    /// A disc image, folder, archive or file [default: LEVELWRIGHT_GAME, else the game around the current folder, else the built-in demo]
    path: Option<PathBuf>,

    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,

    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = crate::numbers::port)]
    port: u16,

    #[command(flatten)]
    flags: ListingFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let input = Input::game(args.path.as_deref(), context)?;
    let project = args.flags.apply(input.to_edit()?);
    project.source().entry(project.scope())?;
    messages::disc_oddities(project.source());
    if args.flags.any() {
        args.flags.warn_if_idle(&project.levels()?);
    }
    let port = args.port;
    let studio = Studio::bind(project, port, recovery_folder()?)
        .with_context(|| format!("cannot listen on port {port}; `--port 0` picks a free one"))?;
    let url = studio.url();
    announce(&url, context)?;
    messages::status(
        "The studio runs until you press Ctrl+C here. Unsaved edits come back next time.",
    );
    report_recovery(&studio);
    if let Some(folder) = context.new_mod() {
        messages::status(format_args!(
            "There is no folder {} yet, so saving will start a new mod there.",
            folder.display()
        ));
    }
    if input.is_demo() {
        messages::status(
            "This is the demo. `levelwright view PATH` opens your own disc or folder, \
             and `levelwright --help` lists the other commands.",
        );
    }
    if !args.no_open
        && let Err(error) = studio.doorway().and_then(open::that_detached)
    {
        messages::warning(format_args!(
            "no browser opened ({error}); paste the address above into one"
        ));
    }
    studio.run()?;
    Ok(Outcome::Done)
}

fn recovery_folder() -> Result<PathBuf> {
    match std::env::var_os("LEVELWRIGHT_RECOVERY").filter(|it| !it.is_empty()) {
        Some(folder) => Ok(folder.into()),
        None => usual_recovery_folder().context(
            "there is nowhere to keep unsaved edits; name a folder in LEVELWRIGHT_RECOVERY",
        ),
    }
}

fn report_recovery(studio: &Studio) {
    if let Some(restored) = studio.restored() {
        messages::status(format_args!(
            "Restored {} from last time. Save or discard in the studio.",
            counted(restored.steps, "unsaved change")
        ));
        for file in &restored.changed {
            messages::warning(format_args!(
                "{file} has changed on disk since then; Save will offer to make your edits again on it"
            ));
        }
    }
    for left in studio.unrestored() {
        messages::warning(format_args!(
            "unsaved edits from an earlier run cannot be restored: {}",
            left.cause
        ));
        for edit in &left.edits {
            messages::status(format_args!("  {edit}"));
        }
        messages::status(format_args!(
            "They are tried at each start, until you delete {}",
            left.file.display()
        ));
    }
}

fn announce(url: &str, context: &Context) -> Result<()> {
    let mut out = output::stdout();
    if context.json {
        output::json_line(&mut out, &json!({ "url": url }))?;
    } else {
        writeln!(out, "{url}")?;
    }
    Ok(out.flush()?)
}
