//! `verify`: every supported file, dumped and built again in memory.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use levelwright::{Kept, Verdict, Verification};
use serde_json::json;

use crate::context::FormatOption;
use crate::output::counted;
use crate::{Context, Input, Outcome, messages, output};

/// Round-trip every supported file in memory, and report any that differ
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright verify tricky.iso
  levelwright verify my-hack/ --json

Each file goes through the JSON text of its dump. It is counted as understood if all of it was
rebuilt from fields, and as kept if some came back only because it was copied as raw bytes.

Nothing is written. The exit status is 1 if a file differs or cannot be read.")]
pub struct Args {
    /// A disc image, folder, archive or file [default: what `check` would read]
    path: Option<PathBuf>,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let input = Input::files(args.path.as_deref(), context)?;
    if args.path.is_none() {
        messages::status(format_args!("Verifying {input}"));
    }
    let project = args.format.apply(input.to_read()?)?;
    let mut report = project.verify()?;
    for file in &mut report.files {
        file.path = project.source().locate(&file.path);
    }
    let mut out = output::stdout();
    let print = if context.json { print_json } else { print_text };
    output::unless_closed(print(&mut out, &report).and_then(|()| out.flush()))?;
    Ok(Outcome::failed_if(!report.passed()))
}

fn print_json(out: &mut impl Write, report: &Verification) -> io::Result<()> {
    report
        .files
        .iter()
        .try_for_each(|file| output::json_line(out, file))?;
    for comparison in &report.comparisons {
        let mut record = json!(comparison);
        record["result"] = if comparison.agrees() {
            "same"
        } else {
            "different"
        }
        .into();
        output::json_line(out, &record)?;
    }
    Ok(())
}

/// The files of one format that came back the same.
#[derive(Default)]
struct Tally {
    understood: usize,
    kept: usize,
    raw: Kept,
}

fn print_text(out: &mut impl Write, report: &Verification) -> io::Result<()> {
    let mut same: BTreeMap<&str, Tally> = BTreeMap::new();
    for file in &report.files {
        match &file.verdict {
            Verdict::Different(how) => writeln!(out, "different: {}: {how}", file.path)?,
            Verdict::Unreadable(why) => writeln!(out, "unreadable: {}: {why}", file.path)?,
            Verdict::Kept(_) => {
                let tally = same.entry(&file.format).or_default();
                tally.kept += 1;
                tally.raw.append(&file.kept);
            }
            Verdict::Same => same.entry(&file.format).or_default().understood += 1,
        }
    }
    if !same.is_empty() {
        writeln!(out, "understood    kept  format")?;
    }
    for (format, tally) in &same {
        writeln!(out, "{:10}{:8}  {format}", tally.understood, tally.kept)?;
    }
    for (format, tally) in &same {
        for part in tally.raw.parts() {
            let (size, places) = (counted(part.bytes, "byte"), counted(part.count, "place"));
            writeln!(
                out,
                "merely kept: {format}: {} ({size} in {places})",
                part.what
            )?;
        }
    }
    for figure in &report.comparisons {
        let (what, found) = (&figure.what, &figure.found);
        if figure.agrees() {
            writeln!(out, "as published: {what}: {found}")?;
        } else {
            writeln!(
                out,
                "not as published: {what}: found {found}, expected {}",
                figure.expected
            )?;
        }
    }
    let understood: usize = same.values().map(|tally| tally.understood).sum();
    let kept: usize = same.values().map(|tally| tally.kept).sum();
    let (same, all) = (understood + kept, counted(report.files.len(), "file"));
    write!(
        out,
        "{same} of {all} came back the same: {understood} understood, {kept} merely kept in whole or in part"
    )?;
    if report.skipped > 0 {
        write!(out, "; {} of other formats passed over", report.skipped)?;
    }
    writeln!(out)
}
