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
  levelwright completions powershell | Out-String | Invoke-Expression
  levelwright completions fish > ~/.config/fish/completions/levelwright.fish

For PowerShell, add the first to $PROFILE. For Fish, run the second once. For the others, add a line:
  ~/.bashrc                   source <(levelwright completions bash)
  ~/.zshrc, after compinit    source <(levelwright completions zsh)
  rc.elv                      eval (levelwright completions elvish | slurp)")]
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
