//! A layout's estimated time, in words.

use std::io::{self, Write};

use levelwright::api::caves::Timed;

use crate::output::{self, tally};

pub fn write(out: &mut impl Write, timed: &Timed) -> io::Result<()> {
    let Timed { run, squad, .. } = timed;
    let Some(estimate) = &timed.estimate else {
        let why = timed.unfinished.as_deref().unwrap_or_default();
        return writeln!(out, "No time for {run}: {why}");
    };
    writeln!(
        out,
        "Estimated time for {run}, with {squad} Pikmin: {:.1} seconds",
        estimate.seconds
    )?;
    let parts = estimate.parts.named().into_iter();
    let shown = parts.filter(|(_, seconds)| seconds.abs() >= 0.05);
    let rows = shown.map(|(name, seconds)| [format!("  {name}"), format!("{seconds:6.1}")]);
    output::table(out, &Vec::from_iter(rows))?;
    for (heading, names) in [
        ("Skip, as not worth the time", &estimate.skip),
        ("Left by this run", &estimate.leave),
    ] {
        let labels = names.iter().map(|it| match &timed.titles[it] {
            title if title == it => it.clone(),
            title => format!("{it} ({title})"),
        });
        let titles = Vec::from_iter(tally(labels).into_iter().map(|it| match it {
            (label, 1) => label,
            (label, count) => format!("{count} x {label}"),
        }));
        if !titles.is_empty() {
            writeln!(out, "{heading}: {}", titles.join(", "))?;
        }
    }
    if let Some((percentile, median)) = timed.percentile.zip(timed.median) {
        writeln!(
            out,
            "Percentile {percentile:.0}, where 0 is the quickest; the median layout takes {median:.1} seconds"
        )?;
    }
    match timed.clock {
        Some(clock) => writeln!(out, "The floor adds {clock:.0} seconds to the clock"),
        None => Ok(()),
    }
}
