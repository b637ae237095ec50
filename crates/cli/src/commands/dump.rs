//! `dump`: a file as JSON.

use std::path::PathBuf;

use anyhow::Result;
use levelwright::vfs::Terms;

use crate::context::FormatOption;
use crate::{Context, Outcome, messages, output};

/// Print a file as editable JSON, which `build` turns back into the same bytes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright dump demo:dataDir/parms/naviMgr.bin
  levelwright dump room/texts.szs/waterbox.txt -o waterbox.json")]
pub struct Args {
    /// The file, which may be inside an archive or a disc image
    file: PathBuf,

    /// Write the JSON to this file
    #[arg(short, long, value_name = "FILE.json")]
    output: Option<PathBuf>,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let (project, file) = args.format.read(&args.file, context)?;
    file.misreadings().iter().for_each(messages::finding);
    let dump = file.dump_tree()?;
    output::deliver_stream(
        dump.printed(),
        args.output.as_deref(),
        &project,
        Terms::Usual,
    )?;
    Ok(Outcome::Done)
}
