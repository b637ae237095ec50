//! `rng`: Pikmin 2's random number generator, on its own.

use std::io::Write;

use anyhow::Result;
use levelwright::caves::Seed;
use serde_json::json;

use crate::{Context, Outcome, output};

/// Step Pikmin 2's RNG either way, or count the calls between two states
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright rng 0x1234ABCD --steps 1000       The state 1,000 calls later
  levelwright rng 0x1234ABCD --steps -5         The state 5 calls earlier
  levelwright rng 0x1234ABCD --to 0x0BADF00D    The calls from one to the other

The 2^31 states form one cycle, so each can be reached from any other.")]
pub struct Args {
    /// A state, which is a seed: hexadecimal, with or without 0x
    seed: Seed,

    /// Print the state after this many calls, or before them if negative
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        allow_hyphen_values = true,
        value_parser = crate::numbers::signed
    )]
    steps: i64,

    /// Print how many calls lead to this state
    #[arg(long, value_name = "SEED", conflicts_with = "steps")]
    to: Option<Seed>,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let from = args.seed;
    let (to, calls) = match args.to {
        Some(to) => (to, from.distance_to(to).into()),
        None => (from.step(args.steps), args.steps),
    };
    let mut out = output::stdout();
    if context.json {
        output::json_line(
            &mut out,
            &json!({"from": from, "to": to, "calls": calls, "value": to.last_draw()}),
        )?;
    } else if args.to.is_some() {
        writeln!(out, "{calls}")?;
    } else {
        writeln!(out, "{to}")?;
    }
    out.flush()?;
    Ok(Outcome::Done)
}
