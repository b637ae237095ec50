//! The lines that a search prints.

use std::io::{self, Write};

use anyhow::Result;
use indicatif::HumanCount;
use levelwright::caves::{Marks, Matches, Ranking, Seed, Seeds};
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
    /// Whether the seeds were ranked, and if so how many were left out.
    left_out: Option<usize>,
    is_unmarked: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    seed: Seed,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    calls: Option<u32>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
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
            left_out: None,
            is_unmarked: false,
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
            &part.warnings,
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
            &ranking.warnings,
        )?;
        let count = *self.left_out.insert(ranking.left_out().len());
        if let Some(first) = ranking.left_out().next() {
            messages::status(format_args!(
                "Left out {} that would have ranked, starting with {}, for crashing the game or passing its limits; --include-crashes ranks such seeds too.",
                output::counted(count, "seed"),
                first.seed
            ));
        }
        Ok(())
    }

    fn print(
        &mut self,
        found: impl Iterator<Item = (Seed, Option<f64>)>,
        marks: &Marks,
    ) -> Result<()> {
        self.is_unmarked |= !marks.is_complete();
        let mut out = output::stdout();
        for (seed, value) in found {
            let calls = self.origin.map(|origin| origin.distance_to(seed));
            self.write(
                &mut out,
                &Line {
                    seed,
                    value,
                    calls,
                    warnings: marks.of(seed),
                },
            )?;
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
        if !line.warnings.is_empty() {
            write!(out, "\twarning: {}", line.warnings.join("; "))?;
        }
        writeln!(out)
    }

    pub fn finish(self) -> Outcome {
        let tested = HumanCount(self.tested);
        match (self.listed, self.left_out) {
            (0, None) => messages::status(format!("No match in {tested} seeds.")),
            (0, Some(0)) => messages::status(format!(
                "No match in {tested} seeds has a value for the measure."
            )),
            (1.., _) if self.is_unmarked => messages::warning(
                "an earlier release found these seeds, and did not look for any that crash the game; \
                 pipe them into `cave search FLOOR --stdin --limit 0` to mark those",
            ),
            _ => {}
        }
        Outcome::failed_if(self.listed == 0)
    }
}
