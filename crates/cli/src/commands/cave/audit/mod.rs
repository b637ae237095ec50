//! `cave audit`: what can go missing or wrong on a floor, a cave or a whole game.

mod text;

use std::io::Write;

use anyhow::{Result, ensure};
use levelwright::api::caves::{
    Allowance, Audit, AuditReport, Percent, Rate, SweepKind, Verdict, Widest,
};
use levelwright::caves::Finding;
use serde::Serialize;

use super::GameOptions;
use super::play::CarrierFlags;
use super::sweep::{self, Delivery, SweepFlags};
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

    #[command(flatten)]
    carriers: CarrierFlags,
}

/// The flags that say what an audit's findings mean.
#[derive(clap::Args)]
pub struct VerdictFlags {
    /// Exit with status 1 if an error or a warning is commoner than this, such as 0.5% (in a .bat file, 0.5%%)
    #[arg(long, value_name = "RATE")]
    pub fail_above: Option<Rate>,

    /// Leave out a kind of finding that is intended, or with KIND:NAME one object's or unit's
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    allow: Vec<Allowance>,
}

impl VerdictFlags {
    pub fn verdict(self) -> Verdict {
        Verdict {
            fail_above: self.fail_above.map(|rate| rate.share),
            allow: self.allow,
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let delivery = Delivery {
        fail_above: args.verdict.fail_above,
        ..Delivery::default()
    };
    let ask = SweepKind::Audit(Audit {
        sublevels: args.sublevels,
        verdict: args.verdict.verdict(),
    });
    let request = args.sweep.apply_to(args.carriers.request(ask, &args.game));
    sweep::run(&args.game.open(context)?, request, &delivery, context)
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

pub fn print(report: &AuditReport, delivery: &Delivery, context: &Context) -> Result<Outcome> {
    if let Some(Rate { share, .. }) = delivery.fail_above.filter(|rate| rate.is_bare) {
        messages::warning(format_args!(
            "--fail-above {share} has no percent sign, so it means {}; a .bat file drops the sign unless it is doubled",
            Percent(share)
        ));
    }
    let mut out = output::stdout();
    let written = if context.json {
        let floors = report.floors.iter().map(|floor| Extent {
            sublevel: &floor.sublevel,
            widest: floor.widest,
        });
        let summary = Summary {
            tested: report.tested,
            findings: report.findings.iter().map(|it| &it.finding).collect(),
            floors: floors.collect(),
        };
        output::json_line(&mut out, &summary)
    } else {
        text::write(&mut out, &report.floors, &report.labels)
    };
    output::unless_closed(written.and_then(|()| out.flush()))?;

    let failures: Vec<_> = report.findings.iter().filter(|it| it.is_failure).collect();
    if let (Some(first), Some(most)) = (failures.first(), delivery.fail_above) {
        let Finding {
            kind,
            name,
            sublevel,
            ..
        } = &first.finding;
        messages::status(format_args!(
            "Failed: {} above {}, first {kind}:{name} on {sublevel}.",
            output::counted(failures.len(), "finding"),
            Percent(most.share),
        ));
    }
    ensure!(
        report.skipped == 0,
        "{} could not be audited; see above",
        output::counted(report.skipped, "floor")
    );
    Ok(Outcome::failed_if(!failures.is_empty()))
}
