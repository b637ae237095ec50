//! `cave runs`: the categories that `time` can be estimated for.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use levelwright::Project;
use levelwright::api::caves::{BuiltInRun, ListedRun};
use levelwright::vfs::Terms;

use crate::{Context, Outcome, messages, output};

/// List the runs that `time` can be estimated for, or copy one to change
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright cave runs
  levelwright cave runs pay-off-debt -o mine.toml")]
pub struct Args {
    /// The run whose file to show
    name: Option<String>,

    /// Save it, to change and give to --run
    #[arg(short, long, value_name = "FILE", requires = "name")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let chosen = args.name.as_deref().map(BuiltInRun::find).transpose()?;
    if let Some(run) = chosen.filter(|_| args.output.is_some() || !context.json) {
        output::deliver_stream(
            run.text.as_bytes(),
            args.output.as_deref(),
            &context.with_options(Project::demo()?),
            Terms::Template,
        )?;
        if let Some(file) = args.output {
            messages::status(format_args!("Wrote {}", file.display()));
        }
        return Ok(Outcome::Done);
    }
    let runs = chosen.map_or(BuiltInRun::ALL, std::slice::from_ref);
    let (mut runs, mut out) = (runs.iter().map(ListedRun::from), output::stdout());
    if context.json {
        runs.try_for_each(|run| output::json_line(&mut out, &run))?;
    } else {
        output::table(
            &mut out,
            &Vec::from_iter(runs.map(|it| [it.id, it.summary])),
        )?;
    }
    out.flush()?;
    Ok(Outcome::Done)
}
