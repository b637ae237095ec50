//! The lines that a search prints.

use std::io::{self, Write};

use anyhow::Result;
use indicatif::HumanCount;
use levelwright::caves::{Matches, Ranking, Seed, Seeds};
use serde::Serialize;

use super::gallery::Gallery;
use crate::{Context, Outcome, messages, output};

/// Prints seeds as they are found.
pub struct Listing {
    json: bool,
    /// The state from which calls are counted, when the seeds follow the RNG's sequence.
    origin: Option<Seed>,
    pub limit: Option<u64>,
    pub listed: u64,
    pub gallery: Option<Gallery>,
    tested: u64,
}

#[derive(Serialize)]
struct Line {
    seed: Seed,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    calls: Option<u32>,
}

impl Listing {
    pub fn new(seeds: Option<&Seeds>, limit: Option<u64>, context: &Context) -> Self {
        let origin = match seeds {
            Some(&Seeds::Sequence { first, .. }) => Some(first),
            _ => None,
        };
        Self {
            json: context.json,
            origin,
            limit,
            listed: 0,
            gallery: None,
            tested: 0,
        }
    }

    /// Prints matches up to the limit, and says whether more are wanted.
    pub fn add(&mut self, part: &Matches) -> Result<bool> {
        self.tested += part.tested;
        let room = self.limit.map_or(u64::MAX, |limit| limit - self.listed);
        self.print(
            part.seeds
                .iter()
                .zip(0..room)
                .map(|(&seed, _)| (seed, None)),
        )?;
        Ok(self.limit != Some(self.listed))
    }

    pub fn rank(&mut self, ranking: &Ranking) -> Result<()> {
        self.tested += ranking.tested;
        self.print(
            ranking
                .best
                .iter()
                .map(|reading| (reading.seed, Some(reading.value))),
        )
    }

    fn print(&mut self, found: impl Iterator<Item = (Seed, Option<f64>)>) -> Result<()> {
        let mut out = output::stdout();
        for (seed, value) in found {
            let calls = self.origin.map(|origin| origin.distance_to(seed));
            self.write(&mut out, &Line { seed, value, calls })?;
            self.listed += 1;
            if let Some(gallery) = &self.gallery {
                out.flush()?;
                gallery.add(seed)?;
            }
        }
        Ok(out.flush()?)
    }

    fn write(&self, out: &mut impl Write, line: &Line) -> io::Result<()> {
        if self.json {
            return output::json_line(out, line);
        }
        write!(out, "{}", line.seed)?;
        line.value
            .iter()
            .try_for_each(|&value| write!(out, "\t{}", super::stats::to_tenths(value)))?;
        line.calls
            .iter()
            .try_for_each(|calls| write!(out, "\t{calls}"))?;
        writeln!(out)
    }

    pub fn finish(self) -> Outcome {
        if self.listed == 0 {
            messages::status(format!("No match in {} seeds.", HumanCount(self.tested)));
        }
        Outcome::failed_if(self.listed == 0)
    }
}
