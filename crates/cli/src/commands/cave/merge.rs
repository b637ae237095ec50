//! `cave merge`: the result of a sweep that was split into shards.

use std::path::PathBuf;

use anyhow::{Context as _, Result, bail, ensure};
use levelwright::caves::{Counts, Ranking, Seeds, Shards, Task};

use super::audit::VerdictFlags;
use super::search::Listing;
use super::stats::Summary;
use super::sweep::flow;
use crate::{Context, Outcome};

/// Join the checkpoints of a sweep's shards, and print what one whole run would have
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright cave stats \"LB4 jigsaw_piece = 0\" --shard 1/2 --checkpoint 1.jsonl
  levelwright cave stats \"LB4 jigsaw_piece = 0\" --shard 2/2 --checkpoint 2.jsonl
  levelwright cave merge 1.jsonl 2.jsonl")]
pub struct Args {
    /// The files that the shards wrote with --checkpoint, in any order, or a folder of only them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten, next_help_heading = "For an audit")]
    verdict: VerdictFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let shards = Shards::open(&expand(args.files)?)?;
    let (task, seeds) = (shards.plan().task(), shards.plan().seeds());
    let is_audit = matches!(task, Task::Audit { .. });
    ensure!(
        is_audit || args.verdict == VerdictFlags::default(),
        "--fail-above and --allow are for an audit, and this is {task}"
    );
    match task {
        Task::Search { limit, .. } => {
            let mut listing = Listing::new(seeds.as_ref(), *limit, context);
            shards
                .read(|part| flow(listing.add(&part)))?
                .break_value()
                .transpose()?;
            Ok(listing.finish())
        }
        Task::Best { .. } => {
            let mut listing = Listing::new(seeds.as_ref(), None, context);
            shards
                .total::<Ranking>()?
                .iter()
                .try_for_each(|ranking| listing.rank(ranking))?;
            Ok(listing.finish())
        }
        Task::Stats { query, measure, .. } => {
            let counts: Counts = shards.total()?.unwrap_or_default();
            let exact = seeds.as_ref().is_some_and(Seeds::is_exhaustive);
            Summary::new(query, measure.as_deref(), &counts, exact).print(context)?;
            Ok(Outcome::Done)
        }
        Task::Audit { labels, .. } => args.verdict.report(
            &shards.total()?.context("the audit tried no seeds")?,
            labels,
            context,
        ),
        _ => bail!("cannot merge {task}"),
    }
}

/// Windows' shells do not expand `shards/*`, so a folder stands for its files.
fn expand(paths: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path);
            continue;
        }
        for entry in path
            .read_dir()
            .with_context(|| path.display().to_string())?
        {
            let entry = entry?;
            if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                files.push(entry.path());
            }
        }
    }
    Ok(files)
}
