//! `cave merge`: the result of a sweep that was split into shards.

use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use levelwright::caves::{Counts, Coverage, Landings, Ranking, Shard, Shards, Task};

use super::GameOptions;
use super::asked::Asked;
use super::audit::VerdictFlags;
use super::gallery::write_heat;
use super::listing::Listing;
use super::stats::Summary;
use super::sweep::flow;
use crate::{Context, Outcome, messages};

/// Join the checkpoints of a sweep's shards, and print what one whole run would have
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright cave stats \"LB4 jigsaw_piece = 0\" --shard 1/2 --checkpoint 1.jsonl
  levelwright cave stats \"LB4 jigsaw_piece = 0\" --shard 2/2 --checkpoint 2.jsonl
  levelwright cave merge 1.jsonl 2.jsonl")]
pub struct Args {
    /// The files that the shards wrote with --checkpoint, in any order, or their folder
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten, next_help_heading = "For an audit")]
    verdict: VerdictFlags,

    /// Draw the heat map in this .png or .svg, with the units of --game
    #[arg(short, long, value_name = "FILE", help_heading = "For stats --map")]
    output: Option<PathBuf>,

    #[command(flatten, next_help_heading = "For stats --map")]
    game: GameOptions,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let shards = Shards::open(&args.files)?;
    let (task, seeds) = (shards.plan().task(), shards.plan().seeds());
    let is_audit = matches!(task, Task::Audit { .. });
    ensure!(
        is_audit || args.verdict == VerdictFlags::default(),
        "--fail-above and --allow are for an audit, and this is {task}"
    );
    let has_map = matches!(task, Task::Stats { map: Some(_), .. });
    ensure!(
        has_map || args.output.is_none(),
        "-o is for `stats --map`, and this is {task}"
    );
    for meaning in shards.outdated_meanings() {
        messages::warning(format_args!(
            "these shards answer by an earlier meaning of {meaning}; run the sweep again for the corrected one"
        ));
    }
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
        Task::Stats {
            query,
            measure,
            map,
        } => {
            let counts: Counts = if has_map {
                let landings: Landings = shards.total()?.unwrap_or_default();
                if let Some(file) = &args.output {
                    let project = args.game.project(context)?;
                    let caves = project.caves()?;
                    let asked = Asked::read(
                        &caves,
                        args.game.load_options(),
                        query,
                        measure.as_deref(),
                        map.as_deref(),
                    )?;
                    ensure!(
                        &asked.fingerprint() == shards.plan().game(),
                        "the shards are from other game data; give the same --game, --mode and --lift-limits"
                    );
                    write_heat(&project, &asked, &landings.heat, file)?;
                }
                landings.counts
            } else {
                shards.total()?.unwrap_or_default()
            };
            let coverage = Coverage::of(seeds.as_ref(), Shard::WHOLE);
            Summary::new(query, measure.as_deref(), &counts, coverage).print(context)?;
            Ok(Outcome::Done)
        }
        Task::Audit { labels, .. } => args.verdict.report(
            &shards.total()?.context("the audit tried no seeds")?,
            labels,
            context,
        ),
    }
}
