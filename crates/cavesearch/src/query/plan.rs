//! The order in which a query's clauses are tried.
//!
//! On one floor, clauses go in the order of the phases that can decide them. Between floors, a
//! sample of seeds shows which attempt settles the most seeds for its time. The order never changes
//! an answer, so it is safe to take it from a clock.

use std::time::{Duration, Instant};

use levelwright_cavegen::Seed;

use super::NamedFloor;
use super::clause::{Answers, Clause, Logic, Need, Verdict};
use super::probe::Probe;

const SAMPLE: usize = 256;
/// The sample is cut short on floors so large that it would be felt.
const SAMPLING_TIME: Duration = Duration::from_millis(30);

/// One try at a clause.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    pub clause: usize,
    pub need: Need,
    is_last: bool,
}

/// How an attempt did on the sample.
struct Trial {
    attempt: Attempt,
    answers: Vec<Option<bool>>,
    times: Vec<Duration>,
}

pub(super) fn plan(floors: &[NamedFloor], clauses: &[Clause], logic: &Logic) -> Vec<Attempt> {
    let mut chains: Vec<Vec<Trial>> = floors.iter().map(|_| Vec::new()).collect();
    for (index, clause) in clauses.iter().enumerate() {
        let needs = clause.test.checkpoints();
        chains[clause.floor].extend(needs.iter().map(|&need| Trial {
            attempt: Attempt {
                clause: index,
                need,
                is_last: needs.last() == Some(&need),
            },
            answers: Vec::new(),
            times: Vec::new(),
        }));
    }
    for chain in &mut chains {
        chain.sort_by_key(|trial| trial.attempt.need);
    }
    let seeds = sample(floors, clauses, &mut chains);
    for chain in &mut chains {
        chain.retain(|trial| trial.attempt.is_last || trial.answers.iter().any(Option::is_some));
    }
    interleave(chains, logic, seeds)
}

/// Runs every attempt on some seeds, and returns how many.
fn sample(floors: &[NamedFloor], clauses: &[Clause], chains: &mut [Vec<Trial>]) -> usize {
    let mut probes = Probe::for_each(floors, clauses);
    let began = Instant::now();
    let mut seeds = 0;
    while seeds < SAMPLE && (seeds < 8 || began.elapsed() < SAMPLING_TIME) {
        for (probe, chain) in probes.iter_mut().zip(&mut *chains) {
            probe.reset(Seed::new((seeds as u32).wrapping_mul(0x9E37_79B9)));
            let mut decided = 0u64;
            for trial in chain {
                let (Attempt { clause, need, .. }, start) = (trial.attempt, Instant::now());
                probe.advance(need);
                let answer = (decided >> clause & 1 == 0)
                    .then(|| probe.answer(&clauses[clause].test))
                    .flatten();
                decided |= u64::from(answer.is_some()) << clause;
                trial.answers.push(answer);
                trial.times.push(start.elapsed());
            }
        }
        seeds += 1;
    }
    for trial in chains.iter_mut().flatten() {
        trial.times.sort();
    }
    seeds
}

/// Merges the floors' chains: again and again, takes the leading run that settles the most
/// remaining seeds for its time.
fn interleave(mut chains: Vec<Vec<Trial>>, logic: &Logic, seeds: usize) -> Vec<Attempt> {
    let mut answers = vec![Answers::default(); seeds];
    let mut order = Vec::new();
    loop {
        let runs = chains.iter().enumerate().flat_map(|(floor, chain)| {
            worth_of_runs(chain, logic, answers.clone())
                .map(move |(worth, length)| (worth, floor, length))
        });
        let Some((_, floor, length)) = runs.min_by(|a, b| b.0.total_cmp(&a.0)) else {
            return order;
        };
        for trial in chains[floor].drain(..length) {
            trial.record(&mut answers);
            order.push(trial.attempt);
        }
    }
}

/// For each leading run of a chain, the seeds that it would settle in a second, and its length.
fn worth_of_runs(
    chain: &[Trial],
    logic: &Logic,
    mut answers: Vec<Answers>,
) -> impl Iterator<Item = (f64, usize)> {
    let unsettled = |answers: &[Answers]| {
        answers
            .iter()
            .filter(|&&it| matches!(logic.verdict(it), Verdict::Awaiting(_)))
            .count() as f64
    };
    let before = unsettled(&answers);
    let (mut left, mut seconds) = (before, f64::EPSILON);
    chain.iter().zip(1..).map(move |(trial, length)| {
        // The median, since another program may have taken the processor.
        seconds += trial.times[trial.times.len() / 2].as_secs_f64() * left.max(1.0);
        trial.record(&mut answers);
        left = unsettled(&answers);
        // With nothing to choose by, the cheaper run goes first.
        ((before - left + 0.01) / seconds, length)
    })
}

impl Trial {
    fn record(&self, answers: &mut [Answers]) {
        for (answers, &answer) in answers.iter_mut().zip(&self.answers) {
            *answers = answer.map_or(*answers, |answer| answers.with(self.attempt.clause, answer));
        }
    }
}
