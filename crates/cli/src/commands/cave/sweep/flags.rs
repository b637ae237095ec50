//! The flags that say which seeds to try, and how.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use levelwright::caves::{Checkpoint, Seed, SeedList, Seeds, Shard};

use super::Job;
use crate::{messages, numbers};

#[derive(clap::Args)]
#[command(next_help_heading = "Seeds to try")]
#[command(group(clap::ArgGroup::new("which").args(["seeds", "count", "sample", "all", "steps", "stdin"])))]
#[command(group(clap::ArgGroup::new("length").args(["count", "steps"])))]
pub struct SweepFlags {
    /// From seed A up to but not including seed B, both hexadecimal
    #[arg(long, value_name = "A..B")]
    seeds: Option<Seeds>,

    /// The first N seeds, counting up from 0 or from --from
    #[arg(long, value_name = "N", value_parser = numbers::seeds)]
    count: Option<u32>,

    /// N seeds spread over all of them, the same ones every time
    #[arg(long, value_name = "N", value_parser = numbers::seeds)]
    sample: Option<u32>,

    /// All 2,147,483,648 seeds
    #[arg(long)]
    all: bool,

    /// Where --steps or --count starts
    #[arg(long, value_name = "SEED", requires = "length")]
    from: Option<Seed>,

    /// N states along the RNG's sequence, starting with --from
    #[arg(long, value_name = "N", value_parser = numbers::seeds, requires = "from")]
    steps: Option<u32>,

    /// The seeds on standard input, one a line; of several columns, the one headed Seed or written with 0x
    #[arg(long)]
    stdin: bool,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = numbers::threads)]
    threads: Option<NonZeroUsize>,

    /// Try only part I of N, counting from 1; `cave merge` joins the parts' checkpoints
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Save progress and results in this file, and carry on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl SweepFlags {
    /// Whether the user chose the seeds.
    pub fn has_seeds(&self) -> bool {
        self.stdin || self.chosen().is_some()
    }

    fn chosen(&self) -> Option<Seeds> {
        let first = self.from.unwrap_or_default();
        (self.seeds.clone())
            .or(self.count.map(|count| Seeds::Range { first, count }))
            .or(self.steps.map(|count| Seeds::Sequence { first, count }))
            .or(self.sample.map(Seeds::Sample))
            .or(self.all.then_some(Seeds::ALL))
    }

    /// Starts the count anywhere, or where the checkpoint's first run did.
    pub fn start_at_random(&mut self, default: &Seeds) {
        let saved = self.checkpoint.as_deref().and_then(Checkpoint::plan_in);
        self.from = Some(match saved.and_then(|plan| plan.seeds()) {
            Some(Seeds::Range { first, .. }) => first,
            _ => Seed::new(RandomState::new().hash_one(()) as u32),
        });
        self.count.get_or_insert(if self.all {
            Seed::COUNT
        } else {
            default.count() as u32
        });
    }

    /// The sweep that the flags describe, over `default` if they name no seeds.
    pub fn job(self, default: Seeds) -> Result<Job> {
        if self.stdin && io::stdin().is_terminal() {
            messages::status("Reading seeds from the keyboard, one a line.");
        }
        let seeds = match (
            self.stdin,
            self.shard.is_some() || self.checkpoint.is_some(),
        ) {
            (true, false) => None,
            // To be split or recognised later, a list must be known whole.
            (true, true) => Some(SeedList::new(io::stdin()).read_all()?),
            (false, _) => Some(self.chosen().unwrap_or(default)),
        };
        Ok(Job {
            seeds,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            threads: self.threads,
            checkpoint: self.checkpoint,
        })
    }
}
