//! An audit's findings, in the order in which they matter.

use std::cmp::Reverse;

use levelwright_base::Severity;
use levelwright_base::order::Order as _;
use levelwright_cavegen::{CELL_SIZE, Seed};
use serde::Serialize;

use super::log::{FloorLog, Sighting};
use super::{Allowance, AuditLog, Cause, Trouble};

/// What an audit found on one floor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FloorReport {
    /// The floor, such as `SCx-7`.
    pub sublevel: String,
    /// How many seeds were tried.
    pub tested: u64,
    /// The widest that it got, unless no seed was tried.
    pub widest: Option<Widest>,
    /// The gravest kind first, and within a kind the commonest.
    pub findings: Vec<Finding>,
}

/// The longest side of any map. A waterbox that reaches this far each way from its unit's centre
/// covers the whole of every map that was tried.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Widest {
    /// In cells.
    pub cells: i32,
    /// In game units.
    pub game_units: f32,
    /// The first seed that has it.
    #[cfg_attr(feature = "ts", ts(type = "string"))]
    pub seed: Seed,
}

/// Something that goes wrong on some seeds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Finding {
    /// The floor, such as `SCx-7`.
    pub sublevel: String,
    /// What goes wrong.
    pub kind: Trouble,
    /// How much that matters.
    pub severity: Severity,
    /// The internal name of the object, of the unit for water, or of the limit. All plants go by `plants`.
    pub name: String,
    /// On how many seeds.
    pub count: u64,
    /// That, over the seeds tried.
    pub rate: f64,
    /// The commonest cause.
    pub cause: Cause,
    /// The first seed with that cause.
    #[cfg_attr(feature = "ts", ts(type = "string"))]
    pub seed: Seed,
    /// What is to be seen on that seed.
    pub detail: String,
    /// Every cause, the commonest first. Their counts add up to `count`.
    pub causes: Vec<CauseCount>,
}

/// How often one cause lies behind a [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct CauseCount {
    /// The cause.
    pub cause: Cause,
    /// On how many seeds.
    pub count: u64,
    /// The first of them.
    #[cfg_attr(feature = "ts", ts(type = "string"))]
    pub seed: Seed,
}

impl AuditLog {
    /// A report for each floor, without the findings that are `allowed`.
    pub fn reports(&self, allowed: &[Allowance]) -> Vec<FloorReport> {
        let report = |floor: &FloorLog| FloorReport {
            sublevel: floor.sublevel.clone(),
            tested: self.tested,
            widest: floor.widest.map(|(cells, seed)| Widest {
                cells,
                game_units: cells as f32 * CELL_SIZE,
                seed,
            }),
            findings: findings(floor, self.tested, allowed),
        };
        self.floors.iter().map(report).collect()
    }
}

fn findings(floor: &FloorLog, tested: u64, allowed: &[Allowance]) -> Vec<Finding> {
    let is_allowed = |seen: &Sighting| {
        allowed
            .iter()
            .any(|allowance| allowance.covers(seen.kind, &seen.name))
    };
    let mut sightings: Vec<_> = floor
        .sightings
        .iter()
        .filter(|seen| !is_allowed(seen))
        .collect();
    sightings.order_by_key(|seen| (seen.kind, &seen.name, Reverse(seen.count), seen.cause));
    let finding = |alike: &[&Sighting]| {
        let commonest = alike[0];
        let count = alike
            .iter()
            .map(|seen| seen.count)
            .fold(0, u64::saturating_add);
        let causes = alike.iter().map(
            |&&Sighting {
                 cause, count, seed, ..
             }| CauseCount { cause, count, seed },
        );
        Finding {
            sublevel: floor.sublevel.clone(),
            kind: commonest.kind,
            severity: commonest.kind.severity(),
            name: commonest.name.clone(),
            count,
            rate: count as f64 / tested.max(1) as f64,
            cause: commonest.cause,
            seed: commonest.seed,
            detail: commonest.detail.clone(),
            causes: causes.collect(),
        }
    };
    let mut findings: Vec<_> = sightings
        .chunk_by(|a, b| (a.kind, &a.name) == (b.kind, &b.name))
        .map(finding)
        .collect();
    findings.order_by_key(|finding| (finding.kind, Reverse(finding.count)));
    findings
}
