//! `cave search`: the seeds that match a query, or the best of them.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use levelwright::caves::{
    Answer, Best, Measure, Order, Question, Ranking, Rule, Seed, Seeds, Task, parse_count,
};

use super::GameOptions;
use super::asked::Asked;
use super::gallery::Gallery;
use super::listing::Listing;
use super::sweep::{Job, SweepFlags, flow};
use crate::picture::{MapFlags, PictureFormat};
use crate::{Context, Outcome, messages};

/// With no end to the seeds, `--best` would print nothing for an hour.
const SEEDS_FOR_BEST: u32 = 1_000_000;
const MOST_RANKED: u64 = 100_000;

/// Find seeds whose layouts match a query
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright cave search \"LB4 jigsaw_piece = 0\"
  levelwright cave search \"scx7 minihoudai < 2\" --game pikmin2.iso --limit 100
  levelwright cave search \"LB2 gate = 0\" --best \"hole carry dist\" --maps best/
  levelwright cave search \"LB4 jigsaw_piece = 0\" --from 0x1234ABCD --steps 5000

Seeds count up from 0 unless a flag says otherwise. Each line has a seed; then, after tabs, its
value for --best, its distance in calls for --steps, and a warning if its layout crashes the game
or passes its limits.")]
pub struct Args {
    /// A floor and what must be true of it, in quotes
    query: String,

    /// Stop after this many matches, or with --best keep this many; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = parse_count)]
    limit: u64,

    /// Count up from a random seed
    #[arg(long, conflicts_with_all = ["seeds", "sample", "from", "stdin", "shard"])]
    random: bool,

    /// Rank the matches by a measure: the lowest distance or size, or else the highest number
    /// [default seeds: the first 1,000,000]
    #[arg(long, value_name = "MEASURE")]
    best: Option<String>,

    /// With --best: less is better
    #[arg(long, requires = "best", conflicts_with = "highest")]
    lowest: bool,

    /// With --best: more is better
    #[arg(long, requires = "best")]
    highest: bool,

    /// With --best: also rank the seeds that crash the game or pass its limits
    #[arg(long, requires = "best")]
    include_crashes: bool,

    /// Draw a map of each match in this folder
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,

    /// The type of those maps
    #[arg(
        long,
        value_name = "TYPE",
        value_enum,
        default_value = "png",
        requires = "maps"
    )]
    map_format: PictureFormat,

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    sweep: SweepFlags,

    #[command(flatten)]
    map: MapFlags,
}

pub fn run(mut args: Args, context: &Context) -> Result<Outcome> {
    ensure!(
        args.maps.is_some() || !args.map.any(),
        "the map's flags need maps to draw: add --maps DIR"
    );
    let project = args.game.project(context)?;
    let caves = project.caves()?;
    let asked = Asked::read(
        &caves,
        args.game.load_options(),
        &args.query,
        args.best.as_deref(),
        None,
    )?;
    let mut default = Seeds::ALL;
    if args.best.is_some() && !args.sweep.has_seeds() {
        default = Seeds::Range {
            first: Seed::new(0),
            count: SEEDS_FOR_BEST,
        };
        messages::status(format!(
            "Ranking {} seeds; --count or --all tries more.",
            HumanCount(default.count())
        ));
    }
    if args.random {
        args.sweep.start_at_random(&default);
    }
    let job = args.sweep.job(default)?;
    let mut listing = Listing::new(
        job.seeds.as_ref(),
        Some(args.limit).filter(|&limit| limit > 0),
        context,
    );
    listing.gallery = args.maps.map(|folder| {
        Gallery::new(
            &project,
            &asked,
            folder,
            args.map_format,
            args.map.options(),
        )
    });
    match &asked.measure {
        Some(measure) => {
            let is_lowest = args.lowest || (measure.is_length() && !args.highest);
            let order = if is_lowest {
                Order::Lowest
            } else {
                Order::Highest
            };
            let ranking = find_best(
                job,
                &asked,
                measure,
                order,
                args.limit,
                args.include_crashes,
            )?;
            listing.rank(&ranking)?;
        }
        None => find_matches(job, &asked, &mut listing)?,
    }
    Ok(listing.finish())
}

fn find_matches(job: Job, asked: &Asked, listing: &mut Listing) -> Result<()> {
    let task = Task::Search {
        query: asked.query.to_string(),
        limit: listing.limit,
    };
    job.ask_in_parts(
        &asked.query,
        &task,
        || asked.fingerprint(),
        |part, progress| {
            if part.seeds.is_empty() {
                return flow(listing.add(&part));
            }
            let wants_more = progress.aside(|| listing.add(&part));
            progress.found(listing.listed);
            flow(wants_more)
        },
    )
}

fn find_best(
    job: Job,
    asked: &Asked,
    measure: &Measure,
    order: Order,
    keep: u64,
    include_crashes: bool,
) -> Result<Ranking> {
    ensure!(
        (1..=MOST_RANKED).contains(&keep),
        "with --best, --limit is how many to keep: from 1 to {MOST_RANKED}"
    );
    let keep = keep as usize;
    let task = Task::Best {
        query: asked.query.to_string(),
        measure: measure.to_string(),
        order,
        keep,
    };
    let best = Best::new(&asked.query, measure, order, keep);
    if include_crashes || asked.query.asks_for_warnings() {
        return job.ask(&best.including_crashes(), &task, || asked.fingerprint());
    }
    match job.saved_plan() {
        Some(plan) if !plan.rules().has(Rule::Ranking) => {
            resume_with_crashes(job, asked, best.including_crashes(), &task)
        }
        _ => job.ask(&best, &task, || asked.fingerprint()),
    }
}

/// Carries on a checkpoint that ranks every seed, for one who wants no crashes. The result is the
/// same unless a crash has taken a place, and then the seed that it displaced is lost.
fn resume_with_crashes(job: Job, asked: &Asked, best: Best, task: &Task) -> Result<Ranking> {
    let mut ranking = best.blank();
    job.ask_in_parts(
        &best,
        task,
        || asked.fingerprint(),
        |part, _| {
            ranking.absorb(part);
            flow(Ok(ranking.warnings.is_empty()))
        },
    )?;
    ensure!(
        ranking.warnings.is_empty(),
        "this checkpoint was made under another rule, and ranks a seed that crashes the game or passes its limits; \
         add --include-crashes to carry on with such seeds marked, or name another file to start again"
    );
    Ok(ranking)
}
