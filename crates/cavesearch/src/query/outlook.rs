//! What a quantity or a test can come to, given only the map, the ship and the exits.
//!
//! On a small floor the objects that matter have few ways to stand, and each is tried once. A search then
//! places nothing where all ways give the same answer. A ranking drops every seed whose best way cannot
//! beat its leaders. That includes ties, which are often half of all seeds, so a least value is worked
//! out in just the arithmetic of a real one.

use levelwright_cavegen::steps::{Effort, Phase, Situation, Subjects};
use levelwright_cavegen::{Category, Floor};

use super::clause::FloorTest;
use super::memo::slot;
use super::probe::Probe;
use super::quantity::{Quantity, reads_of};

/// A situation is surveyed when it has come up so often, with an effort to match. If that is too little,
/// it waits for four times as many visits.
const FIRST_TRY: u16 = 16;
const LAST_TRY: u16 = 4096;
/// In the steps of an [`Effort`].
const EFFORT_A_VISIT: usize = 64;
const TO_TRY_A_WAY: usize = 24;
/// All of a topic's surveys together may take 15 ms, and 50 ns more for each seed that they did not serve.
const FIRST_ALLOWANCE: isize = 300_000;

#[derive(Clone, Copy, Debug)]
enum Topic<'f> {
    Quantity(&'f Quantity),
    /// It counts as 1 where it holds, and 0 where not.
    Test(&'f FloorTest),
}

impl Topic<'_> {
    #[inline]
    fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Quantity(a), Self::Quantity(b)) => std::ptr::eq(a, b),
            (Self::Test(a), Self::Test(b)) => std::ptr::eq(a, b),
            _ => false,
        }
    }

    fn subjects(self, floor: &Floor) -> Option<Subjects> {
        let (named, reads) = match self {
            Self::Quantity(it) => (it.objects(), it.reads_at_best()),
            Self::Test(it) if it.is_about_warnings() => return None,
            Self::Test(it) => (it.objects(), it.reads()),
        };
        // A prospect puts each gate in one of its two units, which gives the least time but not the only one.
        let is_timed = matches!(self, Self::Test(FloorTest::Compare(Quantity::Time(_), _)));
        let names_gates = reads_of(named).iter().any(|it| it.0 == Category::Gate);
        Subjects::new(&reads, floor).filter(|_| !(names_gates || is_timed))
    }
}

/// The least and the greatest over a situation's ways. Both are infinite if no way has a value.
type Spread = [f64; 2];

#[derive(Clone, Copy, Debug)]
enum Survey {
    Awaited { visits: u16 },
    Made(Spread),
}

impl Default for Survey {
    fn default() -> Self {
        Self::Awaited { visits: 0 }
    }
}

#[derive(Debug)]
pub(super) struct Outlook<'f> {
    topic: Topic<'f>,
    subjects: Option<Subjects>,
    /// By situation.
    surveys: Vec<Survey>,
    /// The steps that surveys may yet take.
    allowance: isize,
}

impl<'f> Probe<'f> {
    /// No seed with this one's map, ship and exits has less of a quantity, if that much is known.
    #[inline]
    pub fn least_possible(&mut self, quantity: &'f Quantity) -> Option<f64> {
        self.spread(Topic::Quantity(quantity)).map(|it| it[0])
    }

    /// The same for all seeds, once every map, ship and exit that the floor has is known.
    pub fn least_of_all(&self, quantity: &'f Quantity) -> Option<f64> {
        let outlook = &self.outlooks[self.find_outlook(Topic::Quantity(quantity))?];
        let mut situations = self.stepper.every_situation()?.into_iter();
        situations.try_fold(f64::INFINITY, |so_far, Situation(number)| {
            match outlook.surveys.get(number as usize)? {
                Survey::Made([least, _]) => Some(so_far.min(*least)),
                Survey::Awaited { .. } => None,
            }
        })
    }

    /// A test's answer, if this seed's map, ship and exits are known to fix it.
    #[inline]
    pub fn foregone_answer(&mut self, test: &'f FloorTest) -> Option<bool> {
        if !self.credits.outlook.allows_a_try() {
            return None;
        }
        let [least, greatest] = self.spread(Topic::Test(test))?;
        self.credits.outlook.settle(least == greatest);
        (least == greatest).then_some(least == 1.0)
    }

    #[inline]
    fn find_outlook(&self, topic: Topic<'f>) -> Option<usize> {
        self.outlooks.iter().position(|it| it.topic.is(topic))
    }

    #[inline]
    fn spread(&mut self, topic: Topic<'f>) -> Option<Spread> {
        let index = (self.find_outlook(topic)).unwrap_or_else(|| self.add_outlook(topic));
        let outlook = &mut self.outlooks[index];
        outlook.subjects.as_ref()?;
        let Situation(number) = self.stepper.foresee(Phase::Exits)?;
        let visits = match slot(&mut outlook.surveys, number as usize) {
            &mut Survey::Made(spread) => return Some(spread),
            Survey::Awaited { visits: LAST_TRY } => return None,
            Survey::Awaited { .. } if outlook.allowance < 0 => {
                outlook.allowance += 1;
                return None;
            }
            Survey::Awaited { visits } => {
                outlook.allowance += 1;
                *visits += 1;
                *visits
            }
        };
        let is_due = visits >= FIRST_TRY && visits.is_power_of_two() && visits.ilog2() % 2 == 0;
        let spread = is_due.then(|| self.survey(index, EFFORT_A_VISIT * usize::from(visits)))??;
        self.outlooks[index].surveys[number as usize] = Survey::Made(spread);
        Some(spread)
    }

    #[cold]
    fn add_outlook(&mut self, topic: Topic<'f>) -> usize {
        self.outlooks.push(Outlook {
            topic,
            subjects: topic.subjects(self.stepper.floor()),
            surveys: Vec::new(),
            allowance: FIRST_ALLOWANCE,
        });
        self.outlooks.len() - 1
    }

    /// Tries each way that an outlook's objects could stand, unless that takes more than some steps.
    #[cold]
    fn survey(&mut self, outlook: usize, steps: usize) -> Option<Spread> {
        let Outlook {
            topic, subjects, ..
        } = &self.outlooks[outlook];
        let (topic, mut effort) = (*topic, Effort(steps));
        let ways = self.stepper.prospects(subjects.as_ref()?, &mut effort);
        let spread = ways.and_then(|ways| {
            effort.spend(TO_TRY_A_WAY * ways.len())?;
            let numbers = ways.iter().map(|way| {
                self.stepper.suppose(way);
                self.network.reset();
                self.number_of(topic)
            });
            let each = numbers.collect::<Option<Vec<f64>>>()?.into_iter();
            Some([each.clone().reduce(f64::min)?, each.reduce(f64::max)?])
        });
        self.outlooks[outlook].allowance -= (TO_TRY_A_WAY + steps - effort.0) as isize;
        self.reset(self.stepper.seed());
        spread
    }

    /// For the way that is supposed. It is `None` only if a test cannot tell.
    fn number_of(&mut self, topic: Topic<'f>) -> Option<f64> {
        let number = match topic {
            Topic::Test(test) => return self.work_out(test).map(f64::from),
            Topic::Quantity(Quantity::Time(timing)) => {
                let network = self.network.of(&timing.routes, &self.stepper);
                let seconds = self.stopwatch.read_least(timing, &self.stepper, network);
                seconds.ok().map(f64::from)
            }
            Topic::Quantity(quantity) => self.least(quantity),
        };
        Some(number.unwrap_or(f64::INFINITY))
    }
}
