//! Finds one layout's errands, their routes, and what is on those.

use levelwright_cavegen::steps::{Placement, Stepper};
use levelwright_cavegen::{Carriers, Category};

use super::errands::{Doubt, Errand, Errands, Exit, MOST_DOUBTFUL, Obstacle};
use super::timing::{Prize, Role, Timing};
use super::{Estimate, Parts, Unfinished};
use crate::plane::{flat, is_near_line};
use crate::routes::{Load, Network, Site, Way};

/// An enemy is in the way if it is this near a route that runs through its unit.
const REACH: f32 = 120.0;

/// Reusable: timing another layout allocates nothing once the buffers have grown.
#[derive(Debug, Default)]
pub(crate) struct Stopwatch<'t> {
    errands: Errands<'t>,
    /// Those of the plan that was tried and found slower.
    rival: Errands<'t>,
    /// Whose routes the plan in hand takes.
    carriers: Carriers,
    /// For each obstacle, where it stands.
    posts: Vec<Post>,
    positions: Vec<[f32; 3]>,
}

#[derive(Clone, Copy, Debug)]
enum Post {
    /// A gate's waypoint, and whether there may be a way round it.
    Door(Site, bool),
    /// An enemy's placed unit, and its spot's x and z.
    Spot(usize, [f32; 2]),
}

impl<'t> Stopwatch<'t> {
    /// The parts of a finished layout's time.
    #[inline]
    pub fn read(
        &mut self,
        timing: &'t Timing,
        stepper: &Stepper,
        network: &mut Network,
    ) -> Result<Parts, Unfinished> {
        self.quicker_plan(timing, stepper, network, Doubt::Costly)
    }

    /// The seconds that a layout cannot beat, whatever enemies are added to it. They could make any
    /// errand doubtful, so every choice is tried.
    pub fn read_least(
        &mut self,
        timing: &'t Timing,
        stepper: &Stepper,
        network: &mut Network,
    ) -> Result<f32, Unfinished> {
        let parts = self.quicker_plan(timing, stepper, network, Doubt::All)?;
        let skippable = self.errands.list.iter().filter(|it| it.prize.may_skip);
        Ok(match skippable.count() <= MOST_DOUBTFUL {
            true => parts.total(),
            false => f32::NEG_INFINITY,
        })
    }

    /// Carriers go any length round a gate, so a player either breaks the gates on the direct routes
    /// first or lets them go round.
    fn quicker_plan(
        &mut self,
        timing: &'t Timing,
        stepper: &Stepper,
        network: &mut Network,
        doubt: Doubt,
    ) -> Result<Parts, Unfinished> {
        self.carriers = Carriers {
            gates_down: true,
            ..timing.routes.carriers()
        };
        let breaking = self.plan(timing, stepper, network, doubt)?;
        let is_avoidable = |&(_, met): &(_, usize)| matches!(self.posts[met], Post::Door(_, true));
        if !self.errands.meetings.iter().any(is_avoidable) {
            return Ok(breaking);
        }
        std::mem::swap(&mut self.errands, &mut self.rival);
        self.carriers.gates_down = false;
        match self.plan(timing, stepper, network, doubt) {
            Ok(going_round) if going_round.total() < breaking.total() => Ok(going_round),
            _ => {
                std::mem::swap(&mut self.errands, &mut self.rival);
                Ok(breaking)
            }
        }
    }

    fn plan(
        &mut self,
        timing: &'t Timing,
        stepper: &Stepper,
        network: &mut Network,
        doubt: Doubt,
    ) -> Result<Parts, Unfinished> {
        self.errands.clear();
        self.posts.clear();
        for placement in stepper.placements() {
            self.add_obstacle(placement, timing, stepper, network);
        }
        for placement in stepper.placements() {
            for prize in timing.role_of(placement).prizes() {
                self.positions.clear();
                stepper.positions(placement, &mut self.positions);
                for member in 0..self.positions.len() {
                    let load = Load::of(placement, self.positions[member]);
                    self.add_errand(prize, load, timing, stepper, network);
                }
            }
        }
        let exit = timing.exit_of(stepper).ok_or(Unfinished::NoExit)?;
        self.set_exit(exit, timing, stepper, network)
            .ok_or(Unfinished::NoWayOut)?;
        let is_reached = |name: &String| self.errands.list.iter().any(|it| it.prize.name == *name);
        if !timing.needed.iter().all(is_reached) {
            return Err(Unfinished::NoPrize);
        }
        Ok(self.errands.quickest(timing, doubt))
    }

    /// What the parts that were just [read](Self::read) stand for.
    pub fn explain(&self, parts: Parts, timing: &Timing, stepper: &Stepper) -> Estimate {
        let errands = &self.errands;
        let (skipped, run): (Vec<&Errand>, _) =
            errands.list.iter().partition(|it| errands.skips(it));
        let names = |errands: &[&Errand]| errands.iter().map(|it| it.prize.name.clone()).collect();
        let left = (stepper.placements().iter())
            .filter_map(|it| timing.left.of(it.category(), it.entry()).clone());
        Estimate {
            seconds: parts.total(),
            parts,
            fetch: names(&run),
            skip: names(&skipped),
            leave: left.collect(),
            pokos: run.iter().map(|it| i64::from(it.prize.pokos)).sum(),
        }
    }

    #[inline]
    fn add_obstacle(
        &mut self,
        placement: &Placement,
        timing: &Timing,
        stepper: &Stepper,
        network: &mut Network,
    ) {
        let (obstacle, post) = match *timing.role_of(placement) {
            Role::Enemy(each) => (
                Obstacle::new(each * placement.count() as f32, false),
                Post::Spot(placement.unit(), flat(stepper.anchor(placement))),
            ),
            Role::Gate(seconds) if timing.routes.heeds_gates() => {
                let Some(site) = network.site_of_gate(stepper, placement) else {
                    return;
                };
                let is_avoidable = stepper.units()[placement.unit()].doors().count() > 1;
                (Obstacle::new(seconds, true), Post::Door(site, is_avoidable))
            }
            _ => return,
        };
        self.errands.obstacles.push(obstacle);
        self.posts.push(post);
    }

    /// Adds nothing if it has no route.
    fn add_errand(
        &mut self,
        prize: &'t Prize,
        load: Load,
        timing: &Timing,
        stepper: &Stepper,
        network: &mut Network,
    ) -> Option<()> {
        // A captain can wade to what is only visited.
        let swim = timing.all_swim || prize.team.is_none();
        let gates_down = self.carriers.gates_down;
        let carriers = |swim| Carriers { swim, gates_down };
        let mut way = network.carry(stepper, load, carriers(swim))?;
        let mut errand = Errand::new(prize, flat(load.position), way.length);
        if way.wet && !swim {
            if prize.swimmers.is_some() {
                way = network.carry(stepper, load, carriers(true))?;
                (errand.team, errand.length) = (prize.swimmers, way.length);
            } else if way.enters_water {
                errand.water = timing.strategy.through_water;
            } else {
                errand.water = timing.strategy.out_of_water;
            }
        }
        self.meet_obstacles(Some(self.errands.list.len()), way);
        self.errands.list.push(errand);
        Some(())
    }

    fn set_exit(
        &mut self,
        exit: Load,
        timing: &Timing,
        stepper: &Stepper,
        network: &mut Network,
    ) -> Option<()> {
        let wading = Carriers {
            swim: true,
            ..self.carriers
        };
        let way = network.carry(stepper, exit, wading)?;
        self.meet_obstacles(None, way);
        self.errands.exit = Exit {
            at: flat(exit.position),
            length: way.length,
            opening: timing.geyser * f32::from(exit.category == Category::Geyser),
        };
        Some(())
    }

    /// On the way to the exit, which is no errand, the squad runs past enemies.
    fn meet_obstacles(&mut self, errand: Option<usize>, way: &Way) {
        if errand.is_none() && !way.gated {
            return;
        }
        let bit = |unit: usize| 1u64 << (unit % 64);
        let crossed = way.legs().fold(0, |bits, (unit, ..)| bits | bit(unit));
        for (obstacle, &post) in self.posts.iter().enumerate() {
            let is_met = match post {
                Post::Door(site, _) => way.gated && way.waypoints.contains(&site),
                Post::Spot(own, at) => {
                    let is_near =
                        |(unit, from, to)| unit == own && is_near_line(at, from, to, REACH);
                    errand.is_some() && crossed & bit(own) != 0 && way.legs().any(is_near)
                }
            };
            if is_met {
                self.errands.meetings.push((errand, obstacle));
            }
        }
    }
}
