//! `completions`: a script that teaches a shell the commands and options.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, Context, Outcome, output};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright completions bash > ~/.local/share/bash-completion/completions/levelwright
  levelwright completions powershell | Out-String | Invoke-Expression")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args, _: &Context) -> Result<Outcome> {
    // The generator panics on a failed write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "levelwright", &mut script);
    let mut out = output::stdout();
    out.write_all(&script)?;
    out.flush()?;
    Ok(Outcome::Done)
}
