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
mod plants;
mod scatter;
mod scores;
mod seams;
mod treasures;
mod unread;

pub(crate) use scatter::scatter;
pub use unread::Unread;
pub(crate) use unread::surely_clear_spots;

use crate::map::{Map, MapBuilder};
use crate::placement::{Category, Ending, Place, Placement, Tally};
use crate::prepare::{Floor, PieceSpot};
use crate::rng::Rng;
use crate::table;
use crate::warning::{Limit, Warnings};
use lottery::Lottery;
use scores::Scores;
use seams::Seams;

/// A spot of a placed unit, or its centre.
#[derive(Clone, Copy, Debug)]
struct Site<'f> {
    unit: u16,
    spot: Option<&'f PieceSpot>,
}

impl<'f> Site<'f> {
    #[inline]
    fn new(unit: u16, spot: Option<&'f PieceSpot>) -> Self {
        Self { unit, spot }
    }

    #[inline]
    fn unit(self) -> usize {
        self.unit.into()
    }

    #[inline]
    fn place(self) -> Place {
        self.spot
            .map_or(Place::Centre, |spot| Place::Spot(spot.index))
    }

    #[inline]
    fn position(self, map: &Map) -> [f32; 3] {
        map.unit(self.unit)
            .at_offset(self.spot.map_or([0.0; 3], |spot| spot.offset))
    }
}

/// What has been put in a unit.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
struct Contents {
    treasures: u16,
    has_exit_at_centre: bool,
    keeps_falling_objects_out: bool,
    has_guarded_object: bool,
}

/// The objects on a map, and the scratch space for placing them.
#[derive(Debug)]
pub(crate) struct Board<'f> {
    pub rng: Rng,
    pub placements: Vec<Placement>,
    pub tallies: Vec<Tally>,
    pub warnings: Warnings,
    pub scores: Box<Scores>,
    floor: &'f Floor,
    pub unread: Unread,
    has_passed_exits: bool,
    /// By unit.
    contents: Vec<Contents>,
    /// In battle mode, each unit's score from the red Onion less its score from the blue one.
    leans: Vec<i32>,
    seams: Box<Seams>,
    /// The ship, or the red and blue Onions.
    starts: Vec<Site<'f>>,
    exits: Vec<Site<'f>>,
    /// The points that the type of enemy being placed keeps away from, and how far.
    kept_clear: Vec<([f32; 3], f32)>,
    enemies: enemies::Census,
    plant_draws: Rng,
    sites: Vec<Site<'f>>,
    doors: Vec<u16>,
    lottery: Lottery,
}

impl<'f> Board<'f> {
    pub fn new(floor: &'f Floor, unread: Unread) -> Self {
        Self {
            rng: Rng::default(),
            placements: Vec::new(),
            tallies: Vec::new(),
            warnings: Warnings::default(),
            scores: table::allocate(),
            floor,
            unread,
            has_passed_exits: false,
            contents: Vec::new(),
            leans: Vec::new(),
            seams: table::allocate(),
            starts: Vec::new(),
            exits: Vec::new(),
            kept_clear: Vec::new(),
            enemies: enemies::Census::default(),
            plant_draws: Rng::default(),
            sites: Vec::new(),
            doors: Vec::new(),
            lottery: Lottery::default(),
        }
    }

    pub fn set_floor(&mut self, floor: &'f Floor, unread: Unread) {
        (self.floor, self.unread) = (floor, unread);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.placements.clear();
        self.tallies.clear();
        self.warnings.0.clear();
    }

    /// Takes over a finished map and the generator's state.
    pub fn begin(&mut self, builder: &MapBuilder) {
        let map = &builder.map;
        self.rng = builder.rng;
        self.contents.clear();
        self.contents.resize(map.units.len(), Contents::default());
        self.seams.clear(map, builder.open_doors());
        self.scores.clear(map);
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
    fn put_on_seam(&mut self, map: &Map, category: Category, entry: u16, door: u16) {
        let (unit, number) = map.locate(door);
        self.placements.push(Placement {
            category,
            entry,
            unit,
            place: Place::Door(number),
            count: 1,
            scatter: None,
        });
        self.seams.take(map, door);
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
