//! What a query says, with its names resolved.

use std::ops::RangeInclusive;

use levelwright_cavegen::Category;
use levelwright_cavegen::steps::Phase;

use super::names::{Objects, Units};

/// Some objects that count together, each with how many there should be.
pub(super) type Minimums = Vec<(Objects, usize)>;

/// Something about a layout that has a number.
#[derive(Clone, Debug)]
pub(super) enum Quantity {
    Objects(Objects),
    Units(Units),
    /// The units that are rooms, which are counted sooner than they are known.
    Rooms,
    /// One number for each pair.
    StraightDistance(Objects, Objects),
    /// One number for each object that has a way home.
    CarryDistance(Objects),
    /// No number if any object has no way home, or any of the minimums is not met.
    TotalCarryDistance(Objects, Minimums),
    /// The Pokos of one object of each entry.
    Value(Objects, Vec<i32>),
    Extent(Extent),
}

/// A size of the map, in cells.
#[derive(Clone, Copy, Debug)]
pub(super) enum Extent {
    Width,
    Depth,
    LongerSide,
}

/// Which orders of a number against a bound pass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison {
    pub bound: f64,
    pub below: bool,
    pub equal: bool,
    pub above: bool,
}

impl Comparison {
    #[inline]
    pub fn holds(self, number: f64) -> bool {
        (self.below && number < self.bound)
            || (self.equal && number == self.bound)
            || (self.above && number > self.bound)
    }

    /// No number above this passes.
    #[inline]
    pub fn ceiling(self) -> f64 {
        if self.above {
            f64::INFINITY
        } else {
            self.bound
        }
    }

    /// The answer, if every count in a range gives the same one.
    #[inline]
    pub fn decide(self, counts: RangeInclusive<usize>) -> Option<bool> {
        let (fewest, most) = (*counts.start() as f64, *counts.end() as f64);
        let answer = self.holds(fewest);
        let turns_between = fewest < self.bound && self.bound < most && self.equal != answer;
        (self.holds(most) == answer && !turns_between).then_some(answer)
    }
}

/// A unit in a chain, and what it must hold.
#[derive(Clone, Debug)]
pub(super) struct Stop {
    pub units: Units,
    pub holds: Vec<Objects>,
}

/// A yes-or-no question about one floor.
#[derive(Clone, Debug)]
pub(super) enum Test {
    /// True when any of the quantity's numbers passes.
    Compare(Quantity, Comparison),
    Gated(Objects),
    /// True when the minimums are met, and each object has a way home past no gate.
    Ungated(Objects, Minimums),
    Path(Vec<Stop>),
    /// True when any of these has fewer than its number.
    Missing(Minimums),
    /// True when the game is known to crash.
    Crashes,
    /// True when the layout exceeds any limit of the game.
    Misbehaves,
}

#[derive(Clone, Debug)]
pub(super) struct Clause {
    /// Index among the query's floors.
    pub floor: usize,
    pub test: Test,
}

/// How the answers of clauses, by index, combine.
#[derive(Clone, Debug)]
pub(super) enum Logic {
    Clause(usize),
    Not(Box<Logic>),
    All(Vec<Logic>),
    Any(Vec<Logic>),
}

impl Quantity {
    fn objects(&self) -> Vec<&Objects> {
        match self {
            Self::Objects(objects)
            | Self::CarryDistance(objects)
            | Self::TotalCarryDistance(objects, _)
            | Self::Value(objects, _) => vec![objects],
            Self::StraightDistance(first, second) => vec![first, second],
            Self::Units(_) | Self::Rooms | Self::Extent(_) => Vec::new(),
        }
    }

    /// The categories of the objects that it reads.
    pub fn categories(&self) -> Vec<Category> {
        categories_of(self.objects())
    }

    /// How far generation must go before it can be read.
    pub fn need(&self) -> Need {
        let least = match self {
            Self::Rooms => Phase::RoomCount,
            Self::Units(units) if units.are_all_rooms => Phase::Rooms,
            Self::Objects(_) | Self::Value(..) => Phase::Rooms,
            Self::CarryDistance(_) | Self::TotalCarryDistance(..) => Phase::Start,
            _ => Phase::Map,
        };
        Need::of(least, self.objects())
    }
}

fn categories_of<'a>(objects: impl IntoIterator<Item = &'a Objects>) -> Vec<Category> {
    let runs = objects.into_iter().flat_map(|it| &it.by_category);
    runs.map(|&(category, _)| category).collect()
}

/// How far to generate before a test is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Need {
    pub phase: Phase,
    pub plants: bool,
}

impl Need {
    fn of<'a>(least: Phase, objects: impl IntoIterator<Item = &'a Objects>) -> Self {
        objects.into_iter().fold(
            Self {
                phase: least,
                plants: false,
            },
            |need, objects| Self {
                phase: objects.phases().fold(need.phase, Phase::max),
                plants: need.plants || objects.has_plants(),
            },
        )
    }
}

impl Test {
    /// The categories of the objects that it reads.
    pub fn categories(&self) -> Vec<Category> {
        match self {
            Self::Compare(quantity, _) => quantity.categories(),
            Self::Crashes | Self::Misbehaves => Vec::new(),
            Self::Gated(objects) | Self::Ungated(objects, _) => {
                [categories_of([objects]), vec![Category::Gate]].concat()
            }
            Self::Path(stops) => categories_of(stops.iter().flat_map(|stop| &stop.holds)),
            Self::Missing(wanted) => categories_of(wanted.iter().map(|(objects, _)| objects)),
        }
    }

    /// The points at which the test is worth trying, earliest first. The last always decides it.
    pub fn checkpoints(&self) -> Vec<Need> {
        let (last, watched): (Need, Vec<&Objects>) = match self {
            Self::Compare(quantity @ Quantity::Objects(objects), _) => {
                (quantity.need(), vec![objects])
            }
            Self::Compare(quantity, _) => return vec![quantity.need()],
            Self::Crashes | Self::Misbehaves => return vec![Need::of(Phase::Map, [])],
            Self::Gated(objects) | Self::Ungated(objects, _) => {
                return vec![Need::of(Phase::Gates, [objects])];
            }
            Self::Path(stops) => {
                let held: Vec<_> = stops.iter().flat_map(|stop| &stop.holds).collect();
                (Need::of(Phase::Map, held.clone()), held)
            }
            Self::Missing(wanted) => {
                let wanted: Vec<_> = wanted.iter().map(|(objects, _)| objects).collect();
                (Need::of(Phase::Rooms, wanted.clone()), wanted)
            }
        };
        let phases = watched
            .iter()
            .flat_map(|objects| objects.phases())
            .chain([Phase::Rooms, Phase::Map]);
        let mut needs: Vec<Need> = phases
            .filter(|&phase| phase < last.phase)
            .map(|phase| Need {
                phase,
                plants: false,
            })
            .collect();
        needs.sort();
        needs.dedup();
        needs.push(last);
        needs
    }
}

/// The answers so far, a bit for each clause.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Answers {
    known: u64,
    true_ones: u64,
}

impl Answers {
    #[inline]
    pub fn with(self, clause: usize, answer: bool) -> Self {
        Self {
            known: self.known | 1 << clause,
            true_ones: self.true_ones | u64::from(answer) << clause,
        }
    }
}

/// Where a query stands on some answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Decided(bool),
    /// A bit for each clause whose answer could still matter.
    Awaiting(u64),
}

impl Logic {
    #[inline]
    pub fn verdict(&self, answers: Answers) -> Verdict {
        match self {
            &Self::Clause(clause) if answers.known >> clause & 1 == 1 => {
                Verdict::Decided(answers.true_ones >> clause & 1 == 1)
            }
            Self::Clause(clause) => Verdict::Awaiting(1 << clause),
            Self::Not(inner) => match inner.verdict(answers) {
                Verdict::Decided(answer) => Verdict::Decided(!answer),
                awaiting => awaiting,
            },
            Self::All(parts) => Self::first_deciding(parts, answers, false),
            Self::Any(parts) => Self::first_deciding(parts, answers, true),
        }
    }

    /// Whether `answer` can be helped along by the truth of one of some clauses.
    pub fn wants(&self, answer: bool, is_meant: &impl Fn(usize) -> bool) -> bool {
        match self {
            &Self::Clause(clause) => answer && is_meant(clause),
            Self::Not(inner) => inner.wants(!answer, is_meant),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().any(|part| part.wants(answer, is_meant))
            }
        }
    }

    fn first_deciding(parts: &[Self], answers: Answers, deciding: bool) -> Verdict {
        let mut awaited = 0;
        for part in parts {
            match part.verdict(answers) {
                Verdict::Decided(answer) if answer == deciding => {
                    return Verdict::Decided(deciding);
                }
                Verdict::Decided(_) => {}
                Verdict::Awaiting(clauses) => awaited |= clauses,
            }
        }
        if awaited == 0 {
            Verdict::Decided(!deciding)
        } else {
            Verdict::Awaiting(awaited)
        }
    }
}
