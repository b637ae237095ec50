//! The Pikmin at hand, and how fast they work.

use levelwright_base::order::Order as _;
use serde::{Deserialize, Serialize};

/// The slowest and the fastest that the game's formula carries at, in game units a second.
const CARRY_SPEEDS: [f32; 2] = [220.0 / 8.5, 400.0 / 8.5];
/// The formula has no floor, and falls below 0 for a few Purples under a great weight.
const CRAWL: f32 = 5.0;
const PURPLE_LIFTS: f32 = 10.0;
/// The life of each quarter of a treasure's depth, from the last to be dug, as shares of the whole.
const QUARTERS: [f32; 4] = [
    1500.0 / 3700.0,
    1200.0 / 3700.0,
    750.0 / 3700.0,
    250.0 / 3700.0,
];
const DIGGING_LIFE: f32 = 3900.0;
/// A shut geyser's life, as the damage that a blow a second must add up to.
const GEYSER_LIFE: f32 = 2700.0;

/// A kind of Pikmin, in the game's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say all")]
pub enum Colour {
    Blue,
    Red,
    Yellow,
    Purple,
    White,
    Bulbmin,
}

/// What a Pikmin has on its head.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say all")]
pub enum Growth {
    Leaf,
    Bud,
    Flower,
}

impl Colour {
    /// Every kind, in the game's order.
    pub const ALL: [Self; 6] = [
        Self::Blue,
        Self::Red,
        Self::Yellow,
        Self::Purple,
        Self::White,
        Self::Bulbmin,
    ];

    fn damage(self) -> f32 {
        match self {
            Self::Red => 15.0,
            Self::Purple => 20.0,
            Self::Blue | Self::Yellow | Self::White | Self::Bulbmin => 10.0,
        }
    }

    fn carry_power(self, growth: Growth) -> f32 {
        let own = match self {
            Self::Purple => 0.6,
            Self::White => 3.0,
            Self::Blue | Self::Red | Self::Yellow | Self::Bulbmin => 1.0,
        };
        own + 0.5 * growth as u8 as f32
    }
}

/// Some Pikmin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Squad(Vec<(Colour, Growth, u32)>);

/// The Pikmin on one load.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Team {
    pub size: f32,
    /// In game units a second.
    pub speed: f32,
}

impl Squad {
    /// So many of each colour and growth. There is no squad of none.
    pub fn new(groups: impl IntoIterator<Item = (Colour, Growth, u32)>) -> Option<Self> {
        let mut groups = Vec::from_iter(groups.into_iter().filter(|group| group.2 > 0));
        groups.order_by(|a, b| b.0.carry_power(b.1).total_cmp(&a.0.carry_power(a.1)));
        (!groups.is_empty()).then_some(Self(groups))
    }

    fn total(&self, each: impl Fn(Colour) -> f32) -> f32 {
        (self
            .0
            .iter()
            .map(|&(colour, _, count)| count as f32 * each(colour)))
        .sum()
    }

    /// How many they are.
    pub fn size(&self) -> f32 {
        self.total(|_| 1.0)
    }

    /// Those of them that can swim.
    pub(super) fn swimmers(&self) -> Option<Self> {
        let groups = self.0.iter().copied();
        Self::new(groups.filter(|group| matches!(group.0, Colour::Blue | Colour::Bulbmin)))
    }

    /// A gate has three sections of this life, which take a second each to sink.
    pub(super) fn seconds_at_gate(&self, life: f32) -> f32 {
        (3.0 + 2.0 * life / self.total(Colour::damage)).max(6.0)
    }

    pub(super) fn seconds_at_geyser(&self) -> f32 {
        GEYSER_LIFE / self.total(Colour::damage)
    }

    /// How long one of them would take to dig up a treasure, of which a share is buried.
    pub(super) fn digging_work(&self, buried: f32) -> f32 {
        let quarters = (0..).zip(QUARTERS);
        let shares = quarters.map(|(at, life)| life * (4.0 * buried - at as f32).clamp(0.0, 1.0));
        DIGGING_LIFE * shares.sum::<f32>() * self.size() / self.total(Colour::damage)
    }

    /// The team for a load of some weight and most carriers, when the floor's loads have room for
    /// `demand` carriers in all. The fastest Pikmin go first. If there are too few for every load, each
    /// gets its share, but enough to lift it: a squad that is too small is taken to grow.
    pub(super) fn team(&self, weight: f32, most: f32, demand: f32) -> Team {
        let (most, demand) = (most.max(1.0), demand.max(most).max(1.0));
        let working = demand.min(self.size());
        let (mut power, mut wanted) = (0.0, working);
        for &(colour, growth, count) in &self.0 {
            let taken = wanted.min(count as f32);
            power += taken * colour.carry_power(growth) / working;
            wanted -= taken;
        }
        let purples = self.total(|colour| f32::from(colour == Colour::Purple));
        let helped = (weight - purples * (PURPLE_LIFTS - 1.0)).max(weight / PURPLE_LIFTS);
        let size = (most * working / demand).max(helped.min(most)).max(1.0);
        let [low, high] = CARRY_SPEEDS;
        let speed = low + (high - low) * (1.0 + size * power - weight) / most;
        Team {
            size,
            speed: speed.max(CRAWL),
        }
    }
}

#[cfg(test)]
mod tests {
    use Colour::*;
    use Growth::*;

    use super::*;

    fn squad<const N: usize>(groups: [(Colour, Growth, u32); N]) -> Squad {
        Squad::new(groups).unwrap()
    }

    fn assert_near(found: f32, expected: f32) {
        assert!((found - expected).abs() < 0.05, "{found} is not {expected}");
    }

    #[test]
    fn a_team_carries_by_the_games_formula() {
        // 25.88 + 21.18 × (1 + power - weight) / most
        let leaves = squad([(Red, Leaf, 100)]).team(10.0, 20.0, 20.0);
        assert_near(leaves.speed, 37.53);
        let mixed = squad([(Red, Flower, 50), (White, Flower, 2)]).team(1.0, 3.0, 3.0);
        assert_near(mixed.speed, 96.47);
        assert_eq!([leaves.size, mixed.size], [20.0, 3.0]);
    }

    #[test]
    fn a_small_squad_is_shared_but_still_lifts_each_load() {
        let few = squad([(Red, Leaf, 30)]);
        assert_eq!(few.team(5.0, 20.0, 60.0).size, 10.0);
        assert_eq!(few.team(15.0, 20.0, 60.0).size, 15.0);
        let purples = squad([(Purple, Leaf, 10)]).team(100.0, 100.0, 100.0);
        assert_eq!(purples.size, 10.0);
        assert!(purples.speed > 0.0);
    }

    #[test]
    fn the_last_quarter_of_a_dig_is_the_slowest() {
        let reds = squad([(Red, Leaf, 10)]);
        assert_near(reds.digging_work(1.0), 260.0);
        assert_near(reds.digging_work(0.25), 105.41);
        assert_eq!(reds.digging_work(0.0), 0.0);
        assert_near(reds.seconds_at_gate(1500.0), 23.0);
        assert_eq!(reds.seconds_at_gate(1.0), 6.0);
    }
}
