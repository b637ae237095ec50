//! `cave stats`: how many seeds match a query, and how a measure is spread among them.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use indicatif::HumanCount;
use levelwright::caves::{
    Counts, Coverage, Odds, Percent, Seeds, Spread, Stats, Task, Warner, Whereabouts,
};
use serde::Serialize;

use super::GameOptions;
use super::asked::Asked;
use super::gallery::write_heat;
use super::sweep::SweepFlags;
use crate::picture::PictureFormat;
use crate::{Context, Outcome, messages, output};

const SAMPLE: u32 = 100_000;
const LONGEST_BAR: u64 = 40;

/// Work out the odds that a layout matches a query
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright cave stats \"LB4 jigsaw_piece = 0\"
  levelwright cave stats \"scx7 minihoudai < 2\" --game pikmin2.iso --sample 5000000
  levelwright cave stats LB2 --measure \"hole carry dist\"
  levelwright cave stats \"LB2 gate = 0\" --map hole -o hole.png

Unless a flag says otherwise, it tries a fixed sample of 100,000 seeds. Only a sample gets an interval.")]
pub struct Args {
    /// A floor and what must be true of it, in quotes; a floor alone matches every seed
    query: String,

    /// Draw a histogram of this measure over the matching seeds
    #[arg(long)]
    measure: Option<String>,

    /// Draw where this object lands on the matching seeds, and how often
    #[arg(long, value_name = "OBJECT", requires = "output")]
    map: Option<String>,

    /// The picture for --map, as .png or .svg
    #[arg(short, long, value_name = "FILE", requires = "map")]
    output: Option<PathBuf>,

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    sweep: SweepFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    // A wrong name should not come to light after an hour's work.
    args.output
        .as_deref()
        .map(PictureFormat::require)
        .transpose()?;
    let project = args.game.project(context)?;
    let caves = project.caves()?;
    let asked = Asked::read(
        &caves,
        args.game.load_options(),
        &args.query,
        args.measure.as_deref(),
        args.map.as_deref(),
    )?;
    let (query, measure) = (
        asked.query.to_string(),
        asked.measure.as_ref().map(ToString::to_string),
    );
    let task = Task::Stats {
        query: query.clone(),
        measure: measure.clone(),
        map: asked.subject.as_ref().map(ToString::to_string),
    };
    let job = args.sweep.job(Seeds::Sample(SAMPLE))?;
    let coverage = job.coverage();
    let stats = Stats::new(&asked.query, asked.measure.as_ref());
    let print = |counts: &Counts| {
        let summary = Summary::new(&query, measure.as_deref(), counts, coverage);
        summary
            .print(context)
            .map(|()| summary.warn_of_examples(&asked))
    };
    if let (Some(subject), Some(file)) = (&asked.subject, &args.output) {
        let landings = job.ask(&Whereabouts::new(stats, subject), &task, || {
            asked.fingerprint()
        })?;
        print(&landings.counts)?;
        write_heat(&project, &asked, &landings.heat, file)?;
    } else {
        print(&job.ask(&stats, &task, || asked.fingerprint())?)?;
    }
    Ok(Outcome::Done)
}

#[derive(Serialize)]
pub struct Summary<'a> {
    query: &'a str,
    #[serde(flatten)]
    odds: Odds,
    #[serde(skip_serializing_if = "Option::is_none")]
    measure: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    histogram: Option<Spread>,
}

impl<'a> Summary<'a> {
    pub fn new(
        query: &'a str,
        measure: Option<&'a str>,
        counts: &Counts,
        coverage: Coverage,
    ) -> Self {
        Self {
            query,
            odds: counts.odds_of(query, coverage),
            measure,
            histogram: counts.values.spread(),
        }
    }

    /// The extremes are where a layout is likeliest to pass the game's limits.
    fn warn_of_examples(&self, asked: &Asked) {
        let ends = self.histogram.iter().flat_map(|it| [it.lowest, it.highest]);
        let mut seeds: Vec<_> = ends.map(|reading| reading.seed).collect();
        seeds.dedup();
        let mut warner = Warner::new(&asked.query, asked.measure.as_ref());
        for seed in seeds {
            for warning in warner.warnings(seed) {
                messages::warning(format_args!("{seed}: {warning}"));
            }
        }
    }

    pub fn print(&self, context: &Context) -> io::Result<()> {
        let mut out = output::stdout();
        if context.json {
            output::json_line(&mut out, self)?;
        } else {
            writeln!(out, "{}\n{}", self.query, in_words(&self.odds))?;
            match (self.measure, &self.histogram) {
                (Some(measure), Some(spread)) => {
                    draw(&mut out, measure, spread, self.odds.matched)?
                }
                (Some(measure), None) => {
                    writeln!(out, "\n{measure} has no value on any matching seed")?
                }
                (None, _) => {}
            }
        }
        out.flush()
    }
}

fn in_words(odds: &Odds) -> String {
    let certainty = match odds.interval {
        Some([low, high]) => format!(" (95% interval {} to {})", Percent(low), Percent(high)),
        None if odds.exact => " (exact)".to_owned(),
        None => String::new(),
    };
    let rarity = match odds.tested.checked_div(odds.matched) {
        Some(3..) => format!(
            ", about 1 in {}",
            HumanCount(odds.rate.recip().round() as u64)
        ),
        _ => String::new(),
    };
    format!(
        "{} of {} seeds match: {odds}{certainty}{rarity}",
        HumanCount(odds.matched),
        HumanCount(odds.tested)
    )
}

fn draw(out: &mut impl Write, measure: &str, spread: &Spread, matched: u64) -> io::Result<()> {
    let Spread {
        lowest, highest, ..
    } = spread;
    writeln!(
        out,
        "\n{measure}: mean {:.2}, median {}",
        spread.mean, spread.median
    )?;
    let [low, high] =
        [lowest, highest].map(|end| format!("{} ({})", to_tenths(end.value), end.seed));
    writeln!(out, "lowest {low}, highest {high}")?;
    let tallest = spread
        .bars
        .iter()
        .map(|bar| bar.count)
        .max()
        .unwrap_or(0)
        .max(1);
    let mut rows: Vec<_> = (spread.bars.iter())
        .map(|bar| match bar.below - 1 {
            last if last == bar.from => (last.to_string(), bar.count),
            last => (format!("{} to {last}", bar.from), bar.count),
        })
        .collect();
    rows.extend((matched > spread.count).then(|| ("none".to_owned(), matched - spread.count)));
    let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    for (label, count) in rows {
        let bar = "#".repeat(
            count
                .min(tallest)
                .saturating_mul(LONGEST_BAR)
                .div_ceil(tallest) as usize,
        );
        let line = format!(
            "  {label:>width$}  {:>9}  {bar}",
            Percent(count as f64 / matched as f64)
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// A measure's value for reading. A whole number prints as one.
pub fn to_tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
