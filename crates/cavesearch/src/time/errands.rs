//! One layout's errands and what stands in their way, and the seconds that a choice of them takes.

use super::squad::Team;
use super::timing::{Prize, Timing};
use super::{Goal, Parts};
use crate::plane::span;

/// The seconds that a team takes to gather and set off.
pub(super) const PICKING_UP: f32 = 3.0;
/// Every choice among so many doubtful errands is tried. The rest are run.
pub(super) const MOST_DOUBTFUL: usize = 6;

/// A bit for each doubtful errand, and [`CERTAIN`] for all the others and the exit.
type Choice = u8;
const CERTAIN: Choice = 1 << MOST_DOUBTFUL;

/// Which of the errands that may be skipped are doubtful.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    /// Those that would cost more than they are worth, if they shared nothing with the others.
    Costly,
    All,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Errand<'t> {
    pub prize: &'t Prize,
    pub at: [f32; 2],
    /// Of its route.
    pub length: f32,
    pub team: Option<Team>,
    /// The seconds that water adds.
    pub water: f32,
    bit: Choice,
}

impl<'t> Errand<'t> {
    pub fn new(prize: &'t Prize, at: [f32; 2], length: f32) -> Self {
        Self {
            prize,
            at,
            length,
            team: prize.team,
            water: 0.0,
            bit: CERTAIN,
        }
    }

    fn carrying(&self) -> f32 {
        (self.team).map_or(0.0, |team| PICKING_UP + self.length / team.speed)
    }
}

/// A gate, or the enemies on one spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub seconds: f32,
    pub is_gate: bool,
    /// The errands that meet it.
    met_by: Choice,
}

impl Obstacle {
    pub fn new(seconds: f32, is_gate: bool) -> Self {
        Self {
            seconds,
            is_gate,
            met_by: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Exit {
    pub at: [f32; 2],
    pub length: f32,
    /// The seconds to open it.
    pub opening: f32,
}

#[derive(Debug, Default)]
pub(super) struct Errands<'t> {
    pub list: Vec<Errand<'t>>,
    pub obstacles: Vec<Obstacle>,
    /// An errand, or else the exit, and an obstacle on its route.
    pub meetings: Vec<(Option<usize>, usize)>,
    pub exit: Exit,
    skipped: Choice,
    /// Errands, each with a number: what skipping it could save, or how far it is from the tree.
    scratch: Vec<(usize, f32)>,
}

impl Errands<'_> {
    pub fn clear(&mut self) {
        self.list.clear();
        self.obstacles.clear();
        self.meetings.clear();
    }

    /// Whether [`quickest`](Self::quickest) left an errand out.
    pub fn skips(&self, errand: &Errand) -> bool {
        errand.bit & self.skipped != 0
    }

    /// The parts of the quickest choice of errands. A tie goes to skipping less.
    pub fn quickest(&mut self, timing: &Timing, doubt: Doubt) -> Parts {
        let doubtful = self.mark_doubtful(timing, doubt);
        for &(errand, obstacle) in &self.meetings {
            self.obstacles[obstacle].met_by |= errand.map_or(CERTAIN, |it| self.list[it].bit);
        }
        let mut best = self.parts(timing, 0);
        self.skipped = 0;
        for skipped in 1..1 << doubtful {
            let parts = self.parts(timing, skipped);
            if parts.total() < best.total() {
                (best, self.skipped) = (parts, skipped);
            }
        }
        best
    }

    /// Gives a bit to each doubtful errand, and returns how many there are.
    fn mark_doubtful(&mut self, timing: &Timing, doubt: Doubt) -> usize {
        let alone = self.list.iter().map(|errand @ Errand { prize, .. }| {
            let digging = (errand.team).map_or(0.0, |team| prize.digging / team.size);
            let walking = errand.length / timing.strategy.walk_speed;
            let cost = walking + errand.carrying() + digging + errand.water;
            cost + prize.fight + prize.collecting - prize.worth
        });
        self.scratch.clear();
        self.scratch.extend(alone.enumerate());
        for &(errand, obstacle) in &self.meetings {
            if let Some(errand) = errand {
                self.scratch[errand].1 += self.obstacles[obstacle].seconds;
            }
        }
        (self.scratch).retain(|&(errand, loss)| {
            (loss > 0.0 || doubt == Doubt::All) && self.list[errand].prize.may_skip
        });
        self.scratch.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.scratch.truncate(MOST_DOUBTFUL);
        for (place, &(errand, _)) in self.scratch.iter().enumerate() {
            self.list[errand].bit = 1 << place;
        }
        self.scratch.len()
    }

    fn parts(&mut self, timing: &Timing, skipped: Choice) -> Parts {
        let mut parts = Parts {
            forgone: timing.par,
            ..Parts::default()
        };
        let (mut carriers, mut loads) = (0.0, 0.0);
        self.scratch.clear();
        for (index, errand @ Errand { prize, .. }) in self.list.iter().enumerate() {
            if errand.bit & skipped != 0 {
                continue;
            }
            self.scratch.push((index, errand.length));
            if let Some(team) = errand.team {
                parts.carrying += team.size * errand.carrying();
                carriers += team.size;
                loads += 1.0;
            }
            parts.digging += prize.digging;
            parts.enemies += prize.fight;
            parts.water += errand.water;
            parts.collecting += prize.collecting;
            parts.forgone -= prize.worth;
        }
        // So far these are the seconds of one Pikmin, and the teams work at once.
        let workers = timing.squad_size.min(carriers).max(1.0);
        parts.carrying /= workers;
        parts.digging /= workers;
        for obstacle in self.obstacles.iter().filter(|it| it.met_by & !skipped != 0) {
            match obstacle.is_gate {
                true => parts.gates += obstacle.seconds,
                false => parts.enemies += obstacle.seconds,
            }
        }
        let speed = timing.strategy.walk_speed;
        parts.walking = tree_length(&mut self.scratch, |index| self.list[index].at) / speed;
        let walk_out = match (timing.strategy.goal, self.list.first()) {
            // The captain goes on ahead while The Key is carried home.
            (Goal::Key, Some(key)) => {
                (span(key.at, self.exit.at) / speed - parts.carrying).max(0.0)
            }
            // The more there is to fetch, the more of this walk is made on the way or while waiting.
            _ => self.exit.length / speed / (1.0 + loads),
        };
        parts.exit = walk_out + self.exit.opening;
        parts
    }
}

/// The shortest tree that joins the ship to some errands, by Prim's method. Each is an index and the
/// length of its route, which a walk from the ship follows. Between errands a walk is straight.
#[inline]
pub(super) fn tree_length(outside: &mut Vec<(usize, f32)>, at: impl Fn(usize) -> [f32; 2]) -> f32 {
    let mut length = 0.0;
    while let Some(next) = (0..outside.len()).min_by(|&a, &b| outside[a].1.total_cmp(&outside[b].1))
    {
        let (joined, gap) = outside.swap_remove(next);
        length += gap;
        for (other, gap) in outside.iter_mut() {
            *gap = gap.min(span(at(joined), at(*other)));
        }
    }
    length
}
