//! `build`: JSON back into a file.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use levelwright::{Project, json};

use super::set;
use crate::{Context, Outcome};

/// Turn the JSON that `dump` printed back into a file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright build waterbox.json -o room/texts.szs/waterbox.txt
  levelwright build navi.json -o pikmin.iso/dataDir/parms/naviMgr.bin --mod my-mod")]
pub struct Args {
    /// The JSON, or `-` for standard input
    #[arg(value_name = "FILE.json")]
    dump: PathBuf,

    /// The file to write, which may be inside an archive
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let name = args.dump.display().to_string();
    let dump = json::parse(&read(&args.dump)?).with_context(|| name.clone())?;
    let project = context.open(Some(&args.output))?;
    let revision = project.build(project.scope(), dump).context(name)?;
    set::save(&project, &revision, None, context)
}

/// Reads a file that the user names beside the game, or standard input for `-`.
pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    if path == "-" {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes)?;
        return Ok(bytes);
    }
    let project = Project::open(path)?;
    Ok(project.source().read(project.scope())?)
}
