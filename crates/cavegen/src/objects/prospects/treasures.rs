//! Where loose treasures could go.
//!
//! In story mode each goes to the unit that scores highest, and scores count enemies. So the threats
//! that the rooms could have are cut into ranges, and for each choice of ranges, a unit is ruled out
//! if its highest score is below another's lowest.

use super::{Effort, Prospect, Turns, with_one_more};
use crate::map::Map;
use crate::objects::enemies::{EASY_THREAT, HARD_THREAT};
use crate::objects::notebook::Listing;
use crate::objects::scores::TOLL;
use crate::objects::{Board, Site};
use crate::placement::Category;
use crate::spec::{Mode, SpawnType};

/// More choices of ranges than this rule out little more.
const MOST_CHOICES: usize = 256;
/// The steps to score a map at both ends of some ranges.
const TO_SCORE: usize = 16;

/// The unit that each treasure goes to, in turn.
type Deal = Vec<u16>;

/// A unit that has places for treasure.
#[derive(Clone, Copy)]
struct Rival<'s> {
    sites: &'s [Site],
    /// The least and the most that it could score.
    scores: [i32; 2],
}

impl Rival<'_> {
    fn unit(&self) -> u16 {
        self.sites[0].unit
    }

    /// The least and the most that it is worth after a deal, unless that has filled it.
    fn worth(&self, deal: &Deal) -> Option<[i32; 2]> {
        let held = deal.iter().filter(|&&it| it == self.unit()).count();
        let bonus = i32::from(self.sites.get(held)?.is_centre());
        Some(self.scores.map(|it| it / (1 + held as i32) + bonus))
    }
}

impl<'f> Board<'f> {
    pub(super) fn with_treasures(
        &mut self,
        map: &Map<'f>,
        ways: &[Prospect],
        turns: &Turns,
        effort: &mut Effort,
    ) -> Option<Vec<Prospect>> {
        self.list(Listing::Treasures, |it| it.list_treasure_sites(map));
        let sites = self.sites.to_vec();
        let turns = &turns[..turns.len().min(sites.len())];
        let add = |ways: Vec<_>, entry: Option<u16>, sites: &[Site], effort: &mut _| match entry {
            Some(entry) => with_one_more(&ways, Category::Treasure, entry, sites, effort),
            None => Some(ways),
        };
        if self.floor.spec.mode != Mode::Story || turns.is_empty() {
            return (turns.iter())
                .try_fold(ways.to_vec(), |ways, &it| add(ways, it, &sites, effort));
        }
        let mut all = Vec::new();
        for deal in self.deals(map, &sites, turns.len(), effort)? {
            let mut ways = ways.to_vec();
            for (&entry, unit) in turns.iter().zip(deal) {
                let own = Vec::from_iter(sites.iter().copied().filter(|it| it.unit == unit));
                ways = add(ways, entry, &own, effort)?;
            }
            all.append(&mut ways);
        }
        Some(all)
    }

    /// Every deal of so many treasures that some scores could give.
    fn deals(
        &mut self,
        map: &Map<'f>,
        sites: &[Site],
        count: usize,
        effort: &mut Effort,
    ) -> Option<Vec<Deal>> {
        let mut threats = self.highest_threats(map);
        // The ship's room adds its threat to every score alike, which only shows once one is divided.
        let shifts = std::mem::take(&mut threats[0]) * i32::from(count > 1);
        let tolls = TOLL * self.floor.most_enemies(SpawnType::Seam);
        let mut deals = Vec::new();
        // A guess at the steps that one choice takes, so that the ranges are as fine as can be afforded.
        let each = TO_SCORE + 8 * count * (shifts / EASY_THREAT + 1) as usize;
        for ranges in choices_of_ranges(&threats, MOST_CHOICES.min(effort.0 / each)) {
            effort.spend(TO_SCORE)?;
            let [lows, highs] = ranges.map(|threats| self.scores_under(map, &threats));
            for shift in (0..=shifts).step_by(EASY_THREAT as usize) {
                let units = sites.chunk_by(|a, b| a.unit == b.unit);
                let rivals = Vec::from_iter(units.map(|sites| {
                    let unit = sites[0].unit();
                    let high = highs[unit] + tolls * i32::from(unit != 0);
                    let scores = [lows[unit] + shift, high + shift];
                    Rival { sites, scores }
                }));
                deal_on(&mut Deal::new(), count, &rivals, &mut deals, effort)?;
            }
        }
        Some(deals)
    }

    /// By unit.
    fn highest_threats(&mut self, map: &Map<'f>) -> Vec<i32> {
        let floor = self.floor;
        let [mut hard, mut easy] = [(); 2].map(|()| vec![0; map.units.len()]);
        for site in self.enemy_sites(map, SpawnType::Hard) {
            hard[site.unit()] += 1;
        }
        for site in self.enemy_sites(map, SpawnType::Easy) {
            easy[site.unit()] += site.spot(map).map_or(0, |it| it.max_group);
        }
        let most_hard = floor.most_enemies(SpawnType::Hard);
        // A group of filler can pass its type's quota.
        let most_easy = match floor.most_enemies(SpawnType::Easy) {
            0 => 0,
            quota => quota.max(floor.spec.max_enemies),
        };
        let threat = |(hard, easy): (i32, i32)| {
            HARD_THREAT * hard.min(most_hard) + EASY_THREAT * easy.min(most_easy)
        };
        hard.into_iter().zip(easy).map(threat).collect()
    }

    /// Each unit's score, if each had some threat and no seam an enemy.
    fn scores_under(&mut self, map: &Map<'f>, threats: &[i32]) -> Vec<i32> {
        let units = 0..map.units.len() as u16;
        self.scores.forget();
        self.scores.prepare(map);
        for (unit, &threat) in units.clone().zip(threats) {
            self.scores.add_threat(unit, threat);
        }
        self.update_scores(map);
        units.map(|unit| self.scores.of_unit(unit)).collect()
    }
}

/// Cuts each threat from none to its highest into ranges, as finely as gives no more than `most`
/// choices. A choice is each unit's least threat, and each unit's greatest.
fn choices_of_ranges(highest: &[i32], most: usize) -> Vec<[Vec<i32>; 2]> {
    let count = |width: i32| {
        (highest.iter()).fold(1usize, |count, it| {
            count.saturating_mul((it / width + 1) as usize)
        })
    };
    // Every threat is a multiple of the least.
    let mut width = EASY_THREAT;
    while count(width) > most.max(1) {
        width += EASY_THREAT;
    }
    let choice = |mut number: usize| {
        let mut ends = [Vec::new(), Vec::new()];
        for &highest in highest {
            let ranges = (highest / width + 1) as usize;
            let low = (number % ranges) as i32 * width;
            ends[0].push(low);
            ends[1].push(highest.min(low + width - EASY_THREAT));
            number /= ranges;
        }
        ends
    };
    (0..count(width)).map(choice).collect()
}

/// Adds each deal of `count` treasures that begins with one.
fn deal_on(
    deal: &mut Deal,
    count: usize,
    rivals: &[Rival],
    deals: &mut Vec<Deal>,
    effort: &mut Effort,
) -> Option<()> {
    effort.spend(1 + rivals.len() / 4)?;
    if deal.len() == count {
        if let Err(place) = deals.binary_search(deal) {
            deals.insert(place, deal.clone());
        }
        return Some(());
    }
    let to_match = rivals
        .iter()
        .filter_map(|it| Some(it.worth(deal)?[0]))
        .max()?;
    for rival in rivals {
        if rival.worth(deal).is_some_and(|[_, high]| high >= to_match) {
            deal.push(rival.unit());
            deal_on(deal, count, rivals, deals, effort)?;
            deal.pop();
        }
    }
    Some(())
}
