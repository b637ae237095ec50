//! `cave audit`: what can go missing or wrong on a floor, a cave or a whole game.

mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use anyhow::{Result, ensure};
use levelwright::Severity;
use levelwright::caves::{
    Allowance, Answer, Audit, AuditLog, Caves, Finding, Fingerprint, LoadOptions, Percent, Rate,
    Seeds, Sublevel, Task, Widest, add_to_audit,
};
use serde::Serialize;

use super::sweep::SweepFlags;
use super::{GameOptions, warn_once};
use crate::{Context, Outcome, messages, output};

/// Find what can go missing or wrong, how often, why, and on which seed
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright cave audit LB4
  levelwright cave audit \"Glutton's Kitchen\" --game pikmin2.iso
  levelwright cave audit --game my-hack/ --fail-above 0.1% --allow water-route

Unless a flag says otherwise, it tries a fixed sample of 10,000 seeds on each floor.

Errors:    crash, no-exit, missing-treasure, no-route
Warnings:  limit, out-of-bounds, missing-bud, missing-enemy, missing-gate, water-spill, water-route
Notes:     buried-water, missing-filler, missing-plants, plants-out-of-bounds")]
pub struct Args {
    /// Floors or whole caves [default: every cave that the game plays]
    #[arg(value_name = "SUBLEVEL")]
    sublevels: Vec<String>,

    #[command(flatten)]
    verdict: VerdictFlags,

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    sweep: SweepFlags,
}

/// The flags that say what an audit's findings mean.
#[derive(clap::Args, Default, PartialEq)]
pub struct VerdictFlags {
    /// Exit with status 1 if an error or a warning is commoner than this, such as 0.5% (in a .bat file, 0.5%%)
    #[arg(long, value_name = "RATE")]
    fail_above: Option<Rate>,

    /// Leave out a kind of finding that is intended, or with KIND:NAME one object's or unit's
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    allow: Vec<Allowance>,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let caves = args.game.open(context)?;
    let mut floors = Floors::default();
    floors.load(&caves, &args.sublevels, args.game.load_options())?;
    floors.warn();
    let labels = labels(&caves, &floors.sublevels);
    let task = Task::Audit {
        floors: floors
            .sublevels
            .iter()
            .map(|floor| floor.id.clone())
            .collect(),
        labels: labels.clone(),
    };
    let job = args.sweep.job(Seeds::Sample(Audit::SAMPLE))?;
    let log = job.ask(&floors.audit, &task, || {
        Fingerprint::of_audit(&caves, &floors.sublevels)
    })?;
    let outcome = args.verdict.report(&log, &labels, context)?;
    ensure!(
        floors.failed == 0,
        "{} could not be audited; see above",
        output::counted(floors.failed, "floor")
    );
    Ok(outcome)
}

/// The floors to audit. Among many, one that cannot be loaded does not stop the others.
#[derive(Default)]
struct Floors {
    audit: Audit,
    sublevels: Vec<Sublevel>,
    without_collision: BTreeSet<String>,
    failed: usize,
}

impl Floors {
    fn load(&mut self, caves: &Caves, names: &[String], options: LoadOptions) -> Result<()> {
        let mut chosen = names
            .iter()
            .map(|name| caves.find(name))
            .collect::<Result<Vec<_>, _>>()?;
        if names.is_empty() {
            chosen.extend(
                caves
                    .all()
                    .iter()
                    .filter(|cave| cave.is_played)
                    .map(|cave| (cave.clone(), None)),
            );
        }
        for (cave, floor) in chosen {
            if let Some(number) = floor {
                self.add(caves, caves.load(&cave, number, options)?)?;
                continue;
            }
            for number in 1..=self.skip_failure(cave.floor_count()).unwrap_or(0) {
                let added = caves
                    .load(&cave, number, options)
                    .and_then(|sublevel| self.add(caves, sublevel));
                self.skip_failure(added);
            }
        }
        ensure!(!self.sublevels.is_empty(), "there is no floor to audit");
        Ok(())
    }

    fn add(&mut self, caves: &Caves, sublevel: Sublevel) -> levelwright::Result<()> {
        self.without_collision
            .extend(add_to_audit(&mut self.audit, caves, &sublevel)?);
        self.sublevels.push(sublevel);
        Ok(())
    }

    fn skip_failure<T>(&mut self, result: levelwright::Result<T>) -> Option<T> {
        self.failed += usize::from(result.is_err());
        result
            .map_err(|error| messages::failure(&error.into()))
            .ok()
    }

    fn warn(&self) {
        warn_once(&self.sublevels);
        if let Some(first) = self.without_collision.first() {
            let units = output::counted(self.without_collision.len(), "unit");
            messages::warning(format!(
                "found no readable grid.bin for {units}, such as {first}; nothing there counts as out of bounds"
            ));
        }
    }
}

/// The English names of these floors' treasures, where the game has them.
fn labels(caves: &Caves, sublevels: &[Sublevel]) -> BTreeMap<String, String> {
    let names = sublevels.iter().flat_map(|Sublevel { spec, .. }| {
        let carried = spec
            .enemies
            .iter()
            .chain(&spec.dead_end_objects)
            .filter_map(|enemy| enemy.carrying.as_ref());
        carried.chain(spec.treasures.iter().map(|treasure| &treasure.name))
    });
    let labels = names.map(|name| (name.clone(), caves.treasures().label(name)));
    labels.filter(|(name, label)| name != label).collect()
}

/// One object, whether for one floor or for many.
#[derive(Serialize)]
struct Summary<'a> {
    tested: u64,
    findings: Vec<&'a Finding>,
    floors: Vec<Extent<'a>>,
}

#[derive(Serialize)]
struct Extent<'a> {
    sublevel: &'a str,
    widest: Option<Widest>,
}

impl VerdictFlags {
    pub fn report(
        &self,
        log: &AuditLog,
        labels: &BTreeMap<String, String>,
        context: &Context,
    ) -> Result<Outcome> {
        ensure!(
            self.fail_above.is_none() || log.tested() > 0,
            "no seed was tried, so --fail-above has nothing to judge"
        );
        if let Some(Rate { share, .. }) = self.fail_above.filter(|rate| rate.is_bare) {
            messages::warning(format_args!(
                "--fail-above {share} has no percent sign, so it means {}; a .bat file drops the sign unless it is doubled",
                Percent(share)
            ));
        }
        let reports = log.reports(&self.allow);
        let mut findings: Vec<_> = reports.iter().flat_map(|report| &report.findings).collect();
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        let is_too_common = |finding: &&&Finding| {
            finding.severity != Severity::Note
                && self
                    .fail_above
                    .is_some_and(|most| finding.rate > most.share)
        };
        let failures: Vec<_> = findings.iter().filter(is_too_common).copied().collect();

        let mut out = output::stdout();
        let written = if context.json {
            let floors = reports.iter().map(|report| Extent {
                sublevel: &report.sublevel,
                widest: report.widest,
            });
            let summary = Summary {
                tested: log.tested(),
                findings,
                floors: floors.collect(),
            };
            output::json_line(&mut out, &summary)
        } else {
            text::write(&mut out, &reports, labels)
        };
        output::unless_closed(written.and_then(|()| out.flush()))?;
        if let (Some(first), Some(most)) = (failures.first(), self.fail_above) {
            let count = output::counted(failures.len(), "finding");
            messages::status(format!(
                "Failed: {count} above {}, first {}:{} on {}.",
                Percent(most.share),
                first.kind,
                first.name,
                first.sublevel
            ));
        }
        Ok(Outcome::failed_if(!failures.is_empty()))
    }
}
