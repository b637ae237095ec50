//! Every way in which some objects could come to stand, once the map, the ship and the exits do.
//!
//! No draw is made. The list may have ways that no seed gives, but it lacks none that one does.

mod effort;
mod gates;
mod treasures;

pub use effort::Effort;

use super::enemies::{category_of, listing_of};
use super::{Board, Read, Site};
use crate::map::Map;
use crate::placement::{Category, Placement};
use crate::prepare::{Floor, Roster};
use crate::spec::{Mode, SpawnType};

/// One way for some objects to stand, in the order in which they are placed.
pub type Prospect = Vec<Placement>;

/// The objects whose prospects are wanted.
#[derive(Clone, Debug)]
pub struct Subjects {
    special: Turns,
    hard: Turns,
    treasures: Turns,
    gate: Option<u16>,
}

/// A step's objects in turn, up to the last that is wanted. Each that is wanted has its entry.
type Turns = Vec<Option<u16>>;

impl Subjects {
    /// There are none if any of the objects scatters, is filler, or has places that depend on others'.
    pub fn new(objects: &[Read], floor: &Floor) -> Option<Self> {
        let (spec, rosters) = (&floor.spec, &floor.rosters);
        let is_wanted = |category: Category, entry: usize| {
            objects.contains(&(category, None)) || objects.contains(&(category, Some(entry)))
        };
        let turns = |category: Category, roster: &Roster, count: i32| {
            let wanted = Vec::from_iter(roster.entries().filter(|&it| is_wanted(category, it)));
            let owed = (0..count).map_while(|placed| roster.next_owed(placed));
            let mut turns: Turns = owed
                .map(|it| Some(it.entry).filter(|&it| wanted.contains(&it.into())))
                .collect();
            let is_open = turns.len() < count as usize && roster.has_filler_among(&wanted);
            while turns.pop_if(|it| it.is_none()).is_some() {}
            (!is_open).then_some(turns)
        };
        let enemies = |spawn_type| {
            let roster = rosters.of_enemy_type(spawn_type);
            let count = floor.most_enemies(spawn_type);
            turns(category_of(spawn_type), roster, count)
        };
        let (mut gates, mut is_foreseeable) = (Vec::new(), true);
        for it in floor.entries() {
            use Category::*;
            match it.category {
                _ if !is_wanted(it.category, it.index) => {}
                Ship | Hole | Geyser | SpecialEnemy | HardEnemy | Treasure => {}
                Gate => gates.push(it.index as u16),
                Onion | SeamEnemy | EasyEnemy | Plant | GroundDeadEnd | FallingDeadEnd => {
                    is_foreseeable = false;
                }
            }
        }
        let has_one_gate = rosters.gates.filler_entries() == 1 && rosters.gates.total_weight() > 0;
        let suits = spec.mode != Mode::Battle
            && spec.presets.is_none()
            && floor.asks_little()
            && floor.has_plain_groups();
        if !(suits && is_foreseeable && (gates.is_empty() || has_one_gate)) {
            return None;
        }
        Some(Self {
            special: enemies(SpawnType::Special)?,
            hard: enemies(SpawnType::Hard)?,
            treasures: turns(
                Category::Treasure,
                &rosters.treasures,
                spec.max_treasures.max(0),
            )?,
            gate: gates.pop(),
        })
    }
}

impl Floor {
    /// The highest quota that a type of enemy can draw.
    fn most_enemies(&self, spawn_type: SpawnType) -> i32 {
        let roster = self.rosters.of_enemy_type(spawn_type);
        let filler = self.filler_slots as i32 * i32::from(roster.total_weight() > 0);
        (roster.total_minimum() + filler) * i32::from(self.spec.max_enemies > 0)
    }
}

impl<'f> Board<'f> {
    /// `None` if that takes more effort. The exits must be the last thing placed, on a map that
    /// is surely within the game's limits. It leaves the board unfit to go on with.
    #[cold]
    pub fn prospects(
        &mut self,
        map: &Map<'f>,
        subjects: &Subjects,
        effort: &mut Effort,
    ) -> Option<Vec<Prospect>> {
        let mut ways = vec![Prospect::new()];
        for (spawn_type, turns) in [
            (SpawnType::Special, &subjects.special),
            (SpawnType::Hard, &subjects.hard),
        ] {
            let sites = self.enemy_sites(map, spawn_type);
            for &entry in turns.iter().take(sites.len()).flatten() {
                ways = with_one_more(&ways, category_of(spawn_type), entry, &sites, effort)?;
            }
        }
        let ways = self.with_treasures(map, &ways, &subjects.treasures, effort)?;
        match subjects.gate {
            Some(entry) => self.with_gates(map, &ways, entry, effort),
            None => Some(ways),
        }
    }

    fn enemy_sites(&mut self, map: &Map<'f>, spawn_type: SpawnType) -> Vec<Site> {
        self.list(listing_of(spawn_type), |it| {
            it.list_enemy_sites(map, spawn_type)
        });
        self.sites.to_vec()
    }
}

/// Each of some ways, with another object on each of some sites that is still free.
fn with_one_more(
    ways: &[Prospect],
    category: Category,
    entry: u16,
    sites: &[Site],
    effort: &mut Effort,
) -> Option<Vec<Prospect>> {
    let mut longer = Vec::new();
    for way in ways {
        effort.spend(sites.len())?;
        for site in sites {
            let new = Placement::single(category, entry, site.unit, site.place());
            if !(way.iter()).any(|it| (it.unit, it.place) == (new.unit, new.place)) {
                longer.push([way, &[new][..]].concat());
            }
        }
    }
    Some(longer)
}
