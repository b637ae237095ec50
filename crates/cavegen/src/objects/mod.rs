//! Puts objects on a finished map, one module for each of the game's steps.
//!
//! Steps record *where* an object stands as a unit and a spot. Coordinates, the scatter of a group
//! and the choice of plant spots affect nothing later, so they are only worked out when asked for.

mod battle;
mod dead_ends;
mod enemies;
mod exits;
mod gates;
mod lottery;
mod placement;
mod plants;
mod scatter;
mod scores;
mod treasures;

pub(crate) use enemies::{SHIP_CLEARANCE, exit_clearance};
pub use placement::{Category, Ending, Place, Placement, Tally};
pub(crate) use scatter::scatter;
pub(crate) use scores::UNREACHABLE;

use crate::index_list::IndexList;
use crate::map::{Map, MapUnit};
use crate::prepare::{Floor, PieceSpot};
use crate::rng::Rng;
use crate::warning::{Limit, Warnings};
use lottery::Lottery;

/// A spot of a placed unit, or its centre.
#[derive(Clone, Copy, Debug)]
struct Site<'f> {
    unit: u32,
    spot: Option<&'f PieceSpot>,
}

impl<'f> Site<'f> {
    #[inline]
    fn new(unit: usize, spot: Option<&'f PieceSpot>) -> Self {
        Self {
            unit: unit as u32,
            spot,
        }
    }

    #[inline]
    fn unit(self) -> usize {
        self.unit as usize
    }

    #[inline]
    fn place(self) -> Place {
        self.spot
            .map_or(Place::Centre, |spot| Place::Spot(spot.index))
    }

    #[inline]
    fn position(self, map: &Map) -> [f32; 3] {
        map.units[self.unit()].at_offset(self.spot.map_or([0.0; 3], |spot| spot.offset))
    }
}

/// What generation knows of a placed unit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct UnitState {
    /// How far it is from the start, enemies included, or -1 if scoring did not reach it.
    pub score: i32,
    /// 2 for each easy enemy in it and 10 for each hard one.
    threat: i32,
    /// In battle mode, its score from the red Onion less its score from the blue one.
    lean: i32,
    treasures: i32,
    has_exit_at_centre: bool,
    keeps_falling_objects_out: bool,
    has_guarded_object: bool,
}

/// What stands on a seam. Both of its doors say the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Seam {
    #[default]
    Free,
    Enemy,
    Gate,
}

/// The objects on a map, and the scratch space for placing them.
#[derive(Debug)]
pub(crate) struct Board<'f> {
    pub rng: Rng,
    pub placements: Vec<Placement>,
    pub tallies: Vec<Tally>,
    pub warnings: Warnings,
    pub units: Vec<UnitState>,
    /// By door.
    pub door_scores: Vec<i32>,
    /// Whether the scores count every enemy placed so far.
    are_scores_current: bool,
    floor: &'f Floor,
    seams: Vec<Seam>,
    /// The ship, or the red and blue Onions.
    starts: Vec<Site<'f>>,
    exits: Vec<Site<'f>>,
    enemies: enemies::Census,
    plant_draws: Rng,
    sites: Vec<Site<'f>>,
    doors: IndexList,
    lottery: Lottery,
    scoring: scores::Scratch,
}

impl<'f> Board<'f> {
    pub fn new(floor: &'f Floor) -> Self {
        Self {
            rng: Rng::default(),
            placements: Vec::new(),
            tallies: Vec::new(),
            warnings: Warnings::default(),
            units: Vec::new(),
            door_scores: Vec::new(),
            are_scores_current: false,
            floor,
            seams: Vec::new(),
            starts: Vec::new(),
            exits: Vec::new(),
            enemies: enemies::Census::default(),
            plant_draws: Rng::default(),
            sites: Vec::new(),
            doors: IndexList::default(),
            lottery: Lottery::default(),
            scoring: scores::Scratch::default(),
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.placements.clear();
        self.tallies.clear();
        self.warnings.0.clear();
    }

    /// Takes over a finished map and the generator's state.
    pub fn begin(&mut self, map: &Map, rng: Rng) {
        self.rng = rng;
        refill(&mut self.units, map.units.len(), UnitState::default());
        refill(&mut self.seams, map.door_count(), Seam::Free);
        refill(&mut self.door_scores, map.door_count(), -1);
        self.are_scores_current = false;
        self.starts.clear();
        self.exits.clear();
    }

    #[inline]
    fn put(&mut self, category: Category, entry: u16, site: Site, count: i32) {
        let placement = Placement {
            category,
            entry,
            unit: site.unit,
            place: site.place(),
            count,
            scatter: None,
        };
        self.placements.push(placement);
    }

    #[inline]
    fn put_on_seam(&mut self, map: &Map, category: Category, entry: u16, door: usize) {
        let (unit, index) = map.locate(door);
        let place = Place::Door(index as u16);
        self.placements.push(Placement {
            category,
            entry,
            unit: unit as u32,
            place,
            count: 1,
            scatter: None,
        });
        let seam = if category == Category::Gate {
            Seam::Gate
        } else {
            Seam::Enemy
        };
        self.are_scores_current &= seam == Seam::Gate;
        self.seams[door] = seam;
        self.seams[map.partner(door)] = seam;
    }

    /// Fills the lottery with a ticket for each door number, weighted by the door's unit and score if
    /// its seam is free. Returns how many have weight.
    #[inline]
    fn weigh_free_doors(&mut self, map: &Map, weight: impl Fn(&MapUnit, i32) -> i32) -> usize {
        let mut listed = 0;
        let doors = map.joined_doors().zip(&self.seams).zip(&self.door_scores);
        self.lottery.refill(doors.map(|((unit, &seam), &score)| {
            let is_free = unit.is_some() & (seam == Seam::Free);
            let weight = weight(&map.units[unit.unwrap_or(0)], score) * i32::from(is_free);
            listed += usize::from(weight != 0);
            weight
        }));
        listed
    }

    /// The loop that the game runs for most kinds of object: pass after pass, until the tally is met
    /// or a pass fails. A pass is told how many are placed, and says how many it added.
    #[inline]
    fn fill(
        &mut self,
        mut tally: Tally,
        mut pass: impl FnMut(&mut Self, i32) -> Result<i32, Ending>,
    ) {
        let mut passes_left = self.floor.bounds.passes;
        while tally.placed < tally.wanted {
            if passes_left == 0 {
                tally.ending = Ending::OutOfPasses;
                self.warnings
                    .note(Limit::Passes, (tally.wanted - tally.placed) as usize);
                break;
            }
            passes_left -= 1;
            match pass(self, tally.placed) {
                Ok(added) => tally.placed += added,
                Err(ending) => {
                    tally.ending = ending;
                    break;
                }
            }
        }
        self.tallies.push(tally);
    }
}

#[inline]
fn refill<T: Clone>(list: &mut Vec<T>, len: usize, value: T) {
    list.clear();
    list.resize(len, value);
}
