//! An audit's findings for reading.

use std::collections::BTreeMap;
use std::io::{self, Write};

use indicatif::HumanCount;
use levelwright::Severity;
use levelwright::api::caves::{Cause, Percent, Species};
use levelwright::caves::{Finding, FloorReport, Trouble};

use crate::output;

type Labels = BTreeMap<String, String>;

/// Floors with errors come first, then those with warnings, each in the game's order.
pub fn write(out: &mut impl Write, reports: &[FloorReport], labels: &Labels) -> io::Result<()> {
    let severity_of = |report: &FloorReport| {
        report
            .findings
            .first()
            .map_or(Severity::Note, |finding| finding.severity)
    };
    let mut reports: Vec<_> = reports.iter().collect();
    reports.sort_by_key(|report| std::cmp::Reverse(severity_of(report)));
    for (index, report) in reports.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        write_floor(out, report, labels)?;
    }
    if reports.len() > 1 {
        let [errors, warnings, fine] =
            [Severity::Error, Severity::Warning, Severity::Note].map(|worst| {
                reports
                    .iter()
                    .filter(|report| severity_of(report) == worst)
                    .count()
            });
        writeln!(
            out,
            "\n{} floors: {errors} with errors, {warnings} with only warnings, {fine} with neither",
            reports.len()
        )?;
    }
    Ok(())
}

fn write_floor(out: &mut impl Write, report: &FloorReport, labels: &Labels) -> io::Result<()> {
    write!(
        out,
        "{}: {} seeds",
        report.sublevel,
        HumanCount(report.tested)
    )?;
    match report.widest {
        Some(widest) => writeln!(
            out,
            "; widest {} cells, or {} units ({})",
            widest.cells, widest.game_units, widest.seed
        )?,
        None => writeln!(out)?,
    }
    let (notes, serious): (Vec<_>, Vec<_>) = report
        .findings
        .iter()
        .partition(|finding| finding.severity == Severity::Note);
    if serious.is_empty() {
        writeln!(out, "  no errors or warnings")?;
    }
    output::table(
        out,
        &serious
            .iter()
            .map(|finding| row(finding, labels))
            .collect::<Vec<_>>(),
    )?;
    for alike in notes.chunk_by(|a, b| a.kind == b.kind) {
        writeln!(out, "  note: {}", note(alike))?;
    }
    Ok(())
}

fn row(finding: &Finding, labels: &Labels) -> [String; 5] {
    let severity = if finding.severity == Severity::Error {
        "error"
    } else {
        "warning"
    };
    let name = labels
        .get(&finding.name)
        .cloned()
        .unwrap_or_else(|| Species::label(&finding.name));
    let causes = finding
        .causes
        .iter()
        .map(|it| match it.count == finding.count {
            true => it.cause.to_string(),
            false => format!(
                "{} ({:.0}%)",
                it.cause,
                (it.count as f64 / finding.count as f64 * 100.0).clamp(1.0, 99.0)
            ),
        });
    let why = match finding.cause {
        // The detail says it better.
        Cause::GameLimit => finding.detail.clone(),
        _ => format!(
            "{}; {}",
            causes.collect::<Vec<_>>().join(", "),
            finding.detail
        ),
    };
    [
        format!("  {severity}"),
        format!("{} {name}", finding.kind),
        format!("{:>7}", Percent(finding.rate)),
        finding.seed.to_string(),
        why,
    ]
}

/// One line for all the notes of a kind.
fn note(alike: &[&Finding]) -> String {
    let Finding {
        kind, seed, rate, ..
    } = alike[0];
    let each = || {
        alike
            .iter()
            .map(|it| format!("{} {}", it.name, Percent(it.rate)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    match kind {
        Trouble::MissingPlants => format!(
            "some plants do not fit on {} of seeds ({seed})",
            Percent(*rate)
        ),
        Trouble::PlantsOutOfBounds => format!(
            "a plant has no floor on {} of seeds ({seed})",
            Percent(*rate)
        ),
        Trouble::MissingFiller => format!("filler that can be absent: {}", each()),
        Trouble::BuriedWater => {
            format!("water that reaches under a dry unit's floor: {}", each())
        }
        _ => format!("{kind}: {}", each()),
    }
}
