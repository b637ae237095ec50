//! The lines that a search prints, and the maps that it writes.

use std::io::{self, Write};

use anyhow::Result;
use indicatif::HumanCount;
use levelwright::Project;
use levelwright::api::caves::{LeftOut, Match, SearchReport};

use super::Delivery;
use crate::commands::cave::stats::to_tenths;
use crate::{Context, Outcome, messages, output};

pub fn print(
    matches: &[Match],
    delivery: &Delivery,
    project: &Project,
    context: &Context,
) -> Result<()> {
    let mut out = output::stdout();
    for found in matches {
        if context.json {
            writeln!(out, "{}", found.to_json())?;
        } else {
            write(&mut out, found)?;
        }
        if let Some((folder, format)) = &delivery.maps {
            out.flush()?;
            for map in &found.maps {
                // `my_cave:2` is no name for a file on Windows.
                let is_unsafe = |letter: char| !letter.is_alphanumeric() && letter != '_';
                let name = map.sublevel.replace(is_unsafe, "-");
                let file = folder.join(format!("{name}-{}.{}", found.seed, format.extension()));
                output::deliver(&format.encode(&map.picture)?, Some(&file), project)?;
            }
        }
    }
    Ok(out.flush()?)
}

fn write(out: &mut impl Write, line: &Match) -> io::Result<()> {
    write!(out, "{}", line.seed)?;
    if let Some(value) = line.value {
        write!(out, "\t{}", to_tenths(value))?;
    }
    if let Some(calls) = line.calls {
        write!(out, "\t{calls}")?;
    }
    if !line.warnings.is_empty() {
        write!(out, "\twarning: {}", line.warnings.join("; "))?;
    }
    writeln!(out)
}

/// Says what the lines do not.
pub fn finish(report: &SearchReport) -> Outcome {
    if let Some(LeftOut { count, first }) = report.left_out {
        messages::status(format_args!(
            "Left out {} that would have ranked, starting with {first}, for crashing the game or exceeding its limits; --include-crashes ranks such seeds too.",
            output::counted(count, "seed"),
        ));
    }
    let tested = HumanCount(report.tested);
    match (report.listed, report.left_out) {
        (0, None) if report.is_ranking => messages::status(format_args!(
            "No match in {tested} seeds has a value for the measure."
        )),
        (0, None) => messages::status(format_args!("No match in {tested} seeds.")),
        (1.., _) if report.is_unmarked => messages::warning(
            "an earlier release found these seeds, and did not look for any that crash the game; \
             pipe them into `cave search FLOOR --stdin --limit 0` to mark those",
        ),
        _ => {}
    }
    Outcome::failed_if(report.listed == 0)
}
