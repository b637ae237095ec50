//! The flags that say which seeds to try, and how.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use levelwright::api::caves::{SeedChoice, SweepRequest};
use levelwright::caves::{Seed, Seeds, Shard};

use crate::numbers;

#[derive(clap::Args)]
#[command(next_help_heading = "Seeds to try")]
#[command(group(clap::ArgGroup::new("which").args(["seeds", "count", "sample", "all", "steps", "stdin"])))]
#[command(group(clap::ArgGroup::new("length").args(["count", "steps"])))]
pub struct SeedFlags {
    /// From seed A up to but not including seed B, both hexadecimal
    #[arg(long, value_name = "A..B", value_parser = range)]
    seeds: Option<(Seed, u32)>,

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

    /// Try only part I of N, counting from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// Whether to count up from a random seed, which only `search` offers.
    #[arg(skip)]
    pub random: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Seeds to try")]
pub struct ThreadFlag {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = numbers::threads)]
    pub threads: Option<NonZeroUsize>,
}

#[derive(clap::Args)]
pub struct SweepFlags {
    #[command(flatten)]
    pub seeds: SeedFlags,

    #[command(flatten)]
    threads: ThreadFlag,

    /// Save progress and results in this file, and carry on from it if it exists; `cave merge` joins those of shards
    #[arg(long, value_name = "FILE", help_heading = "Seeds to try")]
    checkpoint: Option<PathBuf>,
}

impl SweepFlags {
    pub fn apply_to(self, request: SweepRequest) -> SweepRequest {
        SweepRequest {
            threads: self.threads.threads,
            checkpoint: self.checkpoint,
            ..self.seeds.apply_to(request)
        }
    }
}

impl SeedFlags {
    pub fn apply_to(self, request: SweepRequest) -> SweepRequest {
        SweepRequest {
            seeds: self.chosen(),
            shard: self.shard,
            ..request
        }
    }

    pub fn chosen(&self) -> Option<SeedChoice> {
        let first = self.from.unwrap_or_default();
        let count = self.count.or(self.all.then_some(Seed::COUNT));
        if self.random {
            let drawn = Seed::new(RandomState::new().hash_one(()) as u32);
            return Some(SeedChoice::Random { drawn, count });
        }
        (self.seeds.or(count.map(|count| (first, count))))
            .map(|(first, count)| SeedChoice::Range { first, count })
            .or(self
                .steps
                .map(|count| SeedChoice::Sequence { first, count }))
            .or(self.sample.map(|count| SeedChoice::Sample { count }))
            .or(self
                .stdin
                .then(|| SeedChoice::Stream(Box::new(io::stdin()))))
    }
}

/// The first seed of `A..B`, and how many there are.
fn range(text: &str) -> anyhow::Result<(Seed, u32)> {
    match text.parse()? {
        Seeds::Range { first, count } => Ok((first, count)),
        _ => unreachable!("only a range can be written as text"),
    }
}
