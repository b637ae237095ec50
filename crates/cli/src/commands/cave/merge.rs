//! `cave merge`: the result of a sweep that was split into shards.

use std::path::PathBuf;

use anyhow::Result;
use levelwright::Project;
use levelwright::api::caves::{Error, Merge, Session, Shards, SweepKind, SweepRequest};

use super::GameOptions;
use super::audit::VerdictFlags;
use super::sweep::{self, Delivery};
use crate::{Context, Outcome};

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
    let shards = Shards::open(&args.files).map_err(Error::from)?;
    let delivery = Delivery {
        fail_above: args.verdict.fail_above,
        ..Delivery::of_heat_map(args.output)?
    };
    let heat_map = delivery.heat_map.is_some();
    // Shards are often joined on a computer that does not have the game.
    let session = if heat_map {
        args.game.open(context)?
    } else {
        Session::new(Project::demo()?)
    };
    let ask = SweepKind::Merge(Merge {
        shards,
        verdict: args.verdict.verdict(),
        heat_map,
    });
    let request = SweepRequest {
        options: args.game.options(),
        ..SweepRequest::new(ask)
    };
    sweep::run(&session, request, &delivery, context)
}
