//! Limits that only some layouts exceed, found by generating a few.

use std::cell::OnceCell;

use levelwright_base::{Advice, Diagnostic, Remedy, Severity};
use levelwright_cavegen::{Floor, FloorError, FloorSpec, Generator, Layout, Limit, Seed};

use super::error;
use crate::Sublevel;
use crate::text::Span;

/// Enough to see a fault of one layout in twenty, all but surely. `cave audit` finds rarer ones.
const SEEDS: u32 = 128;

/// A huge floor gets fewer seeds: the trial ends once it has placed this many units and objects.
const MOST_PLACED: usize = 20_000;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Limit(Limit),
    NoExit,
    OneWaypoint,
}

struct LayoutFault {
    kind: Kind,
    message: String,
    is_fatal: bool,
}

/// How many floors can take turns with one generator, whose scratch space is slow to make.
pub(super) const FLOORS_AT_ONCE: usize = 16;

/// Tries several floors with one generator.
pub(super) struct Trials<'f> {
    /// Room for the floors to come, which have to outlive the generator.
    places: std::slice::Iter<'f, OnceCell<Floor>>,
    generator: Option<Generator<'f>>,
}

impl<'f> Trials<'f> {
    pub fn new(places: &'f [OnceCell<Floor>]) -> Self {
        Self {
            places: places.iter(),
            generator: None,
        }
    }

    /// What goes wrong on a floor, placed at `span`. `list` is its unit list, as the user would type it.
    pub fn faults(&mut self, sublevel: &Sublevel, span: &Span, list: &str) -> Vec<Diagnostic> {
        let floor = match Floor::new(sublevel.spec.clone()) {
            Ok(floor) => floor,
            Err(cause) => return vec![refusal(sublevel, &cause, span.clone(), list)],
        };
        let place = self.places.next().expect("each floor has a place");
        let floor = place.get_or_init(|| floor);
        if let Some(generator) = &mut self.generator {
            generator.set_floor(floor);
        }
        let generator = self.generator.get_or_insert_with(|| Generator::new(floor));
        faults(generator, sublevel, span, list)
    }
}

fn faults(
    generator: &mut Generator,
    sublevel: &Sublevel,
    span: &Span,
    list: &str,
) -> Vec<Diagnostic> {
    let mut found: Vec<(LayoutFault, Seed, u32)> = Vec::new();
    let (mut tried, mut placed) = (0, 0);
    while tried < SEEDS && placed < MOST_PLACED {
        // Multiples of the golden ratio spread evenly over the seeds.
        let layout = generator.generate(Seed::new(tried.wrapping_mul(0x9E37_79B9)));
        tried += 1;
        placed += layout.units.len() + layout.objects.len();
        for fault in faults_of(sublevel, &layout) {
            match found
                .iter_mut()
                .find(|(known, ..)| known.kind == fault.kind)
            {
                Some((_, _, count)) => *count += 1,
                None => found.push((fault, layout.seed, 1)),
            }
        }
    }
    let finding = |(fault, seed, count): (LayoutFault, Seed, u32)| {
        let severity = if fault.is_fatal {
            Severity::Error
        } else {
            Severity::Warning
        };
        let (code, help) = advice(fault.kind);
        let message = format!(
            "floor {}, on {count} of {tried} seeds tried, such as {seed}: {}",
            sublevel.number, fault.message
        );
        let finding = Diagnostic::new(severity, code, message)
            .at_bytes(span.clone())
            .help(help);
        match fault.kind {
            Kind::Limit(
                Limit::NoStart | Limit::UnitDoors | Limit::Straights | Limit::LinkPieces,
            ) => finding.following_from(list),
            _ => finding,
        }
    };
    found.into_iter().map(finding).collect()
}

fn refusal(sublevel: &Sublevel, cause: &FloorError, span: Span, list: &str) -> Diagnostic {
    let message = format!("floor {}: {cause}", sublevel.number);
    let FloorError::BadUnit { unit, .. } = cause else {
        return error("cannot-generate", span, message);
    };
    let mut units = sublevel.spec.units.iter();
    let has_no_size = units.any(|it| it.name == *unit && it.width.min(it.depth) < 1);
    let code = if has_no_size { "bad-unit" } else { "bad-door" };
    error(code, span, message).following_from(list)
}

fn faults_of(Sublevel { spec, settings, .. }: &Sublevel, layout: &Layout) -> Vec<LayoutFault> {
    // A stray door is reported on its unit list.
    let warnings = (layout.warnings.iter()).filter(|warning| warning.limit != Limit::StrayDoors);
    let limits = warnings.map(|warning| LayoutFault {
        kind: Kind::Limit(warning.limit),
        message: warning.to_string(),
        is_fatal: warning.is_crash(),
    });
    let mut faults: Vec<_> = limits.collect();
    if faults.iter().any(|fault| fault.is_fatal) {
        return faults;
    }
    let missing = layout.missing_exits().count();
    if missing > 0 && missing == spec.exits().len() {
        faults.push(LayoutFault {
            kind: Kind::NoExit,
            message: "there is no place for the exit, so it has none".to_owned(),
            is_fatal: false,
        });
    }
    if settings.has_sinking_blocks() && waypoints(spec, layout) == 1 {
        let message = "the map has one waypoint, and the game looks for ever for a second to put a sinking block on";
        faults.push(LayoutFault {
            kind: Kind::OneWaypoint,
            message: message.to_owned(),
            is_fatal: true,
        });
    }
    faults
}

/// Two joined doors share a waypoint.
fn waypoints(spec: &FloorSpec, layout: &Layout) -> usize {
    let own = layout
        .units
        .iter()
        .filter_map(|unit| spec.units.get(unit.index))
        .map(|unit| unit.waypoints.len());
    let doors: usize = layout.units.iter().map(|unit| unit.doors.len()).sum();
    own.sum::<usize>().saturating_sub(doors / 2)
}

fn advice(kind: Kind) -> (&'static str, Advice) {
    let (code, text) = match kind {
        Kind::NoExit => (
            "no-exit",
            "add an alcove to the unit list, or an exit spot (type 4) to a room",
        ),
        Kind::OneWaypoint => (
            "endless-loop",
            "turn the sinking blocks (`f017`) off with 0, or add a waypoint",
        ),
        Kind::Limit(Limit::NoStart | Limit::NoSecondBase) => {
            ("no-start", "give the rooms a start spot (type 7)")
        }
        Kind::Limit(Limit::OpenDoors | Limit::MapSize) => (
            "open-doors",
            "a dead end and a straight, a corner, a T and a cross of one cell can close any door; add them, or lower the number of rooms (`f005`)",
        ),
        Kind::Limit(Limit::UnscoredDoors) => (
            "unscored-doors",
            "link each unit's doors to one another, and keep the map under 500 seams",
        ),
        Kind::Limit(Limit::StrayDoors) => ("bad-door", "mend the door in the unit list"),
        Kind::Limit(Limit::Passes) => ("loop-limit", "ask for at most 100 of each kind"),
        Kind::Limit(
            Limit::SeamDoors
            | Limit::UnitDoors
            | Limit::Straights
            | Limit::LinkPieces
            | Limit::RoomNames
            | Limit::StartSpots
            | Limit::BattleRooms
            | Limit::GroupSize
            | Limit::EnemySpots
            | Limit::WeightedEntries
            | Limit::Places,
        ) => (
            "array-limit",
            "make the floor smaller, or see how often this happens",
        ),
    };
    let remedy = (code == "array-limit").then_some(Remedy::Audit);
    let text = text.to_owned();
    (code, Advice { text, remedy })
}
